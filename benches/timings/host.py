"""The real server, for clients and the load generator to join."""

import contextlib
import itertools
import subprocess
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from kit.driver import Driver, Load, seated
from kit.machine import HOST, Process, free_port, running, scratch, waiting
from kit.measure import await_answer
from kit.systems import SERVER, TCP, System, switch_server

NUMBERS = itertools.count(1)


@dataclass(frozen=True)
class Host:
    process: Process
    port: int
    folder: Path
    start_seconds: float

    def newcomer(self) -> list[object]:
        """A client's arguments, under a name of its own. Using them again reconnects."""
        return [f"{HOST}:{self.port}", "--name", f"P{next(NUMBERS)}", "--data-dir", self.folder]

    def await_log(self, words: str, count: int = 1) -> None:
        for _ in waiting(f"{words!r} in the log", 0.01):
            if (self.folder / "log").read_bytes().count(words.encode()) >= count:
                return

    def loaded(
        self, load: Load, *options: object, way: System = TCP
    ) -> contextlib.AbstractContextManager[Driver]:
        return seated(way.driver, self.port + way.port_offset, load, *options)


@contextlib.contextmanager
def hosting(*options: object, data: Path | None = None) -> Iterator[Host]:
    """A server that makes automatic moves at once, and waits for players as long as they take."""
    with scratch() as folder, (folder / "log").open("wb") as log:
        port, began = free_port(), time.monotonic()
        command = switch_server(port, data or folder, "--pace", "0s", "--turn-time", "1h", *options)
        with running(command, stdout=log) as process:
            await_answer(port)
            yield Host(process, port, folder, time.monotonic() - began)


def run_server(data: Path, arguments: str, words: str, typed: str = "") -> float:
    """The seconds that one of the server's commands takes. It must print `words`."""
    command = [str(SERVER), *arguments.split(), "--data-dir", str(data)]
    began = time.monotonic()
    output = subprocess.check_output(command, input=typed.encode(), cwd=data)
    seconds = time.monotonic() - began
    if words.encode() not in output:
        raise RuntimeError(f"{arguments} printed {output[:400]!r}")
    return seconds


def sets(seats: int, rounds: int) -> list[object]:
    return ["--game", "sets", "--players", seats, "--rounds", rounds]
