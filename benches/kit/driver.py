"""A load driver, taken through the steps of "The driver contract" in docs/performance.md."""

import contextlib
import json
from collections.abc import Iterator
from dataclasses import dataclass

from .machine import HOST, Command, Process, running


@dataclass(frozen=True)
class Load:
    tables: int
    seats: int = 4
    think: float = 0
    game: str = "sets"
    """What SWITCH deals. The other servers have only their one game."""

    @property
    def connections(self) -> int:
        return self.tables * self.seats

    def __str__(self) -> str:
        tables = "1 table" if self.tables == 1 else f"{self.tables:,} tables"
        seats = "" if self.seats == 4 else f" of {self.seats}"
        game = "" if self.game == "sets" else f", {self.game}"
        return tables + seats + game + (f", thinking {self.think:g} s" if self.think else "")


class Driver:
    def __init__(self, process: Process) -> None:
        assert process.stdin and process.stdout
        self.process, self._input, self._output = process, process.stdin, process.stdout

    def expect(self, phase: str) -> None:
        line = self._output.readline().decode().strip()
        if line != phase:
            raise RuntimeError(f"the driver said {line!r} instead of {phase!r}")

    def start(self) -> None:
        """Returns when the warm-up is over."""
        self._input.write(b"go\n")
        self._input.flush()
        self.expect("measuring")

    def result(self) -> dict[str, float]:
        result: dict[str, float] = json.loads(self._output.readline())
        if not result["moves"]:
            raise RuntimeError("no move was made; measure for longer")
        return result


@contextlib.contextmanager
def seated(
    program: Command, port: int, load: Load, *options: object, cpus: set[int] | None = None
) -> Iterator[Driver]:
    shape = ["--tables", load.tables, "--players", load.seats, "--think", load.think]
    with running([*program, f"{HOST}:{port}", "--supervised", *shape, *options], cpus) as process:
        driver = Driver(process)
        driver.expect("seated")
        yield driver
