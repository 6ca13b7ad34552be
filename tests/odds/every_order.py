"""Values found without the solver, by playing every order of a tiny deck through the engine."""

import copy
from fractions import Fraction

from app.game.cards import points
from app.game.engine import play
from app.game.legality import legal_moves
from app.game.position import position_of
from app.game.replay import StackedDeck
from app.game.state import Game, Hand, Round
from app.game.tables import Move, Stakes, Table
from app.odds.solver import advise

BET = 100


def orders(cards):
    """Yields every order of some cards, once for each order of their values."""
    if not cards:
        yield []
    for card in {points(card): card for card in cards}.values():
        for rest in orders([other for other in cards if other != card]):
            yield [card, *rest]


def worlds_of(hand, up, unseen, discards, spare_bets=5, known=False):
    """Returns every world that the player could be in. All are equally likely.

    A world is a game and the order that its next shuffle will give. `known` says that the player
    knows the face-down card, which is then the first card of `unseen`.
    """
    unseen = unseen.split()
    discards = discards.split()
    worlds = []
    for down, *stock in orders(unseen):
        is_natural = {points(up), points(down)} == {1, 10}
        contradicts_what_is_known = known and points(down) != points(unseen[0])
        if is_natural or contradicts_what_is_known:
            continue
        for reshuffled in orders(discards):
            hands = [Hand(tuple(hand.split()), BET)]
            round = Round(hands, [up, down], face_down=True, face_down_known=known)
            game = Game(Table.NASHVILLE, Stakes(10 * BET), spare_bets * BET, stock, discards, round)
            worlds.append((game, reshuffled))
    return worlds


def solver_errors(worlds):
    """Returns the solver's error for each move of every decision that the worlds can lead to."""
    errors = []

    def best(alike):
        """Returns the best move's value in worlds that look alike, and notes the errors."""
        positions = {position_of(game) for game, _ in alike}
        assert len(positions) == 1, "advice must not depend on which card is face down"
        values = {move: average(alike, move) for move in legal_moves(alike[0][0])}
        other_hand = values[Move.SURRENDER] + Fraction(1, 2)
        advised = advise(positions.pop()).values
        errors.extend(abs(advised[move] - (values[move] - other_hand)) for move in values)
        return max(values.values())

    def average(alike, move):
        """Returns a move's mean gain over worlds that look alike, with best play afterwards."""
        won = Fraction(0)
        undecided = {}
        for game, reshuffled in alike:
            game = copy.deepcopy(game)
            play(game, move, StackedDeck(reshuffled))
            if game.round is None:
                won += Fraction(game.last_result.net, BET)
            else:
                # Worlds are told apart by what a counter has seen, never by the solver's position.
                drawn = tuple(tuple(map(points, hand.cards)) for hand in game.round.hands)
                undecided.setdefault(drawn, []).append((game, reshuffled))
        return (won + sum(best(each) * len(each) for each in undecided.values())) / len(alike)

    best(worlds)
    return errors
