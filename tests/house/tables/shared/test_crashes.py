"""Cashing out loses and doubles nothing, wherever it is cut short."""

from contextlib import contextmanager
from itertools import count

import pytest

from app.game.tables import Move
from app.house.lists.closing import list_waiting_scores
from app.house.tables.shared.backend import SharedBackend
from app.house.tables.shared.ledger import Ledger
from tests.support import WIN, console, file_of, listed, rig, visit_of


class Killed(BaseException):
    pass


@pytest.fixture
def winner(house, sit):
    rig(house, WIN)
    seat = sit("ann")
    seat.move(Move.BET, 100_00)
    seat.move(Move.STAND)
    return seat


def assert_closed_once_after_a_restart(house, clock, seat):
    restarted = Ledger(house, "the next host")
    for _ in range(2):
        restarted.tend(1)
        clock.advance(minutes=2)
    assert restarted.close_abandoned(1) is None
    list_waiting_scores(house)
    record = file_of(seat.visit).at_table("shared")
    assert (record.seat, record.totals.games, record.totals.wins) == ("", 1, 1)
    assert listed(house, "shared") == [("ann", 5100_00)]


@contextmanager
def killed_after(writes, folder):
    done = count()

    def mortal(action):
        def attempt(*arguments):
            if next(done) >= writes:
                raise Killed
            action(*arguments)

        return attempt

    with pytest.MonkeyPatch.context() as patch, pytest.raises(Killed):
        for name in ("write", "remove"):
            patch.setattr(folder, name, mortal(getattr(folder, name)))
        yield


@pytest.mark.parametrize("writes", range(7))
def test_a_kill_after_any_write(house, clock, winner, writes):
    with killed_after(writes, house.folder):
        winner.move(Move.LEAVE)
        winner.collect()
    assert_closed_once_after_a_restart(house, clock, winner)


@pytest.mark.parametrize("writes", range(2))
def test_a_kill_while_sitting_down_leaves_no_second_seat(house, ledger, sit, writes):
    seat = SharedBackend(visit_of(house, "ann"), ledger, 1)
    with killed_after(writes, house.folder):
        seat.sit()
    sit("ann")
    assert [each.handle for each in ledger.look(1).view.seated] == ["ann"]


def test_a_backup_that_copied_the_table_before_the_cash_out(house, clock, winner):
    copied = house.folder.read("tables/1.json")
    winner.move(Move.LEAVE)
    winner.collect()
    house.folder.write("tables/1.json", copied)
    assert_closed_once_after_a_restart(house, clock, winner)


def test_a_backup_that_copied_the_tables_before_the_seat_was_taken(house, winner, sit):
    house.folder.remove("tables/1.json")
    assert sit("ann", 2).claim.startswith("2/")


@pytest.mark.parametrize("others", [[], ["bob"]], ids=["no table", "another's table"])
def test_a_seat_that_a_backup_lost_does_not_hold_up_a_rename(house, winner, sit, others):
    winner.move(Move.LEAVE)
    house.folder.remove("tables/1.json")
    for handle in others:
        sit(handle)
    console(house).handles.rename("ann", "anne")
    assert [card.handle for card in console(house).players.search("ann").found] == ["anne"]
