"""What basic play, counting and exact play are each worth: python -m tests.bench.counting."""

import math
import random
from bisect import bisect
from typing import NamedTuple

import numpy as np

from app.odds.edge import outlook
from app.odds.simulate import COUNT_TO_RAISE, bottomless_game, count_at_the_bet, play_round

PLAYED_ROUNDS = 1_000_000
EXACT_ROUNDS = 12_000
SEED = 1
BLOCKS = 40
SPREAD = 4
EDGE_TO_RAISE = 0.02
LIMITS = (-6, -2, 2, 6)
BANDS = ("below -6", "-6 to -2", "-2 to +2", "+2 to +6", "+6 and above")


class Round(NamedTuple):
    """The true count when a bet was placed, and what the round won in bets."""

    count: float
    gain: float


def played_rounds(strategy):
    shuffle = random.Random(SEED).shuffle
    game = bottomless_game(shuffle)
    for _ in range(PLAYED_ROUNDS):
        yield Round(count_at_the_bet(game), play_round(game, strategy, shuffle))


def exact_rounds():
    """Yields rounds scored by their edge, which has the result's mean and little of its luck."""
    shuffle = random.Random(SEED).shuffle
    game = bottomless_game(shuffle)
    for _ in range(EXACT_ROUNDS):
        yield Round(count_at_the_bet(game), outlook("".join(card[0] for card in game.stock)).edge)
        play_round(game, "coach", shuffle)


def ratio(gains, weights):
    """Returns the gain per unit of weight, with its standard error, as text.

    The error comes from long blocks, since the rounds of one deck are not independent.
    """
    gains = np.reshape(gains, (BLOCKS, -1)).sum(axis=1)
    weights = np.reshape(weights, (BLOCKS, -1)).sum(axis=1)
    mean = gains.sum() / weights.sum()
    error = (gains - mean * weights).std(ddof=1) / math.sqrt(BLOCKS) / weights.mean()
    return f"{mean:+.2%} ± {error:.2%}"


def compare_players(basic, exact):
    print("| Play | Bet | Mean bet | Gain a round | Gain on money bet |\n|---|---|--:|--:|--:|")
    for play, strategy in (("The dealer's", "dealer"), ("Rules of thumb", "thumb")):
        gains = [each.gain for each in played_rounds(strategy)]
        gain = ratio(gains, np.ones(len(gains)))
        print(f"| {play} | Flat | 1.00 | {gain} | {gain} |")
    for play, rounds in (("Basic", basic), ("Exact", exact)):
        counts, gains = np.transpose(rounds)
        raising = {"Flat": np.zeros(len(gains)), "By Hi-Lo": counts >= COUNT_TO_RAISE}
        if rounds is exact:
            raising["By the edge"] = gains >= EDGE_TO_RAISE
        for name, raised in raising.items():
            bets = np.where(raised, SPREAD, 1)
            a_round = ratio(bets * gains, np.ones(len(bets)))
            on_money = ratio(bets * gains, bets)
            print(f"| {play} | {name} | {bets.mean():.2f} | {a_round} | {on_money} |")


def compare_counts(basic, exact):
    print("| True count at the bet | Share of rounds | Basic | Exact |\n|---|--:|--:|--:|")
    for band, name in enumerate(BANDS):
        share = np.mean(in_band(basic, band))
        figures = f"{gain_in_band(basic, band)} | {gain_in_band(exact, band)}"
        print(f"| {name} | {share:.0%} | {figures} |")


def in_band(rounds, band):
    """Returns for each round whether its count is in the band that has this index."""
    return np.array([bisect(LIMITS, each.count) == band for each in rounds])


def gain_in_band(rounds, band):
    chosen = in_band(rounds, band)
    return ratio(np.where(chosen, [each.gain for each in rounds], 0), chosen)


def main():
    basic = list(played_rounds("basic"))
    exact = list(exact_rounds())
    compare_players(basic, exact)
    print()
    compare_counts(basic, exact)


if __name__ == "__main__":
    main()
