"""Learn, as the player meets it."""

import pytest

from app.house import SET_HANDS
from app.house.identity.caller import Caller
from app.house.learning import counting
from app.house.learning.bet_drill import bet_by_the_count
from app.odds.solver import advise
from app.plain.speech import MOVE_KEYS
from app.store.grades import EdgeHands
from app.text import wrapped
from app.toolkit.terminal.capabilities import Terminal
from tests.support import SIXTEEN, rate, rig, visit_of
from tests.titles import MENU_TITLE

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
        await player.press(MISPLAY, MENU_TITLE)
        await player.press("r m", "16", "Dealer shows 9", "49 unseen", without="$47.93")
        await player.press("p", "cannot split")
        await player.press("r", "WRONG Hit, not surrender", "Hit -$47.93")
        await player.press("enter", "Mistakes: 0 of 1 right", "1 waiting")
        await player.press("m h", "RIGHT", "right once more")
        await player.press("enter m h", "Learned")
        await player.press("enter m", "No mistakes are waiting")
        await player.resize(80, 24)
        await player.press("escape s", "Mistakes 1 learned, 0 waiting")


@pytest.mark.parametrize("size", WINDOWS)
async def test_puzzles_move_the_rating_the_ladder_and_stats(house, pilot, size):
    rate(visit_of(house, "sevens"), 1000, answered=18)
    async with pilot(size=size) as player:
        await player.press("w z", "Nobody yet", "2 more to be ranked")
        await player.press("z escape r 5 enter", "rating 1000", "unseen", without="chart says")
        quiz = player.app.top.quiz
        for streak in (1, 2):
            await player.press(MOVE_KEYS[advise(quiz.decision.position).best], "RIGHT")
            rating = player.app.session.puzzle_standing.rating
            await player.sees(f"{rating} · streak {streak}")
            await player.press("e", "The working", str(quiz.judgement.advice.reason))
            await player.press("escape")
            await player.press("enter", "Your move?" if streak == 1 else "Another set")
        await player.press("enter", "Puzzle 1 of 10", without="chart says")
        await player.press("escape escape w z", "2. On the ladder.", f"1 sevens {rating} 2")
        await player.resize(80, 40)
        await player.press("escape escape s", f"Rating {rating}, with 2 of 20", f"{rating} │")


@pytest.mark.parametrize("size", WINDOWS)
async def test_counting_climbs_from_running_count_to_true_count(house, pilot, quick_cards, size):
    rig(house, PLUS_FOUR)
    async with pilot(size=size) as player:
        await player.press("r 3 enter right", "Pass level 1 first")
        await player.press("enter", "What is the running count?", "44 unseen")
        await player.press("enter", "Type a number")
        await player.press("'-2' enter", "Running count +4, not -2.", "tries it again", "+5")
        for _ in range(3):
            await player.press("enter", "What is the running count?")
            await player.press("4 enter", "right, in 0.0 s", "PASSED")
        await player.press("enter", "What is the running count?")
        await player.press("4 enter", "What is the true count?")
        await player.press("5 enter", "True count +5.3: right", "Enter deals level 5")
        await player.resize(80, 24)
        await player.press("escape escape s", "5 of 6 right, level 4 of")


async def test_a_count_that_is_begun_at_the_last_card_keeps_its_sign(house, pilot, monkeypatch):
    monkeypatch.setattr(counting, "LEVELS", (counting.Level(1, 60, asks_true_count=False),))
    rig(house, "KS")
    async with pilot() as player:
        await player.press("r 3 enter enter '-'", "Card 1 of 1")
        player.app.later(player.app.top.counting.deal)
        await player.press("1 enter", "Running count -1: right")


async def test_cards_stop_when_they_cannot_be_seen(pilot):
    async with pilot() as player:
        await player.press("r 3 enter enter", "Card 1 of 8")
        timer = player.app.top._timer
        await player.press("question_mark escape", "Enter deals")
        assert timer.cancelled()
        await player.press("enter", "Card 1 of 8")
        timer = player.app.top._timer
        await player.press("escape", "Your mistakes")
        assert timer.cancelled()


@pytest.mark.hurried
async def test_a_doubled_key_does_not_sweep_away_the_verdict(house, pilot, quick_cards):
    rig(house, PLUS_FOUR)
    async with pilot() as player:
        await player.press("r 3 enter space", "What is the running count?")
        await player.press("4 enter enter", "counts once", "PASSED")


async def test_the_chart_is_whole_in_a_wide_window_and_in_parts_in_a_narrow_one(pilot):
    async with pilot(terminal=Terminal(colours="none", charset="ascii")) as player:
        hard, soft, pair = "11 D D D D D D D D D D", "A,7 S d d d d S S H H H", "A,A P P P"
        await player.press("r c", hard, soft, pair)
        await player.resize(40, 16)
        await player.sees(hard, "-20 S S", without=soft)
        await player.press("right", soft)
        await player.press("right", pair)


async def test_a_guest_can_practise(house, pilot):
    async with pilot(Caller("192.0.2.1", "guest", None)) as player:
        await player.press("g", MENU_TITLE)
        await player.press("r 5 enter s escape", "of 1 right")
    assert not list(house.folder.path.glob("players/*"))


@pytest.mark.parametrize("size", WINDOWS)
async def test_a_newcomers_enter_leads_through_the_set_hands(pilot, size):
    async with pilot(size=size) as player:
        await player.sees("▸ R", "P plays and D is the Daily Deal")
        await player.press("enter enter h", "You choose at a real table")
        for hand in SET_HANDS:
            for cue in hand.cues:
                await player.sees(cue.words[:12], f"to {cue.move}.")
                await player.press(MOVE_KEYS[cue.move])
            await player.sees(hand.moral[:12])
            await player.press("enter")
        await player.sees("You have passed step 1", "▸ 2 The chart")
        await player.press("escape", "next: the chart", "You know the game now")
        await player.press("p enter escape m", without="You know the game")


async def test_the_charts_drill_goes_straight_on_from_a_right_answer(pilot):
    async with pilot() as player:
        await player.press("r 2", "from -6.0% to -0.6%")
        await player.press("enter r", "WRONG", "The rule of thumb:", "beats surrendering")
        await player.press("enter", "2 of 10")
        drill = player.app.top.quiz
        for _ in range(9):
            await player.press(MOVE_KEYS[advise(drill.decision.position).best])
        await player.sees("9 of 10 right", "You have passed level 1", "These will come back")
        await player.press("enter", "Level 2 of 2")
        await player.press("escape", "level 2 of 2")


@pytest.mark.parametrize("size", WINDOWS)
async def test_a_bet_is_typed_or_stepped_and_then_weighed(pilot, size):
    async with pilot(size=size) as player:
        await player.press("r 4 enter '5000' enter", "The house limit is $1,000.")
        await player.press("'1k' enter", "WRONG $1,000 is too large", "You $1,000", "$1,140")
        await player.press("enter up up", "2 of 10", "Your bet $10")
        drill = player.app.top.drill
        for _ in range(9):
            await player.press(f"'{bet_by_the_count(drill.true_count) // 100}' enter", "is sound")
            await player.press("enter")
        await player.sees("9 of 10 bets were sound", "You have passed step 4")


async def test_the_edge_leads_learn_and_stats(house, pilot):
    hands = EdgeHands([100_00] * 200, [0.045] * 200, [240] * 200, [150] * 200, "s" * 200)
    with visit_of(house, "sevens").edit() as (file, _):
        file.put_edge_hands(hands)
    said = ("Your edge is +2.1% over 200 hands.", "Soft hands cost you the most: 2.4%", "Step 2")
    async with pilot() as player:
        for keys in ("r", "escape s"):
            await player.press(keys, *said)
            assert (
                player.cell_at("+0.3%")[0] < player.cell_at("▼")[0] < player.cell_at("+2.6%")[0] + 2
            )


def test_no_paragraph_ends_with_one_word_on_a_line_of_its_own():
    assert wrapped("Hit was six cents better.", 20) == ["Hit was six", "cents better."]
    assert wrapped("Two words overflowing", 12) == ["Two words", "overflowing"]
    assert wrapped("a b c " + "x" * 12, 10) == ["a b c xxxx", "xxxxxxxx"]
