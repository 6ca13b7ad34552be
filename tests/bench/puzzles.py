"""Rates the puzzles' levels by simulation, and checks that the ladder ranks by skill."""

import math
import random
import sys
import time
from statistics import mean, median, quantiles

from app.odds.levels import LEVELS, level_for, rating_change
from app.odds.solver import advise, warm_up
from app.odds.thin import rated_puzzle
from app.store.records import Rating

POOL, TRIALS, ANSWERS, LOOKS = 300, 200, 40, 50
JUDGE_RATING = 1600
NOISE, LEANING = 0.025, 0.03
"""In bets: the judge's error for each root of a card unseen, and its liking for the chart."""


def chart_follower(puzzle, _values, _dice):
    return puzzle.chart_move


def noisy_judge(puzzle, values, dice):
    error = NOISE * math.sqrt(len(puzzle.unseen))
    return max(
        values, key=lambda m: dice.gauss(values[m] + LEANING * (m is puzzle.chart_move), error)
    )


def solver(_puzzle, values, _dice):
    return max(values, key=values.get)


def make_pool(level, seconds):
    for seed in range(level * POOL, (level + 1) * POOL):
        began = time.process_time()
        puzzle = rated_puzzle(seed, level)
        seconds.append(time.process_time() - began)
        yield puzzle, advise(puzzle.position).values


def measured_rating(pool, dice):
    """The rating against which the judge would score as it does."""
    score = mean(noisy_judge(*each, dice) is each[0].best for each in pool * LOOKS)
    return round(JUDGE_RATING - 400 * math.log10(score / (1 - score)))


def final_rating(player, pools, dice):
    """As in play, each puzzle is chosen before the answer to the one before."""
    rating = earlier = Rating().points
    for answered in range(ANSWERS):
        level = level_for(earlier)
        puzzle, values = dice.choice(pools[level])
        is_usual, terms = puzzle.best is puzzle.chart_move, LEVELS[level]
        right = player(puzzle, values, dice) is puzzle.best
        points = terms.chart_right if is_usual else terms.chart_wrong
        earlier, rating = rating, rating + rating_change(rating, points, right, answered)
    return rating


def main():
    warm_up()
    dice, seconds, pools = random.Random(0), [], []
    for level, terms in enumerate(LEVELS):
        pools.append(pool := list(make_pool(level, seconds)))
        right = [each for each in pool if each[0].best is each[0].chart_move]
        wrong = [each for each in pool if each[0].best is not each[0].chart_move]
        print(
            f"level {level + 1}: the chart is right in {len(right) / POOL:.0%}; "
            f"rated {measured_rating(right, dice)} then (in use: {terms.chart_right}), "
            f"else {measured_rating(wrong, dice)} (in use: {terms.chart_wrong})"
        )
    slow = quantiles(seconds, n=100)[-1]
    print(f"making one: median {median(seconds) * 1000:.0f} ms, 99% within {slow * 1000:.0f} ms")
    players = (chart_follower, noisy_judge, solver)
    trials = [[final_rating(each, pools, dice) for each in players] for _ in range(TRIALS)]
    for player, ratings in zip(players, zip(*trials, strict=True), strict=True):
        print(f"{player.__name__}: mean {mean(ratings):.0f}, {min(ratings)} to {max(ratings)}")
    in_order = sum(chart < judge < exact for chart, judge, exact in trials)
    print(f"ranked in order in {in_order} of {TRIALS} trials of {ANSWERS} puzzles")
    return in_order < 0.95 * TRIALS


if __name__ == "__main__":
    sys.exit(main())
