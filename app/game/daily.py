"""The Daily Deal's rules: Nashville at a fixed bet, from decks that follow from a secret."""

import hmac
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from app.game.cards import Card
from app.game.engine import new_game, play
from app.game.money import DOLLAR
from app.game.state import Game
from app.game.tables import Move, Stakes, Table

HANDS = 25
BET = 100 * DOLLAR
STAKES = Stakes(starting_cents=HANDS * 4 * BET, limit_cents=BET, hand_cap=HANDS)
"""The money is enough to split and double every hand and lose them all, so it is no limit."""

LETTERS = {
    Move.BET: "b",
    Move.HIT: "h",
    Move.STAND: "s",
    Move.DOUBLE: "d",
    Move.SPLIT: "p",
    Move.SURRENDER: "r",
    Move.LEAVE: "x",
}
"""A deal's moves are stored as one word of these letters."""

_MOVES = {letter: move for move, letter in LETTERS.items()}
SMALL_SLIP = 10 * DOLLAR
"""A hand whose mistakes cost less than this is yellow in the grid, and not red."""


def grid_of(costs: Sequence[int | None], hands: int) -> str:
    """Returns a colour's letter for each hand, from what the mistakes in that hand cost."""
    return "".join(map(_colour_of, costs)).ljust(hands, _colour_of(None))


def _colour_of(cost: int | None) -> str:
    """Returns White for no decision, Green for no cost, Yellow for a small cost, or else Red."""
    if cost is None:
        return "W"
    if cost == 0:
        return "G"
    return "Y" if cost < SMALL_SLIP else "R"


@dataclass(slots=True)
class DailyShuffle:
    """A shuffle whose orders follow from a secret, and so are the same for every player.

    Each shuffle ranks all 52 cards, so the cards on the table are simply passed over.
    """

    secret: str
    count: int = 0
    """The number of shuffles so far."""

    def __call__(self, pack: list[Card]) -> None:
        self.count += 1
        key = self.secret.encode()
        pack.sort(key=lambda card: hmac.digest(key, f"{self.count} {card}".encode(), "sha256"))


def new_deal(shuffle: DailyShuffle) -> Game:
    return new_game(Table.NASHVILLE, shuffle, STAKES)


def hands_dealt(moves: str) -> int:
    return moves.count(LETTERS[Move.BET])


def moves_in(word: str) -> list[Move]:
    return [_MOVES[letter] for letter in word]


def replayed(secret: str, moves: str) -> Iterator[tuple[Game, Move]]:
    """Yields each move with the game just before it. The one `Game` is changed in place."""
    shuffle = DailyShuffle(secret)
    game = new_deal(shuffle)
    for move in moves_in(moves):
        yield game, move
        play(game, move, shuffle, BET)
