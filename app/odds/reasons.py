"""Why a move is best, in terms of the unseen cards.

A reason is made of clues: ways in which those cards differ from a fresh deck. Clues are given only
if they point to the best move and none points away. Otherwise the plain chances are.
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
_DOING = {
    Move.HIT: "hitting",
    Move.STAND: "standing",
    Move.DOUBLE: "doubling",
    Move.SPLIT: "splitting",
    Move.SURRENDER: "surrendering",
}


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
    if facts and all(facts) and not any(clue.favours(rival, best) for clue in clues):
        named = f" of the {sum(position.unseen)} unseen cards"  # once is enough
        said = ", and ".join([facts[0], *(words.replace(named, "") for words in facts[1:])])
        chart = "as the chart says" if best is usual else f"where the chart says {usual}"
        reason = Reason(f"{said.capitalize()}.", f"So {best}, {chart}.", not is_usual)
    else:
        verdict = f"The chart says {usual}, but these cards favour {_DOING[best]}."
        verdict = f"The chart says {best} too." if best is usual else verdict
        reason = Reason(_plain_chances(advice), verdict, overrules_the_chart=False)
    return replace(advice, reason=reason)


def _plain_chances(advice: Advice) -> str:
    you = f"A hit busts you {advice.bust_chance:.0%} of the time"
    you = you if advice.bust_chance else "No card can bust you"
    return f"{you}, and the dealer's chance of busting is {advice.dealer_bust_chance:.0%}."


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
