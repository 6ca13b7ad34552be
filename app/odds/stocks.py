"""Every stock that the two hands of a split can leave, before a shuffle and after it."""

import math
from typing import NamedTuple

import numpy as np

from app.game.position import Counts
from app.odds.dealer import VALUES, Floats, Ints, Start, finishes

_DIGITS = 18 ** (10 - VALUES)  # a set of cards as one number, with room for a 17th ten


class Stocks(NamedTuple):
    """One row for each. Nothing has been drawn from the first."""

    chances: Floats
    """Of each value being the next card."""
    successors: Ints
    """The row that each value leads to."""
    finishes: Floats
    """The dealer's, weighted as in `draws`."""


def stocks_from(
    pile: Counts, dealer: Start, room: int, *, hidden: bool, discards: Counts, most_new: float
) -> Stocks:
    """After draws of up to `room` points. `hidden` says that the face-down card is in the pile.

    A shuffle adds at most `most_new` stocks. Where that is too few, the cards drawn last are put
    back, which changes next to nothing in a stock so thick.
    """
    drawn = _draws(pile, room, sum(pile) - hidden)
    left = pile - drawn
    parts = [_stocks(drawn, left, finishes(dealer, left, discards))]
    chances, successors, _ = parts[0]
    run_outs = np.flatnonzero(left.sum(axis=1) == hidden)
    for row in run_outs:
        if dealer.ruled_out and left[row, dealer.ruled_out - 1]:
            chances[row] = 0
            continue
        # The one unseen card is now known, and the next card comes from the discards.
        known = Start(dealer.holding.plus_counts(tuple(left[row].tolist())))
        rest = room - drawn[row] @ VALUES
        later = _draws(discards, rest, sum(discards), most_new / len(run_outs))
        part = _stocks(later, discards - later, finishes(known, discards - later))
        part.successors[:] += sum(len(each.chances) for each in parts)
        chances[row], successors[row] = part.chances[0], part.successors[0]
        parts.append(part)
    return Stocks(*map(np.concatenate, zip(*parts, strict=True)))


def _draws(pile: Counts, room: int, most_cards: int, most_rows: float = math.inf) -> Ints:
    """Every set of up to as many cards as `most_rows` allows, in the order of their numbers."""
    drawn = longest = np.zeros((1, 10), np.int64)
    for _ in range(most_cards):
        fits = (longest < pile) & ((longest @ VALUES)[:, None] + VALUES <= room)
        is_highest = (longest @ _DIGITS)[:, None] % _DIGITS == 0  # so each set is made once
        rows, indexes = np.nonzero(fits & is_highest)
        if not 0 < len(rows) <= most_rows - len(drawn):
            break
        longest = longest[rows] + np.eye(10, dtype=np.int64)[indexes]
        drawn = np.concatenate([drawn, longest])
    return drawn[np.argsort(drawn @ _DIGITS)]


def _stocks(drawn: Ints, left: Ints, dealer_finishes: Floats) -> Stocks:
    numbers = drawn @ _DIGITS
    wanted = numbers[:, None] + _DIGITS
    found = np.searchsorted(numbers, wanted) % len(numbers)
    successors = np.where(numbers[found] == wanted, found, np.arange(len(numbers))[:, None])
    chances = left / np.maximum(left.sum(axis=1, keepdims=True), 1)
    return Stocks(chances, successors, dealer_finishes)
