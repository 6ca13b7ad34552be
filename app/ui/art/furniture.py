"""The table itself, and the piles of cards and chips on it."""

from functools import lru_cache
from math import ceil, sqrt

from app.game.cards import DECK
from app.game.money import DOLLAR
from app.toolkit.drawing import AnyInk, Canvas, Look
from app.ui.art.faces import CardSize, card_back
from app.ui.art.pixels import painted
from app.ui.inks import BLENDS, TableInk

CHIP_WIDTH = 7
TRAY = tuple(value * DOLLAR for value in (1, 5, 25, 100, 500))

_PIGMENTS = {1000: "t", 500: "p", 100: "n", 25: "g", 5: "r", 1: "b"}
_MOST_OF_A_KIND = 20


@lru_cache(maxsize=32)
def table_top(width: int, height: int, rows: int, curve: int, look: Look) -> Canvas:
    """The felt and its rail fill that many rows. The near corners curve over `curve` of them."""
    canvas = Canvas(width, height)
    if not look.pictures:
        _draw_outline(canvas, rows, curve, look)
        return canvas
    side = 1 + (rows >= 26) + (rows >= 44)
    # Each band's inset at the sides and at the near edge, where a rail is seen to be thickest.
    bands = ((0, 0, "w"), (side - 1, side, "t"), (side, side + 1, "f"))
    pixels = [" " * width] * (2 * rows)
    for across, up, pigment in bands:
        bottom, radius = 2 * rows - up, max(1, 2 * curve - up)
        for y in range(bottom):
            x = across + _bite(y + 0.5 - (bottom - radius), radius, 2 * curve)
            pixels[y] = pixels[y][:x] + pigment * (width - 2 * x) + pixels[y][width - x :]
    canvas.paste(0, 0, painted(pixels, " ", look))
    return canvas


def _bite(down: float, radius: int, reach: int) -> int:
    """How many columns a quarter ellipse takes from a row, this far below where it begins."""
    return round(reach * (1 - sqrt(1 - (max(0, down) / radius) ** 2)))


def _draw_outline(canvas: Canvas, rows: int, curve: int, look: Look) -> None:
    slope = min(curve, 4) if look.terminal.charset == "ascii" else 0
    for y in range(rows):
        x = max(0, y - (rows - 1 - slope))
        left, right = ("\\", "/") if x else ("╰", "╯") if y == rows - 1 else ("│", "│")
        inside = " " if y < rows - 1 else "_" if slope else "─"
        x = max(0, x - 1)
        canvas.put(x, y, left + inside * (canvas.width - 2 * x - 2) + right, TableInk.FELT_LINE)


@lru_cache(maxsize=64)
def outline(size: CardSize) -> Canvas:
    """A place marked on the felt."""
    canvas = Canvas(*size, TableInk.FELT)
    canvas.box(TableInk.FELT_LINE)
    return canvas


@lru_cache(maxsize=512)
def pile(cards: int, top: CardSize, rows: int, look: Look) -> Canvas:
    """Its top card, over an edge that is that many rows thick for a whole deck."""
    if not cards:
        return outline(top)
    halves = ceil(2 * rows * cards / len(DECK)) - 1
    canvas = Canvas(top.width, top.height + ceil(halves / 2), TableInk.FELT)
    canvas.paste(0, 0, card_back(top, look))
    for row in range(ceil(halves / 2)):
        if not look.pictures or look.boxed:
            edge = f"╘{'═' * (top.width - 2)}╛", TableInk.CARD_EDGE * top.width
        elif 2 * row + 1 < halves:
            edge = "═" * top.width, TableInk.CARD_EDGE * top.width
        else:
            edge = "▀" * top.width, BLENDS["f", "c"] * top.width
        canvas.stamp(0, top.height + row, *edge)
    return canvas


def tray_for(highest_bet: int) -> tuple[int, ...]:
    """Returns the chips for these stakes, in cents. With the $1 chip, they make any bet."""
    return tuple(cents for cents in TRAY if cents <= highest_bet)


@lru_cache(maxsize=256)
def chips_for(cents: int) -> tuple[int, ...]:
    """The fewest, in cents, largest first."""
    chips: list[int] = []
    for value in _PIGMENTS:
        count, cents = divmod(cents, value * DOLLAR)
        chips += [value * DOLLAR] * min(count, _MOST_OF_A_KIND)
    return tuple(chips)


@lru_cache(maxsize=256)
def chip(cents: int, look: Look, width: int = CHIP_WIDTH) -> Canvas:
    name, pigment = str(cents // DOLLAR).replace("000", "K"), _PIGMENTS[cents // DOLLAR]
    spots = " ".join("▐" * max(1, (width - 3) // 4))
    if look.pictures:
        text = f"{spots}{name:^{width - 2 * len(spots)}}{spots.replace('▐', '▌')}"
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
    """The first is at the bottom. They lie a little askew, which tells two of a kind apart."""
    canvas = Canvas(width + 1, min(len(chips), rows), ground)
    for level, cents in enumerate(chips[:rows]):
        canvas.paste(level % 2, canvas.height - 1 - level, chip(cents, look, width))
    return canvas
