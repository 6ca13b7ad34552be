"""house.json, which holds what belongs to the whole house, and seasons/, which holds past lists.

A `table` here is the name of a kind of game. Each kind has its own winners list and seasons.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from datetime import date
from typing import Any, TypeAlias

import msgspec
from tinydb import where

from app.game.winners import Entry, ranked
from app.store.database import Database
from app.store.errors import Damaged
from app.store.folder import Folder
from app.store.migrations import update_house
from app.store.records import AuditEntry, Moment

HOUSE_FILE = "house.json"
AUDIT_LENGTH = 500

Rewrite: TypeAlias = Callable[[Entry], Entry | None]
"""A function that returns what an entry becomes, or None to strike the entry off."""


@dataclass(frozen=True, slots=True)
class StoredSetting:
    """One of the house's settings.

    Each setting is a record of its own, so that two sysops who change different settings never
    collide.
    """

    key: str
    value: Any = None
    """The value, which an edit by hand may leave as anything. The settings' parser checks it."""


@dataclass(frozen=True, slots=True)
class StoredEntry:
    """An `Entry` of a winners list, with the kind of game whose list it is on."""

    table: str
    handle: str
    balance_cents: int
    at: Moment
    hands: int | None = None
    coached: bool | None = None


@dataclass(frozen=True, slots=True)
class Season:
    """The season that one winners list is in now."""

    table: str
    number: int = 1
    began_on: date | None = None
    """The house's date when the season began.

    A first season has no date until seasons are set to end by themselves.
    """
    last_began_on: date | None = None
    """The house's date when the season before this one began."""
    displaced: Entry | None = None
    """The best entry that lost its place by growing old."""


def best_of(*entries: Entry | None) -> Entry | None:
    """Returns the entry that ranks highest, or None if no entry is given."""
    return next(iter(ranked(filter(None, entries))), None)


@dataclass(frozen=True, slots=True)
class _Blocked:
    handle: str


class HouseFile(Database):
    """The file of the house's settings, winners lists, seasons, blocked handles and audit log."""

    def settings(self) -> dict[str, object]:
        return {setting.key: setting.value for setting in self.all("config", StoredSetting)}

    def put_setting(self, key: str, value: bool | int | str) -> None:
        self.put("config", StoredSetting(key, value), "key")

    def winners(self, table: str) -> tuple[Entry, ...]:
        """Returns a list's entries: first the entries on show, then any that its size hides."""
        return tuple(
            Entry(stored.handle, stored.balance_cents, stored.at, stored.hands, stored.coached)
            for stored in self.all("winners", StoredEntry)
            if stored.table == table
        )

    def put_winners(self, table: str, entries: Iterable[Entry]) -> None:
        winners = self.table("winners")
        winners.remove(where("table") == table)
        winners.insert_multiple(
            {"table": str(table)} | msgspec.to_builtins(entry) for entry in entries
        )

    def rewrite_entries(self, table: str, change: Rewrite) -> bool:
        """Rewrites a list and its season's displaced entry, and says whether either changed."""
        entries = self.winners(table)
        season = self.season(table)
        self.put_winners(table, filter(None, map(change, entries)))
        if season.displaced:
            self.put_season(replace(season, displaced=change(season.displaced)))
        return entries != self.winners(table) or season != self.season(table)

    def season(self, table: str) -> Season:
        return self.find("seasons", Season, "table", table) or Season(table)

    def put_season(self, season: Season) -> None:
        self.put("seasons", season, "table")

    def blocked_handles(self) -> list[str]:
        return [blocked.handle for blocked in self.all("blocked", _Blocked)]

    def set_blocked(self, handle: str, blocked: bool) -> None:
        self.table("blocked").remove(where("handle") == handle.lower())
        if blocked:
            self.put("blocked", _Blocked(handle.lower()), "handle")

    def audit(self) -> tuple[AuditEntry, ...]:
        return tuple(self.all("audit", AuditEntry))

    def add_audit(self, entry: AuditEntry) -> None:
        self.append("audit", entry, AUDIT_LENGTH)

    def _bring_up_to_date(self) -> None:
        super()._bring_up_to_date()
        update_house(settings=self._decode("config"), seasons=self._decode("seasons"))


@dataclass(frozen=True, slots=True)
class PastSeason:
    """A winners list as it stood when its season ended."""

    table: str
    number: int
    ended_at: Moment
    entries: tuple[Entry, ...]
    """The list's entries, best first."""
    displaced: Entry | None = None
    """The best entry that lost its place by growing old."""


class SeasonFile(Database):
    """A file in seasons/, which holds one `PastSeason`."""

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
