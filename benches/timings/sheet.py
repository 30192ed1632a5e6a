"""Collects timings, and prints them as tables."""

import statistics
import time
from collections.abc import Callable, Iterable
from functools import partial

from kit.markdown import figure, print_table, progress

from .client import Interface

RUNS = 5
ENOUGH_SECONDS = 1.0
PIPES = (Interface.PIPED, Interface.JSON)


def median_ms(run: Callable[[], float]) -> float:
    """The median of a few runs, or of fewer if they are slow. `run` returns seconds."""
    began, times = time.monotonic(), [run()]
    while len(times) < RUNS and time.monotonic() < began + ENOUGH_SECONDS:
        times.append(run())
    return statistics.median(times) * 1e3


class Sheet:
    def __init__(self) -> None:
        self._times: dict[str, dict[Interface, float]] = {}
        self._figures: list[list[str]] = []

    def time(self, label: str, interface: Interface, run: Callable[[], float]) -> None:
        millis = self._times.setdefault(label, {})[interface] = median_ms(run)
        progress(f"{label}, {interface.value}: {figure(millis)} ms")

    def time_each(
        self,
        label: str,
        run: Callable[[Interface], float],
        interfaces: Iterable[Interface] = Interface,
    ) -> None:
        for interface in interfaces:
            self.time(label, interface, partial(run, interface))

    def note(self, label: str, value: float, unit: str) -> None:
        """A figure that does not depend on a client's interface."""
        self._figures.append([label, f"{figure(value)} {unit}"])
        progress(": ".join(self._figures[-1]))

    def print(self) -> None:
        if self._times:
            print_table(
                ["Through the client, ms", *(interface.value for interface in Interface)],
                (
                    [label, *(figure(times.get(interface)) for interface in Interface)]
                    for label, times in self._times.items()
                ),
            )
        if self._figures:
            print_table(["Server and library", ""], self._figures)
