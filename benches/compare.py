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
from kit.systems import BOARDGAME_IO, COLYSEUS, FLOOR, SWITCH, SYSTEMS, System

ONE, MANY, MOST = Load(1), Load(250), Load(2500)
# These take longer, so they are run once, and not on boardgame.io.
EXTRA_LOADS = [MOST, Load(500, seats=2), Load(77, seats=13), Load(250, think=1)]
QUIET_PERCENT = 10

LOAD_ROWS = {
    "cpu_us": "Server CPU a move, µs",
    "p99_ms": "p99, ms",
    "p50_ms": "p50, ms",
    "moves_per_s": "Moves a second",
}


class Results:
    """Every run's figures, by system and load. An idle server's load is None."""

    def __init__(self) -> None:
        self.runs: dict[tuple[System, Load | None], list[Figures]] = defaultdict(list)

    def median(self, system: System, load: Load | None, key: str) -> float | None:
        runs = self.runs.get((system, load))
        return statistics.median(run[key] for run in runs) if runs else None


def rows(loads: Sequence[Load]) -> Iterator[tuple[str, Load | None, str]]:
    """The table's label, load and figure for each row."""
    for key, label in LOAD_ROWS.items():
        for load in loads:
            if key in ("cpu_us", "p99_ms") or load in (ONE, MANY) or len(loads) == 1:
                yield f"{label}: {load}", load, key
    for key, state in [("seated_kib", "dealt"), ("playing_kib", "in play")]:
        for load in loads:
            # Fewer connections drown in the allocator's noise.
            if load == Load(load.tables) and load.connections >= 1000:
                yield f"KiB a connection, {state}: {load.connections:,}", load, key
    if MANY in loads:
        yield f"Bytes a move: {MANY}", MANY, "bytes"
        yield f"Driver CPU a move, µs: {MANY}", MANY, "driver_us"
    yield "Idle memory, MiB", None, "idle_mib"
    yield "Start, ms", None, "start_ms"


def targets(results: Results) -> Iterator[list[str]]:
    def beside(system: System, load: Load | None, key: str) -> float | None:
        return ratio(results.median(SWITCH, load, key), results.median(system, load, key))

    def ratio(ours: float | None, theirs: float | None) -> float | None:
        return ours / theirs if ours is not None and theirs else None

    growth = ratio(results.median(SWITCH, MOST, "cpu_us"), results.median(SWITCH, MANY, "cpu_us"))
    for label, value, limit in [
        (f"CPU a move, {MANY}, over Colyseus's", beside(COLYSEUS, MANY, "cpu_us"), 1 / 2),
        (f"CPU a move, {MANY}, over the floor's", beside(FLOOR, MANY, "cpu_us"), 1.3),
        (f"CPU a move, {ONE}, over Colyseus's", beside(COLYSEUS, ONE, "cpu_us"), 1),
        (f"p99, {MANY}, over Colyseus's", beside(COLYSEUS, MANY, "p99_ms"), 1 / 3),
        ("KiB a connection at 10,000, dealt", results.median(SWITCH, MOST, "seated_kib"), 2),
        ("KiB a connection at 10,000, in play", results.median(SWITCH, MOST, "playing_kib"), 2),
        ("Idle memory over Colyseus's", beside(COLYSEUS, None, "idle_mib"), 1 / 8),
        ("Start over Colyseus's", beside(COLYSEUS, None, "start_ms"), 1 / 20),
        (f"CPU a move, {MOST} over {MANY}", growth, 1.5),
    ]:
        if value is not None:
            yield [label, f"{limit:.3g}", f"{value:.3g}", "met" if value <= limit else "**missed**"]


def report(results: Results, systems: Sequence[System], loads: Sequence[Load]) -> None:
    print_table(
        ["", *(system.title for system in systems)],
        (
            [label, *(figure(results.median(system, load, key)) for system in systems)]
            for label, load, key in rows(loads)
        ),
    )
    print_table(["Target, with default settings", "At most", "Measured", ""], targets(results))
    others = statistics.mean(
        run["others_percent"] for (_, load), runs in results.runs.items() if load for run in runs
    )
    advice = " That is too noisy: run it again." if others > QUIET_PERCENT else ""
    print(f"{hardware()}. Other processes used {others:.0f}% of one CPU.{advice}")


def main() -> None:
    parser = options.parser(__doc__, SYSTEMS, seconds=2)
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--tables", type=int, nargs="+", help="run only these table counts")
    parser.add_argument("--players", type=int, default=4, help="seats at each of --tables")
    parser.add_argument("--think", type=float, default=0, help="seconds a move at --tables")
    arguments = parser.parse_args()
    chosen = options.prepare(arguments)
    asked = [Load(tables, arguments.players, arguments.think) for tables in arguments.tables or []]
    repeated, once = (asked, []) if asked else ([ONE, MANY], EXTRA_LOADS)

    results = Results()
    for repeat in range(arguments.repeats):
        for system in chosen.systems:
            results.runs[system, None].append(measure_idle(system))
        for load in repeated + (once if repeat == arguments.repeats // 2 else []):
            for system in chosen.systems:
                if system is not BOARDGAME_IO or load in repeated:
                    run = measure_load(system, load, chosen)
                    results.runs[system, load].append(run)
                    progress(f"{repeat + 1}: {system.title}, {load}: {figure(run['cpu_us'])} µs")
    report(results, chosen.systems, repeated + once)


if __name__ == "__main__":
    main()
