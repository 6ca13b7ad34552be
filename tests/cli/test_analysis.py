import io
import json
from pathlib import Path

import pytest

from tests.process import ROOT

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
        (["edge", "--unseen", "T:4 5:2"], "'T:4' is not a card"),
        (["edge", "--unseen", "A2X"], "'A2X' is not a card"),
        (["edge", "--unseen", "kings 5"], "'kings' does not say how many"),
        (["odds", "king", "sixx", "9"], "'sixx' is not a card"),
        (["odds", "8", "8", "12"], "'12' is a total, not a card"),
        (["odds", "a six", "9"], "'a six' could be one card or two"),
        (["odds", "a 6 and a 10", "9"], "'a 10' could be one card or two"),
        (["odds", "11", "6"], "11 is a total"),
        (["odds", "T6", "vs"], "up card"),
        (["odds"], "up card"),
        (["replay", "--cards", "TS nine", "--moves", "bet 1"], "'nine' needs a suit"),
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


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("8 8 11", "88 A"),
        ("8 8 1", "88 A"),
        ("11 6 9", "A6 9"),
        ("king six nine", "K6 9"),
        ("King and Six against the dealer's Nine", "K6 9"),
        ("king of spades six of clubs nine of hearts", "K6 9"),
        ("K ♠ 6 ♥ 9 ♦", "K6 9"),
        ("T6v9", "T6 9"),
        ("eights vs ace", "88 A"),
        ("kings 6", "KK 6"),
        ("two sixes versus deuce", "66 2"),
        ("a pair of 8s vs dealer 10", "88 T"),
        ("pair of aces 6", "AA 6"),
        ("two 8's vs a 6", "88 6"),
        ("2 8s vs a", "28 A"),
    ],
)
def test_odds_reads_cards_in_words_and_values_with_or_without_quotes(cli, typed, clean):
    expected = cli("odds", *clean.split()).out
    assert cli("odds", *typed.split()).out == cli("odds", typed).out == expected != ""


def test_replay_reads_cards_as_odds_does(cli):
    def story(cards):
        return cli("replay", "--cards", cards, "--moves", "bet 100, stand").out

    assert story("10♠, nine of diamonds; 9h-♣9") == story("TS 9D 9H 9C") != ""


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
        b'{"player": ["ten", "Six"], "up": "nine", "unseen": [11, "two deuces", "king"]}',
    ],
    ids=["from Notepad", "numbers and lists", "keys of the user's own", "words"],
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


def test_odds_shows_the_working_that_the_manual_prints(cli):
    question = ("odds", "T5", "T", "--unseen", "2 4 5 6 6 8 T T T")
    _, _, working = cli(*question, "--played", "Stood").out.partition("\n\n")
    assert f"```\n{working}```" in (ROOT / "docs/counting.md").read_text()
    found = json.loads(cli(*question, "--played", "surrender", "--json").out)
    assert found["reason"].startswith("Hitting beats surrendering")
    assert found["chances"]["stand"] == pytest.approx(
        {"win": 53 / 168, "tie": 0, "lose": 115 / 168, "surrender": 0}
    )
    assert list(found["dealer"]) == ["17", "18", "19", "20", "21", "bust"]
    assert "cannot split" in cli(*question, "--played", "split").err
    assert "not a move" in cli(*question, "--played", "fold").err
