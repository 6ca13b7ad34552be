import io
import json
from pathlib import Path

import pytest

EDGES = (Path(__file__).parents[1] / "cases/edge.jsonl").read_bytes()


@pytest.fixture
def batch(cli, monkeypatch):
    def batch(command, lines):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(lines)))
        return cli(command, "--batch")

    return batch


def assert_refused(result, reason):
    assert (result.status, result.out, result.err.count("\n")) == (2, "", 1)
    assert reason in result.err


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["odds", "AAA", "A", "--unseen", "A23"], "A deck has 4 aces"),
        (["odds", "TT5", "9"], "finished"),
        (["odds", "AT", "9"], "finished"),
        (["odds", "T", "9"], "two cards"),
        (["odds", "T6", "A", "--unseen", "TT"], "natural"),
        (["odds", "T6", "9", "--unseen", ""], "At least one card"),
        (["odds", "T6"], "up card"),
        (["simulate", "--strategy", "coach", "--hands", "0"], "--hands"),
        (["odds", "16", "9"], "16 is a total"),
        (["odds", "soft", "17", "9"], "Soft 17 is a total"),
        (["odds", "TS", "6H", "10s"], "only one 10♠"),
        (["odds", "T6", "9 8"], "one card, not 2"),
        (["odds", "--batch", "T6", "9"], "takes no cards"),
        (["edge", "--batch", "--unseen", "A"], "takes no cards"),
        (["edge", "--unseen", ""], "At least one card"),
        (["edge", "--unseen", "55555"], "A deck has 4 5s"),
        (["edge", "--unseen", "T:4 5:2"], "':' is not a rank"),
        (["edge", "--unseen", "A2X"], "'X' is not a rank"),
        (["simulate", "--strategy", "basic", "--hands", "5", "--spread", "0"], "--spread"),
        (["simulate", "--hands", "5"], "--strategy"),
    ],
)
def test_bad_input_gets_one_line_and_status_2(cli, arguments, reason):
    assert_refused(cli(*arguments), reason)


@pytest.mark.parametrize(
    "cards", [("10-6", "9"), ("TS 6H", "9D"), ("10", "6", "9"), ("k♠,6♥", "vs", "9♦")], ids=str
)
def test_odds_reads_a_hand_however_it_is_written(cli, cards):
    assert cli("odds", *cards, "--json").out == cli("odds", "T6", "9", "--json").out != ""


def test_every_reference_edge_through_the_batch_command(batch):
    answers = batch("edge", EDGES).out.splitlines()
    assert len(answers) == 30
    for case, answer in zip(map(json.loads, EDGES.splitlines()), answers, strict=True):
        unseen = case.pop("unseen")
        assert json.loads(answer) == pytest.approx(case, abs=1e-8), unseen


def test_edge_in_words_and_in_json(cli):
    assert cli("edge").out == (
        "Next round: ≈+0.2576% of the bet with best play, -0.3667% without splitting.\n"
    )
    answer = cli("edge", "--unseen", "a♠ 10-K, q", "--json").out
    assert answer == '{"edge": 0.25, "edge_no_split": 0.25}\n'


@pytest.mark.parametrize(
    "line",
    [
        b'\xef\xbb\xbf{"player": "10-6", "up": "9d", "unseen": "A 2 2 10"}\r\n\r\n',
        b'{"player": [10, 6], "up": 9, "unseen": ["A", 2, 2, "K"]}',
        b'{"player": "T6", "up": "9", "unseen": "A22T", "name": "x", "unseen_count": 4}',
    ],
    ids=["from Notepad", "numbers and lists", "keys of the user's own"],
)
def test_a_batch_line_as_people_write_it(batch, line):
    clean = batch("odds", b'{"player": ["T", "6"], "up": "9", "unseen": "A22T"}')
    assert batch("odds", line).out == clean.out != ""


BAD_LINES = {
    "capital": ("odds", b'{"player": "T6", "up": "9", "Unseen": "A2"}', "'Unseen' should be"),
    "misspelt": ("odds", b'{"player": "T6", "up": "9", "unsen": "A2"}', "'unsen' should be"),
    "needed key": ("odds", b'{"player": "T6", "UP": "9"}', "'UP' should be 'up'"),
    "longer": ("edge", b'{"unseen_cards": "A2"}', "'unseen_cards' should be 'unseen'"),
    "no deck": ("edge", b'{"cards": "A2"}', "missing required field `unseen`"),
    "deep": ("edge", b'{"x": ' + b"[" * 100_000, "nested too deeply"),
    "no object": ("edge", b"[]", "one JSON object a line"),
    "no cards": ("edge", b'{"unseen": true}', "Line 1: Expected"),
    "half a character": ("edge", b'{"unseen": "\\ud800"}', "Line 1: "),
    "not UTF-8": ("edge", '{"unseen": "A2"}'.encode("utf-16"), "UTF-8"),
}


@pytest.mark.parametrize(("command", "line", "reason"), BAD_LINES.values(), ids=BAD_LINES)
def test_a_bad_batch_line_is_refused_with_its_cause(batch, command, line, reason):
    assert_refused(batch(command, line), reason)


def test_simulate_plays_basic_with_a_spread(cli):
    arguments = ("simulate", "--strategy", "basic", "--hands", 200, "--seed", 1)
    flat, spread = (json.loads(cli(*arguments, "--spread", n, "--json").out) for n in (1, 8))
    assert spread["sd"] > 3 * flat["sd"] > 3
    assert "betting 1 or 8" in cli(*arguments, "--spread", 8).out


def test_odds_marks_a_split_only_where_it_is_an_estimate(cli):
    assert "split     ≈+" in cli("odds", "88", "6").out
    thin = ("odds", "77", "A", "--unseen", "446T")
    assert cli(*thin).out.startswith("split      +0.800133  best\n")
    assert json.loads(cli(*thin, "--json").out)["trusted"] is True
