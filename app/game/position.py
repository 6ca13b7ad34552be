"""A Nashville decision, reduced to what a perfect counter knows. This is all the coach sees."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TypeAlias

from app.game.cards import Card, points, total
from app.game.legality import legal_moves
from app.game.state import Game, Status
from app.game.tables import Move
from app.game.view import unseen_cards

Counts: TypeAlias = tuple[int, ...]
"""How many cards of each value, from ace (index 0) to ten-value (index 9)."""

_MOST_SPARE_BETS = 3  # a split, and a double on each hand


@dataclass(frozen=True, slots=True)
class Position:
    hand: tuple[int, ...]
    """Values of the hand in play, sorted; an ace is 1."""
    up: int
    unseen: Counts
    """The stock and the face-down card."""
    discards: Counts
    """What the next shuffle would hold. Cards on the table are in neither count."""
    moves: tuple[Move, ...]
    face_down: int | None = None
    """The face-down card's value, if a mid-round shuffle has given it away."""
    can_double_after_split: bool = True
    hand_waiting: bool = False
    """A second split hand will draw before the dealer does."""
    waiting_card: int | None = None
    """That hand's one card. A position that was stored without it is valued as a lone hand."""
    first_hand: tuple[int, int] | None = None
    """For a second split hand: the first one's total and its stake in bets, if it stood."""
    spare_bets: int = _MOST_SPARE_BETS
    """How many more bets the money covers, as far as a round can need them."""


def counts_of(cards: Iterable[Card]) -> Counts:
    counts = [0] * 10
    for card in cards:
        counts[points(card) - 1] += 1
    return tuple(counts)


def position_of(game: Game) -> Position | None:
    """The decision that the player faces, if it is one against a face-down card."""
    round = game.round
    if round is None or round.active is None or not round.face_down:
        return None
    hand, first, last = round.hands[round.active], round.hands[0], round.hands[-1]
    waiting, stood = round.active < len(round.hands) - 1, first.status is Status.STOOD
    return Position(
        hand=tuple(sorted(map(points, hand.cards))),
        up=points(round.dealer[0]),
        unseen=counts_of(unseen_cards(game)),
        discards=counts_of(game.discards),
        moves=legal_moves(game),
        face_down=points(round.dealer[1]) if round.face_down_known else None,
        can_double_after_split=game.balance >= 2 * hand.bet,
        hand_waiting=waiting,
        waiting_card=points(last.cards[0]) if waiting else None,
        first_hand=(total(first.cards).points, first.bet // hand.bet) if stood else None,
        spare_bets=min(game.balance // hand.bet, _MOST_SPARE_BETS),
    )
