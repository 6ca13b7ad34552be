"""What basic play, counting and exact play are each worth: python -m tests.bench.counting."""

import math
import random
from bisect import bisect
from typing import NamedTuple

import numpy as np

from app.odds.edge import outlook
from app.odds.simulate import COUNT_TO_RAISE, bottomless_game, count_at_the_bet, play_round

BASIC_ROUNDS, EXACT_ROUNDS, SEED, BLOCKS = 1_000_000, 12_000, 1, 40
SPREAD, EDGE_TO_RAISE = 4, 0.02
LIMITS = (-6, -2, 2, 6)
BANDS = ("below -6", "-6 to -2", "-2 to +2", "+2 to +6", "+6 and above")


class Round(NamedTuple):
    count: float
    gain: float


def basic_rounds():
    shuffle = random.Random(SEED).shuffle
    game = bottomless_game(shuffle)
    for _ in range(BASIC_ROUNDS):
        yield Round(count_at_the_bet(game), play_round(game, "basic", shuffle))


def exact_rounds():
    """Scored by the edge before the deal, which has the result's mean and little of its luck."""
    shuffle = random.Random(SEED).shuffle
    game = bottomless_game(shuffle)
    for _ in range(EXACT_ROUNDS):
        yield Round(count_at_the_bet(game), outlook("".join(card[0] for card in game.stock)).edge)
        play_round(game, "coach", shuffle)


def ratio(gains, weights):
    """The error comes from long blocks, since the rounds of one deck are not independent."""
    gains, weights = (np.reshape(each, (BLOCKS, -1)).sum(axis=1) for each in (gains, weights))
    mean = gains.sum() / weights.sum()
    error = (gains - mean * weights).std(ddof=1) / math.sqrt(BLOCKS) / weights.mean()
    return f"{mean:+.2%} ± {error:.2%}"


def compare_players(basic, exact):
    print("| Play | Bet | Mean bet | Gain a round | Gain on money bet |\n|---|---|--:|--:|--:|")
    for play, rounds in (("Basic", basic), ("Exact", exact)):
        counts, gains = np.transpose(rounds)
        raising = {"Flat": np.zeros(len(gains)), "By Hi-Lo": counts >= COUNT_TO_RAISE}
        if rounds is exact:
            raising["By the edge"] = gains >= EDGE_TO_RAISE
        for name, raised in raising.items():
            bets = np.where(raised, SPREAD, 1)
            figures = (ratio(bets * gains, per) for per in (np.ones(len(bets)), bets))
            print(f"| {play} | {name} | {bets.mean():.2f} | {' | '.join(figures)} |")


def compare_counts(basic, exact):
    print("| True count at the bet | Share of rounds | Basic | Exact |\n|---|--:|--:|--:|")
    plays = [
        (np.array([bisect(LIMITS, each.count) for each in rounds]), np.transpose(rounds)[1])
        for rounds in (basic, exact)
    ]
    for number, band in enumerate(BANDS):
        figures = (ratio(gains * (bands == number), bands == number) for bands, gains in plays)
        print(f"| {band} | {np.mean(plays[0][0] == number):.0%} | {' | '.join(figures)} |")


def main():
    basic, exact = list(basic_rounds()), list(exact_rounds())
    compare_players(basic, exact)
    print()
    compare_counts(basic, exact)


if __name__ == "__main__":
    main()
