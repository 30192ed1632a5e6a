#!/usr/bin/env python3
"""Runs the same card passing on every server in turn, and prints the figures and the targets."""

import statistics
from collections import defaultdict
from collections.abc import Iterator, Sequence

from kit import options
from kit.driver import Load
from kit.machine import hardware
from kit.markdown import figure, print_table, progress
from kit.measure import Figures, measure_idle, measure_load
from kit.systems import COLYSEUS, COLYSEUS_TLS, PAGE, TCP, USUAL, System

ONE, MANY, MOST = Load(1), Load(250), Load(2500)
EXTRA_LOADS = [
    ONE,
    MOST,
    Load(500, seats=2),
    Load(77, seats=13),
    Load(250, game="shed"),
    Load(250, think=1),
]
QUIET_PERCENT = 10

LOAD_ROWS = {
    "cpu_us": "Server CPU a move, µs",
    "p99_ms": "p99, ms",
    "p50_ms": "p50, ms",
    "moves_per_s": "Moves a second",
}
MEMORY_ROWS = {"seated_kib": "dealt", "playing_kib": "in play"}


class Results:
    """Every run's figures, by system and load. An idle server's load is None."""

    def __init__(self) -> None:
        self.runs: dict[tuple[System, Load | None], list[Figures]] = defaultdict(list)

    def median(self, system: System, load: Load | None, key: str) -> float | None:
        runs = self.runs.get((system, load))
        return statistics.median(run[key] for run in runs) if runs else None

    def ratio(self, system: System, other: System, load: Load | None, key: str) -> float | None:
        ours, theirs = self.median(system, load, key), self.median(other, load, key)
        return ours / theirs if ours is not None and theirs else None


def rows(loads: Sequence[Load]) -> Iterator[tuple[str, Load | None, str]]:
    """The table's label, load and figure for each row."""
    for key, label in LOAD_ROWS.items():
        for load in loads:
            if key in ("cpu_us", "p99_ms") or load == MANY or len(loads) == 1:
                yield f"{label}: {load}", load, key
    for key, state in MEMORY_ROWS.items():
        for load in loads:
            # Fewer connections drown in the allocator's noise.
            if load == Load(load.tables) and load.connections >= 1000:
                yield f"KiB a connection, {state}: {load.connections:,}", load, key
    for load in loads:
        if (load.tables, load.think) == (MANY.tables, 0) or len(loads) == 1:
            yield f"Bytes a move: {load}", load, "bytes"
    if MANY in loads:
        yield f"Driver CPU a move, µs: {MANY}", MANY, "driver_us"
    yield "Idle memory, MiB", None, "idle_mib"
    yield "Start, ms", None, "start_ms"


def targets(results: Results) -> Iterator[list[str]]:
    """Each target's label, limit, measure and verdict, and the same measure over TLS."""

    def row(label: str, limit: float, value: float | None, tls: float | None = None) -> list[str]:
        verdict = "" if value is None else "met" if value <= limit else "**missed**"
        shown = ("-" if number is None else f"{number:.3g}" for number in (limit, value, tls))
        return [label, *shown, verdict]

    for way in (TCP, PAGE):
        for label, load, key, limit in [
            (f"CPU a move, {MANY}", MANY, "cpu_us", 1 / 2),
            (f"p99, {MANY}", MANY, "p99_ms", 1 / 3),
            ("idle memory", None, "idle_mib", 1 / 8),
            ("start", None, "start_ms", 1 / 20),
        ]:
            ratios = (results.ratio(way, peer, load, key) for peer in (COLYSEUS, COLYSEUS_TLS))
            yield row(f"{way.title}: {label}, over Colyseus's", limit, *ratios)
        for key, state in MEMORY_ROWS.items():
            label = f"{way.title}: KiB a connection at {MOST.connections:,}, {state}"
            yield row(label, 4 if way is PAGE else 2.5, results.median(way, MOST, key))
    over_tcp = results.ratio(PAGE, TCP, MANY, "cpu_us")
    yield row(f"{PAGE.title}: CPU a move, {MANY}, over TCP's", 1.15, over_tcp)
    yield row(f"{PAGE.title}: bytes a move", 500, results.median(PAGE, MANY, "bytes"))


def takes(system: System, load: Load, is_repeated: bool) -> bool:
    """The loads that are run once leave out all but the nearest peer, to save time."""
    if load.game != "sets":
        return system.is_ours
    return system.is_ours or system is COLYSEUS or is_repeated


def report(results: Results, systems: Sequence[System], loads: Sequence[Load]) -> None:
    print_table(
        ["", *(system.title for system in systems)],
        (
            [label, *(figure(results.median(system, load, key)) for system in systems)]
            for label, load, key in rows(loads)
        ),
    )
    header = ["Target, with default settings", "At most", "Measured", "Against TLS", ""]
    print_table(header, (row for row in targets(results) if row[-1]))
    others = statistics.mean(
        run["others_percent"] for (_, load), runs in results.runs.items() if load for run in runs
    )
    advice = " That is too noisy: run it again." if others > QUIET_PERCENT else ""
    print(f"{hardware()}. Other processes used {others:.0f}% of one CPU.{advice}")


def main() -> None:
    parser = options.parser(__doc__, USUAL, seconds=2)
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--tables", type=int, nargs="+", help="run only these table counts")
    parser.add_argument("--players", type=int, default=4, help="seats at each of --tables")
    parser.add_argument("--think", type=float, default=0, help="seconds a move at --tables")
    parser.add_argument("--game", choices=["sets", "shed"], default="sets", help="at --tables")
    arguments = parser.parse_args()
    chosen = options.prepare(arguments)
    shape = (arguments.players, arguments.think, arguments.game)
    asked = [Load(tables, *shape) for tables in arguments.tables or []]
    repeated, once = (asked, []) if asked else ([MANY], EXTRA_LOADS)

    results = Results()
    for repeat in range(arguments.repeats):
        for system in chosen.systems:
            results.runs[system, None].append(measure_idle(system))
        for load in repeated + (once if repeat == arguments.repeats // 2 else []):
            for system in chosen.systems:
                if takes(system, load, is_repeated=load in repeated):
                    run = measure_load(system, load, chosen)
                    results.runs[system, load].append(run)
                    progress(f"{repeat + 1}: {system.title}, {load}: {figure(run['cpu_us'])} µs")
    report(results, chosen.systems, repeated + once)


if __name__ == "__main__":
    main()
