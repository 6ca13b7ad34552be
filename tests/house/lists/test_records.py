"""No setting, clock or damaged file costs a record."""

import json
from datetime import datetime

import pytest

from app.game.tables import Move
from app.house import KINDS
from app.house.lists import days
from app.house.lists.daily_deal import DailyDeal
from app.house.lists.lists import Lists
from app.house.lists.seasons import turn_seasons
from tests.support import LOSS, console, listed, play_deal, rig, seated, visit_of, win_and_cash_out


def handles(house):
    return [handle for handle, _ in listed(house)]


def season(house):
    return turn_seasons(house).seasons["nashville"].number


def lose_and_cash_out(house, handle):
    rig(house, LOSS)
    seat = seated(visit_of(house, handle))
    for move, bet in ((Move.BET, 100), (Move.STAND, 0), (Move.LEAVE, 0)):
        seat.move(move, bet)


def test_a_smaller_list_only_hides_places(house, clock):
    for handle, dollars in (("ann", 300), ("bob", 200), ("cat", 100)):
        win_and_cash_out(house, handle, dollars)
    console(house).configure("winners_size", "1")
    win_and_cash_out(house, "dan", 400)
    win_and_cash_out(house, "cat", 250)
    assert handles(house) == ["dan"]
    console(house).configure("winners_size", "10")
    assert handles(house) == ["dan", "ann", "cat", "bob"]
    console(house).configure("winners_size", "1")
    clock.advance(days=31)
    lose_and_cash_out(house, "eve")
    assert handles(house) == ["eve"]
    ended = console(house).lists.end_season("nashville")
    assert [entry.handle for entry in ended.entries] == ["ann", "cat", "bob", "eve"]


async def test_a_season_keeps_its_record_on_show(cli, house, clock, pilot):
    console(house).configure("winners_size", "1")
    win_and_cash_out(house, "champ", 900)
    clock.advance(days=31)
    lose_and_cash_out(house, "loser")
    console(house).handles.rename("champ", "ace")
    line = "Season record: ace, $5,900, on 2026-03-02."
    record = {"handle": "ace", "balance_cents": 5900_00, "date": "2026-03-02"}
    async with pilot() as player:
        await player.press("w", "loser", line)
    for _ in ("while it runs", "once it has ended"):
        assert line in cli("winners", "--season=1").out and line in cli("season", "list").out
        (row,) = json.loads(cli("winners", "--season=1", "--json").out)
        assert (row["handle"], row["season_record"]) == ("loser", record)
        assert json.loads(cli("season", "list", "--json").out)[0]["record"] == record
        ending = cli("season", "end")
    assert (ending.status, ending.out.count("goes on"), season(house)) == (0, len(KINDS), 2)
    console(house).handles.delete("ace")
    assert Lists(house).past_season("nashville", 1).record.handle == "loser"


@pytest.mark.parametrize(
    ("now", "zones", "next_end"),
    [
        ("2026-03-11T12:00Z", ["America/New_York"], "2026-03-16T04:00Z"),
        ("2026-03-09T01:00Z", ["America/New_York", "America/Chicago"], "2026-03-16T05:00Z"),
        ("2026-03-15T20:00Z", ["Asia/Tokyo"], "2026-03-22T15:00Z"),
    ],
)
def test_a_new_time_zone_ends_no_season(house, clock, now, zones, next_end):
    console(house).configure("seasons", "weekly")
    clock.now = datetime.fromisoformat("2026-03-09T00:00Z")
    assert season(house) == 2
    clock.now = datetime.fromisoformat(now)
    for zone in zones:
        console(house).configure("timezone", zone)
        assert season(house) == 2
    clock.now = datetime.fromisoformat(next_end)
    clock.advance(seconds=-1)
    assert season(house) == 2
    clock.advance(seconds=1)
    assert season(house) == 3


def test_a_clock_that_runs_ahead_deletes_no_day_and_stalls_no_season(house, clock):
    def open_today():
        config = house.snapshot().config
        days.open_day(house, house.today(config), config)
        days.forget_old_days(house)
        return house.folder.names("daily", ".json")

    for _ in range(36):
        clock.advance(days=1)
        kept = open_today()
    assert (kept[0], kept[-1]) == ("2026-03-07", "2026-04-07")
    console(house).configure("seasons", "weekly")
    clock.advance(days=60)
    assert (open_today()[:-1], season(house)) == (kept[-31:], 2)
    clock.advance(days=-60)
    for expected in (2, 3, 4):
        assert season(house) == expected
        clock.advance(days=7)


async def test_a_damaged_day_or_season_affects_itself_alone(cli, house, live, clock):
    win_and_cash_out(house, "ann")
    console(house).lists.end_season("nashville")
    win_and_cash_out(house, "ann")
    play_deal(visit := visit_of(house, "ann"))
    for name in ("daily/2026-03-02.json", "seasons/nashville-1.json"):
        house.folder.write(name, b"{")
    clock.advance(days=1)
    assert await DailyDeal(live.solver, visit).last_result() is None
    play_deal(visit)
    assert (await DailyDeal(live.solver, visit).last_result()).place == 1
    renamed = cli("players", "set", "ann", "--rename", "anne")
    assert (renamed.status, renamed.err.count("is damaged")) == (0, 2)
    assert house.folder.names("players", ".json") == handles(house) == ["anne"]
    assert days.results(house, clock().date()).row_of("anne").streak == 2
    assert cli("players", "delete", "anne", "--yes").status == 0
    assert house.folder.names("players") == handles(house) == []
    assert len(days.results(house, clock().date())) == 0
