"""Draws a hand's cards in the room that there is, and words the label beside them."""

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
    """Returns the width of cards that overlap until each shows only its edge and its rank."""
    least_step = 7 if size == HUGE else 3
    return size.width + (count - 1) * least_step


def card_step(count: int, size: CardSize, width: int) -> int:
    """Returns the columns from one card to the next. Cards overlap only if they must, to fit."""
    gap = 2 if size == HUGE else 1
    room = max(width, least_width(count, size)) - size.width
    return min(size.width + gap, room // max(1, count - 1))


def width_of(count: int, size: CardSize, width: int) -> int:
    """Returns the columns that the cards take when they are offered that width."""
    return size.width + (count - 1) * card_step(count, size, width)


def draw_hand(
    canvas: Canvas,
    x: int,
    y: int,
    cards: Sequence[Card | None],
    size: CardSize,
    width: int,
    look: Look,
) -> None:
    """Draws the cards from left to right. A card that is None is face down."""
    step = card_step(len(cards), size, width)
    for index, card in enumerate(cards):
        showing = size.width if index == len(cards) - 1 else min(step, size.width)
        touching = index > 0 and step <= size.width
        side = card_face(card, size, showing, touching, look) if card else card_back(size, look)
        canvas.paste(x + index * step, y, side)


def draw_inline(
    canvas: Canvas, x: int, y: int, cards: Sequence[Card | None], width: int, look: Look
) -> None:
    """Draws the cards' names on one row, where there is no room for their faces."""
    names = [card_name(card) if card else "╳╳" for card in cards]
    gap = 1
    if look.boxed and len("".join(names)) + len("[]") * len(names) <= width:
        names = [f"[{name}]" for name in names]
        gap = 0
    elif len(" ".join(names)) > width:
        names = [name.replace("10", "T") for name in names]
        gap = 0
    for card, name in zip(cards, names, strict=True):
        ink = CARD_INKS[card[1]] if card else TableInk.CARD_BACK
        x = canvas.put(x, y, name, ink) + gap


@lru_cache(maxsize=512)
def dealer_labels(cards: tuple[Card | None, ...]) -> Sequence[Line]:
    """Returns the forms of the dealer's label, the best first. The caller picks one that fits."""
    showing = [card for card in cards if card]
    if not showing:
        return [[("Dealer hits soft 17", TableInk.FELT_MUTED)], [("Dealer", TableInk.FELT_MUTED)]]
    count = total(showing)
    is_lone_ace = len(showing) == 1 and count.soft
    amount = ("A" if is_lone_ace else str(count), TableInk.FELT_ACCENT)
    tag: Line = []
    if count.points > 21:
        tag = [_SPACE, (" BUST ", TableInk.WON)]
    elif is_natural(showing):
        tag = [_SPACE, (" BLACKJACK ", TableInk.LOST)]
    verb = "shows" if len(showing) == 1 else "has"
    full = [(f"Dealer {verb} ", TableInk.FELT), amount]
    brief = [("Dealer ", TableInk.FELT), amount]
    return [[*full, *tag], [*brief, *tag], full, brief]


@lru_cache(maxsize=512)
def hand_labels(
    hand: Hand, name: str | None, number: int, *, active: bool, money: bool
) -> Sequence[Line]:
    """Returns the forms of a hand's label, the best first. Each starts with whose and how many.

    A hand with no name is the player's own. The number is 0 for a hand that was not split.
    """
    is_one_of_several = number > 0 or name is not None
    if active and is_one_of_several:
        marker = "▸"
        ink = total_ink = TableInk.ROYAL
    else:
        marker = ""
        ink = TableInk.FELT
        total_ink = TableInk.FELT_ACCENT
    full, brief = ((marker + lead.lstrip(), ink) for lead in _leads(name, number))
    amount = (str(total(hand.cards)), total_ink)
    verdict = _verdict(hand, money=money)
    bet = [(f" · bet {dollars(hand.bet)}", ink)] if money else []
    bare_bet = [(f" {dollars(hand.bet)}" if money else "", ink)]
    return [
        [full, amount, *bet, *verdict],
        [brief, amount, *bet, *verdict],
        [brief, amount, *(verdict or bet)],
        [brief, amount, *(verdict or bare_bet)],
        [brief, amount],
    ]


def _leads(name: str | None, number: int) -> tuple[str, str]:
    """Returns the words before a hand's total, in full and in brief."""
    if name is None and number:
        return f"Hand {number} has ", f"{number}: "
    if name is None:
        return "You have ", "You "
    if number:
        return f"{name} {number}: ", f"{name[:4]} {number}: "
    return f"{name} ", f"{name[:8]} "


def _verdict(hand: Hand, *, money: bool) -> Line:
    """Returns the tag that says how the hand ended, which is empty until that is known."""
    if hand.status is Status.BUST:
        return [_SPACE, (" BUST ", TableInk.LOST)]
    if hand.status is Status.SURRENDERED:
        return [_SPACE, (" SURRENDERED ", TableInk.LOST)]
    if hand.outcome is Outcome.TIE:
        return [_SPACE, (" TIE ", Ink.SELECTED)]
    if hand.outcome:
        word = signed_dollars(hand.net) if money else hand.outcome.upper()
        ink = TableInk.LOST if hand.outcome is Outcome.LOSS else TableInk.WON
        return [_SPACE, (f" {word} ", ink)]
    return []
