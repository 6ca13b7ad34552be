"""The obvious solver, a plain recursion, with which `tests.bench.odds` compares the real one."""

from functools import cache

from app.game.tables import Move, nashville_dealer_draws
from app.odds.dealer import Holding

UNKNOWN = 0
"""The value of `down`, the face-down card, until that card is known."""


def without(counts, value):
    return (*counts[: value - 1], counts[value - 1] - 1, *counts[value:])


def draws(counts):
    """Returns each value that can be drawn, with its chance."""
    return [(value, count / sum(counts)) for value, count in enumerate(counts, 1) if count]


def payoff(player, dealer):
    if dealer > 21 or player > dealer:
        return 1
    return 0 if player == dealer else -1


def plain_values(position):
    """Returns the value of each legal move. A split is valued as twice one of its hands."""
    solver = PlainSolver(position)
    return {move: solver.value_of(move) for move in position.moves}


class PlainSolver:
    """A recursion over every card that can come in one position, which remembers its answers."""

    def __init__(self, position):
        self.position = position
        self.up = Holding().plus(position.up)
        self.dealer_plays = cache(self.dealer_plays)
        self.best = cache(self.best)

    def value_of(self, move):
        hand = Holding().plus(*self.position.hand)
        unseen = self.position.unseen
        match move:
            case Move.STAND:
                return self.stand(hand, unseen, UNKNOWN)
            case Move.HIT:
                return self.after_a_card(self.best, hand, unseen, UNKNOWN)
            case Move.DOUBLE:
                return 2 * self.after_a_card(self.stand, hand, unseen, UNKNOWN)
            case Move.SURRENDER:
                return -0.5
            case Move.SPLIT:
                half = Holding().plus(self.position.hand[0])
                return 2 * self.after_a_card(self.best_of_two_cards, half, unseen, UNKNOWN)

    def dealer_plays(self, held, stock, player):
        """Returns the mean gain of a player who stands on a total while the dealer plays on."""
        total = held.total
        if not nashville_dealer_draws(total):
            return payoff(player, total.points)
        if not any(stock):
            stock = self.position.discards
        return sum(
            chance * self.dealer_plays(held.plus(value), without(stock, value), player)
            for value, chance in draws(stock)
        )

    def face_down_cards(self, unseen):
        """Returns each value that can be face down, with its chance given no natural."""
        possible = [
            (value, chance)
            for value, chance in draws(unseen)
            if self.up.plus(value).total.points < 21
        ]
        no_natural = sum(chance for _, chance in possible)
        return [(value, chance / no_natural) for value, chance in possible]

    def stand(self, hand, unseen, down):
        if hand.hard > 21:
            return -1
        if down != UNKNOWN:
            return self.dealer_plays(self.up.plus(down), unseen, hand.total.points)
        return sum(
            chance * self.stand(hand, without(unseen, value), value)
            for value, chance in self.face_down_cards(unseen)
        )

    def next_cards(self, unseen, down):
        """Returns each value that the player can draw, with its chance."""
        if down != UNKNOWN:
            return draws(unseen)
        chances = dict.fromkeys(range(1, 11), 0)
        for hidden, hidden_chance in self.face_down_cards(unseen):
            for value, chance in draws(without(unseen, hidden)):
                chances[value] += hidden_chance * chance
        return [(value, chance) for value, chance in chances.items() if chance]

    def after_a_card(self, value_of, hand, unseen, down):
        if down == UNKNOWN and sum(unseen) == 1:  # The stock is gone, so the last card is known.
            down = unseen.index(1) + 1
            unseen = self.position.discards
        return sum(
            chance * value_of(hand.plus(value), without(unseen, value), down)
            for value, chance in self.next_cards(unseen, down)
        )

    def best(self, hand, unseen, down):
        """Returns the value of the best move other than a double."""
        stand = self.stand(hand, unseen, down)
        if hand.total.points >= 21:
            return stand
        return max(stand, self.after_a_card(self.best, hand, unseen, down), -0.5)

    def best_of_two_cards(self, hand, unseen, down):
        best = self.best(hand, unseen, down)
        if hand.total.points >= 21:
            return best
        return max(best, 2 * self.after_a_card(self.stand, hand, unseen, down))
