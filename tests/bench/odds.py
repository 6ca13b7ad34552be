"""`make bench-odds`: times the solver beside plain memoised recursion, and compares answers."""

import itertools
import json
import time
from contextlib import suppress
from functools import cache
from pathlib import Path
from statistics import median

from app.errors import Refusal
from app.game.tables import Move, hits_soft_17
from app.odds.dealer import Holding
from app.odds.question import parse_position
from app.odds.solver import advise, warm_up


def without(counts, value):
    return (*counts[: value - 1], counts[value - 1] - 1, *counts[value:])


def draws(counts):
    return [(value, count / sum(counts)) for value, count in enumerate(counts, 1) if count]


def plain_values(position):
    """The obvious method. `down` is the face-down card once it is known, and 0 until then."""
    up = Holding().plus(position.up)

    @cache
    def dealer(held, stock, player):
        if not hits_soft_17(total := held.total):
            return 1 if total.points > 21 else (player > total.points) - (player < total.points)
        stock = stock if any(stock) else position.discards
        return sum(p * dealer(held.plus(v), without(stock, v), player) for v, p in draws(stock))

    def downs(unseen):
        fit = [(v, p) for v, p in draws(unseen) if up.plus(v).total.points < 21]
        return [(v, p / sum(p for _, p in fit)) for v, p in fit]

    def stand(hand, unseen, down):
        if hand.hard > 21:
            return -1
        if down:
            return dealer(up.plus(down), unseen, hand.total.points)
        return sum(p * stand(hand, without(unseen, v), v) for v, p in downs(unseen))

    def after_a_card(value_of, hand, unseen, down):
        if not down and sum(unseen) == 1:
            unseen, down = position.discards, draws(unseen)[0][0]
        chances = dict.fromkeys(range(1, 11), 0)
        for hidden, p in [(0, 1)] if down else downs(unseen):
            for value, q in draws(without(unseen, hidden) if hidden else unseen):
                chances[value] += p * q
        return sum(
            p * value_of(hand.plus(v), without(unseen, v), down) for v, p in chances.items() if p
        )

    @cache
    def best(hand, *cards):
        if hand.total.points >= 21:
            return stand(hand, *cards)
        return max(stand(hand, *cards), after_a_card(best, hand, *cards), -0.5)

    def best_of_two_cards(hand, *cards):
        doubled = 2 * after_a_card(stand, hand, *cards) if hand.total.points < 21 else -2
        return max(best(hand, *cards), doubled)

    start = (Holding().plus(*position.hand), position.unseen, 0)
    half = (Holding().plus(position.hand[0]), position.unseen, 0)
    valuers = {
        Move.STAND: lambda: stand(*start),
        Move.HIT: lambda: after_a_card(best, *start),
        Move.DOUBLE: lambda: 2 * after_a_card(stand, *start),
        Move.SURRENDER: lambda: -0.5,
        Move.SPLIT: lambda: 2 * after_a_card(best_of_two_cards, *half),
    }
    return {move: valuers[move]() for move in position.moves}


def reference_positions():
    for line in (Path(__file__).parents[1] / "cases/odds.jsonl").read_text().splitlines():
        case = json.loads(line)
        yield parse_position("".join(case["player"]), case["up"], case["unseen"])


def hardest_positions():
    """Small pairs against small cards, from a full deck and with the stock about to run out."""
    thin = ["".join(cards) for n in (1, 2) for cards in itertools.combinations("A23", n)]
    for hand, up, unseen in itertools.product(("AA", "22"), "A2", [None, *thin]):
        with suppress(Refusal):
            yield parse_position(hand, up, unseen)


def timed(solve, position):
    start = time.perf_counter()
    return solve(position), (time.perf_counter() - start) * 1000


def main():
    print(f"One-off listing of dealer hands: {timed(lambda _: warm_up(), None)[1]:.0f} ms\n")
    print("| Positions | Solver ms, median / worst | Plain recursion ms | Largest difference |")
    print("|---|--:|--:|--:|")
    for name, source in (("reference", reference_positions), ("hardest", hardest_positions)):
        positions = list(source())
        ours, our_times = zip(*(timed(advise.__wrapped__, each) for each in positions), strict=True)
        plain, plain_times = zip(*(timed(plain_values, each) for each in positions), strict=True)
        gap = max(
            abs(a.values[move] - b[move]) for a, b in zip(ours, plain, strict=True) for move in b
        )
        figures = (f"{median(times):.1f} / {max(times):.0f}" for times in (our_times, plain_times))
        print(f"| {len(positions)} {name} | {' | '.join(figures)} | {gap:.0e} |")


if __name__ == "__main__":
    main()
