"""Why a move is best, in terms of the unseen cards.

A reason is made of clues: ways in which those cards differ from a fresh deck. Clues are given only
if they point to the best move and none points away. Otherwise the reason is the general
principle behind the move.
"""

from collections.abc import Mapping, Sequence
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

_MOST_FACTS = 2

# These say roughly how much each move gains when a thing gets likelier. Only their order matters.
_FROM_BUSTING = {Move.HIT: -1, Move.DOUBLE: -2}
_FROM_STRONG_DRAWS = {Move.HIT: 1, Move.DOUBLE: 2}
_FROM_DEALER_BUSTS = {Move.HIT: 1, Move.STAND: 2, Move.DOUBLE: 2, Move.SPLIT: 3}


class _Clue(NamedTuple):
    """A chance that differs from a fresh deck's, and so tells for some moves and against others."""

    words: str
    """The clue in words, or "" if no plain group of cards accounts for the shift."""
    shift: float
    """The chance here, less the chance off a fresh deck."""
    gains: Mapping[Move, int]

    def favours(self, move: Move, other: Move) -> bool:
        advantage = self.gains.get(move, 0) - self.gains.get(other, 0)
        return self.shift * advantage > 0


class _Share(NamedTuple):
    """Some of the unseen cards, beside their share of a fresh deck."""

    cards: int
    unseen: int
    usual: float

    @property
    def shift(self) -> float:
        return self.cards / self.unseen - self.usual

    def __str__(self) -> str:
        if self.cards == self.unseen:
            many = "all"
        elif self.cards == 0:
            many = "none"
        elif self.shift < 0:
            many = f"only {self.cards}"
        else:
            many = str(self.cards)
        return f"{many} of the {self.unseen} unseen cards"


@lru_cache(maxsize=256)
def explain(position: Position) -> Advice:
    """Returns the solver's advice, with its reason."""
    advice = advise(position)
    charted = chart_move(position)
    best, second, *_ = advice.ranked
    rival = second if best is charted else charted
    facts = _plain_facts(position, best, rival)
    chart_is_wrong = advice.values[best] - advice.values[charted] > advice.error(charted)
    chart = "as the chart says" if best is charted else f"where the chart says {charted}"
    reason = Reason(
        facts=_sentence(facts or _principle(position, advice, rival), sum(position.unseen)),
        verdict=f"So {best}, {chart}.",
        overrules_the_chart=bool(facts) and chart_is_wrong,
    )
    return replace(advice, reason=reason)


def _plain_facts(position: Position, best: Move, rival: Move) -> list[str]:
    """Returns the clues that favour the best move, or none unless they tell a plain story."""
    clues = [clue for clue in _clues(position) if abs(clue.shift) >= CLEAR_SHIFT]
    if any(clue.favours(rival, best) for clue in clues):
        return []
    facts = [clue.words for clue in clues if clue.favours(best, rival)][:_MOST_FACTS]
    return [] if "" in facts else facts


def _sentence(facts: Sequence[str], unseen: int) -> str:
    """Joins facts into a sentence, in which only the first fact names the unseen cards."""
    first, *others = facts
    shortened = [fact.replace(f" of the {unseen} unseen cards", "") for fact in others]
    return ", and ".join([first, *shortened]).capitalize() + "."


def _principle(position: Position, advice: Advice, rival: Move) -> tuple[str, ...]:
    """Returns the facts that the best move rests on, where the deck is not plainly unusual."""
    hand = Holding().plus(*position.hand)
    busting = f"{_share(position, _values_busting(hand))} would bust you"
    strong = f"{_share(position, _values_making(hand, 19, 21))} would give you 19 to 21"
    better = _share(position, _values_making(hand, max(17, hand.total.points + 1), 21))
    improving = f"{better} would improve your hand"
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
            return improving, dealer
        case Move.STAND if advice.bust_chance:
            return busting, dealer
    return improving, dealer


def _clues(position: Position) -> list[_Clue]:
    hand = Holding().plus(*position.hand)
    return [
        _draw_clue(position, _values_busting(hand), "bust you", _FROM_BUSTING),
        _dealer_clue(position),
        _draw_clue(position, _values_making(hand, 19, 21), "give you 19 to 21", _FROM_STRONG_DRAWS),
    ]


def _draw_clue(position: Position, values: list[int], effect: str, gains: dict[Move, int]) -> _Clue:
    """Returns the clue in how likely the player is to draw one of these values."""
    share = _share(position, values)
    chances = f"{share.cards / share.unseen:.0%}; fresh deck: {share.usual:.0%}"
    return _Clue(f"{share} would {effect} ({chances})", share.shift, gains)


def _dealer_clue(position: Position) -> _Clue:
    """Returns the clue in how often the dealer busts, with the cards that cause the shift."""
    busts = advise(position).dealer_bust_chance
    usual = advise(off_a_fresh_deck(position.hand, position.up)).dealer_bust_chance
    shift = busts - usual
    for cause, values in _causes_of_dealer_busts(position.up).items():
        share = _share(position, values)
        shifts_the_same_way = share.shift * shift > 0
        if abs(share.shift) >= CLEAR_SHIFT and shifts_the_same_way:
            words = f"{share} {cause}, so the dealer busts {busts:.0%} of the time"
            return _Clue(f"{words} (fresh deck: {usual:.0%})", shift, _FROM_DEALER_BUSTS)
    return _Clue("", shift, _FROM_DEALER_BUSTS)


def _causes_of_dealer_busts(up: int) -> dict[str, list[int]]:
    """Returns the groups of values that lead to a bust: a hard 12 to 16, and then a high card."""
    causes = {}
    if 2 <= up <= 6:
        causes["would give the dealer an 8, 9 or 10"] = [8, 9, 10]
    if up != 1:
        stiff = [value for value in range(2, 11) if 12 <= up + value <= 16]
        causes["would put the dealer on hard 12 to 16"] = stiff
    return causes


def _values_making(hand: Holding, least: int, most: int) -> list[int]:
    return [value for value in range(1, 11) if least <= hand.plus(value).total.points <= most]


def _values_busting(hand: Holding) -> list[int]:
    return [value for value in range(1, 11) if hand.hard + value > 21]


def _share(position: Position, values: list[int]) -> _Share:
    fresh = off_a_fresh_deck(position.hand, position.up).unseen
    here = sum(position.unseen[value - 1] for value in values)
    usually = sum(fresh[value - 1] for value in values)
    return _Share(here, sum(position.unseen), usually / sum(fresh))
