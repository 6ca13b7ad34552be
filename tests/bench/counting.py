"""What a round of the coach's play is worth at each true count: python -m tests.bench.counting."""

import random
from bisect import bisect

from app.game.cards import running_count, true_count
from app.odds.simulate import bottomless_game, measure, play_round

HANDS, SEED = 1_000_000, 1
EDGES = (-6, -2, 2, 6)
BANDS = ("below -6", "-6 to -2", "-2 to +2", "+2 to +6", "+6 and above")


def main():
    shuffle = random.Random(SEED).shuffle
    game, results = bottomless_game(shuffle), {band: [] for band in BANDS}
    for _ in range(HANDS):
        count = true_count(running_count(game.stock), len(game.stock))
        results[BANDS[bisect(EDGES, count)]].append(play_round(game, "coach", shuffle))
    results["all"] = [result for band in BANDS for result in results[band]]
    print("| True count at the bet | Share of rounds | Gain a bet |\n|---|--:|--:|")
    for band, gains in results.items():
        measured = measure(gains)
        print(f"| {band} | {len(gains) / HANDS:.0%} | {measured.ev:+.2%} ± {measured.stderr:.2%} |")


if __name__ == "__main__":
    main()
