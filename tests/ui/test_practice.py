"""Practice, as the player meets it."""

import pytest

from app.house.coach import counting
from app.house.identity.caller import Caller
from app.terminal.capabilities import Terminal
from tests.support import SIXTEEN, rig

PLUS_FOUR = "2S 3S 4S 5S 6S 7S 8S KS 7H 8H 9H 9S 9D"
MISPLAY = "p '100' enter s escape m"
WINDOWS = [(80, 24), (40, 16)]


@pytest.fixture
def quick_cards(monkeypatch):
    levels = tuple(level._replace(seconds=0) for level in counting.LEVELS)
    monkeypatch.setattr(counting, "LEVELS", levels)


@pytest.mark.parametrize("size", WINDOWS)
async def test_a_mistake_at_the_table_is_learned_and_shows_in_stats(house, pilot, size):
    rig(house, SIXTEEN)
    async with pilot(size=size) as player:
        await player.press(MISPLAY, "Main menu")
        await player.press("r m", "You have 16", "Dealer shows 9", "49 unseen", without="$47.93")
        await player.press("p", "cannot split")
        await player.press("r", "WRONG Hit, not surrender", "Hit -$47.93", "twice running")
        await player.press("enter", "Mistakes: 0 of 1 right", "1 waiting")
        await player.press("m h", "RIGHT", "right once more")
        await player.press("enter m h", "Learned")
        await player.press("enter m", "No mistakes are waiting")
        await player.press("escape s", "Mistakes 1 learned, 0 waiting")


@pytest.mark.parametrize("size", WINDOWS)
async def test_a_thin_decks_whole_reason_shows_only_after_the_answer(pilot, monkeypatch, size):
    seeds = iter((0, 37, 44))  # the last two have long reasons
    monkeypatch.setattr("secrets.randbits", lambda _bits: next(seeds))
    async with pilot(size=size) as player:
        for key in ("r t", "enter", "enter"):
            await player.press(key, "The chart is wrong here", without="the chart says")
            await player.press("s")
            said = player.app.top.quiz.judgement.remark
            left = player.app.top.places(player.app.size)[-1][1].x
            note = " ".join(row[left:].strip("│ ") for row in player.text.splitlines())
            assert said in note
        await player.press("escape escape s", "Thin decks", "of 3 right")


@pytest.mark.parametrize("size", WINDOWS)
async def test_counting_climbs_from_running_count_to_true_count(house, pilot, quick_cards, size):
    rig(house, PLUS_FOUR)
    async with pilot(size=size) as player:
        await player.press("r c right", "Pass level 1 first")
        await player.press("enter", "What is the running count?", "44 unseen")
        await player.press("enter", "Type a number")
        await player.press("'-2' enter", "Running count +4, not -2.", "tries it again", "+5")
        for _ in range(3):
            await player.press("enter", "What is the running count?")
            await player.press("4 enter", "right, in 0.0 s", "PASSED")
        await player.press("enter", "What is the running count?")
        await player.press("4 enter", "What is the true count?")
        await player.press("5 enter", "True count +5.3: right", "Enter deals level 5")
        await player.press("escape escape s", "5 of 6 right, level 4 of")


async def test_a_count_that_is_begun_at_the_last_card_keeps_its_sign(house, pilot, monkeypatch):
    monkeypatch.setattr(counting, "LEVELS", (counting.Level(1, 60, asks_true_count=False),))
    rig(house, "KS")
    async with pilot() as player:
        await player.press("r c enter '-'", "Card 1 of 1")
        player.app.later(player.app.top.counting.deal)
        await player.press("1 enter", "Running count -1: right")


async def test_cards_stop_when_they_cannot_be_seen(pilot):
    async with pilot() as player:
        await player.press("r c enter", "Card 1 of 8")
        timer = player.app.top._timer
        await player.press("question_mark escape", "Enter deals")
        assert timer.cancelled()
        await player.press("enter", "Card 1 of 8")
        timer = player.app.top._timer
        await player.press("escape", "[T]hin decks")
        assert timer.cancelled()


@pytest.mark.hurried
async def test_a_doubled_key_does_not_sweep_away_the_verdict(house, pilot, quick_cards):
    rig(house, PLUS_FOUR)
    async with pilot() as player:
        await player.press("r c enter", "What is the running count?")
        await player.press("4 enter enter", "counts once", "PASSED")


async def test_the_chart_is_whole_in_a_wide_window_and_in_parts_in_a_narrow_one(pilot):
    async with pilot(terminal=Terminal(colours="none", charset="ascii")) as player:
        hard, soft, pair = "11 D D D D D D D D D D", "A,7 S d d d d S S H H H", "A,A P P P"
        await player.press("r b", hard, soft, pair)
        await player.resize(40, 16)
        await player.sees(hard, "-20 S S", without=soft)
        await player.press("right", soft)
        await player.press("right", pair)


async def test_a_guest_can_practise(house, pilot):
    async with pilot(Caller("192.0.2.1", "guest", None)) as player:
        await player.press("g", "Main menu")
        await player.press("r t s escape", "of 1 right")
    assert not list(house.folder.path.glob("players/*"))
