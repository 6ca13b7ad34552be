import pickle
import random
from collections import Counter
from dataclasses import replace

import pytest

from app.game.position import HandKind, counts_of, kind_of_hand
from app.game.tables import Move
from app.odds.basic import basic_chart, basic_move
from app.odds.chart import CHART, chart_move
from app.odds.levels import LEVELS, level_for, rating_change
from app.odds.puzzle import Puzzle
from app.odds.question import parse_position
from app.odds.solver import advise
from app.odds.thin import CLEAR_GAIN, rated_puzzle, thin_puzzle

LETTERS = {Move.HIT: "H", Move.STAND: "S", Move.DOUBLE: "D", Move.SPLIT: "P", Move.SURRENDER: "R"}


def test_the_chart_has_the_well_known_rows_for_one_deck_and_a_dealer_who_hits_soft_17():
    chart = pickle.loads(pickle.dumps(basic_chart()))
    assert chart == CHART
    rows = {row.label: row for row in chart.hard + chart.soft + chart.pairs}
    known = {
        "5-7": "HHHHHHHHHH",
        "8": "HHHDDHHHHH",
        "11": "DDDDDDDDDD",
        "12": "HHSSSHHHHH",
        "16": "SSSSSHHHRR",
        "17": "SSSSSSSSSR",
        "A,7": "SDDDDSSHHH",
        "7,7": "PPPPPPPHRR",
        "T,T": "SSSSSSSSSS",
        "A,A": "PPPPPPPPPP",
    }
    assert {label: "".join(map(LETTERS.get, rows[label].moves)) for label in known} == known
    assert "".join(map(LETTERS.get, rows["A,7"].undoubled)) == "SSSSSSSHHH"


def test_basic_play_forgets_the_deck_but_sees_the_cards_in_the_hand():
    thin = parse_position("T6", "5", "2345")
    assert (advise(thin).best, basic_move(thin)) == (Move.DOUBLE, Move.STAND)
    ten_two = parse_position("T2", "4", None)
    assert (basic_move(ten_two), chart_move(ten_two)) == (Move.HIT, Move.STAND)


@pytest.mark.parametrize("choose", [basic_move, chart_move])
def test_only_a_legal_move_is_chosen(choose):
    assert choose(parse_position("245", "6", None)) is Move.HIT
    assert choose(parse_position("A25", "6", None)) is Move.STAND
    for pair in ("AA", "22"):
        penniless = replace(parse_position(pair, "6", None), moves=(Move.STAND, Move.HIT))
        assert choose(penniless) is Move.HIT


def test_a_puzzle_is_a_real_position_where_the_chart_is_clearly_wrong():
    puzzles = [thin_puzzle(seed) for seed in range(40)]
    assert pickle.loads(pickle.dumps(puzzles[7])) == thin_puzzle(7)
    assert len({puzzle.best for puzzle in puzzles}) >= 4
    for puzzle in puzzles:
        cards = (*puzzle.hand, puzzle.up, *puzzle.unseen)
        advice = advise(puzzle.position)
        assert len(set(cards)) == len(cards)
        assert puzzle.position.unseen == counts_of(puzzle.unseen)
        assert advice.trusted
        assert (puzzle.best, puzzle.chart_move) == (advice.best, chart_move(puzzle.position))
        assert advice.values[puzzle.best] - advice.values[puzzle.chart_move] >= CLEAR_GAIN


@pytest.mark.parametrize("level", range(len(LEVELS)))
def test_a_rated_puzzle_has_a_twin_that_differs_only_in_the_unseen_cards(level, monkeypatch):
    choice = random.Random.choice
    terms = LEVELS[level]

    def keeping_both_twins(dice, options):
        return options if isinstance(options[0], Puzzle) else choice(dice, options)

    tossed = rated_puzzle(level, level)
    monkeypatch.setattr(random.Random, "choice", keeping_both_twins)
    right, wrong = rated_puzzle(level, level)
    assert tossed in (right, wrong)
    assert (right.hand, right.up, len(right.unseen)) == (wrong.hand, wrong.up, len(wrong.unseen))
    assert right.best is chart_move(wrong.position) is not wrong.best
    for puzzle in (right, wrong):
        advice = advise(puzzle.position)
        best, second, *_ = advice.ranked
        assert best is puzzle.best and len(puzzle.unseen) in terms.unseen
        lead = advice.values[best] - advice.values[second]
        assert advice.error(second) < terms.least_lead <= lead <= terms.most_lead


def test_levels_rise_with_the_rating_and_every_answer_moves_it():
    levels = [level_for(rating) for rating in range(0, 3000, 10)]
    assert levels == sorted(levels) and set(levels) == set(range(len(LEVELS)))
    assert [rating_change(1000, 1000, True, answered) for answered in (19, 20)] == [32, 16]
    assert [rating_change(1400, 1000, right, 20) for right in (True, False)] == [3, -29]
    assert (rating_change(3000, 1000, True, 20), rating_change(0, 1000, False, 20)) == (1, -1)


def test_soft_hands_and_pairs_come_at_a_fair_rate_even_in_the_thinnest_decks():
    puzzles = [rated_puzzle(seed, 1) for seed in range(40)]
    kinds = Counter(kind_of_hand(puzzle.position) for puzzle in puzzles)
    assert 4 <= kinds[HandKind.SOFT] <= 12 and 3 <= kinds[HandKind.PAIR] <= 10
    assert all(not advise(puzzle.position).estimates for puzzle in puzzles)
    assert all(" beats " in puzzle.reason for puzzle in puzzles)
