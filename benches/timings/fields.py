"""Minesweeper through the client and the server: a step, a flood, a hint and a key."""

import contextlib
import time
from collections.abc import Iterator, Sequence
from functools import partial

from kit.machine import scratch

from .client import Client, Interface, launch, solo
from .sheet import Sheet

# The smallest square with room for a flood that does not end the game, and the largest.
SIDES = [4, 255]
MINES_A_CELL = 0.2
DOWN = "\x1b[B"


@contextlib.contextmanager
def playing(field: Sequence[object], interface: Interface) -> Iterator[Client]:
    with (
        scratch() as folder,
        launch(interface, *solo(folder, "--game", "mines", *field)) as client,
    ):
        client.until("New game" if interface is Interface.JSON else "Mines left")
        client.time("players", "seat")
        yield client


def command(field: Sequence[object], line: str, interface: Interface) -> float:
    """On a fresh field, until the hint is given or the field is drawn again."""
    with playing(field, interface) as client:
        if line == "hint":
            return client.time(line, "Hint:")
        if interface is Interface.TERMINAL:
            # A field that is drawn in place brings no words, so the echo of a chat marks its end.
            return client.time(f"{line}\nsay done", "<Player>")
        return client.time(line, "stepped on" if interface is Interface.JSON else "Mines left")


def arrow(field: Sequence[object], interface: Interface) -> float:
    with playing(field, interface) as client:
        client.settle()
        began = time.monotonic()
        client.press(DOWN)
        client.until("Enter opens")
        return time.monotonic() - began


def time_fields(sheet: Sheet) -> None:
    with scratch() as folder:
        for side in SIDES:
            # Three mines wall off a corner, so that the game outlasts the flood.
            rows = [".*", "**", *[""] * (side - 2)]
            (folder / "layout").write_text("".join(row.ljust(side, ".") + "\n" for row in rows))
            walled = ["--layout", folder / "layout"]
            mines = int(side * side * MINES_A_CELL)
            laid = ["--rows", side, "--cols", side, "--mines", mines, "--seed", 1]
            for label, field, line in [
                ("A step", walled, "step 3 3"),
                ("A flood", walled, f"step {side} {side}"),
                ("A hint at the opening", laid, "hint"),
            ]:
                sheet.time_each(f"{label}: {side}x{side}", partial(command, field, line))
            label = f"An arrow key: {side}x{side}"
            sheet.time_each(label, partial(arrow, laid), [Interface.TERMINAL])
