"""The table itself, and the piles of cards and chips on it."""

from functools import lru_cache
from math import ceil, sqrt

from app.game.cards import DECK
from app.game.money import CHIPS, DOLLAR
from app.toolkit.drawing import AnyInk, Canvas, Look
from app.ui.art.faces import CardSize, card_back
from app.ui.art.pixels import Pixels, painted
from app.ui.inks import BLENDS, TableInk

CHIP_WIDTH = 7
NARROW_CHIP_WIDTH = 5

_PIGMENTS = {1000: "t", 500: "p", 100: "n", 25: "g", 5: "r", 1: "b"}
"""Each chip's pigment by its value in dollars, the largest first."""
_MOST_OF_A_KIND = 20
_ROWS_FOR_A_THICK_RAIL = 26
_ROWS_FOR_THE_THICKEST_RAIL = 44
_MOST_SLOPING_ROWS = 4


@lru_cache(maxsize=32)
def table_top(width: int, height: int, rows: int, curve: int, look: Look) -> Canvas:
    """Returns the felt and its rail in the top `rows`. The near corners take `curve` rows."""
    canvas = Canvas(width, height)
    if look.pictures:
        canvas.paste(0, 0, painted(_table_pixels(width, rows, curve), " ", look))
    else:
        _draw_table_in_lines(canvas, rows, curve, look)
    return canvas


def _table_pixels(width: int, rows: int, curve: int) -> Pixels:
    """Paints three layers of the table's shape, each inside the last: wood, trim and felt."""
    rail = _rail_thickness(rows)
    # Each layer is inset at the sides, and more at the near edge, where a rail looks thickest.
    layers = ((0, 0, "w"), (rail - 1, rail, "t"), (rail, rail + 1, "f"))
    pixels = [" " * width] * (2 * rows)
    for side_inset, near_inset, pigment in layers:
        bottom = 2 * rows - near_inset
        radius = max(1, 2 * curve - near_inset)
        corner_top = bottom - radius
        for y in range(bottom):
            x = side_inset + _corner_inset(y + 0.5 - corner_top, radius, 2 * curve)
            pixels[y] = pixels[y][:x] + pigment * (width - 2 * x) + pixels[y][width - x :]
    return pixels


def _rail_thickness(rows: int) -> int:
    if rows >= _ROWS_FOR_THE_THICKEST_RAIL:
        return 3
    if rows >= _ROWS_FOR_A_THICK_RAIL:
        return 2
    return 1


def _corner_inset(down: float, height: int, width: int) -> int:
    """Returns the columns that a corner, a quarter ellipse, takes from a row this far down it."""
    return round(width * (1 - sqrt(1 - (max(0, down) / height) ** 2)))


def _draw_table_in_lines(canvas: Canvas, rows: int, curve: int, look: Look) -> None:
    """Draws the table's edge. ASCII has no round corners, so there the last rows slope inwards."""
    sloping_rows = min(curve, _MOST_SLOPING_ROWS) if look.terminal.charset == "ascii" else 0
    first_sloping = rows - sloping_rows
    for y in range(rows):
        is_last = y == rows - 1
        if y >= first_sloping:
            left, inside, right = "\\_/" if is_last else "\\ /"
        else:
            left, inside, right = "╰─╯" if is_last else "│ │"
        x = max(0, y - first_sloping)
        canvas.put(x, y, left + inside * (canvas.width - 2 * x - 2) + right, TableInk.FELT_LINE)


@lru_cache(maxsize=64)
def outline(size: CardSize) -> Canvas:
    """Returns a card's place, marked on the felt."""
    canvas = Canvas(*size, TableInk.FELT)
    canvas.box(TableInk.FELT_LINE)
    return canvas


@lru_cache(maxsize=512)
def pile(cards: int, top: CardSize, rows: int, look: Look) -> Canvas:
    """Returns a pile's top card, over an edge that is `rows` thick for a whole deck."""
    if not cards:
        return outline(top)
    half_rows = ceil(2 * rows * cards / len(DECK)) - 1
    edge_rows = ceil(half_rows / 2)
    canvas = Canvas(top.width, top.height + edge_rows, TableInk.FELT)
    canvas.paste(0, 0, card_back(top, look))
    for row in range(edge_rows):
        ink: str = TableInk.CARD_EDGE
        if not look.pictures or look.boxed:
            text = f"╘{'═' * (top.width - 2)}╛"
        elif row < half_rows // 2:
            text = "═" * top.width
        else:  # An odd half row is left.
            text = "▀" * top.width
            ink = BLENDS["f", "c"]
        canvas.stamp(0, top.height + row, text, ink * top.width)
    return canvas


def tray_for(highest_bet: int) -> tuple[int, ...]:
    """Returns the chips for these stakes, in cents. With the $1 chip, they make any bet."""
    return tuple(cents for cents in CHIPS if cents <= highest_bet)


@lru_cache(maxsize=256)
def chips_for(cents: int) -> tuple[int, ...]:
    """Returns the fewest chips that make an amount, in cents, the largest first.

    The chips are only for drawing: odd cents are left out, and so are very many of one kind.
    """
    chips: list[int] = []
    for value in _PIGMENTS:
        count, cents = divmod(cents, value * DOLLAR)
        chips += [value * DOLLAR] * min(count, _MOST_OF_A_KIND)
    return tuple(chips)


def chip_pigment(cents: int) -> str:
    return _PIGMENTS[cents // DOLLAR]


@lru_cache(maxsize=256)
def chip(cents: int, look: Look, width: int = CHIP_WIDTH) -> Canvas:
    """Returns a chip seen from its edge, on one row, with its value between its spots."""
    name = str(cents // DOLLAR).replace("000", "K")
    pigment = chip_pigment(cents)
    if look.pictures:
        spots_each_side = max(1, (width - 3) // 4)
        left = " ".join("▐" * spots_each_side)
        right = " ".join("▌" * spots_each_side)
        text = f"{left}{name:^{width - len(left) - len(right)}}{right}"
    else:
        text = f"({name:=^{width - 2}})"
    canvas = Canvas(width, 1)
    canvas.stamp(0, 0, text, BLENDS[pigment, "v"] * width)
    return canvas


@lru_cache(maxsize=512)
def stack(
    chips: tuple[int, ...],
    rows: int,
    look: Look,
    width: int = CHIP_WIDTH,
    ground: AnyInk = TableInk.BAIZE,
) -> Canvas:
    """Returns a stack of as many chips as fit in the rows, with the first chip at the bottom.

    The chips lie a little askew, which tells two of a kind apart.
    """
    canvas = Canvas(width + 1, min(len(chips), rows), ground)
    for level, cents in enumerate(chips[:rows]):
        canvas.paste(level % 2, canvas.height - 1 - level, chip(cents, look, width))
    return canvas
