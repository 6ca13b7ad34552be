"""Everything that differs between the two tables."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum

from app.game.cards import Total
from app.game.money import DOLLAR


class Table(StrEnum):
    """The name of a set of rules, and its key in `RULES`."""

    NASHVILLE = "nashville"
    TIMEX = "timex"


class Move(StrEnum):
    """Something that a player can do, at one table or at both."""

    BET = "bet"
    HIT = "hit"
    STAND = "stand"
    DOUBLE = "double"
    SPLIT = "split"
    SURRENDER = "surrender"
    LEAVE = "leave"


@dataclass(frozen=True, slots=True)
class Stakes:
    """A game's money and length, fixed when it opens. A limit or hand cap of 0 means none."""

    starting_cents: int
    limit_cents: int = 0
    hand_cap: int = 0


@dataclass(frozen=True, slots=True)
class Rules:
    """How one table plays, and the words that it uses."""

    title: str
    stakes: Stakes
    moves: tuple[Move, ...]
    """The moves that the table offers during a hand."""
    dealer_starts: bool
    """Whether the dealer's two cards come with the player's, and naturals are settled at once."""
    dealer_draws: Callable[[Total, int], bool]
    """The rule for whether the dealer draws, given the dealer's total and the player's points."""
    on_leaving: Move
    """The move that is made for each open hand of a player who leaves."""
    dealer_name: str
    hit_name: str
    stand_name: str

    def name_of(self, move: Move) -> str:
        return {Move.HIT: self.hit_name, Move.STAND: self.stand_name}.get(move, move.value)


def nashville_dealer_draws(dealer: Total, _player: int = 0) -> bool:
    """Says whether the Nashville dealer draws: below 17, and on a soft 17."""
    return dealer.points < 17 or (dealer.points == 17 and dealer.soft)


def _chases_player(house: Total, player: int) -> bool:
    """Says whether the Timex house draws: while it is not ahead, and is below 19."""
    return house.points <= player and house.points < 19


RULES = {
    Table.NASHVILLE: Rules(
        title="Nashville",
        stakes=Stakes(5000 * DOLLAR, limit_cents=1000 * DOLLAR),
        moves=(Move.HIT, Move.STAND, Move.DOUBLE, Move.SPLIT, Move.SURRENDER),
        dealer_starts=True,
        dealer_draws=nashville_dealer_draws,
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
