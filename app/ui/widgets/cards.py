"""Playing cards, at every size."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from app.game.cards import SUIT_SYMBOLS, Card, rank_name
from app.ui.canvas import Canvas
from app.ui.theme.inks import CARD_INKS, Ink


class CardSize(NamedTuple):
    width: int
    height: int

    def step(self, *, boxed: bool) -> int:
        """From one card to the next, side by side. A box needs no gap to show its edge."""
        return self.width if boxed else self.width + 1


SIZES = tuple(CardSize(*size) for size in ((15, 11), (11, 7), (7, 5), (7, 4), (5, 3), (5, 2)))
"""Largest first."""

_NARROWEST = 3  # of an overlapped card: its edge, and "10"
# The pips of each rank, from top to bottom, as columns 0 to 2 on each of five rows.
_PIPS = {
    "A": "//1//",
    "2": "1////1",
    "3": "1//1//1",
    "4": "02////02",
    "5": "02//1//02",
    "6": "02//02//02",
    "7": "02/1/02//02",
    "8": "02/1/02/1/02",
    "9": "02/02/1/02/02",
    "T": "02/012//012/02",
}


def draw_hand(
    canvas: Canvas,
    x: int,
    y: int,
    cards: Sequence[Card | None],
    size: CardSize,
    width: int,
    *,
    boxed: bool,
) -> None:
    """Side by side while they fit in the width, and overlapped after that."""
    step = size.step(boxed=boxed)
    if len(cards) > 1:
        step = max(_NARROWEST, min(step, (width - size.width) // (len(cards) - 1)))
    for index, card in enumerate(cards):
        showing = size.width if index == len(cards) - 1 else min(step, size.width)
        touching = index > 0 and step <= size.width
        canvas.paste(x + index * step, y, card_face(card, size, showing, touching, boxed))


def draw_inline(
    canvas: Canvas, x: int, y: int, cards: Sequence[Card | None], width: int, *, boxed: bool
) -> None:
    """On one row, for the smallest windows."""
    names = [rank_name(card) + SUIT_SYMBOLS[card[1]] if card else "▚▚" for card in cards]
    gap = 1
    if boxed and len("".join(names)) + 2 * len(names) <= width:
        names, gap = [f"[{name}]" for name in names], 0
    elif len(" ".join(names)) > width:
        names, gap = [name.replace("10", "T") for name in names], 0
    for card, name in zip(cards, names, strict=True):
        x = canvas.put(x, y, name, CARD_INKS[card[1]] if card else Ink.CARD_BACK) + gap


@lru_cache(maxsize=1024)
def card_face(
    card: Card | None, size: CardSize, showing: int, touching: bool, boxed: bool
) -> Canvas:
    """Shared between callers: paste it, never draw on it."""
    face = Canvas(*size, Ink.CARD_EDGE)
    if boxed:
        face.box(Ink.CARD_EDGE)
    if card is None:
        for y in range(boxed, size.height - boxed):
            face.put(boxed, y, "▚" * (size.width - 2 * boxed), Ink.CARD_BACK)
        return face
    if touching and not boxed:
        for y in range(size.height):
            face.put(0, y, "▏", Ink.CARD_EDGE)
    rank, suit, ink = rank_name(card), SUIT_SYMBOLS[card[1]], CARD_INKS[card[1]]
    top, bottom = boxed, size.height - 1 - boxed
    if top == bottom:
        face.put(1, top, (rank if showing > _NARROWEST else card[0]) + suit, ink)
        return face
    large, middle = size.height >= 7, size.width // 2
    index = rank if boxed or showing <= len(rank) + 1 else rank + suit
    face.put(1, top, index, ink)
    if size.height >= 5 and showing == size.width:
        face.put(size.width - 1 - len(index), bottom, index, ink)
    if index == rank and showing <= middle:
        face.put(1, top + 1, suit, ink)
    if large:
        _draw_pips(face, card, suit, ink)
    elif bottom - top >= 2 or index == rank:
        face.put(middle, max(top + 1, size.height // 2), suit, ink)
    return face


def _draw_pips(face: Canvas, card: Card, suit: str, ink: Ink) -> None:
    x, y = face.width // 2, face.height // 2
    across, down = (3, 2) if face.height >= 11 else (2, 1)
    if card[0] in _PIPS:
        rows = (-3, -2, 0, 2, 3) if down == 2 else (-2, -1, 0, 1, 2)
        for row, columns in zip(rows, _PIPS[card[0]].split("/"), strict=True):
            for column in columns:
                face.put(x + (int(column) - 1) * across, y + row, suit, ink)
        return
    frame = Canvas(2 * across + 1, 2 * down + 3, ink)
    frame.box(ink)
    for row, glyph in enumerate((suit, card[0], suit), down):
        frame.put(across, row, glyph, ink)
    face.paste(x - across, y - down - 1, frame)
