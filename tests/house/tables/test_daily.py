"""D1 to D9, with a moved clock."""

import asyncio
import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import UTC, date, datetime

import pytest

from app.errors import Refusal
from app.game.cards import DECK
from app.game.daily import DailyShuffle
from app.game.tables import Move
from app.house.accounts.sign_in import SignIn
from app.house.accounts.visit import Visit
from app.house.coach.grading import decision_in
from app.house.house import House
from app.house.identity.caller import Caller
from app.house.kinds import DAILY
from app.house.lists import days, scoring
from app.house.lists.daily_deal import DailyDeal
from app.house.sysop import upkeep
from app.house.tables.daily import DailyBackend, UnrankedBackend
from app.store.day_file import read_day
from app.store.folder import Folder
from app.wording.daily import text_to_share
from tests.support import bars, console, deal_of, eventually, file_of, play_deal, visit_of

MONDAY = date(2026, 3, 2)


def sat(visit):
    seat = DailyBackend(visit, DAILY)
    seat.sit()
    return seat


def standing_on(house, handle="sevens"):
    record = visit_of(house, handle).record("daily")
    return days.deal_state(record, house.snapshot().config, house.clock())[:2]


def ranking(house, day=MONDAY):
    return [(row.place, row.handle) for row in days.results(house, day).rows()]


async def finished(live, handle, move=Move.STAND):
    play_deal(visit := visit_of(live.house, handle), move)
    return await DailyDeal(live.solver, visit).last_result()


def test_d2_a_shuffle_passes_over_the_cards_on_the_table():
    whole, short = list(DECK), list(DECK[5:])
    DailyShuffle("secret", 1)(whole)
    DailyShuffle("secret", 1)(short)
    assert short == [card for card in whole if card not in DECK[:5]] != list(DECK[5:])


def test_d2_two_processes_deal_alike_and_two_houses_do_not(house, clock, tmp_path):
    other = House(Folder(tmp_path / "other"), clock=clock)
    other.folder.prepare()
    first = play_deal(visit_of(house, "ann"))
    second = play_deal(visit_of(House(Folder(house.folder.path), clock=clock), "bob"), resit=True)
    assert first == second != play_deal(visit_of(other, "ann"))
    assert {hand.bet for view in first for hand in view.hands} == {100_00}
    assert first[-1].hands_played == 25


async def test_d5_d6_the_least_given_away_wins_and_equal_scores_share_a_place(house, live):
    sat(visit_of(house, "quitter")).move(Move.BET)
    endings = [await finished(live, handle) for handle in ("ann", "bob")]
    seat = sat(visit := visit_of(house, "exact"))
    while True:
        game = deal_of(house, "exact")
        decision = game and decision_in(game)
        move = (await live.solver.advice(decision.position)).best if decision else Move.BET
        if seat.move(move).game.ending:
            break
    exact = await DailyDeal(live.solver, visit).last_result()
    assert ranking(house) == [(1, "exact"), (2, "ann"), (2, "bob")]
    assert endings[0].given_cents > exact.results.basic_cents >= exact.given_cents == 0
    console(house).configure("address", "ssh cards.example.org -p 2222")
    first, *grid, last = text_to_share(exact, house.snapshot().config, has_emoji=True)
    assert first.startswith("Daily Deal 2026-03-02: perfect, ")
    assert set("".join(grid)) <= set("🟩⬜") and list(map(len, grid)) == [5] * 5
    assert last == "ssh -p 2222 cards.example.org"


async def test_d5_a_deal_whose_host_died_at_the_last_card_is_ranked_by_another(house, live):
    play_deal(visit_of(house, "sevens"))
    await asyncio.gather(
        scoring.rank_waiting_deals(live.house, live.solver),
        scoring.rank_waiting_deals(live.house, live.solver),
    )
    assert (ranking(house), house.folder.names("closing")) == ([(1, "sevens")], [])


def test_d3_racing_connections_get_one_try(house):
    visit_of(house, "sevens")

    def try_it(_):
        with suppress(Refusal):
            play_deal(visit_of(house, "sevens"))

    with ThreadPoolExecutor(4) as threads:
        list(threads.map(try_it, range(8)))
    try_it(0)
    (attempt,) = file_of(visit_of(house, "sevens")).at_table("daily").attempts
    assert attempt.moves.count("b") == 25


@pytest.mark.parametrize("change", ["nothing", "clock", "zone", "give back"])
def test_d3_nothing_gives_a_second_try(house, clock, change):
    clock.now = datetime(2026, 3, 2, 1, tzinfo=UTC)
    play_deal(visit := visit_of(house, "sevens"))
    if change == "clock":
        clock.advance(days=-3)
        play_deal(visit)
        clock.advance(days=3)
    elif change == "zone":
        console(house).configure("timezone", "America/Chicago")
        play_deal(visit)  # it is Sunday there, and those are other decks
        console(house).configure("timezone", "UTC")
    elif change == "give back":
        console(house).players.give_back_today("sevens")
    with pytest.raises(Refusal, match="had your try"):
        sat(visit)


@pytest.mark.parametrize(
    ("started", "closes"),
    [
        ("2026-03-03T05:59Z", "2026-03-03T06:30Z"),
        ("2026-03-08T06:00Z", "2026-03-09T05:30Z"),
        ("2026-11-01T05:00Z", "2026-11-02T06:30Z"),
    ],
    ids=["a late start", "clocks go forward", "clocks go back"],
)
def test_d3_a_day_closes_half_an_hour_after_its_midnight(house, clock, started, closes):
    console(house).configure("timezone", "America/Chicago")
    clock.now = datetime.fromisoformat(started)
    seat = sat(visit_of(house, "sevens"))
    seat.move(Move.BET)
    clock.now = datetime.fromisoformat(closes)
    assert standing_on(house)[0] == "waiting"
    with pytest.raises(Refusal, match="has closed"):
        seat.move(Move.STAND)
    clock.advance(seconds=-1)
    assert standing_on(house)[0] == "under way"


async def test_d4_the_marks_at_the_table_add_up_to_the_score_and_the_review(house, caller_of):
    session = await caller_of()
    table = await session.tables.sit(DAILY)
    while not table.view.game.ending:
        if not table.view.game.in_round:
            await table.bet(0)
            continue
        table = await session.tables.sit(DAILY) if table.view.game.hands_played == 9 else table
        assert table.view.coach.advice is None
        with pytest.raises(Refusal):
            await table.bet(0)
        await table.move(Move.HIT, table.view.version)
        assert (await eventually(lambda t=table: t.view.coach.review)).grade.chosen is Move.HIT
    await eventually(lambda: not table.view.story.ungraded)
    story, result = table.view.story, await session.daily.last_result()
    assert (story.grid, story.skill.given_cents) == (result.grid, result.given_cents)
    costs = [page.mistake.cost_cents for page in await session.daily.review(MONDAY)]
    assert costs == sorted(costs, reverse=True) and len(costs) == result.decisions - result.best
    for_close_calls = result.given_cents - sum(costs)
    assert min(costs) >= 2_00 and 0 <= for_close_calls <= 2_00 * result.best
    assert (await session.course.report()).standing.mistakes_waiting == min(20, len(costs))


async def test_d5_a_deal_that_an_earlier_version_scored_keeps_its_figures(house, live):
    await finished(live, "sevens")
    with (visit := visit_of(house, "sevens")).edit() as (file, _):
        (attempt,) = (record := file.at_table("daily")).attempts
        attempt.given_cents, attempt.best, attempt.grid, attempt.in_practice = 1, 2, "", False
        file.put_table(record)
    result = await DailyDeal(live.solver, visit).last_result()
    assert (result.given_cents, result.best, len(result.grid)) == (1, 2, 25)


async def test_d7_a_replay_waits_for_the_close_which_no_slow_clock_undoes(house, clock, live):
    await finished(live, "sevens")
    visit, secret = visit_of(house, "sevens"), read_day(house.folder, MONDAY).day().secret
    with pytest.raises(Refusal, match="still open"):
        UnrankedBackend(visit, MONDAY)
    assert secret not in house.folder.read("players/sevens.json").decode()
    clock.advance(days=1)
    UnrankedBackend(visit, MONDAY)
    clock.advance(hours=-14)
    with pytest.raises(Refusal, match="has closed"):
        sat(visit_of(house, "accomplice")).move(Move.BET)


async def test_d7_a_replay_has_the_same_cards_and_the_coach_and_stores_nothing(house, clock):
    views = play_deal(visit := visit_of(house, "sevens"))
    clock.advance(days=1)
    before = house.folder.read("players/sevens.json")
    replay = UnrankedBackend(visit, MONDAY)
    replay.sit()
    update = replay.move(Move.BET)
    assert (update.game, update.coach.mode) == (views[0], "live")
    assert house.folder.read("players/sevens.json") == before


async def test_d8_a_streak_ends_with_a_missed_or_unfinished_day(house, clock, live):
    for expected in (1, 2, 3):
        assert (await finished(live, "sevens")).streak == expected
        clock.advance(days=1)
    assert standing_on(house) == ("waiting", 3)
    sat(visit_of(house, "sevens")).move(Move.BET)
    clock.advance(days=1)
    assert (await finished(live, "sevens")).streak == 1
    clock.advance(days=7)  # as if the host had been off
    assert standing_on(house) == ("waiting", 0)
    clock.advance(days=20)


async def test_d9_guests_bans_the_daily_limit_and_the_switch(house, live):
    SignIn(guest := Visit(house, Caller("192.0.2.9"))).as_guest()
    with pytest.raises(Refusal, match="for accounts"):
        sat(guest)
    (practice := UnrankedBackend(guest, None)).sit()
    assert practice.move(Move.BET).cards.on_table and not house.folder.names("daily")
    console(house).configure("once_per_day", "true")
    await finished(live, "sevens")
    assert bars(visit_of(house, "sevens")) == {}
    for key, value, reason in (("min_level", "11", "needs level"), ("daily_deal", "off", "turned")):
        console(house).configure(key, value)
        with pytest.raises(Refusal, match=reason):
            sat(visit_of(house, "other"))
        console(house).configure("min_level", "0")


async def test_backups_check_renames_and_deletions_cover_it(house, live, tmp_path, clock):
    await finished(live, "ann")
    await finished(live, "bob")
    play_deal(visit_of(house, "unscored"))
    upkeep.backup(house, tmp_path / "backup.zip")
    copy = House(Folder(tmp_path / "copy"), clock=clock)
    copy.folder.prepare()
    upkeep.restore(copy, tmp_path / "backup.zip")
    assert ranking(copy)[:2] == [(1, "ann"), (1, "bob")]
    assert len(ranking(copy)) == 3 or copy.folder.names("closing") == ["unscored.daily"]
    console(copy).handles.rename("ann", "Annie")
    console(copy).handles.delete("bob")
    assert (ranking(copy)[0], list(upkeep.check(copy))) == ((1, "Annie"), [])
    assert "bob" not in json.dumps(ranking(copy))
    copy.folder.write("daily/2026-03-02.json", b"{}")
    assert next(upkeep.check(copy)).startswith("daily/2026-03-02.json is damaged")
