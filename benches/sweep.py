#!/usr/bin/env python3
"""Raises the load by shortening the players' thinking, and charts latency against it."""

from pathlib import Path

from kit import options
from kit.chart import Point, draw
from kit.driver import Load
from kit.machine import ROOT, hardware
from kit.markdown import figure, progress
from kit.measure import measure_load
from kit.systems import USUAL

THINK_SECONDS = [0.5, 0.2, 0.08, 0.04, 0.02, 0.01, 0]
CHART = ROOT / "docs/images/latency.svg"


def main() -> None:
    parser = options.parser(__doc__, USUAL, seconds=2)
    parser.add_argument("--tables", type=int, default=250)
    parser.add_argument("--output", type=Path, default=CHART)
    arguments = parser.parse_args()
    chosen = options.prepare(arguments)

    lines: dict[str, list[Point]] = {system.title: [] for system in chosen.systems}
    for think in THINK_SECONDS:
        load = Load(arguments.tables, think=think)
        for system in chosen.systems:
            run = measure_load(system, load, chosen)
            rate, p99 = run["moves_per_s"], run["p99_ms"]
            lines[system.title].append((rate, p99))
            progress(f"{system.title}, {load}: {figure(rate)} a second, p99 {figure(p99)} ms")
    title = f"{Load(arguments.tables)} of four; {hardware()}"
    arguments.output.parent.mkdir(parents=True, exist_ok=True)
    arguments.output.write_text(draw(title, "Moves a second", "p99 of a move, ms", lines))
    progress(f"wrote {arguments.output}")


if __name__ == "__main__":
    main()
