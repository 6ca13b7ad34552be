"""Everything that differs between the two tables."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum

from app.game.cards import Total
from app.game.money import DOLLAR


class Table(StrEnum):
    NASHVILLE = "nashville"
    TIMEX = "timex"


class Move(StrEnum):
    BET = "bet"
    HIT = "hit"
    STAND = "stand"
    DOUBLE = "double"
    SPLIT = "split"
    SURRENDER = "surrender"
    LEAVE = "leave"


@dataclass(frozen=True, slots=True)
class Stakes:
    """Fixed when a game opens. A limit or hand cap of 0 means none."""

    starting_cents: int
    limit_cents: int = 0
    hand_cap: int = 0


@dataclass(frozen=True, slots=True)
class Rules:
    title: str
    stakes: Stakes
    moves: tuple[Move, ...]
    """What the table offers during a hand."""
    dealer_starts: bool
    """The dealer's two cards come with the player's, and naturals are settled at once."""
    dealer_draws: Callable[[Total, int], bool]
    """Given the dealer's total and the player's."""
    on_leaving: Move
    """What becomes of a hand that is still open."""
    dealer_name: str
    hit_name: str
    stand_name: str

    def name_of(self, move: Move) -> str:
        return {Move.HIT: self.hit_name, Move.STAND: self.stand_name}.get(move, move.value)


def hits_soft_17(dealer: Total, _player: int = 0) -> bool:
    return dealer.points < 17 or dealer == (17, True)


def _chases_player(house: Total, player: int) -> bool:
    return house.points <= player and house.points < 19


RULES = {
    Table.NASHVILLE: Rules(
        title="Nashville",
        stakes=Stakes(5000 * DOLLAR, limit_cents=1000 * DOLLAR),
        moves=(Move.HIT, Move.STAND, Move.DOUBLE, Move.SPLIT, Move.SURRENDER),
        dealer_starts=True,
        dealer_draws=hits_soft_17,
        on_leaving=Move.SURRENDER,
        dealer_name="dealer",
        hit_name="hit",
        stand_name="stand",
    ),
    Table.TIMEX: Rules(
        title="Timex",
        stakes=Stakes(100 * DOLLAR, hand_cap=5),
        moves=(Move.HIT, Move.STAND),
        dealer_starts=False,
        dealer_draws=_chases_player,
        on_leaving=Move.STAND,
        dealer_name="house",
        hit_name="twist",
        stand_name="stick",
    ),
}
