"""What the next round is worth, and what to bet on it. Importing this does not load NumPy."""

from dataclasses import dataclass
from typing import NamedTuple

from app.game.cards import DECK
from app.game.money import CHIPS, DOLLAR
from app.game.position import Counts, counts_of

# These are copied from `edge.effects_of_removal()`, which takes a second or so. A test checks them.
FRESH_EDGE = 0.002576
EFFECTS_OF_REMOVAL = (
    -0.005929,  # A
    0.004390,  # 2
    0.005432,  # 3
    0.007408,  # 4
    0.009243,  # 5
    0.005848,  # 6
    0.002559,  # 7
    -0.000236,  # 8
    -0.002207,  # 9
    -0.005438,  # T
)
"""What the edge gains when one card of each value leaves a fresh deck."""

KELLY_FRACTION = 0.5
"""Half of Kelly's bet keeps three quarters of the growth, with half of the swings."""
ROUND_VARIANCE = 1.3
"""The variance of a round's gain, in squared bets."""
MOST_BETS_AT_STAKE = 4
"""The stake of a split with both hands doubled."""
_CHIPS_IN_A_BET = 10
"""A bet is rounded to the largest chip that goes into it this often, so it loses under a tenth."""
RARE_EDGE = 0.2
"""An edge this large is an event. It comes before about one hand in twenty."""


class RoundValue(NamedTuple):
    """A round's expected gain with best play, per unit bet, in three parts that add up."""

    no_split: float
    """The gain of a player who never splits."""
    low_splits: float
    """What splitting aces to nines adds."""
    ten_splits: float
    """What splitting ten-value cards would add, if any two were a pair."""

    def edge(self, tens_pair: float = 1) -> float:
        """Returns the whole gain, given the chance that two ten-value cards may be split."""
        return self.no_split + self.low_splits + tens_pair * self.ten_splits


@dataclass(frozen=True, slots=True)
class Outlook:
    """What the next round is worth before it is dealt, and whether that is exact."""

    edge: float
    """The next round's expected gain with best play, per unit bet."""
    exact: bool
    """Whether every deal was valued. Even then, the splits among them are estimates."""

    @property
    def is_rare(self) -> bool:
        return round(self.edge, 3) >= RARE_EDGE


def estimated_edge(unseen: Counts) -> float:
    """Estimates the edge from the effects of the cards gone, scaled to the number left.

    A deck's effects add up to more than 0, since exact play gains from any imbalance. That surplus
    is the offset for depth.
    """
    values = zip(EFFECTS_OF_REMOVAL, counts_of(DECK), unseen, strict=True)
    effect = sum(each * (full - left) for each, full, left in values)
    return FRESH_EDGE + effect * (len(DECK) - 1) / sum(unseen)


def suggested_bet(edge: float, balance_cents: int, highest_bet_cents: int) -> int:
    """Returns a fractional Kelly bet in cents, rounded down to what a few chips can make."""
    share = min(KELLY_FRACTION * edge / ROUND_VARIANCE, 1 / MOST_BETS_AT_STAKE)
    cents = max(DOLLAR, int(share * balance_cents))
    chip = max((chip for chip in CHIPS if chip * _CHIPS_IN_A_BET <= cents), default=DOLLAR)
    return min(cents // chip * chip, highest_bet_cents)
