"""A caller's screen as a picture."""

import sys
from functools import cache

from PIL import Image, ImageDraw, ImageFont

WIDTH, HEIGHT = 12, 24
_TOP, _BOTTOM, _LEFT, _RIGHT = (0, 0, 8, 4), (0, 4, 8, 8), (0, 0, 4, 8), (4, 0, 8, 8)
# Drawn as rectangles, as terminals do, so that they meet without gaps. In eighths of a cell.
_BLOCKS = {
    **{glyph: [(0, 8 - n, 8, 8)] for n, glyph in enumerate("▁▂▃▄▅▆▇█", 1)},
    **{glyph: [(0, 0, n, 8)] for n, glyph in enumerate("▏▎▍▌▋▊▉", 1)},
    "▀": [_TOP],
    "▐": [_RIGHT],
    "▛": [_TOP, _LEFT],
    "▜": [_TOP, _RIGHT],
    "▙": [_BOTTOM, _LEFT],
    "▟": [_BOTTOM, _RIGHT],
}


def photograph(cells):
    """Of a screen in 256 colours or more."""
    image = Image.new("RGB", (len(cells[0]) * WIDTH, len(cells) * HEIGHT))
    for y, row in enumerate(cells):
        for x, cell in enumerate(row):
            image.paste(_tile(cell.data, cell.fg, cell.bg, cell.bold), (x * WIDTH, y * HEIGHT))
    return image


@cache
def _tile(glyph, colour, ground, bold):
    tile = Image.new("RGB", (WIDTH, HEIGHT), f"#{ground}")
    pen = ImageDraw.Draw(tile)
    for left, top, right, bottom in _BLOCKS.get(glyph, []):
        corners = (
            left * WIDTH // 8,
            top * HEIGHT // 8,
            right * WIDTH // 8 - 1,
            bottom * HEIGHT // 8 - 1,
        )
        pen.rectangle(corners, f"#{colour}")
    if glyph not in _BLOCKS and glyph != " ":
        pen.text((0, 0), glyph, f"#{colour}", _font(bold))
    return tile


@cache
def _font(bold):
    try:
        return ImageFont.truetype(f"DejaVuSansMono{'-Bold' * bold}.ttf", 20)
    except OSError:
        sys.exit("The pictures need the DejaVu Sans Mono font (on Debian, fonts-dejavu-core).")
