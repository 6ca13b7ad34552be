"""What a lost file, a full disk or a change of season does to a game in play."""

import errno
from datetime import date

import pytest

from app.errors import Refusal
from app.game.tables import Move
from app.house.kinds import DAILY, NASHVILLE, SHARED
from app.house.tables.view import Bet, Decide, Gone
from app.store.day_file import day_file_name
from app.store.errors import NotSaved
from app.store.table_file import read_table
from tests.support import WIN, console, eventually, listed, rig

TWO_SEATS = "TS 9H 7D 9S 9C TD"


@pytest.fixture
def disk(house, monkeypatch):
    """Set `is_full`, and no table can be written."""

    def write(name, *content, real=house.folder.write, **options):
        if write.is_full and name.startswith("tables/"):
            with monkeypatch.context() as full:
                full.setattr("os.fsync", no_space)
                return real(name, *content, **options)
        return real(name, *content, **options)

    def no_space(_descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    write.is_full = False
    monkeypatch.setattr(house.folder, "write", write)
    return write


@pytest.fixture
async def pair(house, caller_of):
    rig(house, TWO_SEATS)
    tables = [await (await caller_of(handle)).tables.sit(SHARED) for handle in ("ann", "bob")]
    for table in tables:
        await table.bet(100_00)
    return tables


async def test_the_decision_clock_does_not_run_while_moves_are_refused(live, clock, disk, pair):
    ann, _ = pair
    disk.is_full = True
    with pytest.raises(Refusal, match="Not saved"):
        await ann.move(Move.HIT, ann.view.version)
    clock.advance(minutes=1)
    disk.is_full = False
    await live.room.tend_tables()
    assert isinstance(ann.view.prompt, Decide) and (ann.view.deadline - clock.now).seconds == 20


async def test_a_line_that_drops_on_a_full_disk_is_noted_when_it_clears(house, live, disk, pair):
    disk.is_full = True
    pair[1].leave()
    await eventually(lambda: live.room.ledger.stalled)
    disk.is_full = False
    await live.room.tend_tables()
    assert read_table(house.folder, 1).occupants[1].away_since


async def test_a_game_from_a_season_that_has_ended_is_told_so_before_cashing_out(
    house, live, caller_of
):
    rig(house, WIN)
    for session in (await caller_of("ann"), await caller_of("bob")):
        table = await session.tables.sit(NASHVILLE)
        await table.bet(100_00 if session.me.handle == "ann" else 200_00)
        await table.move(Move.STAND, table.view.version)
        if session.me.handle == "ann":
            await table.cash_out()
    assert session.prospect(table.view).place == 1
    console(house).lists.end_season("nashville")
    await live.reload()
    assert session.prospect(table.view)[1:] == (None, "its season has ended, so it is not listed")


@pytest.mark.parametrize("days_later", [0, 3])
async def test_a_deal_whose_file_is_lost_is_void(house, clock, caller_of, days_later):
    session = await caller_of()
    await (await session.tables.sit(DAILY)).bet(0)
    house.folder.remove(day_file_name(date(2026, 3, 2)))
    clock.advance(days=days_later)
    if not days_later:
        with pytest.raises(Refusal, match="is void"):
            await session.tables.sit(DAILY)
    table = await session.tables.sit(DAILY)
    assert isinstance(table.view.prompt, Bet)
    await table.bet(0)
    assert table.view.cards.on_table


async def test_a_table_of_a_day_that_has_closed_asks_for_no_move(clock, caller_of):
    table = await (await caller_of()).tables.sit(DAILY)
    await table.bet(0)
    clock.advance(days=2)
    await table.bet(0)
    assert table.view.prompt == Gone("That day's deal has closed.")


async def test_passing_through_live_to_off_marks_no_game_as_coached(house, caller_of):
    rig(house, WIN)
    table = await (await caller_of(coach="review")).tables.sit(NASHVILLE)
    await table.bet(100_00)
    for _ in range(2):
        await table.cycle_coach()
        assert table.view.coach.advice is None
    await table.move(Move.STAND, table.view.version)
    await table.cash_out()
    assert table.view.prompt.closing.entry.coached is False


async def test_a_review_calls_a_pair_a_pair(house, caller_of):
    rig(house, "5S 6D 5H TC TD")
    table = await (await caller_of(coach="review")).tables.sit(NASHVILLE)
    await table.bet(100_00)
    await table.move(Move.STAND, table.view.version)
    review = await eventually(lambda: table.view.coach.review)
    assert review.grade.mistake.situation == "a pair of 5s against 6"


async def test_a_score_that_is_listed_is_told_so_though_its_last_write_fails(
    house, caller_of, monkeypatch
):
    def write(name, *content, real=house.folder.write, **options):
        if name.startswith("players/") and listed(house):
            raise NotSaved(name, "no space left")
        return real(name, *content, **options)

    rig(house, WIN)
    table = await (await caller_of()).tables.sit(NASHVILLE)
    await table.bet(100_00)
    await table.move(Move.STAND, table.view.version)
    monkeypatch.setattr(house.folder, "write", write)
    await table.cash_out()
    closing = table.view.prompt.closing
    assert (closing.place, closing.out_of_season) == (1, False)
