"""The working behind a decision: how each move ends, and what each unseen card would do.

A move's value is its chance to win, less its chance to lose, less half of its chance to be
surrendered later. A double is worth twice that.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache

import numpy as np

from app.game.position import Counts, Position
from app.game.tables import Move, nashville_dealer_draws
from app.odds.advice import CardEffect, Chances, Working, is_slow, is_split
from app.odds.chart import chart_move
from app.odds.dealer import BUST, FINISHES, Floats, Holding, Start, finishes, start_from
from app.odds.draws import changed
from app.odds.solver import PLACES, draws_at
from app.text import percent

MOST_UNSEEN_TO_LIST = 15
"""With this many cards unseen or fewer, the working says what each card would do."""


@lru_cache(maxsize=256)
def working_for(position: Position) -> Working:
    hand = Holding().plus(*position.hand)
    draws = draws_at(position, room=21 - hand.hard)

    def unweighted(chances: Floats) -> list[float]:
        return [round(float(chance / draws.weights[0]), PLACES) + 0.0 for chance in chances]

    chances = {}
    if not (is_split(position) and is_slow(position)):
        endings = draws.endings(hand)
        by_move = {Move.STAND: endings.stand, Move.HIT: endings.hit, Move.DOUBLE: endings.double}
        for move, ending in by_move.items():
            if move in position.moves:
                chances[move] = Chances(*unweighted(ending))
    names = ["bust" if finish == BUST else str(finish) for finish in FINISHES]
    dealer = dict(zip(names, unweighted(draws.finishes[0]), strict=True))
    working = Working(chances, dealer, chart_move(position), sum(position.unseen))
    if working.unseen > MOST_UNSEEN_TO_LIST:
        return working
    next_cards = tuple(_next_cards(position))
    # A waiting split hand takes cards before the dealer does, so the dealer's part is not known.
    face_down_cards = () if position.hand_waiting else tuple(_face_down_cards(position))
    return replace(working, next_cards=next_cards, face_down_cards=face_down_cards)


def possible_face_down(position: Position) -> list[int]:
    """Returns the value of each unseen card that the dealer may have face down."""
    if position.face_down is not None:
        return [position.face_down]
    ruled_out = start_from(position.up).ruled_out
    return [value for value in _values_in(position.unseen) if value != ruled_out]


def possible_draws(position: Position) -> list[int]:
    """Returns the value of each unseen card that the player may draw next."""
    values = _values_in(position.unseen)
    face_down = set(possible_face_down(position))
    if len(face_down) == 1:  # The dealer's card is as good as known, and cannot be drawn.
        values.remove(face_down.pop())
    return values


def chances_of_draws(position: Position) -> list[float]:
    """Returns the chance that each of `possible_draws` is the next card."""
    face_down = possible_face_down(position)
    chance_of_hiding = 1 / len(face_down) if len(set(face_down)) > 1 else 0
    weights = [
        1 - chance_of_hiding if value in face_down else 1 for value in possible_draws(position)
    ]
    return [weight / sum(weights) for weight in weights]


def span(numbers: Iterable[int]) -> str:
    """Returns the range that the numbers cover, as in "17 to 21", "18 or 20" or "20"."""
    lowest, *higher = sorted(set(numbers))
    if not higher:
        return str(lowest)
    return f"{lowest} {'to' if len(higher) > 1 else 'or'} {higher[-1]}"


def _values_in(counts: Counts) -> list[int]:
    return [value for value, count in enumerate(counts, 1) for _ in range(count)]


def _next_cards(position: Position) -> Iterator[CardEffect]:
    """Yields the cards that leave the hand under 17, then those that reach it, then the busts."""
    values = possible_draws(position)
    if not values:
        yield CardEffect((), "takes a card from the shuffled discards")
    hand = Holding().plus(*position.hand)
    totals = {value: hand.plus(value).total.points for value in values}
    for band in (range(17), range(17, 22)):
        if cards := tuple(value for value in values if totals[value] in band):
            yield CardEffect(cards, f"makes {span(totals[value] for value in cards)}")
    if busting := tuple(value for value in values if totals[value] > 21):
        yield CardEffect(busting, "busts")
    face_down = set(possible_face_down(position))
    if len(face_down) == 1 and values:
        yield CardEffect(tuple(face_down), "cannot come, as it is face down")
    elif ruled_out := tuple(value for value in values if value not in face_down):
        yield CardEffect(ruled_out, "is likelier, as it is not face down")


def _face_down_cards(position: Position) -> Iterator[CardEffect]:
    """Yields the cards on which the dealer draws, then those that stand, then the rest."""
    own_total = Holding().plus(*position.hand).total.points
    stiff = []
    low = []
    standing = defaultdict(list)
    for value in possible_face_down(position):
        total = Holding().plus(position.up, value).total
        if not nashville_dealer_draws(total):
            standing[_outcome_for_dealer(total.points, own_total)].append(value)
        elif total.points >= 12 and not total.soft:
            stiff.append(value)
        else:
            low.append(value)
    # A dealer on hard 12 to 16 can bust with one card, and so fares far worse than any other.
    for cards in filter(None, (low, stiff)):
        busts = _how_often_the_dealer_busts(position, cards)
        yield CardEffect(tuple(cards), f"must draw, and {busts}")
    for outcome, cards in standing.items():
        yield CardEffect(tuple(cards), f"stands, and {outcome} {own_total}")
    partner = start_from(position.up).ruled_out
    if partner and position.face_down is None and (count := position.unseen[partner - 1]):
        yield CardEffect((partner,) * count, "would have had blackjack already")


def _outcome_for_dealer(dealer: int, player: int) -> str:
    if dealer == player:
        return "ties with"
    return "beats" if dealer > player else "loses to"


def _how_often_the_dealer_busts(position: Position, face_down_cards: list[int]) -> str:
    """Says how often the dealer busts, given that one of these cards is face down."""
    busts = {}
    for value in set(face_down_cards):
        stock = np.array([changed(position.unseen, value, -1)])
        start = Start(Holding().plus(position.up, value))
        busts[value] = float(finishes(start, stock, position.discards)[0, -1])
    chance = round(sum(busts[value] for value in face_down_cards) / len(face_down_cards), PLACES)
    if chance == 0:
        return "never busts"
    return "always busts" if chance == 1 else f"busts {percent(chance)} of the time"
