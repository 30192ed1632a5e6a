"""The servers that are compared, and how each is built, started and driven."""

import contextlib
import subprocess
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from .machine import HOST, ROOT, TARGET, Command, Process, running, scratch

NODE = ROOT / "benches/node"
SERVER = TARGET / "release/switch-server"
CLIENT = TARGET / "release/switch-client"
EXAMPLES = TARGET / "release/examples"


@dataclass(frozen=True)
class System:
    name: str
    title: str
    server: Callable[[int, int, Path], Command]
    """From the port, the seats at a table, and a folder for its data."""
    driver: tuple[object, ...]
    uses_node: bool = False

    @contextlib.contextmanager
    def serving(self, port: int, seats: int, cpus: set[int] | None = None) -> Iterator[Process]:
        with (
            scratch() as folder,
            (folder / "log").open("wb") as log,
            running(self.server(port, seats, folder), cpus, stdout=log) as server,
        ):
            yield server


def switch_server(port: int, folder: Path, *options: object) -> Command:
    return [SERVER, "--listen", f"{HOST}:{port}", "--data-dir", folder, *options]


def ours(name: str, title: str, *options: str) -> System:
    def server(port: int, seats: int, folder: Path) -> Command:
        return switch_server(port, folder, "--game", "sets", "--players", seats, *options)

    return System(name, title, server, (EXAMPLES / "load",))


def peer(name: str, title: str, stem: str) -> System:
    def server(port: int, seats: int, _folder: Path) -> Command:
        return ["node", NODE / f"{stem}-server.js", port, seats]

    return System(name, title, server, ("node", NODE / f"{stem}-driver.js"), uses_node=True)


FLOOR = System(
    "floor",
    "Floor",
    lambda port, seats, _folder: [EXAMPLES / "relay", port, seats],
    (EXAMPLES / "relay-driver",),
)
SWITCH = ours("switch", "SWITCH")
NO_JOURNAL = ours("no-journal", "SWITCH, no journal", "--no-journal")
LONG_GAMES = ours("long-games", "SWITCH, 1,000 rounds", "--rounds", "1000")
COLYSEUS = peer("colyseus", "Colyseus", "colyseus")
BOARDGAME_IO = peer("boardgame.io", "boardgame.io", "boardgameio")
SYSTEMS = [FLOOR, SWITCH, NO_JOURNAL, LONG_GAMES, COLYSEUS, BOARDGAME_IO]


def install_peers() -> None:
    """Installs the Node packages, unless this lock file's are there already."""
    installed, lock = NODE / "node_modules/.installed", (NODE / "package-lock.json").read_bytes()
    if not installed.exists() or installed.read_bytes() != lock:
        quietly = ["--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"]
        command = ["npm", "ci", "--include=dev", *quietly]
        subprocess.run(command, cwd=NODE, check=True, stdout=subprocess.DEVNULL)
        installed.write_bytes(lock)


def build(systems: Sequence[System]) -> None:
    names = ("load", "relay", "relay-driver", "library-timings")
    examples = [f"--example={name}" for name in names]
    subprocess.run(["cargo", "build", "--release", "--bins", *examples], cwd=ROOT, check=True)
    if any(system.uses_node for system in systems):
        install_peers()
