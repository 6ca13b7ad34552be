"""The Daily Deal among friends: what each may see of the others, and the week's table."""

import csv
import json
from datetime import date, timedelta

import pytest

from app.errors import Refusal
from app.game.tables import Move
from app.house.identity.caller import Caller
from app.house.kinds import DAILY
from app.house.lists.daily_deal import DailyDeal
from app.house.lists.days import closing_time, results
from app.house.lists.scoring import rank_waiting_deals
from app.house.lists.weeks import week_of
from app.house.tables.daily import DailyBackend
from app.house.tables.shared.bots import bot_move
from app.store.day_file import Day, edit_day
from app.store.file_cache import FileCache
from app.store.player_file import edit_player, unranked_marker_name
from app.wording.daily import comparisons, final_place_words, next_step, text_to_share
from app.wording.news import take_news, week_news
from ssh_server.commands import answer
from tests.support import NOON, console, eventually, play_deal, visit_of

MONDAY = NOON.date()


def deal(house, day, **scores):
    """Opens a day with fixed decks, on which these players are ranked already."""
    with edit_day(house.folder, day) as file:
        file.put_day(Day("a fixed secret", closing_time(day, house.snapshot().config)))
        ranking = file.ranking()
        for handle, cents in scores.items():
            ranking.add(handle, cents, 1, "G" * 25)
        file.put_ranking(ranking)


async def finish(house, solver, handle, move=Move.STAND):
    play_deal(visit := visit_of(house, handle), move)
    return await DailyDeal(solver, visit).last_result()


def asked_by(house, handle, command):
    text, status = answer(house, Caller("192.0.2.1", "x", handle and f"SHA256:{handle}"), command)
    assert status == 0, text
    return text


def table(house, day=MONDAY):
    return [tuple(row) for row in week_of(house, day).rows()]


async def test_d10_play_is_shown_only_to_a_finisher_or_once_the_day_has_closed(
    house, solver, clock
):
    deal(house, MONDAY)
    ann = await finish(house, solver, "ann", Move.HIT)
    await finish(house, solver, "bob")
    halfway = DailyBackend(visit_of(house, "cy"), DAILY)
    halfway.sit()
    halfway.move(Move.BET)

    async def assert_shown(handle, is_shown):
        rows = json.loads(asked_by(house, handle, f"daily --json --date {MONDAY}"))
        assert [row["handle"] for row in rows] == ["bob", "ann"]
        assert rows[1]["grid"] == (ann.grid if is_shown else None)
        for form in ("text", "ansi"):
            text = asked_by(house, handle, f"daily --format {form} --date {MONDAY}")
            assert (ann.grid in text, "the chart alone" in text) == (is_shown, True)
        if handle is None:
            return
        daily = DailyDeal(solver, visit_of(house, handle))
        assert ((await daily.ranking(MONDAY)).row_of("ann").grid is not None) == is_shown
        if is_shown:
            assert len(await daily.review(MONDAY, "ann")) == ann.decisions - ann.best
            return
        for review in (daily.review(MONDAY, "ann"), daily.review_the_chart(MONDAY)):
            with pytest.raises(Refusal, match="Finish the deal first"):
                await review

    for handle, is_shown in (("bob", True), ("cy", False), ("dee", False), (None, False)):
        await assert_shown(handle, is_shown)
    clock.advance(hours=12, minutes=29)
    await assert_shown("cy", False)
    clock.advance(minutes=1)
    for handle in ("cy", None):
        await assert_shown(handle, True)
    clock.set_by(hours=-2)  # Whoever has seen the cards cannot go on to be ranked on them.
    with pytest.raises(Refusal):
        play_deal(visit_of(house, "cy"))


async def test_whoever_follows_the_chart_is_level_with_it(house, solver):
    deal(house, MONDAY)
    seat = DailyBackend(visit := visit_of(house, "ann"), DAILY)
    game = seat.sit().game
    while not game.ending:
        move = bot_move(game) if game.in_round else Move.BET
        game = seat.move(move).game
    result = await DailyDeal(solver, visit).last_result()
    assert next(comparisons(result)) == "You are level with the chart alone."


async def test_the_charts_row_reviews_the_charts_own_mistakes(house, solver):
    deal(house, MONDAY)
    result = await finish(house, solver, "ann")
    pages = await DailyDeal(solver, visit_of(house, "ann")).review_the_chart(MONDAY)
    assert 0 < sum(page.mistake.cost_cents for page in pages) <= result.results.basic_cents
    assert "behind the chart alone" in next(comparisons(result))
    assert "drill the chart" in next_step(result)
    assert " of 1" not in text_to_share(result, house.snapshot().config, has_emoji=False)[0]


def test_d11_a_deal_earns_a_point_and_one_for_each_player_beaten(house, clock):
    deal(house, MONDAY - timedelta(days=1), zed=0, ann=9)
    deal(house, MONDAY, ann=0, bob=500, cy=500, dee=900)
    deal(house, MONDAY + timedelta(days=6), bob=0, ann=1, cy=0)
    deal(house, MONDAY + timedelta(days=7), ann=0)
    assert table(house) == [(1, "ann", 4, 1), (2, "bob", 2, 1), (2, "cy", 2, 1), (4, "dee", 1, 1)]
    clock.advance(days=6, hours=12, minutes=29)
    assert table(house) == [(1, "ann", 5, 2), (2, "bob", 4, 2), (2, "cy", 4, 2), (4, "dee", 1, 1)]
    assert week_of(house, MONDAY).winners == ()
    clock.advance(minutes=1)
    assert week_of(house, MONDAY).winners == ["ann"]
    assert json.loads(asked_by(house, None, "daily --week --json")) == [
        {"place": 1, "handle": "ann", "points": 1, "deals": 1}
    ]
    rows = csv.reader(asked_by(house, None, "daily --week --date sunday --format csv").split("\n"))
    assert list(rows)[:2] == [["place", "handle", "points", "deals"], ["1", "ann", "5", "2"]]
    assert "5 points from 2 deals" in asked_by(house, None, "daily --week --date 2026-03-04")
    for day in ("2026-01-01", "2026-03-16", "9999-12-31"):
        text, status = answer(house, Caller("192.0.2.1"), f"daily --week --date {day}")
        assert ("has not begun, or is no longer kept" in text, status) == (True, 2)


@pytest.mark.parametrize("scores", [{"ann": 0}, {"ann": 5, "bob": 5}])
def test_a_week_in_which_nobody_was_beaten_has_no_winner(house, clock, scores):
    deal(house, MONDAY, **scores)
    clock.advance(days=8)
    assert not week_of(house, MONDAY).winners


async def test_a_rename_a_ban_and_a_deletion_show_in_the_day_and_the_week(house, live):
    deal(house, MONDAY, zed=10**7)
    grid = (await finish(house, live.solver, "ann")).grid
    await finish(house, live.solver, "bob", Move.HIT)
    sysop = console(house)

    async def assert_listed(*handles):
        rows = json.loads(asked_by(house, "bob", "daily --json"))
        assert [(row["place"], row["handle"]) for row in rows] == list(enumerate(handles, 1))
        assert all(row["grid"] == grid for row in rows if row["handle"] == "anne")
        assert table(house) == [
            (place, handle, len(handles) + 1 - place, 1) for place, handle in enumerate(handles, 1)
        ]
        await eventually(lambda: live.contest.leaders_today == handles)

    sysop.handles.rename("ann", "anne")
    await assert_listed("anne", "bob", "zed")
    sysop.players.set_banned("anne", True)
    await assert_listed("bob", "zed")
    sysop.players.set_banned("anne", False)
    await assert_listed("anne", "bob", "zed")
    sysop.handles.delete("anne")
    await assert_listed("bob", "zed")


async def test_a_ban_that_a_crash_cut_short_still_reaches_the_rankings(house, solver):
    await finish(house, solver, "ann")
    house.folder.write(unranked_marker_name("ann"), b"")
    with edit_player(house.folder, "ann") as file:
        account = file.account()
        account.banned = True
        file.put_account(account)
    await rank_waiting_deals(house, solver)
    assert (len(results(house, MONDAY)), house.folder.names("closing")) == (0, [])


def test_a_rename_that_is_made_again_after_a_crash_leaves_one_row(house):
    visit_of(house, "ann")
    deal(house, MONDAY, ann=0, anne=0, bob=5)
    console(house).handles.rename("ann", "anne")
    assert table(house) == [(1, "anne", 2, 1), (2, "bob", 1, 1)]


@pytest.mark.parametrize(
    ("others", "words"),
    [
        ({}, "Only you finished yesterday's deal."),
        ({"bob": 0}, "Everyone tied in yesterday's deal."),
        ({"bob": 150}, "You won yesterday's deal, by $1.50!"),
        ({"bob": 0, "cy": 1}, "You shared the win in yesterday's deal!"),
        ({"bob": -150, "cy": 0}, "You came joint 2nd of 3 in yesterday's deal, $1.50 behind bob."),
    ],
)
async def test_coming_back_tells_how_the_deal_ended(house, solver, clock, others, words):
    deal(house, MONDAY)
    own = (await finish(house, solver, "ann")).given_cents
    deal(house, MONDAY, **{handle: own + more for handle, more in others.items()})
    clock.advance(days=1)
    result = await DailyDeal(solver, visit_of(house, "ann")).last_result()
    assert final_place_words(result, date(2026, 3, 3)) == words
    assert (result.podium == 1) == words.endswith("!")


async def test_last_weeks_winner_is_named_once_its_sunday_has_closed(
    house, clock, quick_chores, live, caller_of
):
    deal(house, MONDAY, bob=10**7)
    await finish(house, live.solver, "ann")
    clock.advance(days=6, hours=12, minutes=10)
    await eventually(lambda: len(live.contest.last_week) == 2)
    ann, bob = await caller_of("ann"), await caller_of("bob")
    assert list(week_news(ann)) == []
    clock.advance(minutes=20)
    await eventually(lambda: list(week_news(ann)) == [("You won last week!", True)])
    assert list(week_news(bob)) == [("ann won last week.", False)]
    assert [news.is_a_win for news in await take_news(ann)] == [True]
    assert await take_news(ann) == []


def test_a_cached_file_is_parsed_once_and_every_change_is_seen(house, monkeypatch):
    parsed = []
    cache = FileCache(lambda _folder, _name, content: parsed.append(content) or content)
    for content in (b"a", b"a", b"b", b"a"):  # These come too quickly for the file's times to tell.
        house.folder.write("file", content)
        assert cache.read(house.folder, "file") == content
    monkeypatch.setattr("app.store.file_cache._SETTLING_NANOSECONDS", -(10**12))
    house.folder.write("file", b"longer")
    assert cache.read(house.folder, "file") == cache.read(house.folder, "file") == b"longer"
    assert parsed == [b"a", b"b", b"a", b"longer"]
    house.folder.remove("file")
    assert cache.read(house.folder, "file") is None
