"""What the next round is worth, and what to bet on it. Importing this does not load NumPy."""

from dataclasses import dataclass
from typing import NamedTuple

from app.game.cards import DECK
from app.game.money import DOLLAR
from app.game.position import Counts, counts_of

# From `edge.effects_of_removal`, which takes over a second. A test holds them to it.
FRESH_EDGE = 0.002576
EFFECTS_OF_REMOVAL = (
    *(-0.005929, 0.004390, 0.005432, 0.007408, 0.009243),
    *(0.005848, 0.002559, -0.000236, -0.002207, -0.005438),
)
"""What the edge gains when one card of each value leaves a fresh deck."""

KELLY_FRACTION = 0.5
"""Half of Kelly's bet keeps three quarters of the growth, with half of the swings."""
ROUND_VARIANCE = 1.3
"""In squared bets."""
MOST_BETS_AT_STAKE = 4
"""A split, with both hands doubled."""


class RoundValue(NamedTuple):
    """Expected gains with best play, per unit bet."""

    no_split: float
    low_splits: float
    """What splitting aces to nines adds."""
    ten_splits: float
    """What splitting ten-value cards would add, if any two were a pair."""

    def edge(self, tens_pair: float = 1) -> float:
        """Given the chance that two ten-value cards may be split."""
        return self.no_split + self.low_splits + tens_pair * self.ten_splits


@dataclass(frozen=True, slots=True)
class Outlook:
    edge: float
    """The next round's expected gain with best play, per unit bet."""
    exact: bool
    """Every deal was valued. Even so, the splits among them are estimates."""


def estimated_edge(unseen: Counts) -> float:
    """The effects of the cards that have gone, scaled to the number left.

    A deck's effects add up to more than 0, since exact play gains from any imbalance. That surplus
    is the offset for depth.
    """
    values = zip(EFFECTS_OF_REMOVAL, counts_of(DECK), unseen, strict=True)
    effect = sum(each * (full - left) for each, full, left in values)
    return FRESH_EDGE + effect * (len(DECK) - 1) / sum(unseen)


def suggested_bet(edge: float, balance_cents: int, highest_bet_cents: int) -> int:
    """A fractional Kelly bet in cents, rounded down to one significant figure of dollars."""
    share = min(KELLY_FRACTION * edge / ROUND_VARIANCE, 1 / MOST_BETS_AT_STAKE)
    dollars = max(1, int(share * balance_cents) // DOLLAR)
    step: int = 10 ** (len(str(dollars)) - 1)
    return min(dollars // step * step * DOLLAR, highest_bet_cents)
