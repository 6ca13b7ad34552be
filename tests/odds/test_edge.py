import itertools
import random
import subprocess
import sys
from statistics import fmean

import pytest

from app.game.cards import DECK, RANKS
from app.game.engine import play
from app.game.position import counts_of, position_of
from app.game.state import Game
from app.game.tables import Move, Stakes, Table
from app.odds.all_deals import may_run_out, value_at_once
from app.odds.edge import effects_of_removal, outlook, round_value, table_edge, value_deal_by_deal
from app.odds.outlook import EFFECTS_OF_REMOVAL, FRESH_EDGE, suggested_bet
from app.odds.solver import advise_quickly


def random_ranks(dice, size):
    return "".join(sorted(dice.sample(RANKS * 4, size), key=RANKS.index))


def test_valuing_every_deal_at_once_agrees_with_asking_the_solver():
    dice = random.Random(1)
    piles = [counts_of(random_ranks(dice, size)) for size in (5, 6, 7, 8, 9, 14) * 8]
    lasting = [pile for pile in piles if not may_run_out(pile)]
    assert 20 < len(lasting) < len(piles)
    for pile in lasting:
        assert value_at_once(pile) == pytest.approx(value_deal_by_deal(pile), abs=1e-10)


def value_once_dealt(order):
    discards = [card for card in DECK if card not in order]
    game = Game(Table.NASHVILLE, Stakes(1000), 1000, list(order), discards)
    play(game, Move.BET, lambda pack: None, 100)
    if game.round is None:
        return game.last_result.net / 100
    return max(advise_quickly(position_of(game)).values.values())


def test_the_outlook_is_the_mean_over_every_deal_by_the_engine_which_splits_only_equal_ranks():
    stock = ["5S", "6S", "TS", "TH", "TD", "JS", "KS", "KH"]
    values = []
    for deal in itertools.permutations(stock, 4):
        rest = [card for card in stock if card not in deal]
        values.append(value_once_dealt([*deal, *rest]))
    seen = outlook("56TTTJKK")
    assert seen.exact
    assert seen.edge == pytest.approx(fmean(values), abs=1e-10)
    assert seen.edge < round_value(counts_of(stock)).edge() - 0.01


def test_tens_dealt_across_a_shuffle_are_not_split():
    assert round_value(counts_of("6K")).ten_splits == 0


def test_the_stored_effects_of_removal_are_the_solvers():
    fresh, effects = effects_of_removal()
    assert round(fresh, 6) == FRESH_EDGE
    assert tuple(round(each, 6) for each in effects) == EFFECTS_OF_REMOVAL


def test_above_26_unseen_the_outlook_is_a_close_estimate():
    dice = random.Random(2)
    assert outlook(random_ranks(dice, 26)).exact
    for ranks in (random_ranks(dice, size) for size in range(27, 43, 2)):
        assert not outlook(ranks).exact
        assert outlook(ranks).edge == pytest.approx(table_edge(ranks), abs=0.02)


@pytest.mark.parametrize(
    ("edge", "balance", "highest", "dollars"),
    [
        (-0.02, 5000, 1000, 1),
        (0, 5000, 1000, 1),
        (0.0026, 5100, 1000, 5),
        (0.055, 5000, 1000, 105),
        (0.3, 5000, 1000, 575),
        (0.061, 5000, 1000, 115),
        (0.101, 5000, 1000, 190),
        (0.3, 50_000, 750, 750),
        (1.5, 100, 100, 25),
        (0.5, 1.5, 1, 1),
    ],
)
def test_the_suggested_bet(edge, balance, highest, dollars):
    assert suggested_bet(edge, int(balance * 100), highest * 100) == dollars * 100


def test_what_screens_import_loads_no_numpy():
    modules = "app.odds.advice, app.odds.outlook, app.odds.lessons"
    script = f"import sys, {modules}; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
