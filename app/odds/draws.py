"""Every set of cards that the player could still draw, and what each move is then worth.

Each set is a row of some arrays, and row 0 is the empty set: the hand as it is now. Standing is
valued for all rows at once, from the dealer's finishes. Hitting is then valued backwards, from the
longest sets to the shortest, since a hit leads to a row that has one more card.

The dealer has checked for a natural, which tilts the player's draws too. Rather than condition
each draw, we draw as if nothing were known and weight every payoff by the chance that the
face-down card is no natural. Dividing by row 0's weight then conditions everything at once.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from app.game.position import Counts
from app.odds.dealer import FINISHES, FULL_DECK, VALUES, Floats, Holding, Ints, Start, finishes

SURRENDER_VALUE = -0.5


def _payoff(player: int, dealer: int) -> int:
    if dealer > 21 or player > dealer:
        return 1
    return 0 if player == dealer else -1


PAYOFFS = np.array([[_payoff(total, end) for end in FINISHES] for total in range(22)], float)
"""What standing wins, with a row for each of the player's totals and a column for each finish."""

# The ways in which a hand can end, as rows in the order of `advice.Chances`.
_WIN, _TIE, _LOSE, _SURRENDER = np.eye(4)
_ENDING_VALUES = np.array([1, 0, -1, SURRENDER_VALUE])
_ENDINGS = np.array([_LOSE, _TIE, _WIN])[PAYOFFS.astype(int) + 1]
"""How standing ends, for each of the player's totals and each of the dealer's finishes."""
_PLACES_THAT_MATTER = 12


class Worth(NamedTuple):
    """The values of a hand's moves, and its chance to bust, weighted as the module describes."""

    stand: float
    hit: float
    double: float
    bust_chance: float


class Endings(NamedTuple):
    """For each move, the weighted chance that the hand wins, ties, loses and is surrendered."""

    stand: Floats
    hit: Floats
    double: Floats


@dataclass(frozen=True)
class _Catalogue:
    """Every set of cards of up to 20 points, fewest cards first. Each array has a row for each."""

    counts: Ints
    points: Ints
    successors: Ints
    """The row reached by one more card of each value, or -1."""


def multisets(most_points: int) -> list[Counts]:
    """Returns every set of a deck's cards that has up to so many points, fewest cards first."""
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
    """Returns the counts with more or fewer cards of one value."""
    return (*counts[: value - 1], counts[value - 1] + by, *counts[value:])


@cache
def catalogue() -> _Catalogue:
    rows = multisets(20)
    index = {counts: row for row, counts in enumerate(rows)}
    successors = [
        [index.get(changed(counts, value, +1), -1) for value in range(1, 11)] for counts in rows
    ]
    return _Catalogue(np.array(rows), np.array(rows) @ VALUES, np.array(successors))


def successors_among(rows: Ints, successors: Ints) -> Ints:
    """Returns the successors of some chosen rows, renumbered as indexes into `rows`.

    A successor that is -1, or that was not chosen, becomes the index just past the last row.
    """
    renumbered = np.full(len(successors) + 1, len(rows))
    renumbered[rows] = np.arange(len(rows))
    return renumbered[successors[rows]]


def best_totals(hard: Ints, has_ace: NDArray[np.bool_]) -> Ints:
    """Returns the total of each hand, with an ace counted as 11 where that fits."""
    return np.where(has_ace & (hard <= 11), hard + 10, hard)


def _rows_within(pile: Counts, room: int, most_cards: int) -> Ints:
    """Returns the catalogue's rows that the pile can supply, within these points and cards."""
    every = catalogue()
    rows = np.flatnonzero(every.points <= room)
    drawn = every.counts[rows]
    within: Ints = rows[(drawn <= pile).all(axis=1) & (drawn.sum(axis=1) <= most_cards)]
    return within


class Draws:
    """The draws of up to `room` points from one pile, with the dealer's finishes after each.

    `hidden` says that one card of the pile is the face-down card, and cannot be drawn. `discards`
    become the stock if the pile runs out, and are None for a pile that is itself the new stock.
    """

    def __init__(
        self, pile: Counts, dealer: Start, room: int, *, hidden: bool, discards: Counts | None
    ) -> None:
        every = catalogue()
        undrawable = 1 if hidden else 0
        rows = _rows_within(pile, room, most_cards=sum(pile) - undrawable)
        drawn = every.counts[rows]
        left = np.array(pile) - drawn
        cards_left = left.sum(axis=1)
        has_stock = cards_left > undrawable

        self._cards = drawn.sum(axis=1)
        self._points = every.points[rows]
        self._has_ace = drawn[:, 0] > 0
        self._successors = successors_among(rows, every.successors)
        # The sets of n cards are the rows from `_first_rows[n]` up to `_first_rows[n + 1]`.
        self._first_rows = np.searchsorted(self._cards, np.arange(self._cards[-1] + 2)).tolist()
        # This is the chance of each value coming next, or 0 where the stock is empty.
        self._chances = left * (has_stock / np.maximum(cards_left, 1))[:, None]
        self.weights, self._weights_after = _chances_of_no_natural(left, cards_left, dealer)
        self.finishes = finishes(dealer, left, discards)

        # Once the stock is gone the one unseen card is known, and stays out of the new stock.
        self._run_outs: dict[int, Draws] = {}
        if discards is not None:
            for row in np.flatnonzero(~has_stock & (self.weights > 0)).tolist():
                known = Start(dealer.holding.plus_counts(tuple(left[row].tolist())))
                room_left = room - int(self._points[row])
                self._run_outs[row] = Draws(discards, known, room_left, hidden=False, discards=None)

    def worth(self, hand: Holding, cards: int, *, may_double: bool) -> Worth:
        """Values the moves of a hand of so many cards, with best play after a hit.

        `may_double` is for a split hand of one card, which may double once it has two.
        """
        totals = self._totals(hand)
        stand = (self.finishes * PAYOFFS[np.minimum(totals, 21)]).sum(axis=1)
        bust, survives = self._one_more_card(hand)
        stand_after_a_card = np.append(stand, 0)[self._successors]
        double = 2 * ((survives * stand_after_a_card).sum(axis=1) - bust)
        hit = -bust

        # Where the stock is gone, the next card comes from the shuffled discards.
        for row, onwards in self._run_outs.items():
            if totals[row] < 21:
                holding = self._holding_at(row, hand)
                after = onwards.worth(holding, cards + int(self._cards[row]), may_double=may_double)
                hit[row] = after.hit
                double[row] = after.double
                bust[row] = after.bust_chance

        without_hit = np.maximum(stand, SURRENDER_VALUE * self.weights)
        if may_double:
            two_cards = self._cards + cards == 2
            without_hit[two_cards] = np.maximum(without_hit, double)[two_cards]
        self._add_best_play(hit, survives, without_hit, stand, totals)
        return Worth(float(stand[0]), float(hit[0]), float(double[0]), float(bust[0]))

    def endings(self, hand: Holding) -> Endings:
        """Returns how each move ends, with best play after a hit.

        This follows the steps of `worth`, with four chances in the place of each value. It is
        slower, so it serves only the working that a player is shown.
        """
        totals = self._totals(hand)
        stand = (self.finishes[:, :, None] * _ENDINGS[np.minimum(totals, 21)]).sum(axis=1)
        surrender = np.outer(self.weights, _SURRENDER)
        bust, survives = self._one_more_card(hand)
        no_row = np.zeros((1, len(_ENDING_VALUES)))

        def after_a_card(rows: slice, ends: Floats) -> Floats:
            mean: Floats = (survives[rows, :, None] * ends[self._successors[rows]]).sum(axis=1)
            return mean

        hit = np.outer(bust, _LOSE)
        double = hit + after_a_card(slice(None), np.vstack([stand, no_row]))
        for row, onwards in self._run_outs.items():
            if totals[row] < 21:
                after = onwards.endings(self._holding_at(row, hand))
                hit[row] = after.hit
                double[row] = after.double

        best = np.vstack([stand, no_row])
        for rows in self._longest_first():
            hit[rows] += after_a_card(rows, best)
            chosen = _better(_better(stand[rows], hit[rows]), surrender[rows])
            best[rows] = np.where(totals[rows, None] < 21, chosen, stand[rows])
        return Endings(stand[0], hit[0], double[0])

    def _totals(self, hand: Holding) -> Ints:
        """Returns the hand's total after each row's cards."""
        return best_totals(hand.hard + self._points, self._has_ace | hand.ace)

    def _holding_at(self, row: int, hand: Holding) -> Holding:
        return Holding(hand.hard + int(self._points[row]), hand.ace or bool(self._has_ace[row]))

    def _one_more_card(self, hand: Holding) -> tuple[Floats, Floats]:
        """Returns each row's weighted chance to bust, and its chance of each card that does not."""
        busts = (hand.hard + self._points)[:, None] + VALUES > 21
        return (self._chances * self._weights_after * busts).sum(axis=1), self._chances * ~busts

    def _longest_first(self) -> Iterator[slice]:
        """Yields the rows of each number of cards, from the most cards to none."""
        for size in reversed(range(len(self._first_rows) - 1)):
            yield slice(self._first_rows[size], self._first_rows[size + 1])

    def _add_best_play(
        self, hit: Floats, survives: Floats, without_hit: Floats, stand: Floats, totals: Ints
    ) -> None:
        """Adds to `hit` what best play wins after each card that does not bust the hand."""
        best = np.zeros(len(stand) + 1)  # The extra row is for cards that lead to no row.
        for rows in self._longest_first():
            hit[rows] += (survives[rows] * best[self._successors[rows]]).sum(axis=1)
            chosen = np.maximum(without_hit[rows], hit[rows])
            best[rows] = np.where(totals[rows] < 21, chosen, stand[rows])  # A 21 must stand.


def _better(first: Floats, second: Floats) -> Floats:
    """Returns for each row the endings that are worth more. The first wins a tie."""
    lead = ((second - first) @ _ENDING_VALUES).round(_PLACES_THAT_MATTER)
    return np.where(lead[:, None] > 0, second, first)


def _chances_of_no_natural(left: Ints, cards_left: Ints, dealer: Start) -> tuple[Floats, Floats]:
    """Returns each row's weight, and its weight after one more card of each value is drawn."""
    makes_a_natural = np.equal(VALUES, dealer.ruled_out).astype(int)
    naturals = left @ makes_a_natural
    now = 1 - naturals / np.maximum(cards_left, 1)
    after = 1 - (naturals[:, None] - makes_a_natural) / np.maximum(cards_left - 1, 1)[:, None]
    return now, after
