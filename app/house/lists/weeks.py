"""The week's table, which is worked out from the rankings of the days from Monday to Sunday.

A finished deal earns one point, and one more for each player who gave away more that day.
"""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from functools import lru_cache
from typing import NamedTuple

from app.errors import Refusal
from app.house.house import House
from app.house.lists.days import DAYS_KEPT, results
from app.store.day_file import Ranking

ONE_WEEK = timedelta(weeks=1)


class WeekRow(NamedTuple):
    """One player's row in a week's table. Equal points share a place."""

    place: int
    handle: str
    points: int
    deals: int


@dataclass(frozen=True, slots=True, eq=False)
class _Tally:
    """The points of some days, added up."""

    points: dict[str, int]
    deals: Counter[str]


@dataclass(frozen=True, slots=True)
class Week:
    """One week's table. Its length is the number of players in it."""

    monday: date
    closed: bool = False
    """Whether the week's last day has closed."""
    _handles: Sequence[str] = ()
    """The players, with the most points first."""
    _tally: _Tally = _Tally({}, Counter())

    def __len__(self) -> int:
        return len(self._handles)

    @property
    def sunday(self) -> date:
        return self.monday + timedelta(days=6)

    def rows(self, most: int | None = None) -> Iterator[WeekRow]:
        return map(self._row, self._handles[:most])

    def top_and_own(self, most: int, handle: str) -> list[WeekRow]:
        """Returns the first `most` rows, and then the player's own row if it is further down."""
        rows = list(self.rows(most))
        own = self.row_of(handle)
        return [*rows, own] if own and own not in rows else rows

    def row_of(self, handle: str) -> WeekRow | None:
        return self._row(handle) if handle in self._tally.points else None

    def is_shared(self, row: WeekRow) -> bool:
        """Says whether somebody else has as many points."""
        return self._count_above(row.points - 1) > row.place

    @property
    def winners(self) -> Sequence[str]:
        """Returns those in first place, once the week has closed, if anybody was behind them."""
        if not self.closed or not self._handles:
            return ()
        most_points = self._tally.points[self._handles[0]]
        leaders = self._count_above(most_points - 1)
        return self._handles[:leaders] if leaders < len(self) else ()

    def _row(self, handle: str) -> WeekRow:
        points = self._tally.points[handle]
        return WeekRow(self._count_above(points) + 1, handle, points, self._tally.deals[handle])

    def _count_above(self, points: int) -> int:
        # `bisect` needs a rising order, so the points are compared by their negatives.
        return bisect_left(self._handles, -points, key=lambda each: -self._tally.points[each])


def monday_of(day: date) -> date:
    return day - timedelta(days=day.weekday())


def is_week_kept(day: date, today: date) -> bool:
    """Says whether the day's week has begun, and has not yet lost any of its days."""
    return 0 <= (today - monday_of(day)).days <= DAYS_KEPT


def week_of(house: House, day: date) -> Week:
    """Reads the table of the week that has this day in it."""
    monday = monday_of(day)
    today = house.today(house.snapshot().config)
    if not is_week_kept(day, today):
        raise Refusal(f"The week of {monday} has not begun, or is no longer kept.")
    days = [results(house, monday + timedelta(days=offset)) for offset in range(7)]
    tally = _tally_of(tuple(each.ranking for each in days if len(each)))
    return Week(monday, days[-1].closed, _in_order(tally), tally)


@lru_cache(maxsize=16)
def _tally_of(rankings: tuple[Ranking, ...]) -> _Tally:
    """Adds the last day to the days before it, whose sum is cached, since they seldom change."""
    if not rankings:
        return _Tally({}, Counter())
    before = _tally_of(rankings[:-1])
    ranking = rankings[-1]
    scores = ranking.given_cents
    points = before.points.copy()
    for handle, score in zip(ranking.handles, scores, strict=True):
        beaten = len(scores) - bisect_right(scores, score)
        points[handle] = points.get(handle, 0) + 1 + beaten
    deals = before.deals.copy()
    deals.update(ranking.handles)
    return _Tally(points, deals)


@lru_cache(maxsize=4)
def _in_order(tally: _Tally) -> list[str]:
    by_name = sorted(tally.points, key=str.lower)
    return sorted(by_name, key=tally.points.__getitem__, reverse=True)
