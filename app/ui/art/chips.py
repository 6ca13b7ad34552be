"""Money as chips, seen from the side, in a casino's colours."""

from functools import lru_cache

from app.game.money import DOLLAR
from app.ui.canvas import Canvas
from app.ui.theme.inks import BLENDS, Ink
from app.ui.theme.look import Look

CHIP_WIDTH = 7
TRAY = tuple(value * DOLLAR for value in (1, 5, 25, 100, 500))

_PIGMENTS = {1000: "t", 500: "p", 100: "n", 25: "g", 5: "r", 1: "b"}
_MOST_OF_A_KIND = 20


def tray_for(highest_bet: int) -> tuple[int, ...]:
    """The four chips that are handiest at these stakes, in cents."""
    return tuple(cents for cents in TRAY if cents <= highest_bet)[-4:]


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
    chips: tuple[int, ...], rows: int, look: Look, width: int = CHIP_WIDTH, ground: Ink = Ink.BAIZE
) -> Canvas:
    """The first is at the bottom. They lie a little askew, which tells two of a kind apart."""
    canvas = Canvas(width + 1, min(len(chips), rows), ground)
    for level, cents in enumerate(chips[:rows]):
        canvas.paste(level % 2, canvas.height - 1 - level, chip(cents, look, width))
    return canvas
