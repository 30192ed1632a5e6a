"""The journal: starting and asking with few and many games stored, and recovery from a crash."""

import shutil
import signal
from functools import partial
from pathlib import Path

from kit.driver import Load
from kit.machine import scratch
from kit.markdown import progress

from .client import Interface, launch
from .host import hosting, run_server, sets
from .sheet import Sheet, median_ms

GAMES_A_TABLE = 50
# Each command, and words that its answer holds.
QUERIES = {
    "history": "shows one",
    "history mine": "no finished games",
    "replay 50": "Winner is",
    "top": "Ratings in",
}
SERVER_COMMANDS = {
    "history": "shows one",
    "history --format json": "sets",
    "history --format csv": "sets",
    "replay 50": "Winner is",
    "backup saved": "",
    "restore saved": "",
}


def play(data: Path, load: Load, rounds: int, moves: int) -> None:
    """Leaves in `data` what a server has after so many moves and then a crash."""
    with (
        hosting(*sets(load.seats, rounds), data=data) as host,
        host.loaded(load, "--moves", moves, "--seconds", 300) as driver,
    ):
        driver.start()
        driver.expect("done")
        if driver.result()["moves"] < moves:
            raise RuntimeError(f"the server did not take {moves} moves in time")
        host.process.send_signal(signal.SIGSTOP)  # so that it does not see the players go


def start(data: Path | None) -> float:
    with hosting(data=data) as host:
        return host.start_seconds


def recover(crashed: Path, tables: int) -> float:
    with scratch() as copy:
        shutil.copytree(crashed, copy, dirs_exist_ok=True)
        with hosting(data=copy) as host:
            host.await_log(f"resumed from the journal tables={tables} ")
            return host.start_seconds


def time_stored(sheet: Sheet, data: Path, games: int) -> None:
    stored = f"{games:,} games stored"
    progress(f"playing {games:,} games")
    play(data, Load(games // GAMES_A_TABLE, seats=2), rounds=1, moves=2 * games)
    # The tables that were playing close at once, and leave only their finished games.
    with hosting("--grace", "0s", data=data) as host:
        host.await_log("table closed", games // GAMES_A_TABLE)
        for interface in Interface:
            with launch(interface, *host.newcomer()) as client:
                client.until("You are in seat")
                for query, words in QUERIES.items():
                    label = f"`{query}`: {stored}"
                    sheet.time(label, interface, partial(client.time, query, words))
        host.process.terminate()
        host.process.wait()
    sheet.note(f"Start: {stored}", median_ms(partial(start, data)), "ms")
    for command, words in SERVER_COMMANDS.items():
        millis = median_ms(partial(run_server, data, command, words))
        sheet.note(f"`switch-server {command}`: {stored}", millis, "ms")
    # It can be run only once.
    seconds = run_server(data, "prune --older-than 0s", "")
    sheet.note(f"`switch-server prune`, of all: {stored}", seconds * 1e3, "ms")


def time_records(sheet: Sheet) -> None:
    sheet.note("Start: a new data directory", median_ms(partial(start, None)), "ms")
    for games in (100, 100_000):
        with scratch() as data:
            time_stored(sheet, data, games)
    for load in (Load(1), Load(2500)):
        with scratch() as data:
            play(data, load, rounds=8, moves=load.connections * 6)
            millis = median_ms(partial(recover, data, load.tables))
            sheet.note(f"Start after a crash: {load} in round 7", millis, "ms")
