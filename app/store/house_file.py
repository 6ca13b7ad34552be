"""house.json: the settings, the winners lists and the audit log."""

from collections.abc import Iterable
from contextlib import AbstractContextManager
from dataclasses import dataclass

import msgspec
from tinydb import where

from app.game.tables import Table
from app.game.winners import Entry, ranked
from app.store.database import Database
from app.store.folder import Folder
from app.store.records import AuditEntry, Moment

HOUSE_FILE = "house.json"
AUDIT_LENGTH = 500


@dataclass(frozen=True, slots=True)
class StoredSetting:
    """One record a setting, so that two sysops changing different ones never collide."""

    key: str
    value: bool | int | str


@dataclass(frozen=True, slots=True)
class StoredEntry:
    table: Table
    handle: str
    balance_cents: int
    at: Moment


class HouseFile(Database):
    def settings(self) -> dict[str, bool | int | str]:
        return {setting.key: setting.value for setting in self.all("config", StoredSetting)}

    def put_setting(self, key: str, value: bool | int | str) -> None:
        self.put("config", StoredSetting(key, value), "key")

    def winners(self, table: Table) -> tuple[Entry, ...]:
        stored = self.all("winners", StoredEntry)
        return ranked(Entry(e.handle, e.balance_cents, e.at) for e in stored if e.table is table)

    def put_winners(self, table: Table, entries: Iterable[Entry]) -> None:
        winners = self.table("winners")
        winners.remove(where("table") == table)
        winners.insert_multiple(
            msgspec.to_builtins(StoredEntry(table, e.handle, e.balance_cents, e.at))
            for e in entries
        )

    def audit(self) -> tuple[AuditEntry, ...]:
        return tuple(self.all("audit", AuditEntry))

    def add_audit(self, entry: AuditEntry) -> None:
        self.append("audit", entry, AUDIT_LENGTH)


def edit_house(folder: Folder) -> AbstractContextManager[HouseFile]:
    """Lock a player before the house, never after."""
    return HouseFile.transaction(folder, HOUSE_FILE, "_house")
