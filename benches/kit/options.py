"""The options of every command that puts a server under load."""

import argparse
import os
from collections.abc import Sequence
from dataclasses import dataclass

from .machine import allow_many_files
from .systems import COLYSEUS_TLS, SYSTEMS, System, build, install_peers, make_certificate


@dataclass(frozen=True)
class Options:
    systems: list[System]
    seconds: float
    server_cpus: set[int] | None
    driver_cpus: set[int] | None


def parser(about: str | None, systems: Sequence[System], seconds: float) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=about)
    parser.add_argument(
        "--systems",
        nargs="+",
        choices=[system.name for system in SYSTEMS],
        default=[system.name for system in systems],
    )
    parser.add_argument("--seconds", type=float, default=seconds, help="of measured play in a run")
    parser.add_argument(
        "--cpus",
        choices=["shared", "split", "any"],
        default="shared",
        help="server and driver on one CPU, on one each, or unpinned",
    )
    parser.add_argument("--no-build", action="store_true", help="use what was built last")
    return parser


def prepare(arguments: argparse.Namespace) -> Options:
    """Builds what the options ask for."""
    systems = [system for system in SYSTEMS if system.name in arguments.systems]
    if not arguments.no_build:
        build()
    if any(system.uses_node for system in systems):
        install_peers()
    if COLYSEUS_TLS in systems:
        make_certificate()
    allow_many_files()
    first, last = {min(os.sched_getaffinity(0))}, {max(os.sched_getaffinity(0))}
    cpus = {"shared": (last, last), "split": (first, last), "any": (None, None)}[arguments.cpus]
    return Options(systems, arguments.seconds, *cpus)
