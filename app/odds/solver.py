"""From a position to the value of each legal move."""

from functools import lru_cache

from app.game.position import Position
from app.game.tables import Move
from app.odds.advice import Advice
from app.odds.dealer import Holding, Start, list_every_hand, start_from
from app.odds.draws import Draws, catalogue

FEWEST_UNSEEN_TO_TRUST_A_SPLIT = 16
"""Each split hand is valued as if it were alone. That fails when both draw on a few cards."""


def warm_up() -> None:
    catalogue()
    list_every_hand()


@lru_cache(maxsize=2048)
def advise(position: Position) -> Advice:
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
    return Advice(
        # Rounding drops float noise, so that moves of equal value compare as equal.
        values={
            move: round(value, 12) + 0.0 for move, value in values.items() if move in position.moves
        },
        bust_chance=round(worth.bust_chance / weight, 12),
        dealer_bust_chance=round(float(draws.finishes[0, -1]) / weight, 12),
        trusted=not (thin and (splits or position.hand_waiting)),
    )


def _draws(position: Position, room: int) -> Draws:
    pile, dealer = list(position.unseen), start_from(position.up)
    if position.face_down is not None:
        pile[position.face_down - 1] -= 1
        dealer = Start(dealer.holding.plus(position.face_down))
    hidden = position.face_down is None
    return Draws(tuple(pile), dealer, room, hidden=hidden, discards=position.discards)
