"""Coming, going and company: joining, listing, reconnecting, bots, chat and spectators."""

import contextlib
import itertools
import json
import time
from collections.abc import Iterator
from functools import partial

from kit.driver import Load
from kit.machine import cpu_seconds, rss_kib
from kit.systems import PAGE, TCP, System

from .client import Client, Interface, launch
from .host import Host, hosting, run_server, sets
from .sheet import PIPES, Sheet, median_ms

SEATED, TURN = "You are in seat", "Your turn"
SEATS, ROUNDS = 4, 250
IDLE = 10_000
# Each command, and words that its answer holds.
LISTS = {"tables": "4/4", "who": "seat 4", "rules": "pass CARD"}


def play_with_bots(host: Host, seats: int, rounds: int) -> list[object]:
    """Plays so many rounds and crashes. Returns the arguments that lead back to the seat."""
    arguments = host.newcomer()
    with launch(Interface.JSON, *arguments) as client:
        for _ in range(1, seats):
            client.type("bot")
        for _ in range(rounds):
            client.until('"passable":')
            client.type(f"pass {json.loads(client.until(']'))[0]}")
        client.until(TURN)
    return arguments


def join(host: Host, interface: Interface) -> float:
    began = time.monotonic()
    with launch(interface, *host.newcomer()) as client:
        client.until(SEATED)
        seconds = time.monotonic() - began
        client.time("leave", "lobby")
        return seconds


def reconnect(arguments: list[object], interface: Interface) -> float:
    began = time.monotonic()
    with launch(interface, *arguments) as client:
        client.until(TURN)
        return time.monotonic() - began


def bot_choice(host: Host, interface: Interface) -> float:
    """A game in which every choice is automatic, over the number of choices."""
    with launch(interface, *host.newcomer()) as client:
        for _ in range(1, SEATS):
            client.type("bot")
        client.until(TURN)
        began = time.monotonic()
        client.end_input()
        client.until("Winner is")
        return (time.monotonic() - began) / (SEATS * ROUNDS)


def time_among_tables(sheet: Sheet, load: Load) -> None:
    with hosting(*sets(SEATS, ROUNDS)) as host, host.loaded(load):
        sheet.time_each(f"Launch and join: {load}", partial(join, host))
        for interface in Interface:
            with launch(interface, *host.newcomer(), "--table", 1, "--watch") as client:
                client.until("ROUND 1")
                for query, words in LISTS.items():
                    sheet.time(f"`{query}`: {load}", interface, partial(client.time, query, words))
        announce = partial(run_server, host.folder, "console", "pizza", "announce pizza\n")
        sheet.note(f"`switch-server console`, to announce: {load}", median_ms(announce), "ms")
        arguments = play_with_bots(host, SEATS, 0)
        sheet.time_each(f"Launch and reconnect: {load}", partial(reconnect, arguments))
        sheet.time_each(f"A bot's choice, in a game: {load}", partial(bot_choice, host), PIPES)


def time_lobby(sheet: Sheet) -> None:
    for tables in (1, 2500):
        time_among_tables(sheet, Load(tables))
    with hosting(*sets(13, 1000)) as host:
        label = "Launch and reconnect: 13 players, round 1,000"
        sheet.time_each(label, partial(reconnect, play_with_bots(host, 13, 999)))
    for way in (TCP, PAGE):
        with hosting() as host:
            empty = rss_kib(host.process)
            with host.loaded(Load(0), "--idle", IDLE, way=way):
                each = (rss_kib(host.process) - empty) / IDLE
                sheet.note(f"{way.title}: an idle connection, among {IDLE:,}", each, "KiB")


def chat(speaker: Client, listeners: list[Client]) -> float:
    speaker.settle()
    began = time.monotonic()
    speaker.type("say good game")
    for client in [speaker, *listeners]:
        client.until("<P")
    return time.monotonic() - began


def change_game(owner: Client, others: list[Client], rounds: Iterator[int]) -> float:
    owner.settle()
    count, began = next(rounds), time.monotonic()
    owner.type(f"game classic rounds {count}")
    for client in [owner, *others]:
        client.until(f"{count} rounds")
    return time.monotonic() - began


def time_group(sheet: Sheet, players: int, interface: Interface) -> None:
    with hosting() as host, contextlib.ExitStack() as stack:
        owner = stack.enter_context(launch(interface, *host.newcomer()))
        owner.until(SEATED)
        others = [
            stack.enter_context(launch(Interface.PIPED, *host.newcomer()))
            for _ in range(1, players)
        ]
        for other in others:
            other.until(SEATED)
        owner.time("start", "Winner is")
        for label, run in [
            ("`say`, until all have it", partial(chat, owner, others)),
            ("`game`, until all have it", partial(change_game, owner, others, itertools.count(10))),
            ("`standings`", partial(owner.time, "standings", "1 game")),
        ]:
            sheet.time(f"{label}: {players} players", interface, run)


def time_spectators(sheet: Sheet, spectators: int, way: System) -> None:
    options = ["--spectators", spectators, "--seconds", 2]
    with (
        hosting(*sets(SEATS, 8)) as host,
        host.loaded(Load(1, think=0.02), *options, way=way) as driver,
    ):
        driver.start()
        before = cpu_seconds(host.process)
        driver.expect("done")
        used, result = cpu_seconds(host.process) - before, driver.result()
        label = f"{way.title}: a move before {spectators:,} spectators"
        sheet.note(f"{label}: server CPU", used * 1e3 / result["moves"], "ms")
        sheet.note(f"{label}: p50 for the next seat", result["p50_us"] / 1e3, "ms")
        sheet.note(f"{label}: p99 for the next seat", result["p99_us"] / 1e3, "ms")


def time_company(sheet: Sheet) -> None:
    for players, interface in itertools.product((3, 52), Interface):
        time_group(sheet, players, interface)
    for way, spectators in itertools.product((TCP, PAGE), (10, 1000)):
        time_spectators(sheet, spectators, way)
