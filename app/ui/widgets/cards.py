"""A hand of cards, laid out in the room that there is."""

from collections.abc import Sequence

from app.game.cards import Card, card_name
from app.ui.art.faces import HUGE, CardSize, card_back, card_face
from app.ui.canvas import Canvas
from app.ui.theme.inks import CARD_INKS, Ink
from app.ui.theme.look import Look


def least_width(count: int, size: CardSize) -> int:
    """Overlapped as far as can be: each card shows its edge and its rank."""
    return size.width + (count - 1) * (7 if size == HUGE else 3)


def step_of(count: int, size: CardSize, width: int) -> int:
    """From one card to the next: side by side while they fit, and overlapped after that."""
    room = max(width, least_width(count, size)) - size.width
    return min(size.width + 1 + (size == HUGE), room // max(1, count - 1))


def width_of(count: int, size: CardSize, width: int) -> int:
    return size.width + (count - 1) * step_of(count, size, width)


def draw_hand(
    canvas: Canvas,
    x: int,
    y: int,
    cards: Sequence[Card | None],
    size: CardSize,
    width: int,
    look: Look,
) -> None:
    step = step_of(len(cards), size, width)
    for index, card in enumerate(cards):
        showing = size.width if index == len(cards) - 1 else min(step, size.width)
        touching = index > 0 and step <= size.width
        side = card_face(card, size, showing, touching, look) if card else card_back(size, look)
        canvas.paste(x + index * step, y, side)


def draw_inline(
    canvas: Canvas, x: int, y: int, cards: Sequence[Card | None], width: int, look: Look
) -> None:
    """On one row, for the smallest windows."""
    names = [card_name(card) if card else "╳╳" for card in cards]
    gap = 1
    if look.boxed and len("".join(names)) + 2 * len(names) <= width:
        names, gap = [f"[{name}]" for name in names], 0
    elif len(" ".join(names)) > width:
        names, gap = [name.replace("10", "T") for name in names], 0
    for card, name in zip(cards, names, strict=True):
        x = canvas.put(x, y, name, CARD_INKS[card[1]] if card else Ink.CARD_BACK) + gap
