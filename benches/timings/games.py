"""Whole games of cards, from launch to the winner: alone, offline and over the network."""

import contextlib
import subprocess
import time
from collections.abc import Callable
from functools import partial

from kit.machine import running, scratch
from kit.systems import CLIENT, EXAMPLES

from .client import Interface, launch, solo
from .host import hosting
from .sheet import PIPES, Sheet

WINNER = "Winner is"


def alone(game: str, players: int, rounds: int, interface: Interface) -> float:
    with scratch() as folder:
        arguments = solo(folder, "--game", game, "--players", players, "--rounds", rounds)
        began = time.monotonic()
        with launch(interface, *arguments) as client:
            client.end_input()
            client.until(WINNER)
            return time.monotonic() - began


def offline(players: int, rounds: int, interface: Interface) -> float:
    began = time.monotonic()
    with launch(interface, "offline") as client:
        for answer in [players, *(f"P{seat}" for seat in range(players)), rounds]:
            client.type(str(answer))
        client.until(WINNER)
        return time.monotonic() - began


def networked(players: int, rounds: int, interface: Interface) -> float:
    """From the last player's launch until all have the result. The others print text, unread."""
    with hosting("--players", players, "--rounds", rounds) as host, contextlib.ExitStack() as stack:
        quiet = partial(running, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL)
        others = [stack.enter_context(quiet([CLIENT, *host.newcomer()])) for _ in range(1, players)]
        host.await_log("joined", players - 1)
        began = time.monotonic()
        with launch(interface, *host.newcomer()) as client:
            client.until(WINNER)
            if any(other.wait() for other in others):
                raise RuntimeError("a client failed")
            return time.monotonic() - began


def time_games(sheet: Sheet) -> None:
    ways: list[tuple[str, Callable[[int, int, Interface], float], list[Interface]]] = [
        ("`solo`", partial(alone, "classic"), list(Interface)),
        ("`offline`", offline, [Interface.PIPED, Interface.TERMINAL]),
        ("Networked classic", networked, list(Interface)),
    ]
    for label, run, interfaces in ways:
        for players, rounds in [(3, 5), (52, 1000)]:
            size = f"{players} players, {rounds:,} rounds"
            sheet.time_each(f"{label}: {size}", partial(run, players, rounds), interfaces)
    for players, rounds in [(3, 8), (13, 1000)]:
        label = f"`solo` sets: {players} players, {rounds:,} rounds"
        sheet.time_each(label, partial(alone, "sets", players, rounds), PIPES)
    for players in (2, 8):
        sheet.time_each(
            f"`solo` shed: {players} players", partial(alone, "shed", players, 0), PIPES
        )


def time_library(sheet: Sheet) -> None:
    for line in subprocess.check_output([EXAMPLES / "library-timings"], text=True).splitlines():
        label, micros = line.split("\t")
        sheet.note(f"Library: {label}", float(micros), "µs")
