"""The real client, behind pipes or a pseudo-terminal."""

import contextlib
import os
import select
import termios
import time
from collections.abc import Iterator
from enum import Enum
from pathlib import Path
from typing import IO

from kit.machine import PATIENCE, running
from kit.systems import CLIENT

# What the line editor asks of a terminal, and a plain terminal's answers.
QUESTIONS = {b"\x1b[6n": b"\x1b[24;1R", b"\x1b[c": b"\x1b[?1;2c"}


class Interface(Enum):
    PIPED = "Piped"
    JSON = "`--json`"
    TERMINAL = "Terminal"


class Client:
    """JSON events carry their text, so the same words can be awaited in every interface."""

    def __init__(self, interface: Interface, keyboard: IO[bytes], screen: int) -> None:
        self._is_terminal = interface is Interface.TERMINAL
        self._keyboard, self._screen, self._unread = keyboard, screen, bytearray()

    def press(self, keys: str) -> None:
        self._keyboard.write(keys.encode())
        self._keyboard.flush()

    def type(self, lines: str) -> None:
        self.press(f"{lines}\n".replace("\n", "\r" if self._is_terminal else "\n"))

    def end_input(self) -> None:
        """Choices are then made for a piped player. A terminal has no end of input."""
        if not self._is_terminal:
            self._keyboard.close()

    def until(self, words: str) -> bytes:
        """Reads up to and including `words`."""
        wanted, searched = words.encode(), 0
        while (found := self._unread.find(wanted, searched)) < 0:
            searched = max(len(self._unread) - len(wanted), 0)
            if not self._read(PATIENCE):
                raise RuntimeError(f"no {words!r} came after {bytes(self._unread[-400:])!r}")
        read = bytes(self._unread[: found + len(wanted)])
        del self._unread[: len(read)]
        return read

    def settle(self) -> None:
        """Drops the rest of an answer, so that it is not timed as part of the next."""
        while self._read(0.05):
            pass
        self._unread.clear()

    def time(self, line: str, words: str) -> float:
        """Seconds from typing `line` until `words` appear."""
        self.settle()
        began = time.monotonic()
        self.type(line)
        self.until(words)
        return time.monotonic() - began

    def _read(self, timeout: float) -> bool:
        ready, _, _ = select.select([self._screen], [], [], timeout)
        chunk = os.read(self._screen, 1 << 16) if ready else b""
        if self._is_terminal:
            for question, answer in QUESTIONS.items():
                self._keyboard.write(answer * chunk.count(question))
        self._unread += chunk
        return bool(chunk)


@contextlib.contextmanager
def launch(interface: Interface, *arguments: object) -> Iterator[Client]:
    command = [CLIENT, *arguments, *(["--json"] if interface is Interface.JSON else [])]
    if interface is not Interface.TERMINAL:
        with running(command) as process:
            assert process.stdin and process.stdout
            yield Client(interface, process.stdin, process.stdout.fileno())
        return
    ours, theirs = os.openpty()
    termios.tcsetwinsize(ours, (24, 80))
    with (
        os.fdopen(ours, "wb", buffering=0) as keyboard,
        os.fdopen(theirs, "wb") as terminal,
        running(command, stdin=terminal, stdout=terminal, stderr=terminal),
    ):
        yield Client(interface, keyboard, ours)


def solo(folder: Path, *options: object) -> list[object]:
    return ["solo", "--pace", "0s", "--data-dir", folder, *options]
