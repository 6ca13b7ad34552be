"""Every deal from one pile, valued at once.

While the stock lasts, the order of dealing does not matter, so the player's cards may as well come
first. One product gives the dealer's up card and finish after every hand that the player can hold,
and one backward induction plays all those hands against all ten up cards.

A figure here is what a bet returns, stake included, times the chance of that up card and no
natural. So a bust is 0, and nothing needs conditioning.
"""

from dataclasses import dataclass
from functools import cache

import numpy as np

from app.game.position import Counts
from app.odds.dealer import FULL_DECK, VALUES, Ints, as_bits, finishes_by_up_card, fit_in
from app.odds.draws import PAYOFFS, changed, multisets
from app.odds.outlook import RoundValue


@dataclass(frozen=True)
class _Hands:
    """Every hand that is not bust, fewest cards first: alone, and as one hand of each split."""

    cards: Ints
    totals: Ints
    split: Ints
    """The value of the pair that was split, or 0."""
    taken: Ints
    """The hand's cards, and the other card of a split pair."""
    bits: Ints
    successors: Ints
    """The row reached by one more card of each value, or -1."""


@cache
def every_hand() -> _Hands:
    hands = [
        (counts, split)
        for counts in multisets(21)
        for split in range(11)
        if (0 < counts[split - 1] < FULL_DECK[split - 1] if split else sum(counts) >= 2)
    ]
    index = {hand: row for row, hand in enumerate(hands)}
    successors = [
        [index.get((changed(counts, value, +1), split), -1) for value in range(1, 11)]
        for counts, split in hands
    ]
    held, splits = (np.array(column) for column in zip(*hands, strict=True))
    hard, taken = held @ VALUES, held + np.equal.outer(splits, VALUES)
    totals = np.where((held[:, 0] > 0) & (hard <= 11), hard + 10, hard)
    return _Hands(held.sum(axis=1), totals, splits, taken, as_bits(taken), np.array(successors))


def may_run_out(pile: Counts) -> bool:
    """Whether the player or the dealer could need a card when the stock is empty."""
    every = every_hand()
    rows = fit_in(pile, every.bits)
    left = np.array(pile) - every.taken[rows]
    player = (left.sum(axis=1) <= 2) & (every.totals[rows] < 21)
    return sum(pile) < 4 or bool((player | (left @ VALUES <= 16)).any())


def value_at_once(pile: Counts, *, roughly: bool = False) -> RoundValue:
    """For a pile that cannot run out."""
    every = every_hand()
    rows = fit_in(pile, every.bits)
    cards, totals, split = every.cards[rows], every.totals[rows], every.split[rows]
    renumbered = np.full(len(every.bits) + 1, len(rows))
    renumbered[rows] = np.arange(len(rows))
    successors = renumbered[every.successors[rows]]
    left = np.array(pile) - every.taken[rows]
    draws = (left / left.sum(axis=1, keepdims=True))[:, None]

    _, distinct, alike = np.unique(every.bits[rows], return_index=True, return_inverse=True)
    finishes = finishes_by_up_card(pile, left[distinct], roughly=roughly)
    stake = finishes.sum(axis=2)[alike]
    stand = np.zeros((len(rows) + 1, 10))  # the last row is any bust
    stand[:-1] = np.einsum("huf,hf->hu", finishes[alike], 1 + PAYOFFS[totals])

    best = stand.copy()
    for size in range(cards[-1], 0, -1):
        level = np.flatnonzero((cards == size) & (totals < 21))
        hit = (draws[level] @ best[successors[level]])[:, 0]
        options = [hit] if size == 1 else [hit, stand[level], stake[level] / 2]
        if size == 2:
            options.append(2 * (draws[level] @ stand[successors[level]])[:, 0] - stake[level])
        best[level] = np.max(options, axis=0)

    deals = np.flatnonzero((cards == 2) & (split == 0))
    dealt = every.taken[rows[deals]]
    ways = np.where(dealt == 2, np.multiply(pile, left[deals] + 1) / 2, np.power(pile, dealt))
    chances = ways.prod(axis=1) / (sum(pile) * (sum(pile) - 1) / 2)
    natural = totals[deals] == 21
    gains = np.where(natural, 1.5 * stake[deals].sum(axis=1), best[deals].sum(axis=1) - 1)

    by_splitting = np.zeros(10)
    for half in np.flatnonzero(cards == 1):
        pair = dealt[:, split[half] - 1].argmax()
        extra = 2 * best[half] - stake[half] - best[deals[pair]]
        by_splitting[split[half] - 1] = chances[pair] * np.maximum(extra, 0).sum()
    return RoundValue(float(chances @ gains), float(by_splitting[:9].sum()), float(by_splitting[9]))
