"""How the dealer finishes, for many different stocks at once.

Every hand that the dealer can draw is listed once, as a set of cards with the number of orders in
which the rules let it be drawn. All those orders are equally likely. From a stock of 20 cards with
4 fives and 6 tens, the chance of any one order of two fives and a ten is

    (4 * 3) * (6) / (20 * 19 * 18)

Each bracket is a falling factorial: "take 2 of 4", "take 1 of 6", "take 3 of 20". In logarithms the
product is a sum. So a stock is written as a row of the logarithms of every bracket that it could
supply, and a hand as a row of ones and zeros, its features, that picks the brackets it needs. One
matrix product then gives the chance of every hand from every stock.

Half of the dealer's hands are busts, and those are not listed. The chance of a bust is what the
other finishes leave over.
"""

import math
from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from app.game.cards import DECK, Total
from app.game.position import Counts, Position, counts_of
from app.game.tables import nashville_dealer_draws

Floats: TypeAlias = NDArray[np.float64]
Ints: TypeAlias = NDArray[np.int64]

FULL_DECK = counts_of(DECK)
VALUES = np.arange(1, 11)
BUST = 22
"""The total that stands for any bust."""
FINISHES = (17, 18, 19, 20, 21, BUST)
"""The totals on which the dealer can finish. They are the columns of a result."""

_STANDING_TOTALS = FINISHES[:-1]
_MOST_OF_A_VALUE = 4  # A deck has more tens, but the dealer cannot draw so many.
_MOST_CARDS = 12
_NATURAL_PARTNER = {1: 10, 10: 1}
_LOG_OF_ZERO = -70.0  # Minus infinity would not survive multiplication by zero.
_STOCKS_A_BLOCK = 128  # The product of so few stays in the processor's cache.


def _log_falling(have: int, take: int) -> float:
    """Returns the logarithm of the number of ways to take some cards in order."""
    return math.log(math.perm(have, take)) if take <= have else _LOG_OF_ZERO


_LOG_FALLING = np.array(
    [[_log_falling(have, take) for take in range(_MOST_CARDS + 1)] for have in range(len(DECK) + 1)]
)


class Holding(NamedTuple):
    """A hand, as far as its future is concerned."""

    hard: int = 0
    """The total with every ace counted as 1."""
    ace: bool = False
    """Whether the hand holds an ace."""

    def plus(self, *values: int) -> "Holding":
        return Holding(self.hard + sum(values), self.ace or 1 in values)

    def plus_counts(self, counts: Counts) -> "Holding":
        added = sum(value * count for value, count in enumerate(counts, 1))
        return Holding(self.hard + added, self.ace or counts[0] > 0)

    @property
    def total(self) -> Total:
        if self.ace and self.hard <= 11:
            return Total(self.hard + 10, True)
        return Total(self.hard, False)


class Start(NamedTuple):
    """What the dealer is known to hold."""

    holding: Holding
    ruled_out: int = 0
    """The value that the next card cannot have, as it would have made a natural, or 0."""


@dataclass(frozen=True)
class _Hands:
    """Every set of cards that takes the dealer from one start to a stand. Each is a row."""

    counts: Ints
    features: Floats
    orders_by_finish: Floats
    """The number of legal orders, in the column of the total on which the hand stands."""
    unfinished: dict[Counts, int]
    """The number of legal orders of each hand on which the dealer must still draw."""


def finishes(start: Start, stocks: Ints, discards: Counts | None = None) -> Floats:
    """Returns the chance of each finish for each stock. The first stock must contain the others.

    The chance of a ruled-out first card is left out, so a row may add up to less than 1. If
    `discards` are given, a dealer who empties a stock goes on with them. Without them, each stock
    must be too thick to run out.
    """
    hands = _hands(start)
    possible = (hands.counts <= stocks[0]).all(axis=1)
    stands = _chances(stocks, hands.features[possible], hands.orders_by_finish[possible])
    if discards is not None:
        _add_run_outs(stands, start, stocks, discards)
    naturals = stocks @ np.equal(VALUES, start.ruled_out)
    no_natural = 1 - naturals / np.maximum(stocks.sum(axis=1), 1)
    busts = np.maximum(no_natural - stands.sum(axis=1), 0)
    return np.column_stack([stands, busts])


def stands_by_up_card(pile: Counts, stocks: Ints, *, roughly: bool = False) -> Floats:
    """Returns the chance of each up card and standing total, for each stock in the pile.

    Naturals are left out. No stock may be so thin that the dealer can empty it.

    `roughly` works in single precision, which is good to five places and twice as quick.
    """
    bits, features, orders = _hands_with_up_card()
    possible = fit_in(pile, bits)
    kind = np.float32 if roughly else np.float64
    chances = _chances(stocks, features[possible].astype(kind), orders[possible].astype(kind))
    return chances.reshape(len(stocks), 10, -1)


def chances_of_up_cards(stocks: Ints) -> Floats:
    """Returns for each stock the chance of each up card, with no natural under it."""
    sizes = stocks.sum(axis=1, keepdims=True)
    naturals = np.zeros_like(stocks)
    for up, partner in _NATURAL_PARTNER.items():
        naturals[:, up - 1] = stocks[:, partner - 1]
    chances: Floats = stocks / sizes * (1 - naturals / (sizes - 1))
    return chances


def as_bits(counts: Ints) -> Ints:
    """Returns each set of cards as an integer, so that one operation compares two sets.

    Each value has four bits, of which the lowest `count` are set. The tens come last, so they have
    room for sixteen.
    """
    runs_of_ones = (1 << counts) - 1
    lowest_bit_of_value = 1 << (_MOST_OF_A_VALUE * (VALUES - 1))
    bits: Ints = runs_of_ones @ lowest_bit_of_value
    return bits


def fit_in(pile: Counts, bits: Ints) -> Ints:
    """Returns the rows of `bits` whose cards are all in the pile."""
    missing_cards = bits & ~as_bits(np.array(pile))
    return np.flatnonzero(missing_cards == 0)


def _chances(stocks: Ints, features: Floats, orders: Floats) -> Floats:
    """Returns the chance of each column of `orders` for each stock, as the module describes."""
    numerators = _LOG_FALLING[stocks, 1 : _MOST_OF_A_VALUE + 1].reshape(len(stocks), -1)
    # A hand longer than the stock already has a numerator of 0, and must not be divided by 0.
    denominators = np.maximum(_LOG_FALLING[stocks.sum(axis=1)], 0)
    logs = np.concatenate([numerators, -denominators], axis=1, dtype=features.dtype)
    result = np.empty((len(stocks), orders.shape[1]))
    for first in range(0, len(stocks), _STOCKS_A_BLOCK):
        block = slice(first, first + _STOCKS_A_BLOCK)
        log_chances = logs[block] @ features.T
        result[block] = np.exp(log_chances, out=log_chances) @ orders
    return result


def _add_run_outs(result: Floats, start: Start, stocks: Ints, discards: Counts) -> None:
    """Adds the finishes where the dealer takes a whole stock, and goes on with the discards."""
    onwards: dict[Holding, Floats] = {}
    for row in np.flatnonzero(stocks @ VALUES + start.holding.hard <= 16):
        stock = tuple(stocks[row].tolist())
        if orders := _hands(start).unfinished.get(stock):
            holding = start.holding.plus_counts(stock)
            if holding not in onwards:
                onwards[holding] = finishes(Start(holding), np.array([discards]))[0, :-1]
            chance = orders * math.prod(map(math.factorial, stock)) / math.factorial(sum(stock))
            result[row] += chance * onwards[holding]


def start_from(up: int) -> Start:
    """Returns the start of a dealer who shows this card, and has checked for a natural."""
    return Start(Holding().plus(up), ruled_out=_NATURAL_PARTNER.get(up, 0))


def pile_and_dealer(position: Position) -> tuple[Counts, Start]:
    """Returns the unseen cards and the dealer's start. A known face-down card is the dealer's."""
    if position.face_down is None:
        return tuple(position.unseen), start_from(position.up)
    pile = list(position.unseen)
    pile[position.face_down - 1] -= 1
    return tuple(pile), Start(Holding().plus(position.up, position.face_down))


def list_every_hand() -> None:
    """Lists the dealer's hands ahead of time, which would otherwise delay the first questions."""
    for up in range(1, 11):
        _hands(start_from(up))
    for hard in range(2, 21):
        _hands(Start(Holding(hard, ace=False)))
        _hands(Start(Holding(hard, ace=True)))


@cache  # The cache is bounded, as there are fewer than 60 starts.
def _hands(start: Start) -> _Hands:
    """Lists the dealer's draws a card at a time, and counts the orders that lead to each set."""
    unfinished: dict[Counts, int] = {}
    finished: list[tuple[Counts, int, int]] = []
    level: dict[Counts, int] = {(0,) * 10: 1}
    while level:
        following: dict[Counts, int] = defaultdict(int)
        for drawn, orders in level.items():
            total = start.holding.plus_counts(drawn).total
            if not nashville_dealer_draws(total):
                finished.append((drawn, orders, total.points))
                continue
            unfinished[drawn] = orders
            for index, count in enumerate(drawn):
                makes_a_natural = index + 1 == start.ruled_out and not any(drawn)
                if count < _MOST_OF_A_VALUE and not makes_a_natural:
                    following[(*drawn[:index], count + 1, *drawn[index + 1 :])] += orders
        level = following
    counts, orders_of, totals = (np.array(column) for column in zip(*finished, strict=True))
    orders_by_finish = np.where(totals[:, None] == _STANDING_TOTALS, orders_of[:, None], 0.0)
    stands = totals < BUST
    return _Hands(counts[stands], _features(counts[stands]), orders_by_finish[stands], unfinished)


@cache
def _hands_with_up_card() -> tuple[Ints, Floats, Floats]:
    """Lists the dealer's whole hands, each once, though many up cards lead to the same hand.

    It returns their bits, their features, and their numbers of orders by up card and finish.
    """
    orders: dict[Counts, Floats] = defaultdict(lambda: np.zeros((10, len(_STANDING_TOTALS))))
    for up in range(1, 11):
        hands = _hands(start_from(up))
        whole = hands.counts + np.equal(VALUES, up)
        for hand, by_finish in zip(whole.tolist(), hands.orders_by_finish, strict=True):
            if max(hand) <= _MOST_OF_A_VALUE:
                orders[tuple(hand)][up - 1] = by_finish
    counts = np.array(list(orders))
    return as_bits(counts), _features(counts), np.array([each.ravel() for each in orders.values()])


def _features(counts: Ints) -> Floats:
    """Returns a row for each hand, with a 1 for its count of each value and a 1 for its size."""
    by_value = counts[:, :, None] == np.arange(1, _MOST_OF_A_VALUE + 1)
    by_size = counts.sum(axis=1)[:, None] == np.arange(_MOST_CARDS + 1)
    return np.concatenate([by_value.reshape(len(counts), -1), by_size], axis=1).astype(float)
