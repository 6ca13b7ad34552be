"""Every stock that the two hands of a split can leave, before a shuffle and after it.

The stocks form a graph, in which drawing a card leads from one row to another. To find a row
quickly, the set of cards drawn is written as one number, its code, with a digit for each value's
count. Drawing a card then adds that value's place value to the code.
"""

import math
from typing import NamedTuple

import numpy as np

from app.game.position import Counts
from app.odds.dealer import VALUES, Floats, Ints, Start, finishes

_BASE = 18  # A digit must have room for the sixteen tens, and for a search for a seventeenth.
_PLACE_VALUES = _BASE ** (10 - VALUES)  # The aces are the first digit, and the tens the last.
_ONE_CARD = np.eye(10, dtype=np.int64)


class Stocks(NamedTuple):
    """Some stocks, as arrays with a row for each. Row 0 is the stock before any card is drawn."""

    points: Ints
    """The points of the cards that were drawn to leave the stock. An ace is 1."""
    chances: Floats
    """The chance of each value being the next card."""
    successors: Ints
    """The row that each value leads to."""
    finishes: Floats
    """The chance of each of the dealer's finishes, weighted as `draws` describes."""

    def count_within(self, points: int) -> int:
        """Returns how many of the first rows are left by draws of up to so many points."""
        return int(self.points.searchsorted(points, side="right"))


def stocks_from(
    pile: Counts, dealer: Start, room: int, *, hidden: bool, discards: Counts, most_new: float
) -> Stocks:
    """Returns the stocks left by draws of up to `room` points, fewest points first.

    `hidden` says that the face-down card is in the pile. A shuffle adds at most `most_new` stocks.
    Where that is too few, the cards drawn last are put back, which changes next to nothing in a
    stock so thick.
    """
    undrawable = 1 if hidden else 0
    drawn = _draws(pile, room, sum(pile) - undrawable)
    left = pile - drawn
    before_shuffle = _linked(drawn, left, finishes(dealer, left, discards))
    parts = [before_shuffle]
    run_outs = np.flatnonzero(left.sum(axis=1) == undrawable)
    for row in run_outs:
        if dealer.ruled_out and left[row, dealer.ruled_out - 1]:
            # The face-down card would make a natural, so this stock cannot occur.
            before_shuffle.chances[row] = 0
            continue
        # The one unseen card is now known, and the next card comes from the discards.
        known = Start(dealer.holding.plus_counts(tuple(left[row].tolist())))
        points_so_far = before_shuffle.points[row]
        part = _after_shuffle(discards, known, room - points_so_far, most_new / len(run_outs))
        part.points[:] += points_so_far
        # The new rows go after all earlier rows, and the empty stock draws as their first does.
        part.successors[:] += sum(len(each.chances) for each in parts)
        before_shuffle.chances[row] = part.chances[0]
        before_shuffle.successors[row] = part.successors[0]
        parts.append(part)
    return _fewest_points_first(Stocks(*map(np.concatenate, zip(*parts, strict=True))))


def _fewest_points_first(stocks: Stocks) -> Stocks:
    old_rows = np.argsort(stocks.points, kind="stable")
    new_rows = np.argsort(old_rows)
    return Stocks(
        points=stocks.points[old_rows],
        chances=stocks.chances[old_rows],
        successors=new_rows[stocks.successors[old_rows]],
        finishes=stocks.finishes[old_rows],
    )


def _after_shuffle(discards: Counts, dealer: Start, room: int, most_rows: float) -> Stocks:
    drawn = _draws(discards, room, sum(discards), most_rows)
    left = discards - drawn
    return _linked(drawn, left, finishes(dealer, left))


def _draws(pile: Counts, room: int, most_cards: int, most_rows: float = math.inf) -> Ints:
    """Returns the sets of cards that can be drawn, in the order of their codes.

    The sets grow a card at a time, and stop at the last size whose sets all fit in `most_rows`.
    """
    drawn = np.zeros((1, 10), np.int64)
    longest = drawn
    for _ in range(most_cards):
        fits = (longest < pile) & ((longest @ VALUES)[:, None] + VALUES <= room)
        # A set grows only by a card as high as all of its own, so that each set is made once.
        # For such a card, every later digit of the set's code is 0.
        is_highest = (longest @ _PLACE_VALUES)[:, None] % _PLACE_VALUES == 0
        rows, indexes = np.nonzero(fits & is_highest)
        if len(rows) == 0 or len(rows) > most_rows - len(drawn):
            break
        longest = longest[rows] + _ONE_CARD[indexes]
        drawn = np.concatenate([drawn, longest])
    return drawn[np.argsort(drawn @ _PLACE_VALUES)]


def _linked(drawn: Ints, left: Ints, dealer_finishes: Floats) -> Stocks:
    """Links each stock to its successors. A card that leads to no listed stock is put back."""
    codes = drawn @ _PLACE_VALUES
    wanted = codes[:, None] + _PLACE_VALUES
    found = np.searchsorted(codes, wanted) % len(codes)  # A search may end past the last row.
    own_rows = np.arange(len(codes))[:, None]
    successors = np.where(codes[found] == wanted, found, own_rows)
    chances = left / np.maximum(left.sum(axis=1, keepdims=True), 1)
    return Stocks(drawn @ VALUES, chances, successors, dealer_finishes)
