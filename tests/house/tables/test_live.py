"""The house runs a table with no screen at all."""

import asyncio
import os
import signal

import pytest

from app.errors import Refusal
from app.game.tables import Move
from app.house.accounts import profile
from app.house.coach.grading import finish_grading
from app.house.kinds import NASHVILLE
from app.house.tables.live import SoloTable, Unseated
from app.house.tables.solo import Seat
from app.store.records import Skill
from app.wording.grades import accuracy
from tests.support import SIXTEEN, console, eventually, rig, seated, visit_of


async def table_of(live, handle="sevens", **options):
    visit = visit_of(live.house, handle)
    for name, value in options.items():
        profile.set_option(visit, name, value)
    table = SoloTable(live, Seat(visit, NASHVILLE))
    table.events = []
    table.listener = table.events.append
    await table.sit()
    return table


async def graded(live, handle="sevens"):
    visit = visit_of(live.house, handle)
    return await finish_grading(live.solver, visit, visit.read()[0].at_table("nashville"))


def unseated(table):
    return any(isinstance(event, Unseated) for event in table.events)


async def test_of_two_who_sit_down_at_once_exactly_one_keeps_the_seat(live):
    visit_of(live.house, "sevens")
    for _ in range(15):
        tables = await asyncio.gather(table_of(live), table_of(live))
        await eventually(lambda: any(map(unseated, tables)))  # noqa: B023
        (keeper,) = (table for table in tables if not unseated(table))
        await keeper.cycle_coach()  # refused unless the seat is its own
        assert not unseated(keeper)
        for table in tables:
            table.get_up()


async def test_reading_the_advice_and_turning_the_coach_off_escapes_nothing(house, live):
    rig(house, SIXTEEN)
    table = await table_of(live)
    await table.move(Move.BET, 100_00)
    assert table.coaching.advice is table.update.decision is None
    assert [await table.cycle_coach(), await table.cycle_coach()] == ["review", "live"]
    assert (await eventually(lambda: table.coaching.advice)).best is Move.HIT
    table.get_up()
    table = await table_of(live, coach="off")  # not even by calling again
    await table.move(Move.HIT)
    await table.move(Move.STAND)
    closing = (await table.move(Move.LEAVE)).closing
    journal = (await graded(live)).journal
    assert (journal.advised.decisions, journal.skill.decisions) == (1, 1)
    assert (closing.entry.hands, closing.entry.coached) == (1, True)


async def test_there_is_no_advice_while_the_house_forbids_it(house, live):
    console(house).configure("live_coach", "false")
    rig(house, SIXTEEN)
    table = await table_of(live, coach="live")
    update = await table.move(Move.BET, 100)
    await live.solver.advice(update.decision.position)
    assert (update.coach, table.coaching.advice) == ("review", None)
    assert not update.record.journal.coached


async def test_a_review_comes_with_the_result_of_a_move_that_took_thought(house, live):
    rig(house, SIXTEEN)
    table = await table_of(live, coach="review")
    update = await table.move(Move.BET, 100_00)
    await live.solver.advice(update.decision.position)
    await table.move(Move.STAND)
    assert table.coaching.review.startswith("16 against 9: you stood")


async def test_the_house_wants_the_drills_answer_before_the_next_bet(house, live):
    rig(house, "2S 3S 4S 5S 2H 3H 4H 5H 2D 3D 4D 5D TS 7S 8S 9S")
    table = await table_of(live, drill=True)
    for _ in range(4):
        await table.move(Move.BET, 100)
        await table.move(Move.SURRENDER)
    with pytest.raises(Refusal, match="running count first"):
        await table.move(Move.BET, 100)
    assert await table.answer_count(11) == 11
    assert profile.stats(visit_of(house, "sevens")).progress.counts.right == 1
    await table.move(Move.BET, 100)


async def test_grading_adds_no_write_and_keeps_the_file_small(house, live, monkeypatch):
    table, writes, write = await table_of(live), [], house.folder.write
    monkeypatch.setattr(
        house.folder, "write", lambda n, *a, **k: writes.append(n) or write(n, *a, **k)
    )
    moves = 0
    while table.update.view.hands_played < 30:
        await table.move(Move.STAND if table.update.view.in_round else Move.BET, 100)
        await table.coaching.grader.all_answers()
        moves += 1
    assert writes.count("players/sevens.json") == moves
    assert len(house.folder.read("players/sevens.json")) < 20_000
    assert (await graded(live)).totals.skill.decisions == moves - 30


async def test_a_grade_outlives_the_host_and_counts_once(house, live):
    rig(house, SIXTEEN)
    seat = seated(visit_of(house, "sevens"))  # with no solver, as if the host died at once
    seat.move(Move.BET, 100_00)
    waiting = seat.move(Move.STAND).record
    for _ in range(2):
        journal = (await finish_grading(live.solver, seat.visit, waiting)).journal
        assert (journal.skill.decisions, journal.skill.given_cents) == (1, 5_99)
        assert round(journal.expected_cents) == 26
    assert len(profile.stats(seat.visit).progress.lessons) == 1


async def test_a_crowd_all_get_advice_even_if_the_solver_is_killed(house, live):
    console(house).configure("per_address", "0")
    rig(house, SIXTEEN)
    tables = [await table_of(live, f"player{number}", coach="live") for number in range(100)]
    await asyncio.gather(*(table.move(Move.BET, 100) for table in tables))
    await live.solver.basic_chart()
    os.kill(live.solver._child.process.pid, signal.SIGKILL)
    await asyncio.gather(*(table.move(Move.HIT) for table in tables))
    await eventually(lambda: all(table.coaching.advice for table in tables), seconds=30)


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
