import json
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime

import pytest

from app.game.tables import Move
from app.house.lists.lists import Lists
from app.house.lists.news import take_news
from app.house.lists.seasons import turn_seasons
from tests.support import WIN, console, listed, rig, seated, visit_of, win_and_cash_out


def season(house):
    return house.snapshot().seasons["nashville"].number


def test_a_game_opened_in_one_season_is_never_listed_in_the_next(house):
    win_and_cash_out(house, "ann")
    rig(house, WIN)
    seat = seated(visit_of(house, "sevens"))
    seat.move(Move.BET, 100)
    console(house).lists.end_season("nashville")
    assert seat.move(Move.LEAVE).prompt.closing.out_of_season
    win_and_cash_out(house, "bob")
    assert listed(house) == [("bob", 5100_00)]
    assert [entry.handle for entry in Lists(house).past_season("nashville", 1).entries] == ["ann"]


@pytest.mark.parametrize(
    ("length", "boundary"), [("weekly", "2026-03-09T05:00Z"), ("Month", "2026-04-01T05:00Z")]
)
def test_a_season_ends_once_at_the_houses_midnight(house, clock, length, boundary):
    console(house).configure("timezone", "America/Chicago")
    console(house).configure("seasons", length)
    clock.now = datetime.fromisoformat(boundary)
    clock.advance(seconds=-1)
    win_and_cash_out(house, "ann")
    assert season(house) == 1
    clock.advance(seconds=1)
    with ThreadPoolExecutor(4) as threads:
        list(threads.map(turn_seasons, [house] * 8))
    assert (season(house), listed(house)) == (2, [])
    for days in (-20, 20):  # a clock that is set back, and then right again
        clock.advance(days=days)
        turn_seasons(house)
    assert season(house) == 2
    clock.advance(days=100)  # a host that was off
    win_and_cash_out(house, "bob")
    assert (season(house), listed(house)) == (3, [("bob", 5100_00)])


def test_the_commands_end_list_and_show_seasons(cli, house):
    win_and_cash_out(house, "ann")
    win_and_cash_out(house, "bob", 5)
    assert cli("winners", "remove", "BOB").status == 0
    assert "champion is ann" in cli("season", "end", "--table", "nashville").out
    console(house).handles.rename("ann", "annie")
    assert [
        row["handle"] for row in json.loads(cli("winners", "--season=1", "--format=json").out)
    ] == ["annie"]
    assert json.loads(cli("season", "list", "--json").out)[0]["champion"] == "annie"
    assert "no season 3" in cli("winners", "--season=3").err
    console(house).handles.delete("annie")
    assert Lists(house).past_season("nashville", 1).entries == ()


def test_a_returning_player_is_told_once_what_changed(house):
    win_and_cash_out(house, "sevens")
    visit = visit_of(house, "sevens")
    win_and_cash_out(house, "nightowl", 900)
    assert take_news(visit) == ["You were passed on the Nashville list, and are now 2nd."]
    assert take_news(visit) == []
    console(house).lists.end_season("nashville")
    assert take_news(visit)[0].startswith("Season 1 of the Nashville list has ended")
