"""house.json: the settings, the winners lists and the audit log."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TypeAlias

import msgspec
from tinydb import where

from app.game.winners import Entry, ranked
from app.store.database import Database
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
