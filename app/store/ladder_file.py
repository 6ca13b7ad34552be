"""ladder.json: the puzzle ratings of ranked accounts, copied from the players' files.

Whoever finds the ladder missing or damaged rebuilds it from the players' files.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from operator import neg

from app.errors import log
from app.ladder import ANSWERS_TO_RANK, Rung
from app.store.database import Database
from app.store.errors import Damaged, NotSaved
from app.store.folder import Folder
from app.store.player_file import (
    HANDLE,
    PlayerFile,
    player_file_name,
    stored_handles,
    unlisted_marker_name,
)

LADDER_FILE = "ladder.json"
MARKER_SUFFIX = ".puzzles"


@dataclass(slots=True)
class Ladder:
    """The ranked players' puzzle ratings, best first.

    The ladder is stored as parallel lists, which are read ten times as fast as a record for each
    player.
    """

    handles: list[str] = field(default_factory=list)
    ratings: list[int] = field(default_factory=list)
    best_streaks: list[int] = field(default_factory=list)

    def place_of(self, rating: int) -> int:
        """Returns a rating's place, counting from 1. Equal ratings share a place."""
        # `bisect` needs a rising order, so the ratings are compared by their negatives.
        return bisect_left(self.ratings, -rating, key=neg) + 1

    def rows(self) -> Iterator[tuple[str, int, int]]:
        """Yields each player's handle, rating and best streak."""
        return zip(self.handles, self.ratings, self.best_streaks, strict=True)

    def rungs(self, most: int | None = None) -> Iterator[Rung]:
        return (
            Rung(self.place_of(rating), handle, rating, best_streak)
            for handle, rating, best_streak in islice(self.rows(), most)
        )

    def add(self, handle: str, rating: int, best_streak: int) -> None:
        at = bisect_right(self.ratings, -rating, key=neg)
        self.handles.insert(at, handle)
        self.ratings.insert(at, rating)
        self.best_streaks.insert(at, best_streak)

    def admit(self, file: PlayerFile) -> None:
        """Adds the file's account, if it has answered enough puzzles and is not banned."""
        account = file.account()
        rating = file.rating()
        if rating.answered >= ANSWERS_TO_RANK and not account.banned:
            self.add(account.handle, rating.points, rating.best_streak)

    def take(self, handle: str) -> tuple[int, int] | None:
        """Removes a handle, and returns its rating and best streak, or None if it is not listed."""
        lower_case = list(map(str.lower, self.handles))
        if handle.lower() not in lower_case:
            return None
        at = lower_case.index(handle.lower())
        del self.handles[at]
        return self.ratings.pop(at), self.best_streaks.pop(at)


class LadderFile(Database):
    """The file that holds the `Ladder`, which is checked each time that it is read."""

    def ladder(self) -> Ladder:
        ladder = self.only("ladder", Ladder)
        if ladder is None:
            raise Damaged(self.name, "is damaged (it holds no list)")
        if not len(ladder.handles) == len(ladder.ratings) == len(ladder.best_streaks):
            raise Damaged(self.name, "is damaged (its list is not whole)")
        if not all(map(HANDLE.fullmatch, ladder.handles)):
            raise Damaged(self.name, "is damaged (it lists something that is not a handle)")
        if ladder.ratings != sorted(ladder.ratings, reverse=True):
            raise Damaged(self.name, "is damaged (its list is out of order)")
        return ladder

    def put_ladder(self, ladder: Ladder) -> None:
        self.put_only("ladder", ladder)


class LadderReader:
    """A cache of the ladder, which parses or rebuilds it only when the file's bytes change."""

    def __init__(self, folder: Folder) -> None:
        self._folder = folder
        self._last: tuple[bytes | None, Ladder] | None = None

    def read(self) -> Ladder:
        content = self._folder.read(LADDER_FILE)
        if last := self._last:  # This is read once, since another thread may replace it.
            last_content, last_ladder = last
            if last_content == content:
                return last_ladder
        ladder = _parsed(content)
        if ladder is None:
            if not self._folder.names("players", ".json"):  # Looking must not start a house.
                return _NOBODY
            try:
                with edit_ladder(self._folder) as file:
                    return file.ladder()
            except NotSaved:  # The failure is logged, and the ladder is shown all the same.
                ladder, _ = _from_accounts(self._folder)
        self._last = (content, ladder)
        return ladder


_NOBODY = Ladder()


@contextmanager
def edit_ladder(folder: Folder) -> Iterator[LadderFile]:
    """Opens a transaction on the ladder, and first rebuilds a ladder that is missing or damaged.

    Lock a player and the house before the ladder, never after.
    """
    with folder.lock("_ladder"):
        if _parsed(folder.read(LADDER_FILE)) is None:
            _rebuild(folder)
        file = LadderFile(LADDER_FILE, folder.read(LADDER_FILE), partial(folder.write, LADDER_FILE))
        yield file
        file.commit()


def save_ladder(folder: Folder, ladder: Ladder) -> None:
    """Replaces the ladder's file. Hold the lock `_ladder`, unless nobody else has the folder."""
    file = LadderFile(LADDER_FILE, None, partial(folder.write, LADDER_FILE))
    file.put_ladder(ladder)
    file.commit()


def ladder_marker_name(handle: str) -> str:
    """Names the empty file that says that the ladder may be behind this player's file."""
    return unlisted_marker_name(handle) + MARKER_SUFFIX


def _parsed(content: bytes | None) -> Ladder | None:
    """Returns the ladder, or None for a file that is missing or damaged. Damage is logged."""
    if content is None:
        return None
    try:
        return LadderFile(LADDER_FILE, content).ladder()
    except Damaged:
        return None


def _rebuild(folder: Folder) -> None:
    ladder, unreadable = _from_accounts(folder)
    for handle in unreadable:  # The marker gets the player a place once their file is mended.
        folder.touch(ladder_marker_name(handle))
    save_ladder(folder, ladder)
    if ladder.handles:
        log.warning("rebuilt %s from the accounts", LADDER_FILE)


def _from_accounts(folder: Folder) -> tuple[Ladder, list[str]]:
    """Returns the ladder that the players' files give, and the handles of the damaged files."""
    ladder = Ladder()
    unreadable = []
    for handle in stored_handles(folder):
        name = player_file_name(handle)
        try:
            if (content := folder.read(name)) is not None:
                ladder.admit(PlayerFile(name, content))
        except Damaged:
            unreadable.append(handle)
    return ladder, unreadable
