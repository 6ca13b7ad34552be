"""seasons/<table>-<number>.json: a winners list as it stood when its season ended."""

from collections.abc import Iterator
from contextlib import AbstractContextManager
from dataclasses import dataclass

from app.game.winners import Entry
from app.store.database import Database
from app.store.errors import Damaged
from app.store.folder import Folder
from app.store.records import Moment


@dataclass(frozen=True, slots=True)
class PastSeason:
    table: str
    number: int
    ended_at: Moment
    entries: tuple[Entry, ...]
    """Best first."""


class SeasonFile(Database):
    def past(self) -> PastSeason:
        if (season := self.only("season", PastSeason)) is None:
            raise Damaged(self.name, "is damaged (its list is missing)")
        return season

    def put_past(self, season: PastSeason) -> None:
        self.put_only("season", season)


def season_file_name(table: str, number: int) -> str:
    return f"seasons/{table}-{number}.json"


def season_file_names(folder: Folder) -> Iterator[str]:
    return (f"seasons/{stem}.json" for stem in folder.names("seasons", ".json"))


def edit_season(folder: Folder, name: str) -> AbstractContextManager[SeasonFile]:
    """Opens a transaction on a past season. Take the house's lock first."""
    return SeasonFile.transaction(folder, name, "_seasons")
