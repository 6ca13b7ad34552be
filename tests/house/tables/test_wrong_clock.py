"""No change of the wall clock costs a try, a result or a stake, or gives a second try."""

from datetime import UTC, date, datetime, timedelta

import pytest

from app.errors import Refusal
from app.game.tables import Move
from app.house.kinds import DAILY, SHARED
from app.house.lists import days
from app.house.lists.daily_deal import DailyDeal
from app.house.lists.news import take_news
from app.house.lists.wrong_clock import watch_clock
from app.house.sysop import upkeep
from app.house.tables.daily import DailyBackend, UnrankedBackend
from app.house.tables.view import Decide, Gone
from app.store.day_file import read_day
from app.store.errors import NotSaved
from app.store.table_file import read_table
from tests.support import (
    NOON,
    bars,
    console,
    deal_of,
    eventually,
    file_of,
    play_deal,
    rig,
    visit_of,
    win_and_cash_out,
)

TODAY = date(2026, 3, 2)


@pytest.fixture(autouse=True)
def ann(house):
    watch_clock(house)
    return visit_of(house, "ann")


@pytest.fixture
def set_clock(house, clock):
    """Sets it to so far from noon today, and lets the house's chore see that."""

    def set_clock(**span):
        clock.now = NOON + timedelta(**span)
        watch_clock(house)

    return set_clock


def play_hands(visit, hands):
    seat = DailyBackend(visit, DAILY)
    view = seat.sit().game
    last = view.hands_played + hands
    while view.hands_played < last:
        view = seat.move(Move.STAND if view.in_round else Move.BET).game
    return view


def state_of(visit):
    record = file_of(visit).at_table("daily")
    return days.deal_state(record, visit.house.snapshot().config, visit.house.clock())


def ranked(house, day=TODAY):
    return [row.handle for row in days.results(house, day).rows()]


def secret_of(house, day):
    return read_day(house.folder, day).day().secret


async def finish(visit, solver):
    play_deal(visit)
    return await DailyDeal(solver, visit).last_result()


@pytest.mark.parametrize("days_out", [1, 40, -1, -20_000])
async def test_looking_under_a_wrong_clock_changes_nothing(house, solver, ann, set_clock, days_out):
    before = play_hands(ann, 20)
    set_clock(days=days_out)
    assert DailyBackend(ann, DAILY).sit().game.hands_played == 0
    set_clock(seconds=10)
    assert (state_of(ann).stage, state_of(ann).hands_played) == ("under way", 20)
    assert DailyBackend(ann, DAILY).sit().game == before
    assert len((await finish(ann, solver)).grid) == 25 and ranked(house) == ["ann"]


@pytest.mark.parametrize("give_back", [False, True])
async def test_each_try_keeps_its_own_game(house, solver, ann, set_clock, give_back):
    await finish(bob := visit_of(house, "bob"), solver)
    play_hands(ann, 1)
    set_clock(days=40)
    play_hands(ann, 24)
    play_hands(bob, 3)
    set_clock(minutes=5)
    for handle in ("ann", "bob") if give_back else ():
        console(house).players.give_back_today(handle)
    assert play_hands(ann, 1).hands_played == 2 and ranked(house) == ["bob"]
    with pytest.raises(Refusal, match="had your try"):
        play_hands(bob, 1)
    await finish(ann, solver)
    assert deal_of(house, "ann").hands_played == deal_of(house, "bob").hands_played == 25
    assert list(upkeep.check(house)) == []


@pytest.mark.parametrize("days_ahead", [1, 40])
async def test_a_deal_of_the_future_is_void_and_its_day_gets_new_decks(
    house, solver, ann, set_clock, days_ahead
):
    day = TODAY + timedelta(days=days_ahead)
    set_clock(days=days_ahead)
    await finish(ann, solver)
    early_secret = secret_of(house, day)
    set_clock(minutes=5)
    assert take_news(ann) == [
        f"The house's clock ran ahead to {day}, so your Daily Deal of that day is void."
    ]
    assert state_of(ann)[:2] == ("waiting", 0) and not file_of(ann).at_table("daily").totals.games
    set_clock(days=days_ahead)
    assert ranked(house, day) == []
    result = await finish(ann, solver)
    assert (result.place, len(result.results), result.streak) == (1, 1, 1)
    assert secret_of(house, day) != early_secret


async def test_a_house_that_began_under_a_fast_clock_deals_that_day_anew(
    house, clock, solver, ann, set_clock
):
    day = TODAY + timedelta(days=40)
    house.folder.remove("clock")
    set_clock(days=40)
    await finish(ann, solver)
    set_clock(minutes=5)
    assert ranked(house, day) == [] and await DailyDeal(solver, ann).last_result() is None
    assert (await finish(ann, solver)).results.day == TODAY
    for moment in ("2026-04-10T23:59:58Z", "2026-04-11T00:00:01Z"):
        clock.now = datetime.fromisoformat(moment)
        watch_clock(house)
    assert state_of(ann).stage == "waiting" and ranked(house, day) == []


@pytest.mark.parametrize("behind", [{"hours": -13}, {"days": -3}, {"days": -20_000}], ids=str)
async def test_a_clock_that_falls_behind_takes_no_result_away(
    house, solver, ann, set_clock, behind
):
    score = (await finish(ann, solver)).given_cents
    set_clock(**behind)
    play_hands(ann, 2)
    set_clock(minutes=5)
    assert state_of(ann)[:2] == ("done", 1) and ranked(house) == ["ann"]
    assert (await DailyDeal(solver, ann).last_result()).given_cents == score


def run_steadily(house, clock, until):
    while clock.now < until:
        clock.now = min(until, clock.now + timedelta(minutes=9))
        watch_clock(house)


@pytest.mark.parametrize("hours_behind", [1, 3, 25])
async def test_a_slow_clock_that_runs_through_midnight_takes_no_result_away(
    house, clock, solver, ann, set_clock, hours_behind
):
    await finish(ann, solver)
    run_steadily(house, clock, NOON + timedelta(hours=12, minutes=40))
    await finish(ann, solver)
    clock.advance(hours=-hours_behind)
    watch_clock(house)
    run_steadily(house, clock, NOON + timedelta(hours=12, minutes=1))
    set_clock(hours=12 + hours_behind, minutes=1)
    assert ranked(house) == ranked(house, date(2026, 3, 3)) == ["ann"]


@pytest.mark.parametrize("was_an_outage", [True, False])
async def test_an_old_leap_that_is_undone_voids_a_deal_only_if_the_clock_then_stays(
    house, clock, solver, ann, set_clock, was_an_outage
):
    set_clock(days=1)
    run_steadily(house, clock, NOON + timedelta(days=1, hours=10))
    await finish(ann, solver)
    set_clock(hours=10)
    if was_an_outage:
        set_clock(days=1, hours=10)
    else:
        run_steadily(house, clock, NOON + timedelta(hours=13))
    assert ranked(house, date(2026, 3, 3)) == (["ann"] if was_an_outage else [])


async def test_a_zone_further_west_keeps_a_try_and_its_day(house, clock, solver, ann):
    clock.now = datetime(2026, 3, 2, 1, tzinfo=UTC)
    play_hands(ann, 3)
    console(house).configure("timezone", "America/Chicago")
    assert (await finish(ann, solver)).results.day == TODAY
    for moment in ("2026-03-02T05:59:58Z", "2026-03-02T06:00:01Z"):
        clock.now = datetime.fromisoformat(moment)
        watch_clock(house)
    assert state_of(ann).stage == "done" and ranked(house) == ["ann"]


def test_a_replay_under_a_fast_clock_costs_only_its_viewer_their_try(house, ann, set_clock):
    play_hands(ann, 20)
    play_hands(bob := visit_of(house, "bob"), 1)
    set_clock(days=1)
    UnrankedBackend(bob, TODAY)
    set_clock(minutes=5)
    assert play_hands(ann, 5).ending
    with pytest.raises(Refusal, match="have seen the replay"):
        play_hands(bob, 1)


async def test_a_final_place_that_was_told_too_early_is_told_again(house, solver, ann, set_clock):
    await finish(ann, solver)
    for days_ahead, finishers in ((1, 1), (0, None), (1, 2)):
        set_clock(days=days_ahead)
        ann.refresh()
        news = await DailyDeal(solver, ann).news(TODAY + timedelta(days=days_ahead))
        if finishers:
            assert (news.place, len(news.results)) == (1, finishers)
        else:
            await finish(visit_of(house, "bob"), solver)


async def test_a_running_house_voids_an_early_deal_under_its_player(clock, quick_chores, caller_of):
    session = await caller_of("ann")
    clock.advance(days=3)
    table = await session.tables.sit(DAILY)
    await table.bet(0)
    clock.advance(days=-3)
    await eventually(lambda: isinstance(table.view.prompt, Gone))
    assert "clock ran ahead" in table.view.prompt.reason


async def test_voiding_that_a_full_disk_cut_short_is_finished(
    house, solver, ann, set_clock, monkeypatch
):
    def write(name, *content, real=house.folder.write, **options):
        if name.startswith("players/"):
            raise NotSaved(name, "no space left on device")
        real(name, *content, **options)

    set_clock(days=1)
    await finish(ann, solver)
    with monkeypatch.context() as full:
        full.setattr(house.folder, "write", write)
        set_clock(minutes=5)
    set_clock(days=1, hours=5)
    assert state_of(ann).stage == "waiting" and ranked(house, date(2026, 3, 3)) == []


def test_a_move_that_is_not_saved_is_not_made(house, ann, monkeypatch):
    def full(name, *_content, **_options):
        raise NotSaved(name, "no space left on device")

    play_hands(visit_of(house, "bob"), 1)
    seat = DailyBackend(ann, DAILY)
    view = seat.sit()
    while view.game.hands_played < 3:
        move = Move.STAND if view.game.in_round else Move.BET
        with monkeypatch.context() as disk, pytest.raises(Refusal, match="Not saved"):
            disk.setattr(house.folder, "write", full)
            seat.move(move)
        view = seat.move(move)
    assert view.game == play_hands(visit_of(house, "cat"), 3)


async def test_check_names_a_score_that_is_not_of_a_whole_deal(house, solver, ann):
    await finish(ann, solver)
    with ann.edit() as (file, _):
        record = file.at_table("daily")
        record.attempts[0].moves = "b"
        file.put_table(record)
    (problem,) = upkeep.check(house)
    assert problem.startswith("The Daily Deal of ann on 2026-03-02 has a score, but")


@pytest.mark.parametrize(("days_ahead", "is_watched"), [(1, True), (40, False)])
def test_a_daily_play_of_the_future_bars_nothing(house, clock, ann, days_ahead, is_watched):
    console(house).configure("once_per_day", "true")
    clock.advance(days=days_ahead)
    watch_clock(house)
    win_and_cash_out(house, "ann")
    assert "nashville" in bars(ann)
    clock.advance(days=-days_ahead)
    if is_watched:
        watch_clock(house)
    assert bars(ann) == {}


@pytest.fixture
async def pair(house, caller_of):
    """Ann is to decide, and Bob waits."""
    rig(house, "TS 9H 7D 9S 9C TD")
    tables = [await (await caller_of(handle)).tables.sit(SHARED) for handle in ("ann", "bob")]
    for table in tables:
        await table.bet(100_00)
    return tables


@pytest.mark.parametrize("hours", [-1, 1])
async def test_a_shared_tables_limit_runs_for_twenty_seconds_whatever_the_clock_is_set_to(
    live, clock, pair, hours
):
    clock.set_by(hours=hours)
    for seconds in (0, 19):
        clock.advance(seconds=seconds)
        await live.room.tend_tables()
        assert isinstance(pair[0].view.prompt, Decide)
    clock.advance(seconds=1)
    await live.room.tend_tables()
    assert isinstance(pair[1].view.prompt, Decide)


@pytest.mark.parametrize("hours", [-1, 1])
async def test_a_dropped_line_has_two_minutes_whatever_the_clock_is_set_to(
    house, live, clock, caller_of, hours
):
    (await (await caller_of("ann")).tables.sit(SHARED)).leave()
    await eventually(lambda: read_table(house.folder, 1).occupants[0].away_since)
    clock.set_by(hours=hours)
    await live.room.tend_tables()
    assert read_table(house.folder, 1).seated()
    clock.advance(minutes=2)
    await live.room.tend_tables()
    assert read_table(house.folder, 1) is None


async def test_a_clock_that_was_set_back_while_no_host_ran_holds_no_table(house, live, clock, pair):
    clock.advance(hours=-1)
    fresh = type(live.room.ledger)(house, live.process.name)
    assert fresh.tend(1).view.deadline == clock.now + timedelta(seconds=20)


async def test_a_clock_that_is_set_fails_no_count(clock, caller_of):
    counting = await (await caller_of("ann")).course.counting()
    counting.start()
    while counting.dealing:
        counting.deal()
    clock.set_by(hours=1)
    assert (await counting.answer("0")).seconds == 0
