"""The servers that are compared, and how each is built, started and driven."""

import contextlib
import subprocess
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from .driver import Load
from .machine import HOST, ROOT, TARGET, Command, Process, free_port, running, scratch

NODE = ROOT / "benches/node"
SERVER = TARGET / "release/switch-server"
CLIENT = TARGET / "release/switch-client"
EXAMPLES = TARGET / "release/examples"
TLS_KEY = TARGET / "benches/tls-key.pem"
TLS_CERTIFICATE = TARGET / "benches/tls-certificate.pem"


@dataclass(frozen=True)
class Server:
    process: Process
    port: int
    launched_at: float


@dataclass(frozen=True)
class System:
    name: str
    title: str
    server: Callable[[int, Load, Path], Command]
    """From the port, the load, and a folder for its data."""
    driver: tuple[object, ...]
    uses_node: bool = False
    is_ours: bool = False
    port_offset: int = 0
    """From the port that the server is given to the one that players use."""

    @contextlib.contextmanager
    def serving(self, load: Load, cpus: set[int] | None = None) -> Iterator[Server]:
        port = free_port()
        with scratch() as folder, (folder / "log").open("wb") as log:
            command, began = self.server(port, load, folder), time.monotonic()
            with running(command, cpus, stdout=log) as process:
                yield Server(process, port + self.port_offset, began)


def switch_server(port: int, folder: Path, *options: object) -> Command:
    return [SERVER, "--listen", f"{HOST}:{port}", "--data-dir", folder, *options]


def ours(name: str, title: str, *options: str) -> System:
    def server(port: int, load: Load, folder: Path) -> Command:
        return switch_server(port, folder, "--game", load.game, "--players", load.seats, *options)

    return System(name, title, server, (EXAMPLES / "load",), is_ours=True)


def peer(name: str, title: str, stem: str, *options: object) -> System:
    def server(port: int, load: Load, _folder: Path) -> Command:
        return ["node", NODE / f"{stem}-server.js", port, load.seats, *options]

    return System(name, title, server, ("node", NODE / f"{stem}-driver.js"), uses_node=True)


FLOOR = System(
    "floor",
    "Floor",
    lambda port, load, _folder: [EXAMPLES / "relay", port, load.seats],
    (EXAMPLES / "relay-driver",),
)
TCP = ours("switch", "SWITCH by TCP")
PAGE = replace(
    TCP, name="page", title="SWITCH by the page", driver=(*TCP.driver, "--web"), port_offset=1
)
NO_JOURNAL = ours("no-journal", "SWITCH, no journal", "--no-journal")
LONG_GAMES = ours("long-games", "SWITCH, 1,000 rounds", "--rounds", "1000")
COLYSEUS = peer("colyseus", "Colyseus", "colyseus")
COLYSEUS_TLS = replace(
    peer("colyseus-tls", "Colyseus over TLS", "colyseus", TLS_KEY, TLS_CERTIFICATE),
    driver=("env", "SCHEME=wss", f"NODE_EXTRA_CA_CERTS={TLS_CERTIFICATE}", *COLYSEUS.driver),
)
BOARDGAME_IO = peer("boardgame.io", "boardgame.io", "boardgameio")
USUAL = [FLOOR, TCP, PAGE, COLYSEUS, COLYSEUS_TLS]
SYSTEMS = [*USUAL, NO_JOURNAL, LONG_GAMES, BOARDGAME_IO]


def install_peers() -> None:
    """Installs the Node packages, unless this lock file's are there already."""
    installed, lock = NODE / "node_modules/.installed", (NODE / "package-lock.json").read_bytes()
    if not installed.exists() or installed.read_bytes() != lock:
        quietly = ["--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"]
        command = ["npm", "ci", "--include=dev", *quietly]
        subprocess.run(command, cwd=NODE, check=True, stdout=subprocess.DEVNULL)
        installed.write_bytes(lock)


def make_certificate() -> None:
    """A throwaway certificate for 127.0.0.1, which only our driver is told to trust."""
    TLS_KEY.parent.mkdir(parents=True, exist_ok=True)
    key = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes"]
    subject = ["-subj", f"/CN={HOST}", "-addext", f"subjectAltName=IP:{HOST}"]
    files = ["-keyout", str(TLS_KEY), "-out", str(TLS_CERTIFICATE)]
    command = ["openssl", "req", "-x509", "-days", "1", *key, *subject, *files]
    subprocess.run(command, check=True, capture_output=True)


def build() -> None:
    names = ("load", "relay", "relay-driver", "library-timings")
    examples = [f"--example={name}" for name in names]
    subprocess.run(["cargo", "build", "--release", "--bins", *examples], cwd=ROOT, check=True)
