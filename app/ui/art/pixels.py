"""Draws pictures in half blocks, which give two square pixels to a cell.

A picture is rows of letters from `PIGMENTS`. A cell shows its two pixels as "▄" or as "▀", with one
pigment as its background and the other as its foreground. A change of colour costs more bytes than
any character, so each cell is drawn the way up that keeps most of the last cell's colours.
"""

from collections.abc import Sequence
from operator import ne
from typing import TypeAlias

from app.toolkit.drawing import Canvas, Ink, Look
from app.ui.inks import BLENDS, PIGMENTS, TableInk

Pixels: TypeAlias = Sequence[str]
"""A picture's rows, from the top. A dot lets the ground show."""

_Pen: TypeAlias = tuple[str, str]
"""The pigments of a cell's background and foreground."""

# A blank cell has the ink that it would have with no picture there, so it is not sent again.
_BLANKS = {"c": TableInk.SPADE, "f": TableInk.BAIZE, " ": Ink.TEXT}
_DIM_TO_BRIGHT = "".join(PIGMENTS)
_BRIGHT = "ysv"
"""The pigments that cannot be a background on a terminal of sixteen colours."""


def painted(pixels: Pixels, ground: str, look: Look) -> Canvas:
    """Returns the picture as cells, with the pigment `ground` in place of its dots."""
    rows = [row.replace(".", ground) for row in pixels]
    width = len(rows[0])
    if len(rows) % 2:
        rows.append(ground * width)
    canvas = Canvas(width, len(rows) // 2)
    has_dim_grounds = look.terminal.colours == "16"
    for y in range(canvas.height):
        pen = (ground, "k")
        glyphs = ""
        inks = ""
        for upper, lower in zip(rows[2 * y], rows[2 * y + 1], strict=True):
            glyph, pen = _cheapest(upper, lower, pen, has_dim_grounds)
            glyphs += glyph
            if glyph == " " and upper in _BLANKS:
                inks += _BLANKS[upper]
            else:
                inks += BLENDS[pen]
        canvas.stamp(0, y, glyphs, inks)
    return canvas


def _cheapest(upper: str, lower: str, pen: _Pen, has_dim_grounds: bool) -> tuple[str, _Pen]:
    """Returns the character and the pen for two pixels, given the pen of the cell before."""
    back, front = pen
    if upper == lower:
        if has_dim_grounds and upper in _BRIGHT:
            return "█", (back, upper)
        return " ", (upper, front)  # Unlike a full block, a space leaves no seam between rows.
    if has_dim_grounds:
        is_upper_behind = _DIM_TO_BRIGHT.index(upper) < _DIM_TO_BRIGHT.index(lower)
    else:
        is_upper_behind = _changes(pen, (upper, lower)) <= _changes(pen, (lower, upper))
    if is_upper_behind:
        return "▄", (upper, lower)
    return "▀", (lower, upper)


def _changes(old: _Pen, new: _Pen) -> int:
    """Counts the colours that must be sent to go from one pen to another."""
    return sum(map(ne, old, new))


def enlarged(pixels: Pixels, times: int) -> list[str]:
    rows = []
    for row in pixels:
        widened = "".join(pixel * times for pixel in row)
        rows += [widened] * times
    return rows


def coloured(pixels: Pixels, pigment: str) -> list[str]:
    """Fills in each "#" of a stencil with the pigment."""
    return [row.replace("#", pigment) for row in pixels]


def overlaid(base: Pixels, x: int, y: int, pixels: Pixels) -> list[str]:
    """Returns the base with the pixels laid over it at x and y. The base shows through dots."""
    rows = list(base)
    for number, row in enumerate(pixels, y):
        under = rows[number]
        mixed = (old if new == "." else new for old, new in zip(under[x:], row, strict=False))
        rows[number] = under[:x] + "".join(mixed) + under[x + len(row) :]
    return rows


def sheet(names: str, drawing: str) -> dict[str, Pixels]:
    """Cuts apart pictures that are drawn side by side, and names each with one of the `names`."""
    rows = [line.split() for line in drawing.strip().splitlines()]
    pictures = zip(*rows, strict=True)
    return dict(zip(names, pictures, strict=True))
