"""Finds decisions in thin decks where the chart is wrong, for a reason that can be told."""

import random

from app.game.cards import DECK, RANKS, SUITS, Card, total
from app.odds.advice import is_slow
from app.odds.basic import basic_move, chart_move
from app.odds.lessons import Puzzle
from app.odds.question import parse_position
from app.odds.reasons import explain
from app.odds.solver import advise_quickly

UNSEEN = range(7, 19)
CLEAR_GAIN = 0.08
"""In bets: over the chart's move, and over every other."""


def thin_puzzle(seed: int) -> Puzzle:
    dice = random.Random(seed)
    while True:
        held = dice.choice((2, 2, 2, 3))
        up, *cards = dice.sample(DECK, 1 + held + dice.choice(UNSEEN))
        hand, unseen = tuple(cards[:held]), tuple(sorted(cards[held:], key=_rank_then_suit))
        if _would_come_up(hand, up, unseen) and (puzzle := _puzzle(hand, up, unseen)):
            return puzzle


def _rank_then_suit(card: Card) -> tuple[int, int]:
    return RANKS.index(card[0]), SUITS.index(card[1])


def _would_come_up(hand: tuple[Card, ...], up: Card, unseen: tuple[Card, ...]) -> bool:
    still_open = total(hand[:-1]).points < 17 and total(hand).points < 21
    return still_open and not all(total([up, card]).points == 21 for card in unseen)


def _puzzle(hand: tuple[Card, ...], up: Card, unseen: tuple[Card, ...]) -> Puzzle | None:
    position = parse_position(" ".join(hand), up, " ".join(unseen))
    if is_slow(position):  # someone is waiting, and other positions are plentiful
        return None
    advice = advise_quickly(position)
    best, second, *_ = advice.ranked
    if advice.values[best] - advice.values[second] < CLEAR_GAIN:
        return None
    usual = chart_move(position)
    if usual is best or usual is not basic_move(position):
        return None
    if not (reason := explain(position).reason).overrules_the_chart:
        return None
    gain = advice.values[best] - advice.values[usual]
    return Puzzle(hand, up, unseen, position, best, usual, gain, str(reason))
