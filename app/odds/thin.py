"""Finds decisions in thin decks that have one clearly best move.

It deals random positions from a seed until one will do, so a seed always gives the same puzzle.
"""

import math
import random
from collections.abc import Callable, Collection, Iterator
from typing import NamedTuple

from app.game.cards import DECK, RANKS, SUITS, Card, total
from app.game.position import HandKind, Position, kind_of_hand
from app.game.tables import Move
from app.odds.advice import Advice, is_slow
from app.odds.basic import basic_move
from app.odds.chart import chart_move
from app.odds.levels import LEVELS, Level
from app.odds.puzzle import Puzzle
from app.odds.question import parse_position
from app.odds.solver import advise, advise_quickly

UNSEEN = range(7, 19)
CLEAR_GAIN = 0.08
"""The least by which a thin puzzle's best move beats every other move, in bets."""


class _Contest(NamedTuple):
    """Some kinds of hand, and two rival moves for them. Either is the chart's as often."""

    kinds: set[HandKind]
    moves: tuple[Move, Move]
    share: int
    """How many puzzles in twenty are of this contest."""


_HARD = {HandKind.LOW, HandKind.STIFF, HandKind.HIGH}
_CONTESTS = (
    _Contest(_HARD, (Move.HIT, Move.STAND), 6),
    _Contest(_HARD, (Move.HIT, Move.DOUBLE), 3),
    _Contest(_HARD, (Move.STAND, Move.SURRENDER), 2),
    _Contest(_HARD, (Move.HIT, Move.SURRENDER), 2),
    _Contest({HandKind.SOFT}, (Move.HIT, Move.DOUBLE), 2),
    _Contest({HandKind.SOFT}, (Move.HIT, Move.STAND), 1),
    _Contest({HandKind.SOFT}, (Move.STAND, Move.DOUBLE), 1),
    _Contest({HandKind.PAIR}, (Move.HIT, Move.SPLIT), 1),
    _Contest({HandKind.PAIR}, (Move.STAND, Move.SPLIT), 2),
)
_TRIES_FOR_A_TWIN = 30
_HAND_SIZES = (2, 2, 2, 3)  # One hand in four is dealt three cards.
_LOWEST_PAIR_IN_A_THIN_DECK = 6
"""Split hands from a lower pair draw so many cards that their exact value is slow to find."""


def thin_puzzle(seed: int) -> Puzzle:
    """Returns a puzzle in which the chart is clearly wrong."""
    level = Level(UNSEEN, least_lead=CLEAR_GAIN, most_lead=math.inf)
    return next(_puzzles_against_the_chart(random.Random(seed), level, wanted=set(Move)))


def rated_puzzle(seed: int, level: int) -> Puzzle:
    """Returns one of two twin puzzles, by the toss of a coin. The chart is right in only one.

    The twins differ only in which cards are unseen, so nothing else can tell them apart.
    """
    dice = random.Random(seed)
    terms = LEVELS[level]
    (contest,) = dice.choices(_CONTESTS, weights=[each.share for each in _CONTESTS])
    usual, best = dice.sample(contest.moves, 2)

    def fits(fresh: Position) -> bool:
        return kind_of_hand(fresh) in contest.kinds and chart_move(fresh) is usual

    candidates = _puzzles_against_the_chart(dice, terms, {best}, fits)
    while True:
        chart_wrong = next(candidates)
        if chart_right := _twin_of(chart_wrong, dice, terms):
            return dice.choice((chart_right, chart_wrong))


def _twin_of(puzzle: Puzzle, dice: random.Random, level: Level) -> Puzzle | None:
    """Looks for other unseen cards with which the chart's move is the best for the same hand."""
    rest = [card for card in DECK if card not in (puzzle.up, *puzzle.hand)]
    for _ in range(_TRIES_FOR_A_TWIN):
        unseen = dice.sample(rest, len(puzzle.unseen))
        if twin := _puzzle(puzzle.hand, puzzle.up, unseen, level, {puzzle.chart_move}):
            return twin
    return None


def _puzzles_against_the_chart(
    dice: random.Random,
    level: Level,
    wanted: set[Move],
    fits: Callable[[Position], bool] = lambda _fresh: True,
) -> Iterator[Puzzle]:
    """Yields puzzles without end in which a wanted move beats the chart's move.

    `fits` says whether a hand and an up card will do, as they would stand off a fresh deck.
    """
    while True:
        up, *hand = dice.sample(DECK, 1 + dice.choice(_HAND_SIZES))
        would_have_stood = total(hand[:-1]).points >= 17
        if would_have_stood or total(hand).points >= 21:
            continue
        fresh = parse_position(" ".join(hand), up, None)
        if wanted.isdisjoint(fresh.moves) or not fits(fresh):
            continue
        charted = chart_move(fresh)
        rest = [card for card in DECK if card not in (up, *hand)]
        unseen = dice.sample(rest, dice.choice(level.unseen))
        puzzle = _puzzle(tuple(hand), up, unseen, level, wanted - {charted})
        # The chart must be right off a fresh deck, so that the unseen cards are what overrules it.
        if puzzle and basic_move(fresh) is charted:
            yield puzzle


def _puzzle(
    hand: tuple[Card, ...], up: Card, cards: list[Card], level: Level, wanted: Collection[Move]
) -> Puzzle | None:
    """Returns a puzzle with these cards unseen, if a wanted move leads by the level's margin."""
    if all(total([up, card]).points == 21 for card in cards):
        return None
    unseen = tuple(sorted(cards, key=_rank_then_suit))
    position = parse_position(" ".join(hand), up, " ".join(unseen))
    if is_slow(position) and position.hand[0] < _LOWEST_PAIR_IN_A_THIN_DECK:
        return None  # Someone is waiting, and other positions are plentiful.
    # The quick values only estimate a split in a thin deck, so the exact values have the last word.
    if not _leads(advise_quickly(position), level, wanted):
        return None
    advice = advise(position)
    if not _leads(advice, level, wanted):
        return None
    usual = chart_move(position)
    gain = advice.values[advice.best] - advice.values[usual]
    return Puzzle(hand, up, unseen, position, advice.best, usual, gain)


def _leads(advice: Advice, level: Level, wanted: Collection[Move]) -> bool:
    best, second, *_ = advice.ranked
    lead = advice.values[best] - advice.values[second]
    return best in wanted and level.least_lead <= lead <= level.most_lead


def _rank_then_suit(card: Card) -> tuple[int, int]:
    return RANKS.index(card[0]), SUITS.index(card[1])
