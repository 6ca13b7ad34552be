"""Why a move is best, in terms of the unseen cards.

A reason is made of clues: ways in which those cards differ from a fresh deck. Clues are given only
if they point to the best move and none points away. Otherwise the move's principle is.
"""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from app.game.position import Position
from app.game.tables import Move
from app.odds.advice import Advice, Reason
from app.odds.basic import chart_move, off_a_fresh_deck
from app.odds.dealer import Holding
from app.odds.solver import advise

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


@lru_cache(maxsize=256)
def explain(position: Position) -> Advice:
    """The advice, with its reason."""
    advice, usual = advise(position), chart_move(position)
    best, second, *_ = advice.ranked
    is_usual = advice.values[best] - advice.values[usual] <= advice.error(usual)
    rival = second if best is usual else usual
    clues = [clue for clue in _clues(position) if abs(clue.shift) >= CLEAR_SHIFT]
    facts = [clue.words for clue in clues if clue.favours(best, rival)][:2]
    is_plain = bool(facts) and all(facts) and not any(clue.favours(rival, best) for clue in clues)
    first, *more = facts if is_plain else _principle(position, advice, rival)
    named = f" of the {sum(position.unseen)} unseen cards"  # once is enough
    said = ", and ".join([first, *(words.replace(named, "") for words in more)])
    chart = "as the chart says" if best is usual else f"where the chart says {usual}"
    reason = Reason(f"{said.capitalize()}.", f"So {best}, {chart}.", is_plain and not is_usual)
    return replace(advice, reason=reason)


def _principle(position: Position, advice: Advice, rival: Move) -> tuple[str, ...]:
    """What the best move rests on, where the deck is not plainly unusual."""
    hand = Holding().plus(*position.hand)
    busting = f"{_share(position, _making(hand, 22, 30))} would bust you"
    strong = f"{_share(position, _making(hand, 19, 21))} would give you 19 to 21"
    better = _share(position, _making(hand, max(17, hand.total.points + 1), 21))
    dealer = f"the dealer busts {advice.dealer_bust_chance:.0%} of the time"
    match advice.best:
        case Move.SPLIT:
            return f"two hands start better than this {hand.total} does", dealer
        case Move.DOUBLE:
            return strong, dealer, "that is worth a second bet"
        case Move.SURRENDER:
            return "playing on loses over half the bet on average", dealer
        case Move.HIT if rival is Move.DOUBLE:
            return strong, "a double allows no further card"
        case Move.HIT if hand.total.points < 17:
            chance = f"{advice.dealer_bust_chance:.0%}"
            return f"standing wins only if the dealer busts ({chance})", busting
        case Move.HIT:
            return f"{better} would improve your hand", dealer
    return busting if advice.bust_chance else f"{better} would improve your hand", dealer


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
