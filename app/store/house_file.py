"""house.json: the settings, the winners lists and the audit log."""

from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import TypeAlias

import msgspec
from tinydb import where

from app.game.winners import Entry, ranked
from app.store.database import Database
from app.store.errors import Damaged
from app.store.folder import Folder
from app.store.records import AuditEntry, Moment

HOUSE_FILE = "house.json"
AUDIT_LENGTH = 500

Stored: TypeAlias = bool | int | float | str
"""A float comes only from an edit by hand."""


@dataclass(frozen=True, slots=True)
class StoredSetting:
    """One setting. Each is a record, so that two sysops changing different ones never collide."""

    key: str
    value: Stored


@dataclass(frozen=True, slots=True)
class StoredEntry:
    table: str
    handle: str
    balance_cents: int
    at: Moment
    hands: int | None = None
    coached: bool | None = None


@dataclass(frozen=True, slots=True)
class Season:
    table: str
    number: int = 1
    began_at: Moment | None = None
    """None for a first season, until seasons are set to end by themselves."""


@dataclass(frozen=True, slots=True)
class _Blocked:
    handle: str


class HouseFile(Database):
    def settings(self) -> dict[str, Stored]:
        return {setting.key: setting.value for setting in self.all("config", StoredSetting)}

    def put_setting(self, key: str, value: Stored) -> None:
        self.put("config", StoredSetting(key, value), "key")

    def winners(self, table: str) -> tuple[Entry, ...]:
        stored = (entry for entry in self.all("winners", StoredEntry) if entry.table == table)
        return ranked(Entry(e.handle, e.balance_cents, e.at, e.hands, e.coached) for e in stored)

    def put_winners(self, table: str, entries: Iterable[Entry]) -> None:
        winners = self.table("winners")
        winners.remove(where("table") == table)
        winners.insert_multiple({"table": str(table)} | msgspec.to_builtins(e) for e in entries)

    def strike(self, table: str, handle: str) -> bool:
        """Takes a handle off a list, and returns whether it was on it."""
        entries = self.winners(table)
        kept = [entry for entry in entries if entry.handle.lower() != handle.lower()]
        self.put_winners(table, kept)
        return len(kept) < len(entries)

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
