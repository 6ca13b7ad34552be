"""Basic strategy: the solver's play for someone who remembers no earlier card."""

import math
from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from itertools import combinations_with_replacement, groupby
from typing import TypeAlias

from app.game.cards import RANKS, Total
from app.game.position import Position, counts_of
from app.game.tables import RULES, Move, Table
from app.odds.dealer import FULL_DECK, Holding
from app.odds.draws import changed
from app.odds.lessons import UP_CARDS, Chart, Row
from app.odds.solver import advise

Values: TypeAlias = tuple[int, ...]
"""The values of a hand's cards. An ace is 1."""

_MOVES = RULES[Table.NASHVILLE].moves
_UNSPLIT = tuple(move for move in _MOVES if move is not Move.SPLIT)


def basic_move(position: Position) -> Move:
    """Returns the best move for these very cards off a fresh deck. The chart may differ."""
    return _best_legal((position.hand,), position.up, position.moves)


@cache
def basic_chart() -> Chart:
    """Works the chart out with the solver, which takes seconds. `chart.CHART` is a stored copy."""
    hard = [_row(str(points), _hands_totalling(Total(points, False))) for points in range(5, 21)]
    runs_alike = groupby(hard, key=lambda row: (row.moves, row.undoubled))
    return Chart(
        hard=tuple(_as_one(*rows) for _, rows in runs_alike),
        soft=tuple(_row(f"A,{value}", ((1, value),)) for value in range(2, 10)),
        pairs=tuple(map(_pair_row, UP_CARDS)),
    )


def off_a_fresh_deck(hand: Values, up: int) -> Position:
    """Returns the position in which only this hand and up card have left the deck."""
    unseen = tuple(full - (*hand, up).count(value) for value, full in enumerate(FULL_DECK, 1))
    is_pair = len(hand) == 2 and hand[0] == hand[1]
    return Position(hand, up, unseen, counts_of([]), _MOVES if is_pair else _UNSPLIT)


def _row(label: str, hands: tuple[Values, ...], moves: tuple[Move, ...] = _UNSPLIT) -> Row:
    undoubled = [move for move in moves if move is not Move.DOUBLE]
    return Row(
        label,
        moves=tuple(_best_legal(hands, up, moves) for up in UP_CARDS),
        undoubled=tuple(_best_legal(hands, up, undoubled) for up in UP_CARDS),
    )


def _pair_row(value: int) -> Row:
    rank = RANKS[value - 1]
    return _row(f"{rank},{rank}", ((value, value),), _MOVES)


def _as_one(first: Row, *alike: Row) -> Row:
    """Joins rows that have the same moves, under a label such as "5-7"."""
    return Row(f"{first.label}-{alike[-1].label}", first.moves, first.undoubled) if alike else first


def _hands_totalling(total: Total) -> tuple[Values, ...]:
    """Returns the two-card hands of a total. Pairs count only if no other hand makes it."""
    every = combinations_with_replacement(range(1, 11), 2)
    hands = tuple(hand for hand in every if Holding().plus(*hand).total == total)
    return tuple(hand for hand in hands if hand[0] != hand[1]) or hands


def _best_legal(hands: tuple[Values, ...], up: int, legal: Iterable[Move]) -> Move:
    return min(legal, key=_ranked(hands, up).index)


@cache  # The cache is bounded, as a deck makes about 2,000 hands that are still open
def _ranked(hands: tuple[Values, ...], up: int) -> list[Move]:
    """Returns the moves best first, weighting each hand by how often it meets this up card."""
    deck = changed(FULL_DECK, up, -1)
    values: dict[Move, float] = defaultdict(float)
    for hand in hands:
        ways = math.prod(deck[value - 1] for value in hand)
        for move, value in advise(off_a_fresh_deck(hand, up)).values.items():
            values[move] += ways * value
    return sorted(values, key=values.__getitem__, reverse=True)
