"""The solver's answer. Importing this does not load NumPy."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from app.game.position import Position
from app.game.tables import Move

FEWEST_UNSEEN_TO_TRUST_A_SPLIT = 16
"""With this many unseen or more, each split hand is valued alone. With fewer, both together."""
ESTIMATE_ERROR = 0.04
"""The largest error, in bets and rounded up, of a hand that is valued alone in a random deck."""


class Reason(NamedTuple):
    """Why the best move beats one rival move, in one sentence or two."""

    verdict: str = ""
    """The sentence that compares the two moves."""
    facts: str = ""
    """The sentence that names a cause, or "" if no one cause stands out."""

    def __str__(self) -> str:
        return f"{self.verdict} {self.facts}".strip()


class Chances(NamedTuple):
    """The chance of each way in which a hand can end. The four add up to 1."""

    win: float
    tie: float
    lose: float
    surrender: float
    """The chance that best play surrenders the hand later, which only a hit can lead to."""


class CardEffect(NamedTuple):
    """Some of the unseen cards, and what each one of them would do."""

    values: tuple[int, ...]
    """The value of each card, lowest first. An ace is 1."""
    words: str
    """What one of the cards does, such as "makes 17 to 21"."""


@dataclass(frozen=True, slots=True)
class Working:
    """The figures from which the moves' values follow."""

    chances: Mapping[Move, Chances]
    """How standing, hitting and doubling end, where those are legal.

    This is empty for a split hand in a thin deck, whose values also depend on the other hand.
    """
    dealer: Mapping[str, float]
    """The chance of each of the dealer's finishes if the player stands: "17" to "21", or "bust"."""
    chart_move: Move
    unseen: int
    """The number of unseen cards."""
    next_cards: tuple[CardEffect, ...] = ()
    """What each card would do to the player's hand. Only a thin deck has this."""
    face_down_cards: tuple[CardEffect, ...] = ()
    """What each card would do as the dealer's face-down card. Only a thin deck has this."""


_NO_REASON = Reason()


@dataclass(frozen=True, slots=True)
class Advice:
    """What each legal move of one decision is worth, and how far to trust those values."""

    values: Mapping[Move, float]
    """Each legal move's expected gain, per unit of the hand's bet.

    For a split hand, the gain includes how much more the other hand wins after this move than
    after a surrender.
    """
    bust_chance: float
    """The chance that the next card busts the hand."""
    dealer_bust_chance: float
    """The chance that the dealer busts if the player stands now."""
    trusted: bool
    """This is False when so few cards are unseen that an estimate is poor.

    Only a first split hand that lacks its `waiting_card` gets such an estimate.
    """
    estimates: frozenset[Move] = frozenset()
    """The moves whose values are not exact."""
    reason: Reason = _NO_REASON
    """The reason is empty unless the advice came from `reasons.explain`."""
    working: Working | None = None
    """The working is None unless the advice came from `reasons.explain`."""

    @property
    def ranked(self) -> list[Move]:
        """Returns the legal moves, best first."""
        return sorted(self.values, key=self.values.__getitem__, reverse=True)

    @property
    def best(self) -> Move:
        return self.ranked[0]

    def error(self, move: Move) -> float:
        """Returns how far the move may trail the best move without being called a mistake."""
        if self.estimates.isdisjoint((move, self.best)):
            return 0.0
        return ESTIMATE_ERROR if self.trusted else math.inf


def is_split(position: Position) -> bool:
    """Says whether the hand is one of a split's two, and the other hand is still in play."""
    return position.waiting_card is not None or position.first_hand is not None


def is_slow(position: Position) -> bool:
    """Says whether two split hands must be played together, which can take most of a second."""
    has_two_hands = is_split(position) or Move.SPLIT in position.moves
    return has_two_hands and sum(position.unseen) < FEWEST_UNSEEN_TO_TRUST_A_SPLIT
