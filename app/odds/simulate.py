"""Strategies played through the real engine."""

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from app.game.cards import Shuffle, running_count, total, true_count
from app.game.engine import new_game, play
from app.game.money import DOLLAR
from app.game.position import Position, position_of
from app.game.state import Game
from app.game.tables import Move, Stakes, Table, nashville_dealer_draws
from app.odds.rules_of_thumb import by_rule_of_thumb

COUNT_TO_RAISE = 2
"""At this true count or above, the bet is raised from 1 unit to `spread` units."""


@dataclass(frozen=True, slots=True)
class Measurement:
    """What a run of rounds won, in units of the smallest bet."""

    hands: int
    ev: float
    """The mean gain of a round."""
    sd: float | None
    """The standard deviation of a round's gain, or None if there was only one round."""
    stderr: float | None
    """The standard error of `ev`, or None if there was only one round."""


def _like_the_dealer(game: Game) -> Move:
    assert game.round is not None
    return Move.HIT if nashville_dealer_draws(total(game.round.hands[0].cards)) else Move.STAND


def _by_rules_of_thumb(game: Game) -> Move:
    move, _ = by_rule_of_thumb(_decision(game))
    return move


def _by_the_book(game: Game) -> Move:
    from app.odds.basic import basic_move  # NumPy loads only for the strategies that need it.

    return basic_move(_decision(game))


def _as_coached(game: Game) -> Move:
    from app.odds.solver import advise

    return advise(_decision(game)).best


def _decision(game: Game) -> Position:
    position = position_of(game)
    assert position is not None
    return position


STRATEGIES: dict[str, Callable[[Game], Move]] = {
    "dealer": _like_the_dealer,
    "stand": lambda _game: Move.STAND,
    "thumb": _by_rules_of_thumb,
    "basic": _by_the_book,
    "coach": _as_coached,
}


def bottomless_game(shuffle: Shuffle) -> Game:
    """Returns a game that has no limit, and more money than any run can lose."""
    return new_game(Table.NASHVILLE, shuffle, Stakes(starting_cents=10**15))


def play_round(game: Game, strategy: str, shuffle: Shuffle) -> float:
    """Plays one round, and returns its net gain as a multiple of the bet."""
    before = game.balance
    play(game, Move.BET, shuffle, DOLLAR)
    while game.round is not None:
        play(game, STRATEGIES[strategy](game), shuffle)
    return (game.balance - before) / DOLLAR


def count_at_the_bet(game: Game) -> float:
    return true_count(running_count(game.stock), len(game.stock))


def rounds(
    strategy: str, count: int, shuffle: Shuffle, *, fresh_deck: bool, spread: int = 1
) -> Iterator[float]:
    """Yields what each round wins, in units of the smallest bet. The big bet is `spread` units."""
    game = bottomless_game(shuffle)
    for _ in range(count):
        units = spread if spread > 1 and count_at_the_bet(game) >= COUNT_TO_RAISE else 1
        yield units * play_round(game, strategy, shuffle)
        if fresh_deck:
            game = bottomless_game(shuffle)


def measure(results: Iterable[float]) -> Measurement:
    hands = 0
    gained = 0.0
    squares = 0.0
    for result in results:
        hands += 1
        gained += result
        squares += result * result
    ev = gained / hands
    if hands == 1:
        return Measurement(hands, ev, None, None)
    sd = math.sqrt(max(0.0, squares - hands * ev * ev) / (hands - 1))
    return Measurement(hands, ev, sd, sd / math.sqrt(hands))
