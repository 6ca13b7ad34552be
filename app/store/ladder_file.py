"""ladder.json: the puzzle ratings of ranked accounts, copied from their files."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from itertools import islice
from operator import neg
from typing import NamedTuple

from app.store.database import Database
from app.store.errors import Damaged
from app.store.folder import Folder
from app.store.player_file import PlayerFile, marker_name

LADDER_FILE = "ladder.json"
ANSWERS_TO_RANK = 20
MARKER_SUFFIX = ".puzzles"


class Rung(NamedTuple):
    place: int
    handle: str
    rating: int
    best_streak: int


@dataclass(slots=True)
class Ladder:
    """Best first. Columns are read ten times as fast as a record each."""

    handles: list[str] = field(default_factory=list)
    ratings: list[int] = field(default_factory=list)
    best_streaks: list[int] = field(default_factory=list)

    def place_of(self, rating: int) -> int:
        """Equal ratings share a place."""
        return bisect_left(self.ratings, -rating, key=neg) + 1

    def rungs(self, most: int | None = None) -> Iterator[Rung]:
        rows = zip(self.handles, self.ratings, self.best_streaks, strict=True)
        return (Rung(self.place_of(row[1]), *row) for row in islice(rows, most))

    def add(self, handle: str, rating: int, best_streak: int) -> None:
        at = bisect_right(self.ratings, -rating, key=neg)
        self.handles.insert(at, handle)
        self.ratings.insert(at, rating)
        self.best_streaks.insert(at, best_streak)

    def admit(self, file: PlayerFile) -> None:
        """Adds the account, if it is ranked."""
        account, rating = file.account(), file.rating()
        if rating.answered >= ANSWERS_TO_RANK and not account.banned:
            self.add(account.handle, rating.points, rating.best_streak)

    def take(self, handle: str) -> tuple[int, int] | None:
        """Removes a handle, and returns its rating and best streak."""
        if handle.lower() not in (handles := list(map(str.lower, self.handles))):
            return None
        del self.handles[at := handles.index(handle.lower())]
        return self.ratings.pop(at), self.best_streaks.pop(at)


class LadderFile(Database):
    def ladder(self) -> Ladder:
        ladder = self.only("ladder", Ladder) or Ladder()
        if not len(ladder.handles) == len(ladder.ratings) == len(ladder.best_streaks):
            raise Damaged(self.name, "is damaged (its list is not whole)")
        return ladder

    def put_ladder(self, ladder: Ladder) -> None:
        self.put_only("ladder", ladder)


def edit_ladder(folder: Folder) -> AbstractContextManager[LadderFile]:
    """Opens a transaction on the ladder. Lock a player and the house before it, never after."""
    return LadderFile.transaction(folder, LADDER_FILE, "_ladder")


def ladder_marker_name(handle: str) -> str:
    """Names the empty file that says that the ladder may be behind this player's file."""
    return marker_name(handle) + MARKER_SUFFIX
