"""The house runs a table with no screen at all."""

import asyncio
import os
import signal

import pytest

from app.errors import Refusal
from app.game.grades import Skill
from app.game.tables import Move
from app.house.coach.grader import graded_file
from app.house.coach.lessons import add_lessons
from app.house.kinds import NASHVILLE
from app.house.tables.view import Gone
from app.store.grades import Lesson
from app.wording.grades import accuracy, coach_remark
from tests.support import SIXTEEN, console, eventually, file_of, rig, seated, visit_of


@pytest.fixture
def table_of(caller_of):
    async def table_of(handle="sevens", **options):
        return await (await caller_of(handle, **options)).tables.sit(NASHVILLE)

    return table_of


async def make(table, move):
    await table.move(move, table.view.version)


async def graded(live, handle="sevens"):
    return (await graded_file(live.solver, visit_of(live.house, handle))).at_table("nashville")


def unseated(table):
    return isinstance(table.view.prompt, Gone)


async def test_of_two_who_sit_down_at_once_exactly_one_keeps_the_seat(live, table_of):
    visit_of(live.house, "sevens")
    for _ in range(15):
        tables = await asyncio.gather(table_of(), table_of())
        await eventually(lambda: any(map(unseated, tables)))  # noqa: B023
        (keeper,) = (table for table in tables if not unseated(table))
        await keeper.cycle_coach()  # which would find out if the seat were not its own
        assert not unseated(keeper)
        for table in tables:
            table.leave()


async def test_reading_the_advice_and_turning_the_coach_off_escapes_nothing(house, live, table_of):
    rig(house, SIXTEEN)
    table = await table_of(coach="off")
    await table.bet(100_00)
    assert table.view.coach.advice is table.view.coach.decision is None
    for mode in ("review", "live"):
        await table.cycle_coach()
        assert table.view.coach.mode == mode
    assert (await eventually(lambda: table.view.coach.advice)).best is Move.HIT
    table.leave()
    table = await table_of(coach="off")  # not even by calling again
    await make(table, Move.HIT)
    await make(table, Move.STAND)
    await table.cash_out()
    closing = table.view.prompt.closing
    journal = (await graded(live)).journal
    assert (journal.advised.decisions, journal.skill.decisions) == (1, 1)
    assert (closing.entry.hands, closing.entry.coached) == (1, True)


async def test_there_is_no_advice_while_the_house_forbids_it(house, live, table_of):
    console(house).configure("live_coach", "false")
    rig(house, SIXTEEN)
    table = await table_of(coach="live")
    await table.bet(100)
    await live.solver.advice(table.view.coach.decision.position)
    assert (table.view.coach.mode, table.view.coach.advice) == ("review", None)
    assert not (await graded(live)).journal.coached


async def test_a_review_comes_with_the_result_of_a_move_that_took_thought(house, live, table_of):
    rig(house, SIXTEEN)
    table = await table_of(coach="review")
    await table.bet(100_00)
    await live.solver.advice(table.view.coach.decision.position)
    await make(table, Move.STAND)
    assert coach_remark(table.view.coach).startswith("16 against 9: you stood")


async def test_the_house_wants_the_drills_answer_before_the_next_bet(house, live, table_of):
    rig(house, "2S 3S 4S 5S 2H 3H 4H 5H 2D 3D 4D 5D TS 7S 8S 9S")
    table = await table_of(drill=True)
    for _ in range(4):
        await table.bet(100)
        await make(table, Move.SURRENDER)
    with pytest.raises(Refusal, match="running count first"):
        await table.bet(100)
    assert await table.answer_count(11) == 11
    assert file_of(visit_of(house, "sevens")).progress().counts.right == 1
    await table.bet(100)


async def test_grading_adds_no_write_and_keeps_the_file_small(house, live, table_of, monkeypatch):
    table, writes, write = await table_of(), [], house.folder.write
    monkeypatch.setattr(
        house.folder, "write", lambda n, *a, **k: writes.append(n) or write(n, *a, **k)
    )
    moves = 0
    while table.view.game.hands_played < 30:
        await (make(table, Move.STAND) if table.view.game.in_round else table.bet(100))
        await table._coaching.grader.all_answers()
        moves += 1
    assert writes.count("players/sevens.json") == moves
    assert len(house.folder.read("players/sevens.json")) < 32_000
    assert (await graded(live)).totals.skill.decisions == moves - 30


async def test_a_grade_outlives_the_host_and_counts_once(house, live, table_of):
    rig(house, SIXTEEN)
    seat = seated(visit_of(house, "sevens"))  # with no solver, as if the host died at once
    seat.move(Move.BET, 100_00)
    seat.move(Move.STAND)
    for record in await asyncio.gather(graded(live), graded(live)):
        journal = record.journal
        assert (journal.skill.decisions, journal.skill.given_cents) == (1, 5_99)
        assert round(journal.expected_cents) == 26
    assert len(file_of(seat.visit).progress().lessons) == 1


async def test_a_crowd_all_get_advice_even_if_the_solver_is_killed(house, live, table_of):
    console(house).configure("per_address", "0")
    rig(house, SIXTEEN)
    tables = [await table_of(f"player{number}", coach="live") for number in range(100)]
    await asyncio.gather(*(table.bet(100) for table in tables))
    await live.solver.outlook("ATTT")
    os.kill(live.solver._child.process.pid, signal.SIGKILL)
    await asyncio.gather(*(make(table, Move.HIT) for table in tables))
    await eventually(lambda: all(table.view.coach.advice for table in tables), seconds=30)


async def test_advice_goes_ahead_of_grading(live):
    order = []
    asked = [live.solver.outlook("23456789"[: 2 + n % 7] + "T") for n in range(30)]
    asked.append(live.solver.outlook("AT", urgent=True))
    for number, answer in enumerate(asked):
        answer.add_done_callback(lambda _, number=number: order.append(number))
    await asyncio.wait(asked)
    assert order.index(30) < 6


def test_only_perfect_play_is_100_percent():
    assert "(99%)" in accuracy(Skill(decisions=420, best=419))


async def test_a_games_review_outlasts_other_mistakes_and_shows_a_reckless_bet(house, table_of):
    rig(house, SIXTEEN)
    table = await table_of()
    await table.bet(1000_00)
    await make(table, Move.STAND)
    await table.cash_out()
    slip, bet = await table.review()
    with visit_of(house, "sevens").edit() as (file, _):
        add_lessons(file, [Lesson(slip.decision)] * 30)
    assert await table.review() == [slip, bet] and bet.wager.bet > bet.suggested and bet.edge > 0
