"""The course's set hands, its two drills, and its sets of puzzles."""

import json
import operator

import pytest

from app.errors import Refusal
from app.game.cards import points
from app.game.grades import situation_of
from app.house import SET_HANDS, Step
from app.house.learning.bet_drill import bet_by_the_count
from app.odds.chart import chart_move, look_up
from app.odds.rules_of_thumb import by_rule_of_thumb
from tests.house.learning.test_puzzles import solve
from tests.support import rate, visit_of


async def test_the_set_hands_teach_every_move_by_the_chart_and_are_resumed(caller_of):
    course = (await caller_of()).course
    for number in range(1, len(SET_HANDS) + 1):
        assert not course.standing.has_passed(Step.GAME)
        hands = await course.first_hands()
        assert hands.number == number
        while cue := hands.cue:
            view = hands.view
            held = sorted(map(points, view.hands[view.active].cards))
            assert cue.move is look_up(held, points(view.dealer[0]), view.legal)
            with pytest.raises(Refusal, match=f"Here, {cue.move}"):
                hands.move(next(move for move in view.legal if move is not cue.move))
            hands.move(cue.move)
        assert len(hands.view.unseen) == 52 - len(hands.hand.cards.split())
        await hands.next_hand()
    assert course.standing.has_passed(Step.GAME) and (await course.first_hands()).number == 1
    assert {cue.move for hand in SET_HANDS for cue in hand.cues} == set(hands.view.rules.moves)


async def drill_a_set(course, misses=0):
    """Makes the worst move on the first hands, and the chart's on the rest."""
    drill = await course.chart_drill()
    asked = []
    while not asked or await drill.ask():
        position = drill.decision.position
        asked.append(drill.decision)
        worst = (await drill._solver.advice(position, urgent=True)).ranked[-1]
        judgement = await drill.answer(worst if len(asked) <= misses else chart_move(position))
        assert judgement.grade.best is chart_move(position)
    assert len({situation_of(decision) for decision in asked}) == 10
    return drill, asked


async def test_missed_cells_come_back_and_nine_of_ten_pass_each_level(caller_of):
    course = (await caller_of()).course
    drill, first = await drill_a_set(course, misses=2)
    assert (drill.level, drill.passed, drill.missed) == (1, False, first[:2])
    for position in (decision.position for decision in first):
        assert by_rule_of_thumb(position)[0] is chart_move(position)
    drill, second = await drill_a_set(course, misses=1)
    assert (drill.level, drill.passed, [second[1], second[3]]) == (1, True, first[:2])
    assert not course.standing.has_passed(Step.CHART)
    drill, third = await drill_a_set(course)
    assert (drill.level, third[1], course.standing.has_passed(Step.CHART)) == (2, second[0], True)
    by_thumb = [by_rule_of_thumb(each.position)[0] for each in third]
    assert sum(map(operator.ne, by_thumb, (chart_move(each.position) for each in third))) == 5
    assert course._visit.progress.missed_hands == []


@pytest.mark.parametrize(
    ("choose", "sound"),
    [(bet_by_the_count, 10), (lambda _: 1_00, 4), (lambda _: 1000_00, 0)],
)
async def test_the_bets_rule_passes_and_a_flat_bet_does_not(caller_of, choose, sound):
    course = (await caller_of()).course
    drill = course.bet_drill()
    with pytest.raises(Refusal, match="house limit"):
        await drill.answer(1001_00)
    while not drill.marks.asked or drill.ask():
        await drill.answer(choose(drill.true_count))
    assert drill.marks.right == sound
    assert course.standing.has_passed(Step.BET) == (choose is bet_by_the_count)


async def test_no_flat_bet_passes_the_bet(caller_of):
    course = (await caller_of()).course
    for bet in (5, 10, 11, 25, 60, 100):
        drill = course.bet_drill()
        while not drill.marks.asked or drill.ask():
            await drill.answer(bet * 100)
    assert not course.standing.has_passed(Step.BET)


async def test_a_set_of_puzzles_outlasts_a_call_and_marks_what_it_achieves(live, house, caller_of):
    rate(visit_of(house, "sevens"), 800, answered=10)
    milestones = []
    for number in range(10):
        quiz = await (session := await caller_of()).puzzles.begin()
        assert quiz.set_so_far.solved == (False, *[True] * 9)[:number]
        await solve(live, quiz, right=number > 0)
        milestones.append(quiz.milestones)
    assert [each.record_streak for each in milestones] == [0, 0, 0, *range(3, 10)]
    assert [bool(each.finished_set) for each in milestones] == [
        each.got_ranked for each in milestones
    ]
    assert milestones[-1].finished_set[1:] == (800, session.puzzle_standing.rating)
    assert [each.new_level for each in milestones if each.new_level][:1] == [2]
    assert session.course.standing.has_passed(Step.THIN_DECK)


@pytest.mark.parametrize(("rises", "passed"), [(6, False), (7, True)])
async def test_what_was_done_in_an_earlier_release_carries_over(house, caller_of, rises, passed):
    visit_of(house, "sevens")
    stored = json.loads(house.folder.read("players/sevens.json"))
    curve = [1000, *range(1001, 1001 + rises), *range(999, 990, -1)]
    stored["puzzles"] = {"1": {"curve": curve, "marks": {"asked": len(curve) - 1, "right": rises}}}
    stored["practice"] = {"1": {"best_counting_level": 4}}
    house.folder.write("players/sevens.json", json.dumps(stored).encode())
    standing = (await caller_of()).course.standing
    assert (standing.has_passed(Step.COUNT), standing.has_passed(Step.THIN_DECK)) == (True, passed)
