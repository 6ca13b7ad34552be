"""The value of the next round, before it is dealt.

`all_deals` values every deal at once, but only if the round cannot empty the stock. A pile that can
run out is valued here, by asking the solver about each deal in turn. That is slow, so
`edge_table` keeps the values of the thinnest piles.

Both ways see only values, and would split any two ten-value cards. The table splits only equal
ranks, so what those splits add is kept apart, and scaled by the chance that two tens are a pair.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from app.game.cards import RANKS, SUITS
from app.game.position import Counts, Position, counts_of
from app.game.tables import Move
from app.odds.all_deals import may_run_out, value_at_once
from app.odds.dealer import FULL_DECK, start_from
from app.odds.draws import changed
from app.odds.edge_table import MOST_UNSEEN_IN_THE_TABLE, listed_value
from app.odds.outlook import Outlook, RoundValue, estimated_edge
from app.odds.solver import advise_quickly

MOST_UNSEEN_FOR_EXACT = 26
_MOST_UNSEEN_FOR_FULL_PRECISION = 17

_UNSPLIT = (Move.HIT, Move.STAND, Move.DOUBLE, Move.SURRENDER)
_NO_CARDS = counts_of([])
# Every pile of up to three cards leads to some of the same 550 deals.
_advise_off_a_fresh_deck = cache(advise_quickly)


class _Piles(NamedTuple):
    """The cards that the next card comes from, and the cards that the next shuffle would hold."""

    stock: Counts
    discards: Counts


class _Deal(NamedTuple):
    """The player's hand and the up card, with the piles that they leave."""

    hand: tuple[int, ...]
    up: int
    unseen: Counts
    discards: Counts


def outlook(unseen_ranks: str) -> Outlook:
    """Returns the table's outlook between rounds, when all other cards are discards."""
    if len(unseen_ranks) > MOST_UNSEEN_FOR_EXACT:
        return Outlook(estimated_edge(counts_of(unseen_ranks)), exact=False)
    roughly = len(unseen_ranks) > _MOST_UNSEEN_FOR_FULL_PRECISION
    return Outlook(table_edge(unseen_ranks, roughly=roughly), exact=True)


def table_edge(unseen_ranks: str, *, roughly: bool = False) -> float:
    """Returns the edge over every deal, at any depth, for a table that splits only equal ranks."""
    value = round_value(counts_of(unseen_ranks), roughly=roughly)
    return value.edge(_chance_that_tens_pair(unseen_ranks))


def round_value(unseen: Counts, *, roughly: bool = False) -> RoundValue:
    """Returns the value of a round that is dealt from these cards, with best play."""
    if 0 < sum(unseen) <= MOST_UNSEEN_IN_THE_TABLE:
        return listed_value(unseen)
    return solved_value(unseen, roughly=roughly)


def solved_value(unseen: Counts, *, roughly: bool = False) -> RoundValue:
    """Works a round's value out, without the table."""
    if may_run_out(unseen):
        return value_deal_by_deal(unseen)
    return value_at_once(unseen, roughly=roughly)


def effects_of_removal() -> tuple[float, list[float]]:
    """Returns a fresh deck's edge at the table, and its change without one card of each value."""
    deck = RANKS * len(SUITS)
    fresh = table_edge(deck)
    return fresh, [table_edge(deck.replace(rank, "", 1)) - fresh for rank in RANKS[:10]]


def _chance_that_tens_pair(unseen_ranks: str) -> float:
    """Returns the chance that the player's two ten-value cards are of one rank.

    A second card from the discards needs no chance of its own: no tens split in a fresh deck.
    """
    tens = [unseen_ranks.count(rank) for rank in "TJQK"]
    alike = sum(count * (count - 1) for count in tens)
    ways = sum(tens) * (sum(tens) - 1)
    return alike / ways if ways else 0


def value_deal_by_deal(unseen: Counts) -> RoundValue:
    """Values a round with the solver, which follows it through a shuffle. Splits are estimates."""
    no_split = 0.0
    low_splits = 0.0
    ten_splits = 0.0
    for deal, chance in _deals(unseen).items():
        no_natural = _chance_of_no_dealer_natural(deal)
        if deal.hand == (1, 10):  # The player's natural wins 3 to 2, or ties with the dealer's.
            no_split += chance * no_natural * 1.5
            continue
        no_split -= chance * (1 - no_natural)
        if no_natural == 0:
            continue
        unsplit, best = _best_values(deal)
        no_split += chance * no_natural * unsplit
        by_splitting = chance * no_natural * (best - unsplit)
        if deal.hand == (10, 10):
            ten_splits += by_splitting
        else:
            low_splits += by_splitting
    return RoundValue(no_split, low_splits, ten_splits)


def _chance_of_no_dealer_natural(deal: _Deal) -> float:
    partner = start_from(deal.up).ruled_out
    return 1 - deal.unseen[partner - 1] / sum(deal.unseen) if partner else 1


def _best_values(deal: _Deal) -> tuple[float, float]:
    """Returns the value of the best move other than a split, and of the best move of all."""
    moves = (*_UNSPLIT, Move.SPLIT) if deal.hand[0] == deal.hand[1] else _UNSPLIT
    solve = advise_quickly if any(deal.discards) else _advise_off_a_fresh_deck
    values = solve(Position(deal.hand, deal.up, deal.unseen, deal.discards, moves)).values
    return max(values[move] for move in _UNSPLIT), max(values.values())


def _deals(unseen: Counts) -> dict[_Deal, float]:
    """Returns the chance of each deal from these cards."""
    discards = tuple(full - count for full, count in zip(FULL_DECK, unseen, strict=True))
    deals: dict[_Deal, float] = defaultdict(float)
    for first, first_chance, after_first in _draws(_Piles(unseen, discards)):
        for up, up_chance, after_up in _draws(after_first):
            for second, second_chance, left in _draws(after_up):
                hand = tuple(sorted((first, second)))
                deal = _Deal(hand, up, left.stock, left.discards)
                deals[deal] += first_chance * up_chance * second_chance
    return deals


def _draws(piles: _Piles) -> Iterator[tuple[int, float, _Piles]]:
    """Yields each value that can come next, its chance, and the piles for the card after it."""
    stock, discards = piles
    for value, count in enumerate(stock, 1):
        if count:
            rest = changed(stock, value, -1)
            after = _Piles(rest, discards) if any(rest) else _Piles(discards, _NO_CARDS)
            yield value, count / sum(stock), after
