"""What Mistakes and the counting levels ask, and how they judge and score."""

from contextlib import suppress

import pytest

from app.errors import Refusal
from app.game.grades import Marks
from app.game.tables import Move
from app.house.learning.counting import LEVELS, Counting
from app.house.learning.course import Course
from app.store.records import Progress
from tests.support import SIXTEEN, rig, seated, visit_of

PLUS_FOUR = "2S 3S 4S 5S 6S 7S 8S KS 7H 8H 9H 9S 9D"


@pytest.fixture
def visit(house):
    return visit_of(house, "sevens")


@pytest.fixture
def misplayed(house, visit):
    """Stood on 16 against 9, where a hit is best. The move is not graded yet."""
    rig(house, SIXTEEN)
    seat = seated(visit)
    seat.move(Move.BET, 100_00)
    seat.move(Move.STAND)


def saved(visit):
    return visit.read()[0].progress()


async def sitting(live, visit):
    with suppress(Refusal):
        return await Course(live.solver, visit).mistakes()


async def test_a_mistake_comes_back_until_it_is_right_twice_running(live, visit, misplayed):
    for move, times_right in (("hit", [1]), ("stand", [0]), ("hit", [1]), ("hit", [])):
        quiz = await sitting(live, visit)
        assert (quiz.decision.cards, quiz.decision.up) == (("TS", "6H"), "9D")
        verdict = await quiz.answer(Move(move))
        assert (verdict.grade.mistake is None) == (move == "hit")
        assert [lesson.times_right for lesson in saved(visit).lessons] == times_right
        assert not await quiz.ask()
    assert saved(visit).learned == 1
    assert await sitting(live, visit) is None


async def test_a_decision_takes_one_legal_answer_and_leaves_the_game_alone(live, visit, misplayed):
    quiz = await sitting(live, visit)
    before = visit.read()[0].records()
    with pytest.raises(Refusal, match="cannot split"):
        await quiz.answer(Move.SPLIT)
    await quiz.answer(Move.HIT)
    with pytest.raises(Refusal, match="answered"):
        await quiz.answer(Move.HIT)
    assert (saved(visit).learned, visit.read()[0].records()) == (0, before)


async def test_a_mistake_is_learned_once_however_many_connections_ask_it(live, visit, misplayed):
    for quiz in [await sitting(live, visit) for _ in range(4)]:
        await quiz.answer(Move.HIT)
    assert saved(visit) == Progress(learned=1)


def dealt(live, visit, level):
    rig(live.house, PLUS_FOUR)
    counting = Counting(visit, best=level - 1)
    counting.start()
    while counting.dealing:
        counting.deal()
    return counting


def test_the_pace_rises_with_every_level():
    seconds = [level.seconds for level in LEVELS]
    assert seconds == sorted(set(seconds), reverse=True)


@pytest.mark.parametrize("typed", ["4", "+4", " 04 ", "4.0"])
async def test_a_right_count_opens_the_next_level_and_no_more(live, visit, typed):
    counting = dealt(live, visit, 1)
    assert (await counting.answer(typed)).right
    assert saved(visit) == Progress(counts=Marks(1, 1), best_counting_level=1)
    counting.choose(2)
    with pytest.raises(Refusal, match="Pass level 2 first"):
        counting.choose(3)


@pytest.mark.parametrize("typed", ["", "-", "4-", "nan", "3.5"])
async def test_what_is_not_a_count_is_refused_and_not_scored(live, visit, typed):
    counting = dealt(live, visit, 1)
    with pytest.raises(Refusal, match="number"):
        await counting.answer(typed)
    assert (counting.question, saved(visit)) == ("running count", Progress())


@pytest.mark.parametrize(
    ("running", "true", "passed"),
    [("4", "5", True), ("4", "6", True), ("4", "5,3", True), ("4", "4", False), ("3", "5", False)],
)
async def test_later_levels_need_the_true_count_too(live, visit, running, true, passed):
    counting = dealt(live, visit, 4)
    await counting.answer(running)
    assert (counting.passed, saved(visit).best_counting_level) == (False, 0)
    assert (await counting.answer(true)).truth == pytest.approx(4 * 52 / 39)
    assert (counting.passed, saved(visit).best_counting_level) == (passed, 4 * passed)


async def test_each_answer_has_its_own_ten_seconds(live, visit, clock):
    counting = dealt(live, visit, 4)
    clock.advance(seconds=10)
    assert (await counting.answer("4")).right
    clock.advance(seconds=11)
    late = await counting.answer("5")
    assert (late.accurate, late.right, late.seconds) == (True, False, 11)
    assert saved(visit) == Progress(counts=Marks(2, 1))
