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
    """Why a move is best, in two sentences: the facts, and the verdict that follows."""

    facts: str = ""
    verdict: str = ""
    overrules_the_chart: bool = False
    """Whether the chart is wrong, and the facts plainly say why."""

    def __str__(self) -> str:
        return f"{self.facts} {self.verdict}"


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


def is_slow(position: Position) -> bool:
    """Says whether two split hands must be played together, which can take most of a second."""
    is_split = position.waiting_card is not None or position.first_hand is not None
    has_two_hands = is_split or Move.SPLIT in position.moves
    return has_two_hands and sum(position.unseen) < FEWEST_UNSEEN_TO_TRUST_A_SPLIT
