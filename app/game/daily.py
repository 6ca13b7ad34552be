"""The Daily Deal's rules: Nashville at a fixed bet, from decks that follow from a secret."""

import hmac
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from app.game.cards import Card
from app.game.engine import new_game, play
from app.game.money import DOLLAR
from app.game.state import Game
from app.game.tables import Move, Stakes, Table

HANDS, BET = 25, 100 * DOLLAR
STAKES = Stakes(starting_cents=HANDS * 4 * BET, limit_cents=BET, hand_cap=HANDS)
"""Enough to split and double every hand and lose them all, so money is no limit."""

LETTERS = dict(zip(Move, "bhsdprx", strict=True))
"""A deal's moves are stored as a word of these."""

_MOVES = {letter: move for move, letter in LETTERS.items()}
SMALL_SLIP = 10 * DOLLAR


def grid_of(costs: Sequence[int | None], hands: int) -> str:
    """A letter a hand: Green gave nothing away, Yellow little, Red more. White had no decision."""
    padded = (*costs, *[None] * (hands - len(costs)))
    return "".join(
        "W" if c is None else "R" if c >= SMALL_SLIP else "Y" if c else "G" for c in padded
    )


@dataclass(slots=True)
class DailyShuffle:
    """Each shuffle ranks all 52 cards, so those on the table are simply passed over."""

    secret: str
    count: int = 0

    def __call__(self, pack: list[Card]) -> None:
        key, self.count = self.secret.encode(), self.count + 1
        pack.sort(key=lambda card: hmac.digest(key, f"{self.count} {card}".encode(), "sha256"))


def new_deal(shuffle: DailyShuffle) -> Game:
    return new_game(Table.NASHVILLE, shuffle, STAKES)


def hands_dealt(moves: str) -> int:
    return moves.count(LETTERS[Move.BET])


def moves_in(word: str) -> list[Move]:
    return [_MOVES[letter] for letter in word]


def replayed(secret: str, moves: str) -> Iterator[tuple[Game, Move]]:
    """The game as it stood before each move."""
    game = new_deal(shuffle := DailyShuffle(secret))
    for move in moves_in(moves):
        yield game, move
        play(game, move, shuffle, BET)
