"""A line chart on two logarithmic axes, as SVG."""

import math
from collections.abc import Iterable, Mapping, Sequence
from html import escape

Point = tuple[float, float]

WIDTH, HEIGHT = 790, 420
LEFT, RIGHT, TOP, BOTTOM = 70, 590, 45, 365
# Okabe and Ito's colours, which colour-blind readers can tell apart.
COLOURS = ["#000000", "#0072b2", "#d55e00", "#009e73", "#cc79a7"]


class Axis:
    """Runs between the round numbers on either side of its values."""

    def __init__(self, values: Iterable[float], start: int, end: int) -> None:
        low, *_, high = sorted([*values] * 2)
        ticks = [step * 10.0**power for power in range(-4, 9) for step in (1, 3)]
        first = max(tick for tick in ticks if tick <= low)
        last = min(tick for tick in ticks if tick > high)
        self.ticks = [tick for tick in ticks if first <= tick <= last]
        self.start, self.scale = start, (end - start) / math.log(last / first)

    def place(self, value: float) -> int:
        return round(self.start + math.log(value / self.ticks[0]) * self.scale)


def text(x: float, y: float, words: str, anchor: str = "middle", extra: str = "") -> str:
    return f'<text x="{x:g}" y="{y:g}" text-anchor="{anchor}"{extra}>{escape(words)}</text>'


def draw(title: str, x_label: str, y_label: str, lines: Mapping[str, Sequence[Point]]) -> str:
    across = Axis((x for line in lines.values() for x, _ in line), LEFT, RIGHT)
    up = Axis((y for line in lines.values() for _, y in line), BOTTOM, TOP)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}"'
        ' font-family="sans-serif" font-size="13">',
        f'<rect width="{WIDTH}" height="{HEIGHT}" fill="white"/>',
        text(LEFT, TOP - 20, title, "start"),
        text((LEFT + RIGHT) / 2, BOTTOM + 42, x_label),
        text(-(TOP + BOTTOM) / 2, 20, y_label, extra=' transform="rotate(-90)"'),
    ]
    for tick in across.ticks:
        parts.append(f'<path d="M{across.place(tick)} {TOP}V{BOTTOM}" stroke="#ddd"/>')
        parts.append(text(across.place(tick), BOTTOM + 18, f"{tick:,g}"))
    for tick in up.ticks:
        parts.append(f'<path d="M{LEFT} {up.place(tick)}H{RIGHT}" stroke="#ddd"/>')
        parts.append(text(LEFT - 8, up.place(tick) + 4, f"{tick:,g}", "end"))
    for index, (name, line) in enumerate(lines.items()):
        colour, key = COLOURS[index % len(COLOURS)], TOP + 10 + 22 * index
        points = [(across.place(x), up.place(y)) for x, y in line]
        path = "L".join(f"{x} {y}" for x, y in points) + f"M{RIGHT + 14} {key}h20"
        parts.append(f'<path d="M{path}" fill="none" stroke="{colour}" stroke-width="2"/>')
        parts.extend(f'<circle cx="{x}" cy="{y}" r="3.5" fill="{colour}"/>' for x, y in points)
        parts.append(text(RIGHT + 40, key + 4, name, "start"))
    return "\n".join([*parts, "</svg>\n"])
