"""The tables as the processes on one folder share them."""

import asyncio
from contextlib import asynccontextmanager
from datetime import UTC, datetime, timedelta

import pytest

from app.game.tables import Move
from app.house.kinds import SHARED
from app.house.running import RunningHouse
from tests.support import console, eventually, listed, rig


@pytest.fixture
def join(house, caller_of):
    console(house).configure("bots", "false")

    async def join(running, handle):
        return await (await caller_of(handle, running)).tables.sit(SHARED)

    return join


@pytest.fixture
def another_process(house, solver):
    @asynccontextmanager
    async def another_process():
        async with RunningHouse(house, solver) as live:
            yield live

    return another_process


@pytest.fixture
def reads(house, monkeypatch):
    names, read = [], house.folder.read
    monkeypatch.setattr(house.folder, "read", lambda name: names.append(name) or read(name))
    return lambda: sum(name.startswith("tables/") for name in names)


async def test_friends_who_come_at_once_fill_one_table_before_the_next(live, another_process, join):
    async with another_process() as other:
        handles = ("ann", "bob", "cat", "dan", "eve", "fay")
        tables = await asyncio.gather(*map(join, [live, other] * 3, handles))
        assert sorted(table.view.number for table in tables) == [1, 1, 1, 1, 2, 2]
        assert (await join(live, "fay")).view.number == tables[-1].view.number
        await eventually(lambda: "taken over" in str(tables[-1].view.prompt))


async def test_a_change_is_read_once_a_process_and_an_idle_table_never(
    house, live, another_process, join, reads, caller_of
):
    ann = await join(live, "ann")
    async with another_process() as other:
        watchers = [await (await caller_of("rail", other)).tables.watch(1) for _ in range(5)]
        before = reads()
        await ann.say("hello")
        await eventually(
            lambda: all(each.view.chat.remarks[-1].text == "hello" for each in watchers)
        )
        for process in (live, other):
            await process.room.tend_tables()
        assert reads() - before == 2  # the writer's, and the other process's


async def test_the_clock_runs_by_itself(house, live, join, monkeypatch):
    rig(house, "TS 9H 7D 9S 9C TD")
    house.clock = lambda: datetime.now(UTC)
    for name in ("TO_BET", "TO_DECIDE"):
        monkeypatch.setattr(f"app.house.tables.shared.clocks.{name}", timedelta(seconds=0.05))
    ann, bob = await join(live, "ann"), await join(live, "bob")
    await join(live, "cat")
    await asyncio.gather(ann.bet(100_00), bob.bet(100_00))
    await eventually(lambda: bob.view.seats[0].game.balance == 5100_00)


async def test_the_seats_of_an_ended_process_are_kept_and_then_cashed_out(
    house, clock, live, another_process, join
):
    rig(house, "TS 7D 9S TD")
    async with another_process() as other:
        ann = await join(other, "ann")
        await ann.bet(100_00)
        await ann.move(Move.STAND, ann.view.version)
        await live.room.tend_tables()
    await live.room.tend_tables()
    assert live.room.follower(1).saved.view.seats[0].away
    clock.advance(minutes=2)
    await live.room.tend_tables()
    await eventually(lambda: not house.folder.names("tables"))
    assert listed(house, "shared") == [("ann", 5100_00)]


async def test_a_player_who_was_taken_for_gone_is_back_with_their_next_bet(
    house, live, another_process, join
):
    ann = await join(live, "ann")
    async with another_process() as other:
        await join(other, "bob")
        (house.folder.path / f"run/{live.process.name}.pipe").unlink()
        await other.room.follower(1).tend()
        assert other.room.follower(1).saved.view.seats[0].away
        await ann.bet(100_00)
        await eventually(lambda: not other.room.follower(1).saved.view.seats[0].away)
