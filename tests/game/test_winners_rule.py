from datetime import timedelta

import pytest

from app.game.winners import Entry, Order, Verdict, in_order, place
from tests.support import NOON


def entry(handle, cents, **age):
    return Entry(handle, cents, NOON - timedelta(**age))


FULL = (entry("high", 900, days=2), entry("mid", 500, days=30), entry("low", 100, days=1))


def handles(placing):
    return [each.handle for each in placing.entries]


def test_step_1_a_higher_balance_replaces_the_players_entry_and_its_date():
    placing = place(FULL, entry("MID", 501), 3)
    assert (placing.verdict, placing.entries[1]) == (Verdict.IMPROVED, entry("MID", 501))


@pytest.mark.parametrize("size", [3, 10])
def test_step_1_an_equal_balance_changes_nothing_and_nobody_appears_twice(size):
    placing = place(FULL, entry("mid", 500), size)
    assert (placing.verdict, placing.entries) == (Verdict.NOT_IMPROVED, FULL)


def test_step_2_a_free_place_takes_any_balance():
    placing = place(FULL, entry("broke", 0), 4)
    assert (placing.verdict, handles(placing)[-1]) == (Verdict.FREE_PLACE, "broke")


def test_step_3_only_strictly_above_the_lowest_pushes_it_out():
    assert handles(place(FULL, entry("new", 101), 3)) == ["high", "mid", "new"]
    placing = place(FULL, entry("new", 100), 3)
    assert (placing.verdict, placing.rival, placing.entries) == (Verdict.FELL_SHORT, FULL[2], FULL)


def test_step_4_an_entry_over_30_days_old_goes_whatever_the_balances():
    assert place(FULL, entry("new", 1), 3).verdict is Verdict.FELL_SHORT  # It is just 30 days old.
    placing = place(FULL, entry("new", 1, seconds=-1), 3)
    assert (placing.verdict, handles(placing)) == (Verdict.REPLACED_OLDEST, ["high", "low", "new"])


def test_step_3_comes_before_step_4():
    assert handles(place(FULL, entry("new", 200, days=-9), 3)) == ["high", "mid", "new"]


def test_equal_balances_rank_by_who_got_there_first():
    tied = place(FULL, entry("new", 100), 4)
    assert handles(tied)[2:] == ["low", "new"]
    assert handles(place(tied.entries, entry("next", 101), 4))[2:] == ["next", "low"]


def test_the_list_can_be_viewed_by_balance_name_or_date():
    places = {order: [number for number, _ in in_order(FULL, order)] for order in Order}
    assert places == {Order.BALANCE: [1, 2, 3], Order.NAME: [1, 3, 2], Order.DATE: [3, 1, 2]}
