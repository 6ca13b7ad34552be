"""Finds decisions in thin decks that have one clearly best move.

It deals random positions from a seed until one will do, so a seed always gives the same puzzle.
"""

import math
import random
from collections.abc import Collection, Iterator

from app.game.cards import DECK, RANKS, SUITS, Card, total
from app.game.tables import Move
from app.odds.advice import FEWEST_UNSEEN_TO_TRUST_A_SPLIT, is_slow
from app.odds.basic import basic_move, chart_move
from app.odds.lessons import Puzzle
from app.odds.levels import LEVELS, Level
from app.odds.question import parse_position
from app.odds.reasons import explain
from app.odds.solver import advise_quickly

UNSEEN = range(7, 19)
CLEAR_GAIN = 0.08
"""The least by which a thin puzzle's best move beats every other move, in bets."""

# A rated puzzle is between two rival moves, and each number says how often that pair is chosen.
# The chart says either move and the cards favour the other, each way as often.
_RIVALS = {
    (Move.HIT, Move.STAND): 4,
    (Move.HIT, Move.DOUBLE): 3,
    (Move.STAND, Move.SURRENDER): 1,
    (Move.HIT, Move.SURRENDER): 1,
    (Move.HIT, Move.SPLIT): 1,
}
_TRIES_FOR_A_TWIN = 30
_HAND_SIZES = (2, 2, 2, 3)  # One hand in four is dealt three cards.


def thin_puzzle(seed: int) -> Puzzle:
    """Returns a puzzle in which the chart is wrong, for a reason that can be told."""
    level = Level(UNSEEN, least_lead=CLEAR_GAIN, most_lead=math.inf)
    puzzles = _puzzles_against_the_chart(random.Random(seed), level, wanted=set(Move))
    return next(each for each in puzzles if explain(each.position).reason.overrules_the_chart)


def rated_puzzle(seed: int, level: int) -> Puzzle:
    """Returns one of two twin puzzles, by the toss of a coin. The chart is right in only one.

    The twins differ only in which cards are unseen, so nothing else can tell them apart.
    """
    dice = random.Random(seed)
    terms = LEVELS[level]
    usual, best = _choose_rivals(dice, terms)
    candidates = _puzzles_against_the_chart(dice, terms, {best}, usual)
    while True:
        chart_wrong = next(candidates)
        if chart_right := _twin_of(chart_wrong, dice, terms):
            return dice.choice((chart_right, chart_wrong))


def _choose_rivals(dice: random.Random, level: Level) -> tuple[Move, Move]:
    """Returns the move that the chart is to say, and the move that is to beat it."""
    may_split = level.unseen.start >= FEWEST_UNSEEN_TO_TRUST_A_SPLIT
    pairs = [pair for pair in _RIVALS if may_split or Move.SPLIT not in pair]
    (pair,) = dice.choices(pairs, weights=[_RIVALS[each] for each in pairs])
    usual, best = dice.sample(pair, 2)
    return usual, best


def _twin_of(puzzle: Puzzle, dice: random.Random, level: Level) -> Puzzle | None:
    """Looks for other unseen cards with which the chart's move is the best for the same hand."""
    rest = [card for card in DECK if card not in (puzzle.up, *puzzle.hand)]
    for _ in range(_TRIES_FOR_A_TWIN):
        unseen = dice.sample(rest, len(puzzle.unseen))
        if twin := _puzzle(puzzle.hand, puzzle.up, unseen, level, {puzzle.chart_move}):
            return twin
    return None


def _puzzles_against_the_chart(
    dice: random.Random, level: Level, wanted: set[Move], usual: Move | None = None
) -> Iterator[Puzzle]:
    """Yields puzzles without end in which a wanted move beats the chart's move.

    If `usual` is given, the chart's move must be that move.
    """
    while True:
        up, *hand = dice.sample(DECK, 1 + dice.choice(_HAND_SIZES))
        would_have_stood = total(hand[:-1]).points >= 17
        if would_have_stood or total(hand).points >= 21:
            continue
        fresh = parse_position(" ".join(hand), up, None)
        charted = chart_move(fresh)
        if usual not in (None, charted) or wanted.isdisjoint(fresh.moves):
            continue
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
    if is_slow(position):  # Someone is waiting, and other positions are plentiful.
        return None
    advice = advise_quickly(position)
    best, second, *_ = advice.ranked
    lead = advice.values[best] - advice.values[second]
    if best not in wanted or not level.least_lead <= lead <= level.most_lead:
        return None
    usual = chart_move(position)
    gain = advice.values[best] - advice.values[usual]
    return Puzzle(hand, up, unseen, position, best, usual, gain, str(explain(position).reason))


def _rank_then_suit(card: Card) -> tuple[int, int]:
    return RANKS.index(card[0]), SUITS.index(card[1])
