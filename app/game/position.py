"""A Nashville decision, reduced to what a perfect counter knows. This is all the coach sees."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import TypeAlias

from app.game.cards import RANKS, Card, points, total
from app.game.legality import legal_moves
from app.game.state import Game, Status
from app.game.tables import Move
from app.game.view import unseen_cards

Counts: TypeAlias = tuple[int, ...]
"""How many cards of each value, from ace (index 0) to ten-value (index 9)."""

_MOST_SPARE_BETS = 3  # A round can need a split, and a double on each hand.


class HandKind(StrEnum):
    """The kinds of hand that call for different play. Each is stored as its one letter."""

    LOW = "l"
    """A hard 11 or less, which no card can bust."""
    STIFF = "t"
    """A hard 12 to 16."""
    HIGH = "h"
    """A hard 17 or more."""
    SOFT = "s"
    PAIR = "p"


@dataclass(frozen=True, slots=True)
class Position:
    """A decision as the solver takes it: card values only, with no suits and no order."""

    hand: tuple[int, ...]
    """The values of the cards in the hand being played, sorted. An ace is 1."""
    up: int
    """The value of the dealer's up card."""
    unseen: Counts
    """The stock and the face-down card."""
    discards: Counts
    """What the next shuffle would hold. Cards on the table are in neither count."""
    moves: tuple[Move, ...]
    """The legal moves."""
    face_down: int | None = None
    """The face-down card's value, if a mid-round shuffle has given it away."""
    can_double_after_split: bool = True
    hand_waiting: bool = False
    """Whether a second split hand will draw before the dealer does."""
    waiting_card: int | None = None
    """The waiting hand's one card. A position stored without it is valued as a lone hand."""
    first_hand: tuple[int, int] | None = None
    """The first split hand's total and its stake in bets, if that hand has stood."""
    spare_bets: int = _MOST_SPARE_BETS
    """How many more bets the money covers, as far as a round can need them."""


def counts_of(cards: Iterable[Card]) -> Counts:
    counts = [0] * 10
    for card in cards:
        counts[points(card) - 1] += 1
    return tuple(counts)


def kind_of_hand(position: Position) -> HandKind:
    if Move.SPLIT in position.moves:
        return HandKind.PAIR
    points_held, is_soft = total(RANKS[value - 1] for value in position.hand)
    if is_soft:
        return HandKind.SOFT
    if points_held <= 11:
        return HandKind.LOW
    return HandKind.STIFF if points_held <= 16 else HandKind.HIGH


def position_of(game: Game) -> Position | None:
    """Returns the decision that the player faces, or None unless the dealer has a card down."""
    round = game.round
    if round is None or round.active is None or not round.face_down:
        return None
    hand = round.hands[round.active]
    hand_waiting = round.active < len(round.hands) - 1
    first = round.hands[0]
    first_hand = None
    if first.status is Status.STOOD:
        first_hand = (total(first.cards).points, first.bet // hand.bet)
    return Position(
        hand=tuple(sorted(map(points, hand.cards))),
        up=points(round.dealer[0]),
        unseen=counts_of(unseen_cards(game)),
        discards=counts_of(game.discards),
        moves=legal_moves(game),
        face_down=points(round.dealer[1]) if round.face_down_known else None,
        can_double_after_split=game.balance >= 2 * hand.bet,
        hand_waiting=hand_waiting,
        waiting_card=points(round.hands[-1].cards[0]) if hand_waiting else None,
        first_hand=first_hand,
        spare_bets=min(game.balance // hand.bet, _MOST_SPARE_BETS),
    )
