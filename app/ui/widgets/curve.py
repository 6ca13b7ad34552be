"""Draws a run of figures as a curve, made of bars that rise in eighths of a cell."""

from collections.abc import Sequence
from itertools import pairwise
from math import ceil

from app.game.money import dollars
from app.house import Story
from app.toolkit.drawing import AnyInk, Ink, Line

_BARS = " ▁▂▃▄▅▆▇█"
_EIGHTHS_IN_A_ROW = 8
_WIDEST_BAR = 2
_AXIS = " │"


def curve_of(figures: Sequence[int], width: int, rows: int) -> list[Line]:
    """Returns a curve that is green above the first figure, and red below it."""
    points = _sampled(figures, width)
    bar_width = min(_WIDEST_BAR, width // len(points))
    low = min(points)
    spread = max(1, max(points) - low)
    tallest = _EIGHTHS_IN_A_ROW * rows
    heights = [1 + (point - low) * (tallest - 1) // spread for point in points]
    inks = [ink_for(point - figures[0]) for point in points]
    lines: list[Line] = []
    for row in reversed(range(rows)):
        floor = _EIGHTHS_IN_A_ROW * row
        bars = [_BARS[min(_EIGHTHS_IN_A_ROW, max(0, height - floor))] for height in heights]
        lines.append([(bar * bar_width, ink) for bar, ink in zip(bars, inks, strict=True)])
    return lines


def _sampled(figures: Sequence[int], most: int) -> list[int]:
    """Returns at most that many of the figures, evenly spaced, and always the last."""
    step = ceil(len(figures) / most)
    earlier = figures[:-1:step]
    return [*earlier[: most - 1], figures[-1]]


def with_scale(rows: list[Line], low: str, high: str, margin: int = 0) -> list[Line]:
    """Puts an axis at the left of a curve, with labels on its lowest and highest rows."""
    margin = max(margin, len(low), len(high))
    top = "" if high == low else high
    between = [""] * (len(rows) - 2)
    return [
        [(label.rjust(margin) + _AXIS, Ink.MUTED), *row]
        for label, row in zip([top, *between, low], rows, strict=True)
    ]


def game_curve(story: Story, width: int, rows: int) -> list[Line]:
    """Returns the curve of a game's balance, with a mark under each hand that had a mistake."""
    balances = story.balances
    low = dollars(min(balances))
    high = dollars(max(balances))
    margin = max(len(low), len(high), len("mistakes"))
    width -= margin + len(_AXIS)
    # Each column shows the balance at one index, so the game is stretched or thinned to fit.
    last = len(balances) - 1
    indices = [round(x * last / (width - 1)) for x in range(width)]
    curve = curve_of([balances[index] for index in indices], width, rows)
    lines = with_scale(curve, low, high, margin)
    if any(story.costs):
        costs_by_column = [story.costs[start:end] for start, end in pairwise([0, *indices])]
        marks = "".join("↑" if any(costs) else " " for costs in costs_by_column)
        lines.append([(f"{'mistakes':>{margin}}  ", Ink.MUTED), (marks, Ink.BAD)])
    return lines


def ink_for(net: int) -> AnyInk:
    """Returns the ink for a gain, for a loss or for neither."""
    if net > 0:
        return Ink.GOOD
    if net < 0:
        return Ink.BAD
    return Ink.TEXT
