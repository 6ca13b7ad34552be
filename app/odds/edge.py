"""The value of the next round, before it is dealt."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache

from app.game.cards import RANKS, SUITS
from app.game.position import Counts, Position, counts_of
from app.game.tables import Move
from app.odds.all_deals import may_run_out, value_at_once
from app.odds.dealer import FULL_DECK, start_from
from app.odds.draws import changed
from app.odds.outlook import Outlook, RoundValue, estimated_edge
from app.odds.solver import advise_quickly

MOST_UNSEEN_FOR_EXACT, _FEWEST_TO_HURRY = 26, 17

_UNSPLIT = (Move.HIT, Move.STAND, Move.DOUBLE, Move.SURRENDER)
_NO_CARDS = counts_of([])
# Every pile of up to three cards leads to some of the same 550 deals.
_advise_off_a_fresh_deck = cache(advise_quickly)


def outlook(unseen_ranks: str) -> Outlook:
    """At the table, between rounds. The rest of the deck is discards."""
    if len(unseen_ranks) > MOST_UNSEEN_FOR_EXACT:
        return Outlook(estimated_edge(counts_of(unseen_ranks)), exact=False)
    return Outlook(
        table_edge(unseen_ranks, roughly=len(unseen_ranks) > _FEWEST_TO_HURRY), exact=True
    )


def table_edge(unseen_ranks: str, *, roughly: bool = False) -> float:
    """Over every deal at any depth, for a table that splits only equal ranks."""
    value = round_value(counts_of(unseen_ranks), roughly=roughly)
    return value.edge(_chance_that_tens_pair(unseen_ranks))


def round_value(unseen: Counts, *, roughly: bool = False) -> RoundValue:
    return (
        value_deal_by_deal(unseen)
        if may_run_out(unseen)
        else value_at_once(unseen, roughly=roughly)
    )


def effects_of_removal() -> tuple[float, list[float]]:
    """A fresh deck's edge at the table, and its change without one card of each value."""
    deck = RANKS * len(SUITS)
    fresh = table_edge(deck)
    return fresh, [table_edge(deck.replace(rank, "", 1)) - fresh for rank in RANKS[:10]]


def _chance_that_tens_pair(unseen_ranks: str) -> float:
    """That the player's first two cards are of one rank, given that both are ten-value.

    A second card from the discards needs no chance of its own: no tens split in a fresh deck.
    """
    tens = [unseen_ranks.count(rank) for rank in "TJQK"]
    alike, ways = sum(count * (count - 1) for count in tens), sum(tens) * (sum(tens) - 1)
    return alike / ways if ways else 0


@lru_cache(maxsize=4096)  # the thinnest piles are the slowest, and they recur
def value_deal_by_deal(unseen: Counts) -> RoundValue:
    """By asking the solver, which follows a round through a shuffle. Splits are estimates."""
    no_split = low_splits = ten_splits = 0.0
    for (hand, up, stock, discards), chance in _deals(unseen).items():
        natural = start_from(up).ruled_out
        played = 1 - stock[natural - 1] / sum(stock) if natural else 1
        if hand == (1, 10):
            no_split += chance * played * 1.5
            continue
        no_split -= chance * (1 - played)
        if played:
            moves = (*_UNSPLIT, Move.SPLIT) if hand[0] == hand[1] else _UNSPLIT
            solve = advise_quickly if any(discards) else _advise_off_a_fresh_deck
            values = solve(Position(hand, up, stock, discards, moves)).values
            unsplit = max(values[move] for move in _UNSPLIT)
            no_split += chance * played * unsplit
            by_splitting = chance * played * (max(values.values()) - unsplit)
            if hand == (10, 10):
                ten_splits += by_splitting
            else:
                low_splits += by_splitting
    return RoundValue(no_split, low_splits, ten_splits)


def _deals(unseen: Counts) -> dict[tuple[tuple[int, ...], int, Counts, Counts], float]:
    """The chance of each hand and up card, with the unseen cards and discards that they leave."""
    discards = tuple(full - count for full, count in zip(FULL_DECK, unseen, strict=True))
    deals: dict[tuple[tuple[int, ...], int, Counts, Counts], float] = defaultdict(float)
    for first, a, after_first in _draws(unseen, discards):
        for up, b, after_up in _draws(*after_first):
            for second, c, piles in _draws(*after_up):
                deals[tuple(sorted((first, second))), up, *piles] += a * b * c
    return deals


def _draws(stock: Counts, discards: Counts) -> Iterator[tuple[int, float, tuple[Counts, Counts]]]:
    """Each value that can come, its chance, and the stock and discards for the card after it."""
    for value, count in enumerate(stock, 1):
        if count:
            rest = changed(stock, value, -1)
            yield (
                value,
                count / sum(stock),
                (rest, discards) if any(rest) else (discards, _NO_CARDS),
            )
