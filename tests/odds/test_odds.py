import io
import json
import random
from pathlib import Path

import pytest

from app.game.cards import DECK, running_count
from app.game.engine import play
from app.game.position import position_of
from app.game.state import Game, Hand, Round
from app.game.tables import Move, Stakes, Table
from app.odds.question import parse_position
from app.odds.simulate import bottomless_game, measure, play_round, rounds
from app.odds.solver import advise
from tests.odds.every_order import BET, solver_errors, worlds_of

CASES = (Path(__file__).parents[1] / "cases/odds.jsonl").read_text().splitlines()


def test_every_reference_position_through_the_batch_command(cli, monkeypatch):
    cases = [json.loads(line) for line in CASES]
    questions = "\n".join(CASES)
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(questions.encode())))
    answers = [json.loads(line) for line in cli("odds", "--batch").out.splitlines()]
    assert len(answers) == 120
    for case, answer in zip(cases, answers, strict=True):
        assert answer["ev"] == pytest.approx(case["ev"], abs=1e-8), case["id"]
        assert case["ev"][answer["best"]] == pytest.approx(max(case["ev"].values()), abs=1e-8)


TINY_DECKS = {
    "the peek under an ace": ("9S 4H", "AS", "TS TH 2S 7S 8S", "9H 9D"),
    "the peek under a ten": ("7S 5H", "TD", "AS AH 4S 9S TS", "9H 8D"),
    "a soft hand": ("AS 6H", "6S", "4S 5S 9S TS TH", "TD 8D"),
    "the player runs the stock out": ("TS 2H", "9S", "3S 7S", "5H 8H 9H TH TD"),
    "the dealer runs the stock out": ("TS 8H", "2S", "2H 3S 4S", "6H 9H TH TD"),
    "one card unseen": ("5S 6H", "TS", "4S", "3H 7H 9H TH TD TC"),
    "a known face-down card": ("TS 3H", "9S", "7S 2S 5S 8S TH TD", "", 5, True),
}


@pytest.mark.parametrize("deck", TINY_DECKS.values(), ids=TINY_DECKS)
def test_the_solver_agrees_with_every_card_order_played_through_the_engine(deck):
    assert max(solver_errors(worlds_of(*deck))) < 1e-9


def test_a_mid_round_shuffle_leaves_the_face_down_card_known_and_out_of_the_stock():
    round = Round([Hand(("5S", "6H"), BET)], ["9S", "4S"], face_down=True)
    discards = ["2D", *(card for card in DECK if card not in ("5S", "6H", "9S", "4S", "2D"))]
    game = Game(Table.NASHVILLE, Stakes(BET), 0, [], discards, round)
    play(game, Move.HIT, lambda pack: None)
    position = position_of(game)
    assert (position.face_down, sum(position.unseen), sum(position.discards)) == (4, 48, 0)


def test_the_chances_of_busting():
    advice = advise(parse_position("T6", "6", "TTT5"))
    assert advice.bust_chance == pytest.approx(3 / 4)
    assert advice.dealer_bust_chance == pytest.approx(1 / 2)  # Only two tens bust the dealer.


@pytest.mark.parametrize(
    ("strategy", "ev", "sd"), [("dealer", -0.059131, 0.980), ("stand", -0.153919, 0.994)]
)
def test_simulating_a_fresh_deck_agrees_with_the_exact_figures(cli, strategy, ev, sd):
    arguments = ("--strategy", strategy, "--hands", 10_000, "--seed", 1, "--fresh-deck", "--json")
    result = json.loads(cli("simulate", *arguments).out)
    assert result["hands"] == 10_000
    assert abs(result["ev"] - ev) < 4 * result["stderr"]
    assert result["stderr"] == pytest.approx(sd / 100, rel=0.03)


def test_the_coach_plays_whole_decks_and_a_seed_repeats():
    first, second = (
        list(rounds("coach", 400, random.Random(3).shuffle, fresh_deck=False)) for _ in range(2)
    )
    assert first == second
    assert {-0.5, 1.5, 2.0} <= set(first)
    assert measure(first).hands == 400


def test_a_spread_raises_exactly_the_bets_made_at_a_true_count_of_two_or_more():
    shuffle = random.Random(5).shuffle
    game = bottomless_game(shuffle)
    expected = []
    for _ in range(300):
        count = running_count(game.stock) * 52 / len(game.stock)
        units = 6 if count >= 2 else 1
        expected.append(units * play_round(game, "dealer", shuffle))
    spread = rounds("dealer", 300, random.Random(5).shuffle, fresh_deck=False, spread=6)
    assert list(spread) == expected
    assert {-6, -1} <= set(expected)
