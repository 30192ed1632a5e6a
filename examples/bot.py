#!/usr/bin/env python3
"""Plays one game of sets through `switch-client --json`, keeping cards of a rank together.

Usage: bot.py CLIENT [ARGUMENTS...], as in: bot.py switch-client solo --game sets
"""

import json
import subprocess
import sys
from collections import Counter

POINTS = {"A": 1, "J": 10, "Q": 10, "K": 10}


def least_useful(hand: list[str], passable: list[str]) -> str:
    """Cards are written like 10H: a rank, then one letter for the suit."""
    held = Counter(card[:-1] for card in hand)
    return min(
        passable, key=lambda card: (held[card[:-1]], POINTS.get(card[:-1]) or int(card[:-1]))
    )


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
            elif event["event"] == "turn":
                print("pass", least_useful(hand, event["passable"]), file=client.stdin, flush=True)
            elif event["event"] == "result":
                print(event["text"])
                client.stdin.close()  # At the end of its input the client leaves.
            elif event["event"] == "error":
                print(event["text"], file=sys.stderr)
                failed = True
    return client.returncode or int(failed)


if __name__ == "__main__":
    sys.exit(main())
