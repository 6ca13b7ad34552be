"""How the dealer finishes, for many different stocks at once.

Every hand that the dealer can draw is listed once, as a multiset with its number of legal orders.
Its chance from a stock is then a product of falling factorials, whose logarithm is linear in a
one-hot description of the hand. So one matrix product serves every stock and every hand.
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
from app.game.tables import hits_soft_17

Floats: TypeAlias = NDArray[np.float64]
Ints: TypeAlias = NDArray[np.int64]

FULL_DECK = counts_of(DECK)
VALUES = np.arange(1, 11)
FINISHES = (17, 18, 19, 20, 21, 22)
"""The columns of a result. 22 stands for any bust."""

_MOST_OF_A_VALUE, _MOST_CARDS = 4, 12
_NEVER = -70.0  # log 0, made finite so that it survives multiplication by zero
_LOG_FALLING = np.array(
    [
        [math.log(math.perm(have, take)) if take <= have else _NEVER for take in range(13)]
        for have in range(len(DECK) + 1)
    ]
)
_BLOCK = 32  # stocks at a time, so that the product stays in the processor's cache


class Holding(NamedTuple):
    """A hand, as far as its future is concerned."""

    hard: int = 0
    ace: bool = False

    def plus(self, *values: int) -> "Holding":
        return Holding(self.hard + sum(values), self.ace or 1 in values)

    def plus_counts(self, counts: Counts) -> "Holding":
        added = sum(value * count for value, count in enumerate(counts, 1))
        return Holding(self.hard + added, self.ace or counts[0] > 0)

    @property
    def total(self) -> Total:
        soft = self.ace and self.hard <= 11
        return Total(self.hard + 10 * soft, soft)


class Start(NamedTuple):
    """What the dealer is known to hold."""

    holding: Holding
    ruled_out: int = 0
    """The value that the next card cannot have, because it would have been a natural."""


@dataclass(frozen=True)
class _Hands:
    counts: Ints
    features: Floats
    orders_by_finish: Floats
    unfinished: dict[Counts, int]
    """The legal orders of each hand on which the dealer must still draw."""


def finishes(start: Start, stocks: Ints, discards: Counts | None = None) -> Floats:
    """For each stock, the chance of each finish. The first stock must contain all the others.

    A ruled-out first card is left out, not renormalised: such a row adds up to less than 1.
    """
    hands = _hands(start)
    possible = (hands.counts <= stocks[0]).all(axis=1)
    result = _chances(stocks, hands.features[possible], hands.orders_by_finish[possible])
    if discards is not None:
        _add_run_outs(result, start, stocks, discards)
    return result


def finishes_by_up_card(pile: Counts, stocks: Ints, *, roughly: bool = False) -> Floats:
    """For each stock out of the pile, the chance of each up card and finish, with no natural.

    Roughly is in single precision: good to five places, and twice as quick.
    """
    bits, features, orders = _hands_with_up_card()
    possible, kind = fit_in(pile, bits), np.float32 if roughly else np.float64
    chances = _chances(stocks, features[possible].astype(kind), orders[possible].astype(kind))
    return chances.reshape(len(stocks), 10, -1)


def as_bits(counts: Ints) -> Ints:
    """One bit for each card of the deck, so that one operation compares two multisets."""
    bits: Ints = ((1 << counts) - 1) @ (1 << _MOST_OF_A_VALUE * (VALUES - 1))
    return bits


def fit_in(pile: Counts, bits: Ints) -> Ints:
    """The rows whose cards are all in the pile."""
    return np.flatnonzero(bits & ~as_bits(np.array(pile)) == 0)


def _chances(stocks: Ints, features: Floats, orders: Floats) -> Floats:
    by_value = _LOG_FALLING[stocks, 1 : _MOST_OF_A_VALUE + 1].reshape(len(stocks), -1)
    by_size = -np.maximum(_LOG_FALLING[stocks.sum(axis=1)], 0)
    logs = np.concatenate([by_value, by_size], axis=1, dtype=features.dtype)
    result = np.empty((len(stocks), orders.shape[1]))
    for first in range(0, len(stocks), _BLOCK):
        block = logs[first : first + _BLOCK] @ features.T
        result[first : first + _BLOCK] = np.exp(block, out=block) @ orders
    return result


def _add_run_outs(result: Floats, start: Start, stocks: Ints, discards: Counts) -> None:
    """Where the dealer can take a whole stock and still need a card, go on with the discards."""
    onwards: dict[Holding, Floats] = {}
    for row in np.flatnonzero(stocks @ VALUES + start.holding.hard <= 16):
        stock = tuple(stocks[row].tolist())
        if orders := _hands(start).unfinished.get(stock):
            holding = start.holding.plus_counts(stock)
            if holding not in onwards:
                onwards[holding] = finishes(Start(holding), np.array([discards]))[0]
            chance = orders * math.prod(map(math.factorial, stock)) / math.factorial(sum(stock))
            result[row] += chance * onwards[holding]


def start_from(up: int) -> Start:
    return Start(Holding().plus(up), {1: 10, 10: 1}.get(up, 0))


def pile_and_dealer(position: Position) -> tuple[Counts, Start]:
    """A face-down card that is known goes from the unseen cards to the dealer."""
    pile, dealer = list(position.unseen), start_from(position.up)
    if position.face_down is not None:
        pile[position.face_down - 1] -= 1
        dealer = Start(dealer.holding.plus(position.face_down))
    return tuple(pile), dealer


def list_every_hand() -> None:
    """Do the one-off listing now, instead of during the first questions."""
    for up in range(1, 11):
        _hands(start_from(up))
    for hard in range(2, 21):
        _hands(Start(Holding(hard, ace=False)))
        _hands(Start(Holding(hard, ace=True)))


@cache  # bounded: there are fewer than 60 starts
def _hands(start: Start) -> _Hands:
    unfinished: dict[Counts, int] = {}
    finished: list[tuple[Counts, int, int]] = []
    level: dict[Counts, int] = {(0,) * 10: 1}
    while level:
        following: dict[Counts, int] = defaultdict(int)
        for drawn, orders in level.items():
            total = start.holding.plus_counts(drawn).total
            if not hits_soft_17(total):
                finished.append((drawn, orders, min(total.points, 22)))
                continue
            unfinished[drawn] = orders
            for index, count in enumerate(drawn):
                if count < _MOST_OF_A_VALUE and (index + 1 != start.ruled_out or any(drawn)):
                    following[(*drawn[:index], count + 1, *drawn[index + 1 :])] += orders
        level = following
    counts, orders_of, totals = (np.array(column) for column in zip(*finished, strict=True))
    orders_by_finish = (totals[:, None] == FINISHES) * orders_of[:, None]
    return _Hands(counts, _features(counts), orders_by_finish.astype(float), unfinished)


@cache
def _hands_with_up_card() -> tuple[Ints, Floats, Floats]:
    """Bits, features, and orders by up card and finish. Many up cards lead to the same hand."""
    orders: dict[Counts, Floats] = defaultdict(lambda: np.zeros((10, len(FINISHES))))
    for up in range(1, 11):
        hands = _hands(start_from(up))
        whole = hands.counts + np.equal(VALUES, up)
        for hand, by_finish in zip(whole.tolist(), hands.orders_by_finish, strict=True):
            if max(hand) <= _MOST_OF_A_VALUE:
                orders[tuple(hand)][up - 1] = by_finish
    counts = np.array(list(orders))
    return as_bits(counts), _features(counts), np.array([each.ravel() for each in orders.values()])


def _features(counts: Ints) -> Floats:
    by_value = counts[:, :, None] == np.arange(1, _MOST_OF_A_VALUE + 1)
    by_size = counts.sum(axis=1)[:, None] == np.arange(_MOST_CARDS + 1)
    return np.concatenate([by_value.reshape(len(counts), -1), by_size], axis=1).astype(float)
