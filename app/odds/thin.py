"""Finds decisions in thin decks that have one clearly best move."""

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
"""In bets: over the chart's move, and over every other."""

# The chart says either move of a pair and the cards favour the other, each way as often.
_RIVALS = {
    (Move.HIT, Move.STAND): 4,
    (Move.HIT, Move.DOUBLE): 3,
    (Move.STAND, Move.SURRENDER): 1,
    (Move.HIT, Move.SURRENDER): 1,
    (Move.HIT, Move.SPLIT): 1,
}
_TRIES_FOR_A_TWIN = 30


def thin_puzzle(seed: int) -> Puzzle:
    """The chart is wrong, for a reason that can be told."""
    return next(
        puzzle
        for puzzle in _puzzles(random.Random(seed), Level(UNSEEN, CLEAR_GAIN, math.inf), set(Move))
        if explain(puzzle.position).reason.overrules_the_chart
    )


def rated_puzzle(seed: int, level: int) -> Puzzle:
    """One of twins, by the toss of a coin. The chart is right in one and wrong in the other.

    They differ only in which cards are unseen, so nothing else can tell them apart.
    """
    dice, terms = random.Random(seed), LEVELS[level]
    may_split = terms.unseen.start >= FEWEST_UNSEEN_TO_TRUST_A_SPLIT
    rivals = [pair for pair in _RIVALS if may_split or Move.SPLIT not in pair]
    usual, best = dice.sample(dice.choices(rivals, [_RIVALS[pair] for pair in rivals])[0], 2)
    wrong_ones = _puzzles(dice, terms, {best}, usual)
    while True:
        wrong = next(wrong_ones)
        rest = [card for card in DECK if card not in (wrong.up, *wrong.hand)]
        for _ in range(_TRIES_FOR_A_TWIN):
            unseen = dice.sample(rest, len(wrong.unseen))
            if right := _puzzle(wrong.hand, wrong.up, unseen, terms, {usual}):
                return dice.choice((right, wrong))


def _puzzles(
    dice: random.Random, level: Level, wanted: set[Move], usual: Move | None = None
) -> Iterator[Puzzle]:
    """Without end, those in which a wanted move beats the chart's."""
    while True:
        up, *hand = dice.sample(DECK, 1 + dice.choice((2, 2, 2, 3)))
        if total(hand[:-1]).points >= 17 or total(hand).points >= 21:
            continue
        fresh = parse_position(" ".join(hand), up, None)
        charted = chart_move(fresh)
        if usual not in (None, charted) or wanted.isdisjoint(fresh.moves):
            continue
        rest = [card for card in DECK if card not in (up, *hand)]
        unseen = dice.sample(rest, dice.choice(level.unseen))
        puzzle = _puzzle(tuple(hand), up, unseen, level, wanted - {charted})
        if puzzle and basic_move(fresh) is charted:
            yield puzzle


def _puzzle(
    hand: tuple[Card, ...], up: Card, cards: list[Card], level: Level, wanted: Collection[Move]
) -> Puzzle | None:
    if all(total([up, card]).points == 21 for card in cards):
        return None
    unseen = tuple(sorted(cards, key=_rank_then_suit))
    position = parse_position(" ".join(hand), up, " ".join(unseen))
    if is_slow(position):  # someone is waiting, and other positions are plentiful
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
