"""Rated puzzles, and their ladder."""

import asyncio
import io
import json

import pytest

from app.errors import Refusal
from app.game.tables import Move
from app.house import Caller, RunningHouse, Session, Topic
from app.house.sysop import upkeep
from app.house.sysop.upkeep.backing_up import make_backup
from app.odds.question import parse_position
from app.wording.stats import facts_by_heading
from ssh_server.commands import answer
from tests.support import console, eventually, file_of, rate, visit_of


async def solve(live, quiz, *, right=True):
    advice = await live.solver.explained(quiz.decision.position)
    return await quiz.answer(advice.ranked[0 if right else 1])


def rungs(house):
    return [tuple(rung) for rung in house.ladder().rungs()]


async def test_z3_z4_a_puzzle_waits_and_counts_once_on_any_number_of_calls(live, house, caller_of):
    first, second = await caller_of(), await caller_of()
    one, other = await asyncio.gather(first.puzzles.begin(), second.puzzles.begin())
    asked = one.decision
    assert other.decision == asked == (await (await caller_of()).puzzles.begin()).decision
    await asyncio.gather(solve(live, one), solve(live, other))
    (gain,) = filter(None, (one.change, other.change))
    assert first.puzzle_standing == second.puzzle_standing == (1000 + gain, 1, 1, 1, None, 0)

    assert await one.ask() and await other.ask() and one.decision == other.decision != asked
    assert (await solve(live, one, right=False)).grade.mistake
    await eventually(lambda: second.puzzle_standing.answered == 2)
    assert "another call" in (await solve(live, other)).remark
    file = file_of(visit_of(house, "sevens"))
    assert file.rating().curve == [1000, 1000 + gain, 1000 + gain + one.change]
    assert (one.change < 0, file.rating().streak, file.rating().best_streak) == (True, 0, 1)
    assert [lesson.decision for lesson in file.progress().lessons] == [one.decision]


async def test_the_next_puzzle_is_made_early_and_advice_does_not_wait_for_any(live, caller_of):
    quiz = await (await caller_of()).puzzles.begin()
    coming = quiz._order.puzzle
    await quiz.begin()
    await solve(live, quiz)
    await quiz.ask()
    assert quiz.decision.position == coming.result().position

    making = [live.solver.rated_puzzle(seed, 2) for seed in range(6)]
    assert (await live.solver.explained(parse_position("T9", "6", None))).best is Move.STAND
    assert not making[-1].done()
    await asyncio.gather(*making)


async def test_z5_the_twentieth_answer_ranks_an_account_and_others_hear(live, house, caller_of):
    rate(visit_of(house, "ann"), 1200, best_streak=7)
    rate(visit_of(house, "bob"), 1200)
    rate(visit_of(house, "sevens"), 1300, answered=19)
    async with RunningHouse(house, live.solver) as elsewhere:
        ann, own, heard = await caller_of("ann", elsewhere), await caller_of(), []
        ann.subscribe(Topic.LADDER, lambda: heard.append(ann.puzzle_standing[-2:]))
        assert (ann.puzzle_standing[-2:], own.puzzle_standing.place) == ((1, 2), None)
        await solve(live, await own.puzzles.begin())
        assert own.puzzle_standing[-2:] == (1, 3)
        await eventually(lambda: (2, 3) in heard)
    top = (1, "sevens", own.puzzle_standing.rating, 1)
    assert rungs(house) == [top, (2, "ann", 1200, 7), (2, "bob", 1200, 0)]


async def test_z5_a_guest_is_unlisted_until_they_sign_up(live, house):
    async with Session(live, Caller("192.0.2.9", "new", "SHA256:new")).attending(id, id) as guest:
        await guest.call(guest.sign_in.as_guest)
        rate(guest._visit, 1100, answered=19)
        await solve(live, quiz := await guest.puzzles.begin())
        await quiz.ask()
        waiting, rating = quiz.decision, guest.puzzle_standing.rating
        assert (rungs(house), guest.puzzle_standing.place) == ([], None)
        await guest.sign_up("newt")
        assert (rungs(house), guest.puzzle_standing.place) == ([(1, "newt", rating, 1)], 1)
        assert (await guest.puzzles.begin()).decision == waiting


async def test_an_answer_that_missed_the_ladder_reaches_it_later(live, caller_of):
    """This leaves on the disk what a kill between the two writes would."""
    house = live.house
    rate(visit_of(house, "sevens"), 1000)
    house.folder.lock_seconds = 0.1
    quiz = await (await caller_of()).puzzles.begin()
    with house.folder.lock("_ladder"):
        await solve(live, quiz)
        assert rungs(house) == [(1, "sevens", 1000, 0)]
    async with RunningHouse(house, live.solver) as restarted:
        assert restarted.ladder.ratings == [1000 + quiz.change]
    assert not house.folder.names("closing")


async def test_the_ladder_follows_a_rename_a_ban_and_a_deletion(house, caller_of):
    rate(visit_of(house, "ann"), 1200, best_streak=7)
    rate(visit_of(house, "bob"), 1100)
    sysop, quiz = console(house), await (await caller_of("bob")).puzzles.begin()
    sysop.handles.rename("ann", "Anna")
    sysop.players.set_banned("bob", True)
    assert rungs(house) == [(1, "Anna", 1200, 7)]
    with pytest.raises(Refusal, match="banned"):
        await quiz.answer(Move.STAND)
    sysop.players.set_banned("bob", False)
    sysop.handles.delete("anna")
    assert rungs(house) == [(1, "bob", 1100, 0)]


def test_the_ladder_is_printed_and_made_anew_by_a_restore(house, cli):
    assert "Nobody yet" in cli("puzzles").out
    rate(visit_of(house, "ann"), 1200, best_streak=7)
    rate(visit_of(house, "bob"), 1500, answered=19)
    rows = [{"place": 1, "handle": "ann", "rating": 1200, "best_streak": 7}]
    assert json.loads(answer(house, Caller("192.0.2.9"), "puzzles --format json")[0]) == rows
    assert cli("puzzles", "--format", "csv").out.split() == [",".join(rows[0]), "1,ann,1200,7"]
    upkeep.restore(house, io.BytesIO(make_backup(house).content))
    assert json.loads(cli("puzzles", "--json").out) == rows


async def test_thin_decks_of_format_2_are_still_counted_in_stats(house, caller_of):
    visit_of(house, "sevens")
    stored = json.loads(house.folder.read("players/sevens.json"))
    stored["practice"] = {"1": {"learned": 4, "thin_decks": {"asked": 9, "right": 6}}}
    house.folder.write("players/sevens.json", json.dumps(stored).encode())
    session = await caller_of()
    await (await session.puzzles.begin()).answer(Move.STAND)
    practice = facts_by_heading(await session.stats(), session.deal)["Learn"]
    assert (practice["Thin decks"], practice["Mistakes"][:9]) == ("6 of 9 right", "4 learned")
