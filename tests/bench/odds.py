"""`make bench-odds`: times the solver and the edge beside the obvious methods, and compares."""

import asyncio
import itertools
import json
import math
import random
import time
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from statistics import fmean, median
from unittest.mock import patch

from app.errors import Refusal
from app.game.cards import RANKS
from app.game.position import counts_of
from app.game.tables import Move
from app.house.coach.solver import Solver
from app.odds.edge import (
    MOST_UNSEEN_FOR_EXACT,
    outlook,
    round_value,
    table_edge,
    value_deal_by_deal,
)
from app.odds.question import parse_position
from app.odds.solver import advise, advise_quickly, warm_up
from app.odds.split import split_values
from tests.bench.plain_solver import plain_values
from tests.odds.every_order import solver_errors, worlds_of

CASES = Path(__file__).parents[1] / "cases"
TINY_SPLITS = (
    ("7S 7H", "AS", "4S 4H 6S TS", "8S 9S TH TD TC"),
    ("8S 8H", "TS", "AS 3S 6S TH", "7S TD TC JS JH", 2),
    ("9S 9H", "5S", "2S 3S 7S 8S TS TH", "TD TC JS"),
    ("AS AH", "6S", "5S 9S", "8S TS TH TD TC JS JH JD", 1),
)
# Each of these is a pair, an up card and the unseen cards.
LONGEST_SPLITS = (("33", "2", "4457T"), ("22", "3", "AA234"), ("22", "A", "A23"), ("22", "7", "2"))
WORST_ESTIMATE = ("33", "4", "AAAA22223369999T")  # A search found this, a card at a time.


def reference_positions():
    for line in (CASES / "odds.jsonl").read_text().splitlines():
        case = json.loads(line)
        yield parse_position("".join(case["player"]), case["up"], case["unseen"])


def hardest_positions():
    """Yields small pairs against small cards, from a full deck and from a nearly empty stock."""
    thin = ["".join(cards) for n in (1, 2) for cards in itertools.combinations("A23", n)]
    for hand, up, unseen in itertools.product(("AA", "22"), "A2", [None, *thin]):
        with suppress(Refusal):
            yield parse_position(hand, up, unseen)


def timed(solve, position):
    """Returns the answer, and the milliseconds of processor time that it took."""
    start = time.process_time()
    answer = solve(position)
    return answer, (time.process_time() - start) * 1000


def uncached(solve, question):
    advise.cache_clear()
    return timed(solve, question)


def random_decks(sizes):
    dice = random.Random(1)
    return ["".join(dice.sample(RANKS * 4, size)) for size in sizes]


def compare_edges():
    print("| Unseen | Edge ms | Deal by deal ms | Times quicker | Largest difference |")
    print("|--:|--:|--:|--:|--:|")
    for size, decks in ((13, 20), (26, 20), (52, 1)):
        piles = list(map(counts_of, random_decks([size] * decks)))
        ours, our_times = zip(*(uncached(round_value, pile) for pile in piles), strict=True)
        plain, plain_times = zip(
            *(uncached(value_deal_by_deal, pile) for pile in piles), strict=True
        )
        gap = max(abs(a.edge() - b.edge()) for a, b in zip(ours, plain, strict=True))
        quick = fmean(our_times)
        slow = fmean(plain_times)
        print(f"| {size} | {quick:.1f} | {slow:.0f} | {slow / quick:.0f} | {gap:.0e} |")


def measure_outlooks():
    times = [uncached(outlook, ranks)[1] for ranks in random_decks([*range(1, 53)] * 10)]
    print(f"An outlook at any depth: mean {fmean(times):.1f} ms, worst {max(times):.0f} ms")
    for least, most in ((MOST_UNSEEN_FOR_EXACT + 1, 34), (35, 42), (43, 50)):
        decks = random_decks([*range(least, most + 1)] * 10)
        error = math.sqrt(fmean((outlook(each).edge - table_edge(each)) ** 2 for each in decks))
        print(f"RMS error of the estimate, {len(decks)} decks of {least} to {most}: {error:.2%}")


def compare_moves():
    print("| Positions | Solver ms, median / worst | Plain recursion ms | Largest difference |")
    print("|---|--:|--:|--:|")
    for name, source in (("reference", reference_positions), ("hardest", hardest_positions)):
        positions = list(source())
        ours, our_times = zip(*(timed(advise_quickly, each) for each in positions), strict=True)
        plain, plain_times = zip(*(timed(plain_values, each) for each in positions), strict=True)
        gap = max(
            abs(a.values[move] - b[move]) for a, b in zip(ours, plain, strict=True) for move in b
        )
        figures = (f"{median(times):.1f} / {max(times):.0f}" for times in (our_times, plain_times))
        print(f"| {len(positions)} {name} | {' | '.join(figures)} | {gap:.0e} |")


def random_splits(sizes):
    """Yields a pair, and a first hand of the same split, for each number of unseen cards."""
    dice = random.Random(1)
    for size in sizes:
        pair = dice.choice(RANKS[:10])
        deck = list((RANKS[:10] + "TTT") * 4)
        deck.remove(pair)
        deck.remove(pair)
        up, second, *unseen = dice.sample(deck, 2 + size)
        with suppress(Refusal):
            whole = parse_position(pair * 2, up, "".join(unseen))
            yield whole
            first = parse_position(pair + second, up, "".join(unseen))
            moves = tuple(move for move in first.moves if move is not Move.SPLIT)
            yield replace(first, moves=moves, hand_waiting=True, waiting_card=whole.hand[0])


def error_of(values, exact):
    """Returns the most that one value, or the gap between two, is out by."""
    errors = [0, *(values[move] - exact[move] for move in exact if move in values)]
    return max(errors) - min(errors)


def check_thin_splits():
    print("| Pair | Up | Unseen | Reference | Solver | ms |")
    print("|---|---|---|--:|--:|--:|")
    gaps = []
    for case in map(json.loads, (CASES / "splits.jsonl").read_text().splitlines()):
        cards = ("".join(case["player"]), case["up"], case["unseen"])
        advice, ms = uncached(advise, parse_position(*cards))
        value = advice.values[Move.SPLIT]
        gaps.append(abs(value - case["split"]))
        print(f"| {' | '.join(cards)} | {case['split']:+.6f} | {value:+.6f} | {ms:.0f} |")
    print(f"Largest difference from the {len(gaps)} reference splits: {max(gaps):.0e}")
    for deck in TINY_SPLITS:
        worlds = worlds_of(*deck)
        errors = solver_errors(worlds)
        played = f"{len(worlds)} orders, {len(errors)} moves"
        print(f"{deck[0]} against {deck[1]} through the engine, {played}: {max(errors):.0e}")
    shuffling = [*random_splits([1, 2, 3] * 5), *(parse_position(*c) for c in LONGEST_SPLITS)]
    gap = max(error_of(split_values(each), split_values(each, math.inf)) for each in shuffling)
    print(f"{len(shuffling)} positions of 1 to 5 unseen, against following every stock: {gap:.0e}")


def time_thin_splits():
    positions = list(random_splits([*range(1, 16)] * 20))
    slowest = [*hardest_positions(), *(parse_position(*cards) for cards in LONGEST_SPLITS)]
    for name, chosen in (
        ("random pairs", [each for each in positions if not each.hand_waiting]),
        ("random first hands", [each for each in positions if each.hand_waiting]),
        ("slowest pairs", [each for each in slowest if sum(each.unseen) < 16]),
    ):
        times = [uncached(advise, each)[1] for each in chosen]
        print(f"{len(times)} {name}: median {median(times):.0f} ms, worst {max(times):.0f} ms")


def time_advice_beside_splits():
    """Times advice by the wall clock, through a solver process that is busy with splits."""

    async def measure():
        solver = Solver()
        waits = []
        await solver.advice(next(reference_positions()), urgent=True)
        slow = asyncio.gather(*map(solver.advice, random_splits([13, 14, 15] * 20)))
        for position in random_splits([*range(20, 49)] * 10):
            if slow.done():
                break
            began = time.perf_counter()
            await solver.advice(position, urgent=True)
            waits.append(1000 * (time.perf_counter() - began))
            await asyncio.sleep(0.02)
        solver.close()
        return waits

    waits = asyncio.run(measure())
    figures = f"median {median(waits):.0f} ms, worst {max(waits):.0f} ms"
    print(f"Advice while splits are solved, {len(waits)} positions: {figures}")


def measure_split_estimates():
    for name, positions in (
        ("16 unseen", random_splits([16] * 300)),
        ("17 to 26 unseen", random_splits([*range(17, 27)] * 10)),
        ("27 to 48 unseen", random_splits(range(27, 49, 3))),
        ("a contrived deck", [parse_position(*WORST_ESTIMATE)]),
    ):
        errors = [error_of(advise(each).values, split_values(each)) for each in positions]
        figures = f"mean {fmean(errors):.4f}, worst {max(errors):.4f}"
        print(f"Error of the estimate, {name}, {len(errors)} positions: {figures}", flush=True)
    for least, most in ((4, 8), (9, 18)):
        piles = list(map(counts_of, random_decks([*range(least, most + 1)] * 6)))
        estimated = [round_value(pile).edge() for pile in piles]
        with patch("app.odds.edge.advise_quickly", advise):
            exact = [value_deal_by_deal(pile).edge() for pile in piles]
        errors = [abs(a - b) for a, b in zip(estimated, exact, strict=True)]
        figures = f"mean {fmean(errors):.4f}, worst {max(errors):.4f}"
        print(f"Error of the edge, {len(piles)} decks of {least} to {most}: {figures}")


def main():
    print(f"One-off listing of dealer hands: {timed(lambda _: warm_up(), None)[1]:.0f} ms")
    print(f"One-off listing for the edge: {timed(outlook, RANKS)[1]:.0f} ms")
    for part in (
        compare_edges,
        measure_outlooks,
        compare_moves,
        check_thin_splits,
        time_thin_splits,
        time_advice_beside_splits,
        measure_split_estimates,
    ):
        print(flush=True)
        part()


if __name__ == "__main__":
    main()
