"""Finds decisions in thin decks where the chart is wrong, and says why.

A reason is made of clues: ways in which the unseen cards differ from a fresh deck. A position is
used only if a clue points to the best move and none points away, so every reason is a real one.
"""

import random
from collections.abc import Mapping
from typing import NamedTuple

from app.game.cards import DECK, RANKS, SUITS, Card, total
from app.game.position import Position
from app.game.tables import Move
from app.odds.advice import is_slow
from app.odds.basic import basic_move, chart_move, off_a_fresh_deck
from app.odds.dealer import Holding
from app.odds.lessons import Puzzle
from app.odds.question import parse_position
from app.odds.solver import advise

UNSEEN = range(7, 19)
CLEAR_GAIN = 0.08
"""In bets: over the chart's move, and over every other."""
CLEAR_SHIFT = 0.15
"""A chance that is this far from a fresh deck's is worth a sentence."""

# Roughly how much each move gains from each thing. Only the order of the numbers matters.
_FROM_BUSTING = {Move.HIT: -1, Move.DOUBLE: -2}
_FROM_STRONG_DRAWS = {Move.HIT: 1, Move.DOUBLE: 2}
_FROM_DEALER_BUSTS = {Move.HIT: 1, Move.STAND: 2, Move.DOUBLE: 2, Move.SPLIT: 3}


class _Clue(NamedTuple):
    words: str
    """Empty if no plain group of cards accounts for the shift."""
    shift: float
    gains: Mapping[Move, int]

    def favours(self, move: Move, other: Move) -> bool:
        return self.shift * (self.gains.get(move, 0) - self.gains.get(other, 0)) > 0


class _Share(NamedTuple):
    """Some of the unseen cards, beside their share of a fresh deck."""

    cards: int
    unseen: int
    usual: float

    @property
    def shift(self) -> float:
        return self.cards / self.unseen - self.usual

    def __str__(self) -> str:
        many = f"only {self.cards}" if self.shift < 0 else str(self.cards)
        many = {0: "none", self.unseen: "all"}.get(self.cards, many)
        return f"{many} of the {self.unseen} unseen cards"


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
    advice = advise(position)
    best, second, *_ = advice.ranked
    if advice.values[best] - advice.values[second] < CLEAR_GAIN:
        return None
    usual = chart_move(position)
    if usual is best or usual is not basic_move(position):
        return None
    clues = [clue for clue in _clues(position) if abs(clue.shift) >= CLEAR_SHIFT]
    reasons = [clue.words for clue in clues if clue.favours(best, usual)][:2]
    if not (reasons and all(reasons)) or any(clue.favours(usual, best) for clue in clues):
        return None
    named = f" of the {len(unseen)} unseen cards"  # once is enough
    facts = ", and ".join([reasons[0], *(words.replace(named, "") for words in reasons[1:])])
    reason = f"{facts.capitalize()}. So {best}, where the chart says {usual}."
    gain = advice.values[best] - advice.values[usual]
    return Puzzle(hand, up, unseen, position, best, usual, gain, reason)


def _clues(position: Position) -> list[_Clue]:
    hand = Holding().plus(*position.hand)
    return [
        _draw_clue(position, _making(hand, 22, 30), "bust you", _FROM_BUSTING),
        _dealer_clue(position),
        _draw_clue(position, _making(hand, 19, 21), "give you 19 to 21", _FROM_STRONG_DRAWS),
    ]


def _draw_clue(position: Position, values: list[int], effect: str, gains: dict[Move, int]) -> _Clue:
    share = _share(position, values)
    chances = f"{share.cards / share.unseen:.0%}; fresh deck: {share.usual:.0%}"
    return _Clue(f"{share} would {effect} ({chances})", share.shift, gains)


def _dealer_clue(position: Position) -> _Clue:
    """A dealer busts by reaching a hard 12 to 16, and then drawing a high card."""
    busts = advise(position).dealer_bust_chance
    usual = advise(off_a_fresh_deck(position.hand, position.up)).dealer_bust_chance
    causes = {"would give the dealer an 8, 9 or 10": [8, 9, 10]} if 2 <= position.up <= 6 else {}
    if position.up != 1:
        causes["would put the dealer on hard 12 to 16"] = [
            value for value in range(2, 11) if 12 <= position.up + value <= 16
        ]
    for cause, values in causes.items():
        share = _share(position, values)
        if abs(share.shift) >= CLEAR_SHIFT and share.shift * (busts - usual) > 0:
            words = f"{share} {cause}, so the dealer busts {busts:.0%} of the time"
            return _Clue(f"{words} (fresh deck: {usual:.0%})", busts - usual, _FROM_DEALER_BUSTS)
    return _Clue("", busts - usual, _FROM_DEALER_BUSTS)


def _making(hand: Holding, least: int, most: int) -> list[int]:
    return [value for value in range(1, 11) if least <= hand.plus(value).total.points <= most]


def _share(position: Position, values: list[int]) -> _Share:
    fresh = off_a_fresh_deck(position.hand, position.up).unseen
    here, usually = (sum(pile[value - 1] for value in values) for pile in (position.unseen, fresh))
    return _Share(here, sum(position.unseen), usually / sum(fresh))
