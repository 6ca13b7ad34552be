import json
import math
from dataclasses import replace
from pathlib import Path

import msgspec
import pytest

from app.game.position import Position
from app.game.tables import Move
from app.odds.advice import ESTIMATE_ERROR, Advice, is_slow
from app.odds.question import parse_position
from app.odds.solver import advise
from app.odds.split import split_values
from tests.odds.every_order import solver_errors, worlds_of

CASES = (Path(__file__).parents[1] / "cases/splits.jsonl").read_text().splitlines()
FIFTEEN = "A234567899TTTTT"


def first_hand(unseen):
    return replace(parse_position("83", "6", unseen), hand_waiting=True, waiting_card=8)


def test_the_reference_splits():
    for case in map(json.loads, CASES[::6]):  # The benchmark checks all of the cases.
        advice = advise(parse_position("".join(case["player"]), case["up"], case["unseen"]))
        assert advice.values[Move.SPLIT] == pytest.approx(case["split"], abs=1e-4), case
        assert advice.trusted and not advice.estimates


TINY_DECKS = {
    "a shuffle in either hand, under a ten": ("8S 8H", "TS", "AS 6S TH", "7S TD TC JS JH"),
    "money for no double": ("5S 5H", "6S", "6H 6D TS TH", "5D TD TC JS JH", 1),
    "money for one double": ("5S 5H", "6S", "6H 6D TS TH", "5D TD TC JS JH", 2),
    "money for both doubles": ("5S 5H", "6S", "6H 6D TS TH", "5D TD TC JS JH", 3),
    "a doubled first hand sways the second": ("5S 5H", "7S", "6H 8S 9S TS TH", "5D TD TC JS"),
    "aces": ("AS AH", "7S", "9S TS", "TH TD TC JS JH JD JC"),
}


@pytest.mark.parametrize("deck", TINY_DECKS.values(), ids=TINY_DECKS)
def test_both_hands_agree_with_every_card_order_played_through_the_engine(deck):
    assert max(solver_errors(worlds_of(*deck))) < 1e-9


def test_from_16_unseen_up_the_estimates_are_named():
    pair = parse_position("88", "6", FIFTEEN + "T")
    first = first_hand(FIFTEEN + "T")
    assert advise(pair).estimates == {Move.SPLIT}
    assert advise(first).estimates == {Move.HIT, Move.DOUBLE}
    for position in (pair, first):
        advice = advise(position)
        assert advice.trusted and not is_slow(position)
        for move, exact in split_values(position).items():
            error = ESTIMATE_ERROR if move in advice.estimates else 1e-9
            assert advice.values[move] == pytest.approx(exact, abs=error)


def test_only_a_split_in_a_thin_deck_is_slow():
    lone = parse_position("83", "6", FIFTEEN)
    assert not is_slow(lone) and not advise(lone).estimates
    assert is_slow(parse_position("88", "6", FIFTEEN))
    assert is_slow(first_hand(FIFTEEN))
    assert is_slow(replace(lone, first_hand=(18, 1)))


def test_a_move_has_an_error_only_if_it_or_the_best_is_an_estimate():
    values = {Move.HIT: 0.2, Move.SPLIT: 0.1, Move.STAND: 0.0}
    advice = Advice(values, 0, 0, True, frozenset({Move.SPLIT}))
    assert (advice.error(Move.STAND), advice.error(Move.SPLIT)) == (0, ESTIMATE_ERROR)
    assert replace(advice, values=values | {Move.SPLIT: 0.3}).error(Move.STAND) == ESTIMATE_ERROR


def test_a_first_hand_stored_without_the_waiting_card_is_valued_alone_and_not_trusted():
    stored = msgspec.to_builtins(first_hand("2459T"))
    for field in ("waiting_card", "first_hand", "spare_bets"):
        del stored[field]
    advice = advise(msgspec.convert(stored, Position))
    assert advice.values == advise(parse_position("83", "6", "2459T")).values
    assert not advice.trusted
    assert advice.error(Move.STAND) == math.inf
