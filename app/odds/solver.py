"""From a position to the value of each legal move."""

from dataclasses import replace
from functools import lru_cache

from app.game.position import Position
from app.game.tables import Move
from app.odds.advice import FEWEST_UNSEEN_TO_TRUST_A_SPLIT, Advice, is_slow
from app.odds.dealer import Holding, list_every_hand, pile_and_dealer
from app.odds.draws import Draws, catalogue
from app.odds.split import split_values


def warm_up() -> None:
    catalogue()
    list_every_hand()


@lru_cache(maxsize=2048)
def advise(position: Position) -> Advice:
    advice = advise_quickly(position)
    if not is_slow(position):
        return advice
    values = _legal({**advice.values, **split_values(position)}, position)
    return replace(advice, values=values, trusted=True, estimates=frozenset())


def advise_quickly(position: Position) -> Advice:
    """Values each split hand as if it were alone, however few cards are unseen."""
    hand = Holding().plus(*position.hand)
    half = Holding().plus(position.hand[0])
    splits = Move.SPLIT in position.moves
    # Both pair cards are out of the pile either way, so a split hand shares the same draws.
    draws = _draws(position, room=21 - (half if splits else hand).hard)
    weight = float(draws.weights[0])
    worth = draws.worth(hand, len(position.hand), may_double=False)
    values = {
        Move.STAND: worth.stand / weight,
        Move.HIT: worth.hit / weight,
        Move.DOUBLE: worth.double / weight,
        Move.SURRENDER: -0.5,
    }
    if splits:
        one_hand = draws.worth(half, 1, may_double=position.can_double_after_split)
        values[Move.SPLIT] = 2 * one_hand.hit / weight
    thin = sum(position.unseen) < FEWEST_UNSEEN_TO_TRUST_A_SPLIT
    estimates = {Move.SPLIT}
    if position.hand_waiting:  # standing takes no card from it, so matters only in a thin deck
        estimates = {Move.HIT, Move.DOUBLE, Move.STAND} if thin else {Move.HIT, Move.DOUBLE}
    return Advice(
        values=_legal(values, position),
        bust_chance=round(worth.bust_chance / weight, 12),
        dealer_bust_chance=round(float(draws.finishes[0, -1]) / weight, 12),
        trusted=not (thin and (splits or position.hand_waiting)),
        estimates=frozenset(estimates.intersection(position.moves)),
    )


def _legal(values: dict[Move, float], position: Position) -> dict[Move, float]:
    # Rounding drops float noise, so that moves of equal value compare as equal.
    return {move: round(each, 12) + 0.0 for move, each in values.items() if move in position.moves}


def _draws(position: Position, room: int) -> Draws:
    hidden = position.face_down is None
    return Draws(*pile_and_dealer(position), room, hidden=hidden, discards=position.discards)
