"""A hand: its cards in the room that there is, and what is written beside them."""

from collections.abc import Sequence
from functools import lru_cache

from app.game.cards import Card, card_name, total
from app.game.engine import is_natural
from app.game.money import dollars, signed_dollars
from app.game.state import Hand, Outcome, Status
from app.toolkit.drawing import Canvas, Ink, Line, Look
from app.ui.art.faces import HUGE, CardSize, card_back, card_face
from app.ui.inks import CARD_INKS, TableInk

_SPACE = (" ", TableInk.FELT)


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
        x = canvas.put(x, y, name, CARD_INKS[card[1]] if card else TableInk.CARD_BACK) + gap


@lru_cache(maxsize=512)
def dealer_labels(cards: tuple[Card | None, ...]) -> Sequence[Line]:
    showing = [card for card in cards if card]
    if not showing:
        return [[("Dealer hits soft 17", TableInk.FELT_MUTED)], [("Dealer", TableInk.FELT_MUTED)]]
    count = total(showing)
    amount = ("A" if len(showing) == 1 and count.soft else str(count), TableInk.FELT_ACCENT)
    tag: Line = []
    if count.points > 21:
        tag = [_SPACE, (" BUST ", TableInk.WON)]
    elif is_natural(showing):
        tag = [_SPACE, (" BLACKJACK ", TableInk.LOST)]
    verb = "shows" if len(showing) == 1 else "has"
    full, brief = [(f"Dealer {verb} ", TableInk.FELT), amount], [("Dealer ", TableInk.FELT), amount]
    return [[*full, *tag], [*brief, *tag], full, brief]


def hand_labels(
    hand: Hand, name: str | None, number: int, *, active: bool, money: bool
) -> Sequence[Line]:
    """With no name it is the player's own. The number is 0 for a hand that was not split."""
    marked = active and (number or name is not None)
    ink, strong = (
        (TableInk.ROYAL, TableInk.ROYAL) if marked else (TableInk.FELT, TableInk.FELT_ACCENT)
    )
    leads = (f"Hand {number} has ", f"{number}: ") if number else ("You have ", "You ")
    if name is not None:
        leads = (
            f"{name} {number}: " if number else f"{name} ",
            f"{name[:4]} {number}: " if number else f"{name[:8]} ",
        )
    full, brief = ((f"{'▸' if marked else ''}{lead.lstrip()}", ink) for lead in leads)
    amount, tag = (str(total(hand.cards)), strong), _verdict(hand, money=money)
    bet = [(f" · bet {dollars(hand.bet)}", ink)] if money else []
    return [
        [full, amount, *bet, *tag],
        [brief, amount, *bet, *tag],
        [brief, amount, *(tag or bet)],
        [brief, amount, *(tag or [(f" {dollars(hand.bet)}" if money else "", ink)])],
        [brief, amount],
    ]


def _verdict(hand: Hand, *, money: bool) -> Line:
    if hand.status is Status.BUST:
        return [_SPACE, (" BUST ", TableInk.LOST)]
    if hand.status is Status.SURRENDERED:
        return [_SPACE, (" SURRENDERED ", TableInk.LOST)]
    if hand.outcome is Outcome.TIE:
        return [_SPACE, (" TIE ", Ink.SELECTED)]
    if hand.outcome:
        word = signed_dollars(hand.net) if money else hand.outcome.upper()
        return [
            _SPACE,
            (f" {word} ", TableInk.LOST if hand.outcome is Outcome.LOSS else TableInk.WON),
        ]
    return []
