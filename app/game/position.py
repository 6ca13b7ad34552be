"""A Nashville decision, reduced to what a perfect counter knows. This is all the coach sees."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TypeAlias

from app.game.cards import Card, points
from app.game.legality import legal_moves
from app.game.state import Game
from app.game.tables import Move
from app.game.view import unseen_cards

Counts: TypeAlias = tuple[int, ...]
"""How many cards of each value, from ace (index 0) to ten-value (index 9)."""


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
    return Position(
        hand=tuple(sorted(map(points, round.hands[round.active].cards))),
        up=points(round.dealer[0]),
        unseen=counts_of(unseen_cards(game)),
        discards=counts_of(game.discards),
        moves=legal_moves(game),
        face_down=points(round.dealer[1]) if round.face_down_known else None,
        can_double_after_split=game.balance >= 2 * round.hands[round.active].bet,
        hand_waiting=round.active < len(round.hands) - 1,
    )
