"""Pictures in half blocks: two square pixels a cell, each a letter of `PIGMENTS`."""

from collections.abc import Sequence
from operator import ne
from typing import TypeAlias

from app.toolkit.drawing import Canvas, Ink, Look
from app.ui.inks import BLENDS, PIGMENTS, TableInk

Pixels: TypeAlias = Sequence[str]
"""Rows from the top. A dot lets the ground show."""

_Pen: TypeAlias = tuple[str, str]
"""The pigments of a cell's background and foreground."""

# A blank cell has the ink that it would have with no picture there, so it is not sent again.
_BLANKS = {"c": TableInk.SPADE, "f": TableInk.BAIZE, " ": Ink.TEXT}
_ORDER = "".join(PIGMENTS)


def painted(pixels: Pixels, ground: str, look: Look) -> Canvas:
    rows = [row.replace(".", ground) for row in pixels]
    rows += [ground * len(rows[0])] * (len(rows) % 2)
    canvas = Canvas(len(rows[0]), len(rows) // 2)
    for y in range(canvas.height):
        pen, glyphs, inks = (ground, "k"), "", ""
        for upper, lower in zip(rows[2 * y], rows[2 * y + 1], strict=True):
            glyph, pen = _cheapest(upper, lower, pen, look.terminal.colours == "16")
            glyphs += glyph
            inks += _BLANKS.get(upper, BLENDS[pen]) if glyph == " " else BLENDS[pen]
        canvas.stamp(0, y, glyphs, inks)
    return canvas


def _cheapest(upper: str, lower: str, pen: _Pen, dim_grounds: bool) -> tuple[str, _Pen]:
    """Two colours can be drawn either way up. A change of colour costs more than any character."""
    if upper != lower:
        ways = [("▄", (upper, lower)), ("▀", (lower, upper))]
        if dim_grounds:
            return min(ways, key=lambda way: _ORDER.index(way[1][0]))
        return min(ways, key=lambda way: sum(map(ne, way[1], pen)))
    if dim_grounds and upper in "ysv":  # otherwise a space, which leaves no seam between rows
        return "█", (pen[0], upper)
    return " ", (upper, pen[1])


def enlarged(pixels: Pixels, times: int) -> list[str]:
    return ["".join(pixel * times for pixel in row) for row in pixels for _ in range(times)]


def coloured(pixels: Pixels, pigment: str) -> list[str]:
    """A stencil's "#" in one pigment."""
    return [row.replace("#", pigment) for row in pixels]


def overlaid(base: Pixels, x: int, y: int, pixels: Pixels) -> list[str]:
    rows = list(base)
    for number, row in enumerate(pixels, y):
        under = rows[number]
        mixed = (old if new == "." else new for old, new in zip(under[x:], row, strict=False))
        rows[number] = under[:x] + "".join(mixed) + under[x + len(row) :]
    return rows


def sheet(names: str, drawing: str) -> dict[str, Pixels]:
    """Several pictures of one height, drawn side by side with spaces between."""
    rows = [line.split() for line in drawing.strip().splitlines()]
    return dict(zip(names, zip(*rows, strict=True), strict=True))
