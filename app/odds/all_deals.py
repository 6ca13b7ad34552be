"""Every deal from one pile, valued at once.

While the stock lasts, the order of dealing does not matter, so the player's cards may as well come
first. One matrix product gives the dealer's up card and finish after every hand that the player
can hold. All those hands are then played against all ten up cards, from the longest hand back to
the shortest, since a hit leads to a hand that has one more card.

A figure here is what a bet returns, stake included, times the chance of that up card and no
natural. So a bust is 0, and nothing needs conditioning.
"""

from dataclasses import dataclass
from functools import cache

import numpy as np

from app.game.position import Counts
from app.odds.dealer import (
    FULL_DECK,
    VALUES,
    Floats,
    Ints,
    as_bits,
    chances_of_up_cards,
    fit_in,
    stands_by_up_card,
)
from app.odds.draws import PAYOFFS, best_totals, changed, multisets, successors_among
from app.odds.outlook import RoundValue

_NOT_SPLIT = 0


@dataclass(frozen=True)
class _Hands:
    """Every hand that is not bust, fewest cards first: alone, and as one hand of each split."""

    cards: Ints
    """The number of cards in the hand."""
    totals: Ints
    split: Ints
    """The value of the pair that was split, or `_NOT_SPLIT`."""
    taken: Ints
    """The hand's cards, and the other card of a split pair."""
    bits: Ints
    """The cards of `taken`, as `dealer.as_bits` gives them."""
    successors: Ints
    """The row reached by one more card of each value, or -1."""


@cache
def every_hand() -> _Hands:
    hands = [
        (counts, split)
        for counts in multisets(21)
        for split in (_NOT_SPLIT, *range(1, 11))
        if _can_be_held(counts, split)
    ]
    index = {hand: row for row, hand in enumerate(hands)}
    successors = [
        [index.get((changed(counts, value, +1), split), -1) for value in range(1, 11)]
        for counts, split in hands
    ]
    held, splits = (np.array(column) for column in zip(*hands, strict=True))
    taken = held + np.equal.outer(splits, VALUES)
    totals = best_totals(held @ VALUES, has_ace=held[:, 0] > 0)
    return _Hands(held.sum(axis=1), totals, splits, taken, as_bits(taken), np.array(successors))


def _can_be_held(counts: Counts, split: int) -> bool:
    if split == _NOT_SPLIT:
        return sum(counts) >= 2
    # A split hand has one card of the pair, and must leave a card for the other hand.
    return 0 < counts[split - 1] < FULL_DECK[split - 1]


def may_run_out(pile: Counts) -> bool:
    """Says whether the player or the dealer could need a card when the stock is empty."""
    if sum(pile) < 4:  # The deal itself takes four cards.
        return True
    every = every_hand()
    rows = fit_in(pile, every.bits)
    left = np.array(pile) - every.taken[rows]
    # Two of the cards that a hand leaves are the dealer's.
    player_runs_out = (left.sum(axis=1) <= 2) & (every.totals[rows] < 21)
    dealer_runs_out = left @ VALUES <= 16
    return bool((player_runs_out | dealer_runs_out).any())


def value_at_once(pile: Counts, *, roughly: bool = False) -> RoundValue:
    """Returns the value of a round that is dealt from a pile that cannot run out."""
    hands = _hands_from(pile)
    left = np.array(pile) - hands.taken
    stake, stand = _stakes_and_stands(pile, hands, left, roughly=roughly)
    best = _best_play(hands, left, stake, stand)

    deals = np.flatnonzero((hands.cards == 2) & (hands.split == _NOT_SPLIT))
    dealt = hands.taken[deals]
    chances = _chances_of_deals(pile, dealt)
    is_natural = hands.totals[deals] == 21
    gains = np.where(is_natural, 1.5 * stake[deals].sum(axis=1), best[deals].sum(axis=1) - 1)

    # A split is valued as twice one of its hands, and is made against the up cards where it pays.
    by_splitting = np.zeros(10)
    for half in np.flatnonzero(hands.cards == 1):
        index = hands.split[half] - 1
        pair = dealt[:, index].argmax()
        extra = 2 * best[half] - stake[half] - best[deals[pair]]
        by_splitting[index] = chances[pair] * np.maximum(extra, 0).sum()
    return RoundValue(
        no_split=float(chances @ gains),
        low_splits=float(by_splitting[:9].sum()),
        ten_splits=float(by_splitting[9]),
    )


def _hands_from(pile: Counts) -> _Hands:
    """Returns the hands that the pile can supply. A card that leads to none leads past the end."""
    every = every_hand()
    rows = fit_in(pile, every.bits)
    return _Hands(
        cards=every.cards[rows],
        totals=every.totals[rows],
        split=every.split[rows],
        taken=every.taken[rows],
        bits=every.bits[rows],
        successors=successors_among(rows, every.successors),
    )


def _stakes_and_stands(
    pile: Counts, hands: _Hands, left: Ints, *, roughly: bool
) -> tuple[Floats, Floats]:
    """Returns the figures for the bare stake and for standing, by hand and up card.

    The figures for standing have an extra row of zeros, which stands for any bust.
    """
    # Hands that take the same cards leave the dealer the same stock, which is solved only once.
    _, distinct, alike = np.unique(hands.bits, return_index=True, return_inverse=True)
    stands = stands_by_up_card(pile, left[distinct], roughly=roughly)[alike]
    stake = chances_of_up_cards(left)
    # A hand returns twice its stake if the dealer busts, and may return less if the dealer stands.
    less_than_a_win = 1 - PAYOFFS[hands.totals, :-1]
    stand = np.zeros((len(left) + 1, 10))
    # The axes are the hand, the up card and the dealer's total.
    stand[:-1] = 2 * stake - np.einsum("hut,ht->hu", stands, less_than_a_win)
    return stake, stand


def _best_play(hands: _Hands, left: Ints, stake: Floats, stand: Floats) -> Floats:
    """Returns the figure for the best move other than a split, by hand and up card."""
    chances = (left / left.sum(axis=1, keepdims=True))[:, None]

    def after_a_card(figures: Floats, rows: Ints) -> Floats:
        mean: Floats = chances[rows] @ figures[hands.successors[rows]]
        return mean[:, 0]

    best = stand.copy()
    for size in range(hands.cards[-1], 0, -1):
        rows = np.flatnonzero((hands.cards == size) & (hands.totals < 21))
        options = [after_a_card(best, rows)]  # A split hand of one card can only take another.
        if size >= 2:
            surrender = stake[rows] / 2
            options += [stand[rows], surrender]
        if size == 2:
            double = 2 * after_a_card(stand, rows) - stake[rows]
            options.append(double)
        best[rows] = np.max(options, axis=0)
    return best


def _chances_of_deals(pile: Counts, dealt: Ints) -> Floats:
    """Returns the chance that the pile's first two cards are each of these sets of two."""
    counts = np.array(pile)
    ways_by_value = np.where(dealt == 2, counts * (counts - 1) / 2, counts**dealt)
    ways_in_all = sum(pile) * (sum(pile) - 1) / 2
    chances: Floats = ways_by_value.prod(axis=1) / ways_in_all
    return chances
