"""A run of figures as a curve."""

from collections.abc import Sequence
from itertools import pairwise
from math import ceil

from app.game.money import dollars
from app.house import Story
from app.toolkit.drawing import AnyInk, Ink, Line

_BARS = " ▁▂▃▄▅▆▇█"


def curve_of(figures: Sequence[int], width: int, rows: int) -> list[Line]:
    """Green above the first figure, and red below. A long run is sampled to fit."""
    points = [*figures[: -1 : ceil(len(figures) / width)][: width - 1], figures[-1]]
    wide = min(2, width // len(points))
    low, spread = min(points), max(points) - min(points) or 1
    eighths = [1 + (point - low) * (8 * rows - 1) // spread for point in points]
    inks = [ink_for(point - figures[0]) for point in points]
    return [
        [
            (_BARS[min(8, max(0, height - 8 * row))] * wide, ink)
            for height, ink in zip(eighths, inks, strict=True)
        ]
        for row in reversed(range(rows))
    ]


def with_scale(rows: list[Line], low: str, high: str, margin: int = 0) -> list[Line]:
    margin = max(margin, len(low), len(high))
    labels = [high if high != low else "", *[""] * (len(rows) - 2), low]
    return [
        [(f"{label:>{margin}} │", Ink.MUTED), *row] for label, row in zip(labels, rows, strict=True)
    ]


def game_curve(story: Story, width: int, rows: int) -> list[Line]:
    """The balance, with a mark under each hand that had a mistake."""
    balances, low, high = story.balances, dollars(min(story.balances)), dollars(max(story.balances))
    margin = max(len(low), len(high), len("mistakes"))
    width -= margin + 2
    last = len(balances) - 1
    shown = [round(x * last / (width - 1)) for x in range(width)]  # stretched or thinned to fit
    curve = curve_of([balances[at] for at in shown], width, rows)
    lines = with_scale(curve, low, high, margin)
    if any(story.costs):
        row = "".join("↑" if any(story.costs[a:b]) else " " for a, b in pairwise([0, *shown]))
        lines.append([(f"{'mistakes':>{margin}}  ", Ink.MUTED), (row, Ink.BAD)])
    return lines


def ink_for(net: int) -> AnyInk:
    return Ink.GOOD if net > 0 else Ink.BAD if net else Ink.TEXT
