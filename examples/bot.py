#!/usr/bin/env python3
"""Plays one game of sets or shed through `switch-client --json`.

Usage: bot.py CLIENT [ARGUMENTS...], as in: bot.py switch-client solo --game shed

Cards are written like 10H: a rank, then one letter for the suit.
"""

import json
import subprocess
import sys
from collections import Counter

POINTS = {"A": 1, "J": 10, "Q": 10, "K": 10}


def sets_move(hand: list[str], passable: list[str]) -> str:
    """Keeps cards of a rank together, and passes the lowest of the rest."""
    held = Counter(card[:-1] for card in hand)
    card = min(
        passable, key=lambda card: (held[card[:-1]], POINTS.get(card[:-1]) or int(card[:-1]))
    )
    return f"pass {card}"


def shed_move(hand: list[str], playable: list[str]) -> str:
    """Plays from the longest suit, keeps aces for last, and calls the longest suit."""
    if not playable:
        return "draw"
    held = Counter(card[-1] for card in hand if card[0] != "A")
    card = max(playable, key=lambda card: (card[0] != "A", held[card[-1]]))
    if card[0] == "A":
        return f"play {card} {max('CDHS', key=lambda suit: held[suit])}"
    return f"play {card}"


def main() -> int:
    command = [*sys.argv[1:], "--json"]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as client:
        assert client.stdin and client.stdout
        hand: list[str] = []
        failed = False
        for event in map(json.loads, client.stdout):
            if event["event"] == "hand":
                hand = event["cards"]
            elif event["event"] == "turn" and "playable" in event:
                print(shed_move(hand, event["playable"]), file=client.stdin, flush=True)
            elif event["event"] == "turn":
                print(sets_move(hand, event["passable"]), file=client.stdin, flush=True)
            elif event["event"] == "result":
                print(event["text"])
                client.stdin.close()  # At the end of its input the client leaves.
            elif event["event"] == "error":
                print(event["text"], file=sys.stderr)
                failed = True
    return client.returncode or int(failed)


if __name__ == "__main__":
    sys.exit(main())
