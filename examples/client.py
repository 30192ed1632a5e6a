#!/usr/bin/env python3
"""Plays one game of sets against a bot, speaking the wire protocol of docs/protocol.md itself.

Usage: client.py HOST:PORT [--key FINGERPRINT] [--name NAME]. See requirements.txt for its library.
"""

import argparse
import hashlib
import io
import os
import select
import socket
import sys
import time
from collections.abc import Iterator

from noise.connection import NoiseConnection  # type: ignore[import-untyped]

GREETING = b"SWITCH\x00\x02"
PING_SECONDS = 5

# The numbers of the variants that this client uses.
HELLO, REQUEST, REVEAL, PING, QUIT = 0, 1, 2, 3, 5
READY, SEAL, EVENT, TURN, REFUSED, BYE = 2, 8, 9, 10, 13, 15
ACT, START, NEW, BOT = 0, 2, 8, 13
BEGAN, STEP, ENDED = 0, 1, 3
LOBBY, SETS, ROUND, NONE, SOME = 1, 1, 0, 0, 1


def pack(*values: int | str | bytes) -> bytes:
    """Numbers and strings as bincode writes them, and bytes as they are."""
    packed = b""
    for value in values:
        if isinstance(value, bytes):
            packed += value
        elif isinstance(value, str):
            packed += pack(len(value.encode()), value.encode())
        elif value < 251:
            packed += bytes([value])
        else:
            mark, size = next(it for it in [(251, 2), (252, 4), (253, 8)] if value < 256 ** it[1])
            packed += bytes([mark]) + value.to_bytes(size, "little")
    return packed


class Reader(io.BytesIO):
    """A frame has its length, so a reader may stop once it has the fields that it wants."""

    def byte(self) -> int:
        return self.read(1)[0]

    def number(self) -> int:
        first = self.byte()
        return first if first < 251 else int.from_bytes(self.read(2 ** (first - 250)), "little")

    def byte_list(self) -> bytes:
        return self.read(self.number())


class Channel:
    def __init__(self, address: str, fingerprint: str | None) -> None:
        host, port = address.rsplit(":", 1)
        self.socket = socket.create_connection((host.strip("[]"), int(port)), timeout=15)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.noise = NoiseConnection.from_name(b"Noise_NX_25519_ChaChaPoly_SHA256")
        self.noise.set_as_initiator()
        self.noise.set_prologue(GREETING)
        self.noise.start_handshake()
        handshake = self.noise.noise_protocol.handshake_state
        self.socket.sendall(GREETING)
        self.write_record(self.noise.write_message())
        if self.read(len(GREETING)) != GREETING:
            sys.exit("that is no server of this protocol version")
        self.noise.read_message(self.read_record())
        found = hashlib.sha256(handshake.rs.public_bytes).hexdigest()[:20]
        if fingerprint not in (None, found):
            sys.exit(f"the server has another key: {found}")
        self.frames = b""
        self.pings_at = time.monotonic() + PING_SECONDS

    def read(self, length: int) -> bytes:
        data = b""
        while len(data) < length:
            data += self.socket.recv(length - len(data)) or sys.exit("the server hung up")
        return data

    def read_record(self) -> bytes:
        return self.read(int.from_bytes(self.read(2), "big"))

    def write_record(self, record: bytes) -> None:
        self.socket.sendall(len(record).to_bytes(2, "big") + record)

    def send(self, *values: int | str | bytes) -> None:
        message = pack(*values)
        self.write_record(self.noise.encrypt(pack(len(message), message)))

    def take(self, length: int) -> bytes:
        """The next bytes of the frames, which need not end where records do."""
        while len(self.frames) < length:
            if time.monotonic() >= self.pings_at:
                self.send(PING)
                self.pings_at = time.monotonic() + PING_SECONDS
            if select.select([self.socket], [], [], 1)[0]:
                self.frames += self.noise.decrypt(self.read_record())
        taken = self.frames[:length]
        self.frames = self.frames[length:]
        return taken

    def messages(self) -> Iterator[Reader]:
        while True:
            header = self.take(1)
            header += self.take({251: 2, 252: 4}.get(header[0], 0))
            yield Reader(self.take(Reader(header).number()))


class Player:
    def __init__(self, channel: Channel, name: str) -> None:
        self.channel = channel
        self.secret = os.urandom(32)
        self.serial = self.game = self.round = self.passed = 0
        # A client that wants its seat and its record back keeps these two for the server's key.
        token, device = os.urandom(32), os.urandom(32)
        dial = pack(int.from_bytes(os.urandom(4), "big"), 1, 0)
        channel.send(HELLO, name, token, device, dial, SOME, self.commitment(), LOBBY, NONE)

    def commitment(self) -> bytes:
        return hashlib.sha256(self.secret).digest()

    def request(self, *values: int) -> None:
        self.serial += 1
        self.channel.send(REQUEST, self.serial, *values)

    def play(self) -> list[int]:
        """Returns each seat's score."""
        for message in self.channel.messages():
            kind = message.number()
            if kind == READY:
                self.request(NEW, SOME, SETS, NONE, NONE, NONE, NONE, True)
                self.request(BOT, NONE)
                self.request(START, NONE, NONE)
            elif kind == SEAL and self.commitment() in message.read():
                revealed = self.secret
                self.secret = os.urandom(32)
                self.channel.send(REVEAL, revealed, self.commitment())
            elif kind == EVENT and (scores := self.hear_event(message)):
                self.channel.send(QUIT)
                return scores
            elif kind == TURN:
                self.hear_turn(message)
            elif kind in (REFUSED, BYE):
                sys.exit(f"the server said no: {message.getvalue().hex()}")
        return []

    def hear_event(self, event: Reader) -> list[int]:
        kind = event.number()
        if kind == BEGAN:
            self.game = event.number()
        elif kind == STEP and (event.number(), event.number()) == (SETS, ROUND):
            self.round = event.number()
        elif kind == ENDED:
            seats = [(event.number(), event.byte(), event.number()) for _ in range(event.number())]
            return [score for score, _place, _automatic in seats]
        return []

    def hear_turn(self, turn: Reader) -> None:
        _clock, _awaited, _time_left = (
            turn.number(),
            turn.byte_list(),
            turn.byte() and turn.number(),
        )
        if turn.byte() == SOME:
            _game, _score, passable = turn.number(), turn.number(), turn.byte_list()
            if passable and self.passed < self.round:
                self.passed = self.round
                self.request(ACT, self.game, SETS, self.round, min(passable))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("address")
    parser.add_argument("--key")
    parser.add_argument("--name", default="Python")
    arguments = parser.parse_args()
    player = Player(Channel(arguments.address, arguments.key), arguments.name)
    scores = player.play()
    print(f"Passed {player.passed} cards. Scores: {scores}")


if __name__ == "__main__":
    main()
