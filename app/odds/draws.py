"""Every set of cards that the player could still draw, and what each move is then worth.

The dealer has checked for a natural, which tilts the player's draws too. Rather than condition
each draw, we draw as if nothing were known and weight every payoff by the chance that the
face-down card is no natural. One division at the root then conditions everything at once.
"""

from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np

from app.game.position import Counts
from app.odds.dealer import FINISHES, FULL_DECK, VALUES, Floats, Holding, Ints, Start, finishes

PAYOFFS = np.array(
    [[1 if end > 21 else np.sign(total - end) for end in FINISHES] for total in range(22)], float
)
"""By the player's total and the dealer's finish."""


class Worth(NamedTuple):
    """Weighted as the module describes."""

    stand: float
    hit: float
    double: float
    bust_chance: float


@dataclass(frozen=True)
class _Catalogue:
    """Every multiset of up to 20 points, fewest cards first."""

    counts: Ints
    points: Ints
    successors: Ints
    """The row reached by one more card of each value, or -1."""


def multisets(most_points: int) -> list[Counts]:
    """Every one that a deck holds, fewest cards first."""
    sets: list[tuple[Counts, int]] = [((), 0)]
    for value, most in enumerate(FULL_DECK, 1):
        sets = [
            ((*counts, count), points + count * value)
            for counts, points in sets
            for count in range(most + 1)
            if points + count * value <= most_points
        ]
    return sorted((counts for counts, _ in sets), key=sum)


def changed(counts: Counts, value: int, by: int) -> Counts:
    return (*counts[: value - 1], counts[value - 1] + by, *counts[value:])


@cache
def catalogue() -> _Catalogue:
    rows = multisets(20)
    index = {counts: row for row, counts in enumerate(rows)}
    successors = [
        [index.get(changed(counts, value, +1), -1) for value in range(1, 11)] for counts in rows
    ]
    return _Catalogue(np.array(rows), np.array(rows) @ VALUES, np.array(successors))


class Draws:
    """The draws of up to `room` points from one pile, with the dealer's finishes after each."""

    def __init__(
        self, pile: Counts, dealer: Start, room: int, *, hidden: bool, discards: Counts | None
    ) -> None:
        """`hidden` says that one card of the pile is the face-down card, and cannot be drawn."""
        every = catalogue()
        rows = np.flatnonzero(every.points <= room)
        drawn = every.counts[rows]
        rows = rows[(drawn <= pile).all(axis=1) & (drawn.sum(axis=1) <= sum(pile) - hidden)]
        drawn = every.counts[rows]
        renumbered = np.full(len(every.counts) + 1, len(rows))
        renumbered[rows] = np.arange(len(rows))
        left = np.array(pile) - drawn
        size = left.sum(axis=1)

        self._cards = drawn.sum(axis=1)
        self._points = every.points[rows]
        self._aces = drawn[:, 0] > 0
        self._successors = renumbered[every.successors[rows]]
        self._levels = np.searchsorted(self._cards, np.arange(self._cards[-1] + 2)).tolist()
        self._chances = left * ((size > hidden) / np.maximum(size, 1))[:, None]
        ruled_out = np.equal(VALUES, dealer.ruled_out).astype(int)
        naturals = left @ ruled_out
        self.weights: Floats = 1 - naturals / np.maximum(size, 1)
        self._weights_after = 1 - (naturals[:, None] - ruled_out) / np.maximum(size - 1, 1)[:, None]
        self.finishes = finishes(dealer, left, discards)

        # Once the stock is gone the one unseen card is known, and stays out of the new stock.
        self._run_outs: dict[int, Draws] = {}
        for row in np.flatnonzero((size == hidden) & (self.weights > 0)).tolist():
            if discards is not None:
                known = Start(dealer.holding.plus_counts(tuple(left[row].tolist())))
                rest = room - int(self._points[row])
                self._run_outs[row] = Draws(discards, known, rest, hidden=False, discards=None)

    def worth(self, hand: Holding, cards: int, *, may_double: bool) -> Worth:
        """For a hand of so many cards, with best play after a hit."""
        hard = hand.hard + self._points
        totals = np.where((self._aces | hand.ace) & (hard <= 11), hard + 10, hard)
        stand = (self.finishes * PAYOFFS[np.minimum(totals, 21)]).sum(axis=1)
        busts = hard[:, None] + VALUES > 21
        bust = (self._chances * self._weights_after * busts).sum(axis=1)
        survives = self._chances * ~busts
        double = 2 * ((survives * np.append(stand, 0)[self._successors]).sum(axis=1) - bust)
        hit = -bust
        for row, onwards in self._run_outs.items():
            if totals[row] < 21:
                holding = Holding(int(hard[row]), hand.ace or bool(self._aces[row]))
                after = onwards.worth(holding, cards + int(self._cards[row]), may_double=may_double)
                _, hit[row], double[row], bust[row] = after

        without_hit = np.maximum(stand, -0.5 * self.weights)
        if may_double:
            two_cards = self._cards + cards == 2
            without_hit[two_cards] = np.maximum(without_hit, double)[two_cards]
        best = np.zeros(len(stand) + 1)
        for level in reversed(range(len(self._levels) - 1)):
            rows = slice(self._levels[level], self._levels[level + 1])
            hit[rows] += (survives[rows] * best[self._successors[rows]]).sum(axis=1)
            chosen = np.maximum(without_hit[rows], hit[rows])
            best[rows] = np.where(totals[rows] < 21, chosen, stand[rows])
        return Worth(float(stand[0]), float(hit[0]), float(double[0]), float(bust[0]))
