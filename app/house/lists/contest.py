"""How the Daily Deal stands today, this week and last week. An open house keeps this in memory."""

from contextlib import suppress
from datetime import date
from typing import NamedTuple

from app.house.house import House
from app.house.lists.days import results
from app.house.lists.weeks import ONE_WEEK, Week, monday_of, week_of
from app.store.errors import Damaged

_MOST_NAMED = 3


class Contest(NamedTuple):
    """What the menu says of everybody's Daily Deals."""

    this_week: Week
    last_week: Week
    finished_today: int = 0
    """The number of players who have finished today's deal."""
    leaders_today: tuple[str, ...] = ()
    """The first few of those players."""


def empty_contest(today: date) -> Contest:
    monday = monday_of(today)
    return Contest(Week(monday), Week(monday - ONE_WEEK, closed=True))


def read_contest(house: House) -> Contest:
    """Reads the contest. A part that needs a damaged file is left empty.

    `check` reports the damage, and so does the page that would show that part.
    """
    today = house.today(house.snapshot().config)
    contest = empty_contest(today)
    with suppress(Damaged):
        ranked = results(house, today)
        leaders = tuple(row.handle for row in ranked.rows(_MOST_NAMED))
        contest = contest._replace(finished_today=len(ranked), leaders_today=leaders)
    with suppress(Damaged):
        contest = contest._replace(this_week=week_of(house, today))
    with suppress(Damaged):
        contest = contest._replace(last_week=week_of(house, today - ONE_WEEK))
    return contest
