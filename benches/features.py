#!/usr/bin/env python3
"""Times every feature, small and large, through the interfaces that people use."""

import argparse

from kit.machine import allow_many_files, hardware
from kit.systems import build
from timings import fields, games, lobby, records
from timings.sheet import Sheet

PARTS = {
    "games": games.time_games,
    "lobby": lobby.time_lobby,
    "company": lobby.time_company,
    "fields": fields.time_fields,
    "records": records.time_records,
    "library": games.time_library,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--parts", nargs="+", choices=list(PARTS), default=list(PARTS))
    parser.add_argument("--no-build", action="store_true", help="use what was built last")
    arguments = parser.parse_args()
    if not arguments.no_build:
        build()
    allow_many_files()
    sheet = Sheet()
    for part in arguments.parts:
        PARTS[part](sheet)
    sheet.print()
    print(f"{hardware()}.")


if __name__ == "__main__":
    main()
