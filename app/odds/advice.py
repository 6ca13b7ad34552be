"""The solver's answer. Importing this does not load NumPy."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from app.game.position import Position
from app.game.tables import Move

FEWEST_UNSEEN_TO_TRUST_A_SPLIT = 16
"""From here up, each split hand is valued as if it were alone. Below, they are played together."""
ESTIMATE_ERROR = 0.04
"""In bets: the most that a hand valued alone is out by in random decks, rounded up."""


class Reason(NamedTuple):
    facts: str = ""
    verdict: str = ""
    overrules_the_chart: bool = False
    """The chart is wrong, and the facts plainly say why."""

    def __str__(self) -> str:
        return f"{self.facts} {self.verdict}"


_NO_REASON = Reason()


@dataclass(frozen=True, slots=True)
class Advice:
    values: Mapping[Move, float]
    """Each legal move's expected gain, per unit of the hand's bet.

    For a split hand, that includes what the move does for the other hand, beside a surrender.
    """
    bust_chance: float
    """That the next card busts the hand."""
    dealer_bust_chance: float
    """That the dealer busts if the player stands now."""
    trusted: bool
    """False when so few cards are unseen that an estimate is poor.

    Only a first split hand that lacks its `waiting_card` gets such an estimate.
    """
    estimates: frozenset[Move] = frozenset()
    """The moves whose values are not exact."""
    reason: Reason = _NO_REASON
    """Only `reasons.explain` gives one."""

    @property
    def ranked(self) -> list[Move]:
        return sorted(self.values, key=self.values.__getitem__, reverse=True)

    @property
    def best(self) -> Move:
        return self.ranked[0]

    def error(self, move: Move) -> float:
        """A move that trails the best by no more than this cannot be called a mistake."""
        if self.estimates.isdisjoint((move, self.best)):
            return 0.0
        return ESTIMATE_ERROR if self.trusted else math.inf


def is_slow(position: Position) -> bool:
    """Whether two split hands must be played together, which can take most of a second."""
    two_hands = Move.SPLIT in position.moves or position.waiting_card or position.first_hand
    return bool(two_hands) and sum(position.unseen) < FEWEST_UNSEEN_TO_TRUST_A_SPLIT
