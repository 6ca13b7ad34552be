import json
from pathlib import Path

import pytest

LINES = (Path(__file__).parents[1] / "cases/shared.jsonl").read_text().splitlines()
CASES = [json.loads(line) for line in LINES]


@pytest.fixture
def replay(cli):
    return lambda cards, moves, *flags: cli(
        "replay", "--table", "shared", "--cards", cards, "--moves", moves, *flags
    )


@pytest.mark.parametrize("case", CASES, ids=[case["name"] for case in CASES])
def test_reference_rounds(replay, case):
    assert json.loads(replay(case["cards"], case["moves"], "--json").out) == case["expect"]


def test_the_story_names_each_seat_and_keeps_the_face_down_card(replay):
    story = replay("8S TH 7D 8H 9C KD 3C", "bet 1,000 0 50, split").out
    assert "Seat 3 bets $50." in story and "Seat 1, hand 1, gets 3♣: 11." in story
    assert "Next, seat 1: double, hit, stand, surrender." in story and "K♦" not in story


@pytest.mark.parametrize(
    ("moves", "reason"),
    [
        ("bet 1 2 3 4 5", "up to 4 seats"),
        ("bet 0 0", "Nobody has bet"),
        ("hit", "Place a bet first"),
        ("bet 5 5, bet 5 5", "Finish this round"),
        ("bet 5 1001", "house limit"),
    ],
)
def test_a_wrong_script_is_told_why(replay, moves, reason):
    answer = replay("TS 9H 7D 9S 9C TD", moves)
    assert answer.status == 2 and reason in answer.err
