"""From a position to the value of each legal move.

`draws` values one hand exactly. The two hands of a split share a stock, so the cards that one takes
change the other's chances. That matters little in a thick deck, where each hand is valued as if it
were alone and the result is marked as an estimate. In a thin deck, `split` plays both together.
"""

from dataclasses import replace
from functools import lru_cache

from app.game.position import Position
from app.game.tables import Move
from app.odds.advice import FEWEST_UNSEEN_TO_TRUST_A_SPLIT, Advice, is_slow
from app.odds.dealer import Holding, list_every_hand, pile_and_dealer
from app.odds.draws import SURRENDER_VALUE, Draws, catalogue
from app.odds.split import split_values

PLACES = 12
"""Rounding to this many places drops float noise, so that moves of equal value compare as equal."""


def warm_up() -> None:
    """Builds the solver's tables ahead of time, which would otherwise delay the first answers."""
    catalogue()
    list_every_hand()


@lru_cache(maxsize=2048)
def advise(position: Position) -> Advice:
    """Returns the value of each legal move, with best play afterwards."""
    advice = advise_quickly(position)
    if not is_slow(position):
        return advice
    values = _legal({**advice.values, **split_values(position)}, position)
    return replace(advice, values=values, trusted=True, estimates=frozenset())


def advise_quickly(position: Position) -> Advice:
    """Values each split hand as if it were alone, however few cards are unseen."""
    hand = Holding().plus(*position.hand)
    half = Holding().plus(position.hand[0])
    may_split = Move.SPLIT in position.moves
    # Both pair cards are out of the pile either way, so a split hand shares the same draws.
    lowest_total = half.hard if may_split else hand.hard
    draws = draws_at(position, room=21 - lowest_total)
    weight = float(draws.weights[0])
    worth = draws.worth(hand, len(position.hand), may_double=False)
    values = {
        Move.STAND: worth.stand / weight,
        Move.HIT: worth.hit / weight,
        Move.DOUBLE: worth.double / weight,
        Move.SURRENDER: SURRENDER_VALUE,
    }
    if may_split:
        one_hand = draws.worth(half, 1, may_double=position.can_double_after_split)
        values[Move.SPLIT] = 2 * one_hand.hit / weight
    is_thin = sum(position.unseen) < FEWEST_UNSEEN_TO_TRUST_A_SPLIT
    ignores_a_hand = may_split or position.hand_waiting
    return Advice(
        values=_legal(values, position),
        bust_chance=round(worth.bust_chance / weight, PLACES),
        dealer_bust_chance=round(float(draws.finishes[0, -1]) / weight, PLACES),
        trusted=not (is_thin and ignores_a_hand),
        estimates=_estimated_moves(position, is_thin=is_thin),
    )


def _estimated_moves(position: Position, *, is_thin: bool) -> frozenset[Move]:
    """Returns the legal moves whose values are not exact when a split hand is valued alone."""
    if not position.hand_waiting:
        moves = {Move.SPLIT}
    elif is_thin:
        moves = {Move.HIT, Move.DOUBLE, Move.STAND}
    else:  # Standing takes no card from the waiting hand, so it is inexact only in a thin deck.
        moves = {Move.HIT, Move.DOUBLE}
    return frozenset(moves.intersection(position.moves))


def _legal(values: dict[Move, float], position: Position) -> dict[Move, float]:
    """Returns the legal moves' values, rounded. Adding 0.0 turns a -0.0 into 0.0."""
    return {
        move: round(value, PLACES) + 0.0 for move, value in values.items() if move in position.moves
    }


def draws_at(position: Position, room: int) -> Draws:
    """Returns all that the player can draw from this position, up to `room` points."""
    pile, dealer = pile_and_dealer(position)
    hidden = position.face_down is None
    return Draws(pile, dealer, room, hidden=hidden, discards=position.discards)
