"""Results go to standard output as Markdown, and progress to standard error."""

import sys
from collections.abc import Iterable, Sequence


def figure(value: float | None) -> str:
    """Two or three significant digits, which is all that repeats from run to run."""
    if value is None:
        return "-"
    if abs(value) >= 10:
        return f"{float(f'{value:.3g}'):,.0f}"
    return f"{value:.1f}" if abs(value) >= 1 else f"{round(value, 5):.2g}"


def print_table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    print("| " + " | ".join(header) + " |")
    print("|" + "---|" * len(header))
    for row in rows:
        print("| " + " | ".join(row) + " |")
    print(flush=True)


def progress(text: str) -> None:
    print(text, file=sys.stderr, flush=True)
