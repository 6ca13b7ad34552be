"""daily/<date>.json: one day's secret and its ranking."""

from bisect import bisect_left, bisect_right
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass, field
from datetime import date

from app.store.database import Database
from app.store.errors import Damaged
from app.store.file_cache import FileCache
from app.store.folder import Folder
from app.store.records import Moment


@dataclass(slots=True)
class Day:
    """One day of the Daily Deal, as it is for every player."""

    secret: str
    """The secret from which the day's decks are shuffled."""
    closes_at: Moment
    closed: bool = False
    """Whether the day is over.

    This is set before any replay is shown, so that a clock which falls behind cannot reopen the
    day.
    """
    basic_cents: int | None = None
    """What basic strategy gives away on these decks."""
    replayed_by: list[str] = field(default_factory=list)
    """The ids of the accounts that have seen the replay, in case the day had closed too early."""


@dataclass(slots=True, eq=False)
class Ranking:
    """A day's scores, best first.

    A score is the money that a player's mistakes gave away, so the lowest is the best. The scores
    are stored as parallel lists, which are read ten times as fast as a record for each.
    """

    handles: list[str] = field(default_factory=list)
    given_cents: list[int] = field(default_factory=list)
    streaks: list[int] = field(default_factory=list)
    grids: dict[str, str] = field(default_factory=dict)
    """Each player's marks, by handle. A score that an earlier release ranked has none here."""

    def place_of(self, given_cents: int) -> int:
        """Returns a score's place, counting from 1. Equal scores share a place."""
        return bisect_left(self.given_cents, given_cents) + 1

    def add(self, handle: str, given_cents: int, streak: int, grid: str) -> None:
        """Adds a score behind any equal scores. A handle that is ranked already keeps its score."""
        self.grids[handle] = grid
        if handle not in self.handles:
            at = bisect_right(self.given_cents, given_cents)
            self.handles.insert(at, handle)
            self.given_cents.insert(at, given_cents)
            self.streaks.insert(at, streak)

    def remove(self, handle: str) -> bool:
        """Takes a handle's score out. Returns whether there was one."""
        at = self._index_of(handle)
        if at is None:
            return False
        self.grids.pop(self.handles[at], None)
        del self.handles[at]
        del self.given_cents[at]
        del self.streaks[at]
        return True

    def rename(self, handle: str, new_handle: str) -> bool:
        """Gives a handle's score to a new handle. Returns whether there was one."""
        if self._index_of(handle) is not None and handle.lower() != new_handle.lower():
            self.remove(new_handle)  # An interrupted rename may have left this row.
        at = self._index_of(handle)
        if at is None:
            return False
        if self.handles[at] in self.grids:
            self.grids[new_handle] = self.grids.pop(self.handles[at])
        self.handles[at] = new_handle
        return True

    def is_shared(self, given_cents: int) -> bool:
        """Says whether more than one player has this score."""
        return bisect_right(self.given_cents, given_cents) > self.place_of(given_cents)

    def _index_of(self, handle: str) -> int | None:
        lower_case = list(map(str.lower, self.handles))
        return lower_case.index(handle.lower()) if handle.lower() in lower_case else None


class DayFile(Database):
    """The file of one day of the Daily Deal, which holds a `Day` and its `Ranking`."""

    def day(self) -> Day:
        if (day := self.only("day", Day)) is None:
            raise Damaged(self.name, "is damaged (its secret is missing)")
        return day

    def put_day(self, day: Day) -> None:
        self.put_only("day", day)

    def ranking(self) -> Ranking:
        ranking = self.only("ranking", Ranking) or Ranking()
        if not len(ranking.handles) == len(ranking.given_cents) == len(ranking.streaks):
            raise Damaged(self.name, "is damaged (its ranking is not whole)")
        return ranking

    def put_ranking(self, ranking: Ranking) -> None:
        self.put_only("ranking", ranking)

    def verify(self) -> None:
        """Reads every record, and so raises `Damaged` if any cannot be used."""
        self.day()
        self.ranking()


def day_file_name(day: date) -> str:
    return f"daily/{day}.json"


def read_day(folder: Folder, day: date) -> DayFile | None:
    file = DayFile.read(folder, day_file_name(day))
    return file if file.exists else None


_days = FileCache(lambda _folder, name, content: DayFile(name, content).day())


def stored_day(folder: Folder, day: date) -> Day | None:
    """Returns a day's record, which is shared and must not be changed.

    Each move asks for the record, so it is cached, and a long ranking makes no move slower.
    """
    return _days.read(folder, day_file_name(day))


def edit_day(folder: Folder, day: date) -> AbstractContextManager[DayFile]:
    """Opens a transaction on a day. Lock a player before a day, never after."""
    return DayFile.transaction(folder, day_file_name(day), "_daily")


def stored_days(folder: Folder) -> list[date]:
    """Lists the days that have a file, oldest first."""
    days = []
    for stem in folder.names("daily", ".json"):
        with suppress(ValueError):
            days.append(date.fromisoformat(stem))
    return days
