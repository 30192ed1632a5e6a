#!/usr/bin/env python3
"""Plays game after game at full speed for ten minutes, and says whether memory stayed flat."""

import statistics
import time

from kit import options
from kit.driver import Load, seated
from kit.machine import hardware, rss_kib
from kit.markdown import figure, print_table, progress
from kit.measure import listening
from kit.systems import TCP, System

STRETCHES = 10
SAMPLES_A_STRETCH = 20
# Caches and buffers fill at first, so growth counts from this stretch on.
SETTLED_STRETCH = 2
FLAT_PERCENT = 5


def soak(system: System, load: Load, chosen: options.Options) -> list[str]:
    timing = ["--seconds", chosen.seconds]
    with listening(system, load, chosen.server_cpus) as (server, port):

        def sample() -> float:
            time.sleep(chosen.seconds / STRETCHES / SAMPLES_A_STRETCH)
            return rss_kib(server) / 1024

        empty, memory = sample(), []
        with seated(system.driver, port, load, *timing, cpus=chosen.driver_cpus) as driver:
            driver.start()
            for stretch in range(STRETCHES):
                memory.append(statistics.median(sample() for _ in range(SAMPLES_A_STRETCH)))
                progress(f"{system.title}, {stretch + 1} of {STRETCHES}: {memory[-1]:.1f} MiB")
            driver.expect("done")
            moves = driver.result()["moves"]
    growth = (memory[-1] / memory[SETTLED_STRETCH] - 1) * 100
    return [
        f"{system.title}, {load}, {chosen.seconds:g} s",
        figure(moves),
        ", ".join(f"{mib:.1f}" for mib in memory),
        figure((memory[-1] - empty) * 1024 / load.connections),
        f"{growth:+.1f}%",
        "flat" if growth <= FLAT_PERCENT else "**grows**",
    ]


def main() -> None:
    parser = options.parser(__doc__, [TCP], seconds=600)
    parser.add_argument("--tables", type=int, default=2500)
    arguments = parser.parse_args()
    chosen = options.prepare(arguments)
    rows = [soak(system, Load(arguments.tables), chosen) for system in chosen.systems]
    header = ["", "Moves", "MiB in each tenth", "KiB a connection", "Third tenth to last", ""]
    print_table(header, rows)
    print(f"{hardware()}.")


if __name__ == "__main__":
    main()
