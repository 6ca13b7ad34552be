"""Games as the house keeps them."""

import errno
import os
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import UTC, datetime

import pytest

from app.errors import Refusal
from app.game.tables import Move, Table
from app.house.accounts.sign_in import SignIn
from app.house.accounts.visit import Visit
from app.house.house import House
from app.house.identity.caller import Caller
from app.house.kinds import NASHVILLE
from app.house.lists.closing import list_waiting_scores
from app.house.tables.solo import SoloBackend
from app.store.folder import Folder
from tests.support import (
    LOSS,
    WIN,
    bars,
    console,
    file_of,
    listed,
    open_games,
    rig,
    seated,
    visit_of,
    win_and_cash_out,
)


class Killed(BaseException):
    pass


@pytest.fixture
def visit(house):
    rig(house, f"{WIN} {LOSS}")
    return visit_of(house, "sevens")


@pytest.fixture
def once_a_day(house):
    console(house).configure("once_per_day", "true")


def guest(house):
    visit = Visit(house, Caller("192.0.2.9"))
    SignIn(visit).as_guest()
    return visit


def test_a_game_resumes_in_another_process_with_the_same_cards_and_deck(house, visit):
    before = seated(visit).move(Move.BET, 100_00).game
    seat = SoloBackend(visit_of(House(Folder(house.folder.path)), "sevens"), NASHVILLE)
    assert seat.sit().game == before
    seat.move(Move.STAND)
    assert seat.move(Move.BET, 100).game.hands[0].cards == ("2S", "3H")


def test_each_table_has_its_own_seat_game_and_list(house, visit):
    nashville, timex = seated(visit), seated(visit, Table.TIMEX)
    nashville.move(Move.BET, 100)
    timex.move(Move.BET, 100)
    timex.move(Move.LEAVE)
    assert list(open_games(visit)) == [Table.NASHVILLE]
    assert (listed(house), len(listed(house, Table.TIMEX))) == ([], 1)


def test_a_game_keeps_the_stakes_that_it_opened_with(house, visit):
    seat = seated(visit)
    seat.move(Move.BET, 100)
    console(house).configure("house_limit", "5")
    console(house).configure("hands_per_game", "1")
    assert seat.move(Move.STAND).game.highest_bet == 1000_00
    seat.move(Move.LEAVE)
    (seat := seated(visit)).move(Move.BET, 100)
    assert seat.move(Move.STAND).prompt.closing


def test_carry_over_starts_from_the_last_balance_if_that_is_more(house, visit):
    win_and_cash_out(house, "sevens")
    assert seated(visit).look().game.balance == 5000_00
    console(house).configure("carry_over", "true")
    seat = seated(visit)
    assert seat.move(Move.BET, 1000_00).game.balance == 4100_00
    seat.move(Move.LEAVE)
    assert seated(visit).look().game.balance == 5000_00


def test_guests_are_neither_saved_nor_listed(house):
    seat = seated(guest(house))
    seat.move(Move.BET, 100)
    assert seat.move(Move.LEAVE).prompt.closing.placing is None
    assert [path for path in house.folder.path.rglob("*") if path.is_file()] == []


def test_a_failed_save_means_the_move_was_not_made(visit, monkeypatch):
    seat = seated(visit)
    before = seat.move(Move.BET, 100).game

    def full(*_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    with (
        monkeypatch.context() as disk,
        pytest.raises(Refusal, match="Not saved, move not made: no space"),
    ):
        disk.setattr(os, "fsync", full)
        seat.move(Move.STAND)
    assert seat.look().game == before
    assert seat.move(Move.STAND).game.balance == 5001_00


@pytest.mark.parametrize("writes_that_happen", [1, 2, 3])
def test_a_crash_during_cash_out_neither_loses_nor_doubles_the_score(
    house, visit, monkeypatch, writes_that_happen
):
    seat = seated(visit)
    seat.move(Move.BET, 100_00)
    seat.move(Move.STAND)
    write, allowed = house.folder.write, iter(range(writes_that_happen))

    def dying(name, content):
        if next(allowed, None) is None:
            raise Killed
        write(name, content)

    with monkeypatch.context() as process, pytest.raises(Killed):
        process.setattr(house.folder, "write", dying)
        seat.move(Move.LEAVE)
    list_waiting_scores(house)
    closed = writes_that_happen > 1  # the first write is only the marker
    assert listed(house) == [("sevens", 5100_00)] * closed
    assert file_of(visit).at_table("nashville").totals.games == closed
    assert bool(open_games(visit)) != closed
    assert house.folder.names("closing") == []


def test_a_score_waits_while_the_house_file_is_locked(house):
    house.folder.lock_seconds = 0.01
    with house.folder.lock("_house"):
        assert win_and_cash_out(house, "sevens").prompt.closing.placing is None
    seated(visit_of(house, "sevens")).move(Move.BET, 100)  # and play goes on meanwhile
    list_waiting_scores(house)
    assert listed(house) == [("sevens", 5100_00)]


def test_a_long_game_keeps_a_short_history(house, visit):
    seat = seated(visit)
    for _ in range(140):
        if seat.move(Move.BET, 100).game.in_round:
            seat.move(Move.SURRENDER)
    assert [hand.number for hand in file_of(visit).recent_hands()] == list(range(121, 141))
    assert len(file_of(visit).at_table("nashville").journal.balances) <= 128


def test_a_raised_minimum_level_lets_the_round_finish_then_freezes_the_game(house, visit):
    seat = seated(visit)
    seat.move(Move.BET, 100)
    console(house).configure("min_level", "11")
    seat.move(Move.STAND)
    for refused in (lambda: seat.move(Move.BET, 100), lambda: seat.move(Move.LEAVE), seat.sit):
        with pytest.raises(Refusal, match="needs level 11, and yours is 10"):
            refused()
    console(house).players.set_level("sevens", 11)
    assert seat.sit().game.balance == 5001_00


def test_a_ban_freezes_a_game_in_mid_round(house, visit):
    seat = seated(visit)
    seat.move(Move.BET, 100)
    console(house).players.set_banned("sevens", True)
    with pytest.raises(Refusal, match="banned"):
        seat.move(Move.STAND)


@pytest.mark.parametrize(
    "setting", [("once_per_day", "true"), ("guests_allowed", "false"), ("min_level", "1")]
)
def test_settings_that_keep_guests_from_playing(house, setting):
    console(house).configure(*setting)
    with pytest.raises(Refusal, match=r"account|level"):
        seated(guest(house))


@pytest.mark.parametrize(
    ("opened", "wait"),
    [
        (datetime(2026, 3, 3, 5, 59, tzinfo=UTC), "0h 01m"),
        (datetime(2026, 3, 8, 6, 0, tzinfo=UTC), "23h 00m"),
        (datetime(2026, 11, 1, 5, 0, tzinfo=UTC), "25h 00m"),
    ],
    ids=["before midnight", "clocks go forward", "clocks go back"],
)
def test_the_daily_play_returns_at_the_houses_midnight(
    house, clock, visit, once_a_day, opened, wait
):
    console(house).configure("timezone", "America/Chicago")
    clock.now = opened
    win_and_cash_out(house, "sevens")
    with pytest.raises(Refusal, match=f"reopens at midnight America/Chicago, in {wait}"):
        seated(visit)
    assert Table.TIMEX not in bars(visit)
    hours, minutes = (int(part[:-1]) for part in wait.split())
    clock.advance(hours=hours, minutes=minutes, seconds=-1)
    assert Table.NASHVILLE in bars(visit)
    clock.advance(seconds=1)
    assert seated(visit).move(Move.BET, 100).story


def test_sitting_down_or_a_dropped_line_does_not_burn_the_day(house, visit, once_a_day):
    with pytest.raises(Refusal, match="limit"):
        seated(visit).move(Move.BET, 9999_00)
    seated(visit).move(Move.BET, 100)
    assert seated(visit_of(house, "sevens")).move(Move.STAND).game.ending is None


def test_racing_connections_get_one_play(house, visit, once_a_day):
    def whole_game(_):
        with suppress(Refusal):
            seat = seated(visit_of(house, "sevens"))
            seat.move(Move.BET, 100)
            seat.move(Move.LEAVE)

    with ThreadPoolExecutor(6) as threads:
        list(threads.map(whole_game, range(12)))
    games = file_of(visit).at_table("nashville").totals.games
    assert games + len(open_games(visit)) == 1


@pytest.mark.parametrize("mid_round", [True, False])
def test_an_earlier_days_game_is_finished_and_todays_is_still_to_play(
    house, clock, visit, once_a_day, mid_round
):
    seat = seated(visit)
    seat.move(Move.BET, 100_00)
    if not mid_round:
        seat.move(Move.STAND)
    clock.advance(days=1)
    update = seat.sit()
    assert (
        seat.move(Move.STAND) if mid_round else update
    ).prompt.closing.entry.balance_cents == 5100_00
    assert seated(visit).move(Move.BET, 100).game.balance == 4999_00


def test_the_sysop_can_give_back_todays_play(house, visit, once_a_day):
    win_and_cash_out(house, "sevens")
    console(house).players.give_back_today("sevens")
    assert bars(visit) == {}


def test_setting_the_clock_back_gives_no_extra_game(house, clock, visit, once_a_day):
    win_and_cash_out(house, "sevens")
    clock.advance(days=-1)
    with pytest.raises(Refusal, match="in 36h 00m"):
        seated(visit)
