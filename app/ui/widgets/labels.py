"""What is written beside a hand. Each list has the longest wording first."""

from collections.abc import Sequence
from functools import lru_cache

from app.game.cards import Card, total
from app.game.engine import is_natural
from app.game.money import dollars, signed_dollars
from app.game.state import Hand, Outcome, Status
from app.ui.canvas import Line
from app.ui.theme.inks import Ink

_SPACE = (" ", Ink.FELT)


@lru_cache(maxsize=512)
def dealer_labels(cards: tuple[Card | None, ...]) -> Sequence[Line]:
    showing = [card for card in cards if card]
    if not showing:
        return [[("Dealer hits soft 17", Ink.FELT_MUTED)], [("Dealer", Ink.FELT_MUTED)]]
    count = total(showing)
    amount = ("A" if len(showing) == 1 and count.soft else str(count), Ink.FELT_ACCENT)
    tag: Line = []
    if count.points > 21:
        tag = [_SPACE, (" BUST ", Ink.WON)]
    elif is_natural(showing):
        tag = [_SPACE, (" BLACKJACK ", Ink.LOST)]
    verb = "shows" if len(showing) == 1 else "has"
    full, brief = [(f"Dealer {verb} ", Ink.FELT), amount], [("Dealer ", Ink.FELT), amount]
    return [[*full, *tag], [*brief, *tag], full, brief]


def hand_labels(hand: Hand, number: int, *, active: bool, money: bool) -> Sequence[Line]:
    """The number is 0 for a hand that was not split."""
    ink, strong = (Ink.ROYAL, Ink.ROYAL) if number and active else (Ink.FELT, Ink.FELT_ACCENT)
    marker = "▸" if number and active else ""
    name = (f"{marker}Hand {number} has " if number else "You have ", ink)
    brief = (f"{marker}{number}: " if number else "You ", ink)
    amount, tag = (str(total(hand.cards)), strong), verdict(hand, money=money)
    bet = [(f" · bet {dollars(hand.bet)}", ink)] if money else []
    return [
        [name, amount, *bet, *tag],
        [brief, amount, *bet, *tag],
        [brief, amount, *(tag or bet)],
        [brief, amount, *(tag or [(f" {dollars(hand.bet)}" * money, ink)])],
        [brief, amount],
    ]


def verdict(hand: Hand, *, money: bool = True) -> Line:
    if hand.status is Status.BUST:
        return [_SPACE, (" BUST ", Ink.LOST)]
    if hand.status is Status.SURRENDERED:
        return [_SPACE, (" SURRENDERED ", Ink.LOST)]
    if hand.outcome is Outcome.TIE:
        return [_SPACE, (" TIE ", Ink.SELECTED)]
    if hand.outcome:
        word = signed_dollars(hand.net) if money else hand.outcome.upper()
        return [_SPACE, (f" {word} ", Ink.LOST if hand.outcome is Outcome.LOSS else Ink.WON)]
    return []
