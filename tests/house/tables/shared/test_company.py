"""Bots, sitting out, invitations, and shared hands that count."""

import pytest

from app.errors import Refusal
from app.game.table_view import unfold
from app.game.tables import Move
from app.house.kinds import SHARED
from app.house.tables.view import Bet, Decide, Wait
from app.store.table_file import read_table
from tests.support import console, eventually, file_of, listed, rig, visit_of

WITH_BOTS = "TS 8H 6S 9D 6H 8C 5S TC 3D TD KH 9S"  # 16, a pair of 8s and 11, against a 9


@pytest.fixture
def sit(caller_of):
    async def sit(handle, **options):
        return await (await caller_of(handle, **options)).tables.sit(SHARED)

    return sit


def names(table):
    return [seat and seat.handle for seat in table.view.seats]


async def make(table, move):
    await table.move(move, table.view.version)


async def test_two_bots_play_the_chart_in_the_persons_own_write(house, sit, monkeypatch):
    rig(house, WITH_BOTS)
    ann, writes, write = await sit("ann"), [], house.folder.write
    assert names(ann) == ["ann", "bot Chip", "bot Pip", None] and not ann.view.cards.on_table
    monkeypatch.setattr(
        house.folder, "write", lambda n, *a, **k: writes.append(n) or write(n, *a, **k)
    )
    await ann.bet(100_00)
    assert ann.view.deadline is None
    await make(ann, Move.STAND)
    chip, pip = ann.view.cards.hands[1:3]
    assert [hand.moves for hand in chip] == [("split", "double"), ("split", "stand")]
    assert (pip[0].moves, [seat.net for seat in ann.view.seats[:3]]) == (
        ("double",),
        [-100_00, 50_00, 100_00],
    )
    assert [name for name in writes if not name.startswith("run/")] == ["tables/1.json"] * 2
    await ann.cash_out()
    assert listed(house, "shared") == [("ann", 4900_00)] and not house.folder.names("tables")


async def test_a_deal_and_a_bots_split_unfold_with_the_cards_that_fell(house, sit):
    rig(house, "AS 8H TS 9D KS 8C TH TC 3D 2D KH")
    ann = await sit("ann")
    before = ann.view
    await ann.bet(100_00)
    tables = [cards.hands[1] for _, cards in unfold(before.cards, ann.view.events, ann.view.cards)]
    assert [(hand.cards, hand.bet) for hand in tables[7]] == [(("8H", "8C"), 50_00)]
    assert [hand.cards for hand in tables[8]] == [("8H",), ("8C",)]


async def test_bots_leave_between_rounds_and_keep_nobody_from_a_seat(house, sit):
    rig(house, WITH_BOTS)
    ann = await sit("ann")
    for wanted in ([None, None], ["bot Chip", "bot Pip"]):
        await ann.toggle_bots()
        assert names(ann)[1:3] == wanted
    await ann.bet(100_00)
    await sit("bob")
    assert names(ann) == ["ann", "bot Chip", "bot Pip", "bob"]
    with pytest.raises(Refusal, match="sits alone"):
        await ann.toggle_bots()
    assert (await sit("cat")).view.number == 1
    await make(ann, Move.STAND)
    assert names(ann) == ["ann", "cat", None, "bob"] and read_table(house.folder, 1).is_whole()


async def test_the_sysop_can_turn_the_bots_off(house, sit):
    console(house).configure("bots", "false")
    assert names(await sit("ann")) == ["ann", None, None, None]


async def test_whoever_lets_the_time_pass_is_not_waited_for_until_they_bet(house, live, clock, sit):
    rig(house, "TS 7D 9S TD TH 7C 9H TC")
    ann, bob = await sit("ann"), await sit("bob")
    await ann.bet(100_00)
    clock.advance(seconds=15)
    await live.room.tend_tables()
    assert bob.view.seat.sits_out and ann.view.deadline is None
    await make(ann, Move.STAND)
    await ann.bet(100_00)
    assert isinstance(ann.view.prompt, Decide) and isinstance(bob.view.prompt, Bet)
    await bob.bet(50_00)
    assert isinstance(bob.view.prompt, Wait) and ann.view.deadline
    await make(ann, Move.STAND)
    await ann.bet(100_00)
    assert bob.view.game.hands[0].bet == 50_00


async def test_shared_hands_reach_the_ending_the_review_mistakes_and_stats(house, caller_of):
    rig(house, WITH_BOTS)
    session, rail = await caller_of("ann"), await caller_of("rail")
    ann, watcher = await session.tables.sit(SHARED), await rail.tables.watch(1)
    await ann.bet(100_00)
    await make(ann, Move.STAND)
    mistake = (await eventually(lambda: ann.view.coach.review)).grade.mistake
    assert watcher.view.coach is watcher.view.story is None
    await ann.cash_out()
    assert ann.view.story.skill.given_cents == mistake.cost_cents > 0
    assert [page.mistake for page in await ann.review()] == [mistake]
    stats = await session.stats()
    assert (stats.games[SHARED].totals.skill.decisions, len(stats.games[SHARED].hands)) == (1, 1)
    assert stats.course.standing.mistakes_waiting == stats.games[SHARED].totals.bets.count == 1


async def test_a_score_waits_while_its_players_level_is_too_low(house, live, caller_of):
    rig(house, WITH_BOTS)
    session = await caller_of("ann")
    ann = await session.tables.sit(SHARED)
    await ann.bet(100_00)
    console(house).configure("min_level", "11")
    await make(ann, Move.STAND)
    await ann.cash_out()
    assert ann.view.prompt.closing.frozen
    for level, scores in (("11", []), ("10", [("ann", 4900_00)])):
        console(house).configure("min_level", level)
        await live.reload()
        await session.refresh()
        await session.news()
        assert listed(house, "shared") == scores
    assert not file_of(visit_of(house, "ann")).has_unlisted_score()


async def test_those_who_hide_neither_invite_nor_are_invited(live, caller_of):
    ann, shy, bob = [await caller_of(each, hidden=each == "shy") for each in ("ann", "shy", "bob")]
    ann.report_whereabouts("table 1")
    shy.report_whereabouts("table 2")
    await eventually(lambda: live.company.at_shared_tables == 2)
    assert bob.invitation("menu")[1:] == ("ann", 1)
    assert ann.invitation("menu") is shy.invitation("menu") is None
    bob.pass_up_invitations("menu")
    assert bob.invitation("menu") is None and bob.invitation("table")
