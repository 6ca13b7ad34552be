"""Everything a sysop can do. Each action reads the allowlist anew before it does anything."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar

from app.errors import Refusal
from app.game.tables import Table
from app.house.accounts import registry
from app.house.accounts.passwords import hash_password, invent_password
from app.house.accounts.visit import HangUp, Visit
from app.house.house import AT_CONSOLE, config_in, log
from app.house.keys.allowlist import add_to_allowlist, remove_from_allowlist
from app.house.keys.public_keys import PublicKey, full_fingerprint
from app.house.play.closing import marker_name
from app.house.settings.config import changes_for
from app.store.errors import Damaged, NotSaved
from app.store.house_file import HouseFile, edit_house
from app.store.player_file import (
    HANDLE,
    PlayerFile,
    edit_player,
    player_file_name,
    player_lock,
    read_player,
)
from app.store.records import Account, AccountKey, AuditEntry, Totals

Arguments = ParamSpec("Arguments")
Answer = TypeVar("Answer")


class NotSysop(Refusal):
    def __init__(self) -> None:
        super().__init__("That takes a key on the sysop's allowlist.")


@dataclass(frozen=True, slots=True)
class PlayerCard:
    """An account as the sysop sees it: no password hash, and no deck."""

    handle: str
    level: int
    banned: bool
    created_at: datetime
    last_visit: datetime | None
    has_password: bool
    keys: tuple[AccountKey, ...]
    open_games: dict[Table, int]
    totals: dict[Table, Totals]


@dataclass(frozen=True, slots=True)
class Presence:
    line: int
    handle: str | None
    address: str
    since: datetime
    table: Table | None


def gated(
    action: Callable[Concatenate["Sysop", Arguments], Answer],
) -> Callable[Concatenate["Sysop", Arguments], Answer]:
    @wraps(action)
    def checked(sysop: "Sysop", /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Answer:
        if not sysop.visit.is_sysop():
            sysop.visit.refuse(f"A sysop action ({action.__name__}) without an allowlisted key.")
            raise NotSysop
        return action(sysop, *args, **kwargs)

    return checked


class Sysop:
    def __init__(self, visit: Visit) -> None:
        self.visit = visit
        self.house = visit.house
        self.folder = visit.house.folder

    @gated
    def enter(self) -> None:
        """Only the check, for a screen that shows the sysop's things."""

    @gated
    def configure(self, key: str, text: str) -> None:
        with self._house() as (file, audit):
            config = config_in(file)
            changes = changes_for(config, key, text)
            for changed, value in changes.items():
                file.put_setting(changed, value)
            audit(f"set {key} to {changes[key]!r} (was {config.values()[key]!r})")

    @gated
    def clear_winners(self, table: Table) -> None:
        with self._house() as (file, audit):
            file.put_winners(table, ())
            audit(f"cleared the {table} winners list")

    @gated
    def remove_winner(self, table: Table, handle: str) -> None:
        with self._house() as (file, audit):
            if not _strike(file, table, handle):
                raise Refusal(f"{handle} is not on that list.")
            audit(f"removed {handle} from the {table} winners list")

    @gated
    def audit_log(self) -> tuple[AuditEntry, ...]:
        return self.house.board().audit

    @gated
    def find_players(self, text: str = "") -> list[str]:
        return [name for name in self.folder.names("players", ".json") if text.lower() in name]

    @gated
    def player(self, handle: str) -> PlayerCard:
        file = read_player(self.folder, handle)
        if file is None:
            raise _no_such_player(handle)
        account = file.verify()
        records = [file.at_table(table) for table in Table]
        return PlayerCard(
            *(account.handle, account.level, account.banned),
            *(account.created_at, account.last_visit),
            has_password=account.password_hash is not None,
            keys=tuple(account.keys),
            open_games={record.table: record.game.balance for record in records if record.game},
            totals={record.table: record.totals for record in records},
        )

    @gated
    def add_player(self, handle: str, keys: Sequence[PublicKey] = ()) -> str | None:
        """Without a key the account gets a password, which is returned this once."""
        registry.check_handle(self.house, handle)
        password = None if keys else invent_password()
        hashed = hash_password(password) if password else None
        registry.create_account(self.house, handle, self._account_keys(keys), hashed)
        self._audit(f"added the player {handle}")
        return password

    @gated
    def add_player_keys(self, handle: str, keys: Sequence[PublicKey]) -> None:
        added = self._account_keys(keys)
        what = f"added {', '.join(key.identity for key in added)} to"
        with registry.claiming(self.house, handle, added), self._player(handle, what) as (_, held):
            registry.add_keys(self.house, held, added)

    @gated
    def remove_player_key(self, handle: str, identity: str) -> None:
        """Even the last one: a reset password is then the way back in."""
        with self._player(handle, f"removed the key {identity} from") as (_, account):
            removed = [
                k for k in account.keys if k.identity in (identity, full_fingerprint(identity))
            ]
            if not removed:
                raise Refusal(f"{account.handle} has no such key: see 'players show'.")
            account.keys.remove(removed[0])
        registry.forget_pointers(self.house, account.handle, removed)

    @gated
    def set_level(self, handle: str, level: int) -> None:
        if not 0 <= level <= 254:
            raise Refusal("A level is 0 to 254: only the allowlist gives 255.")
        with self._player(handle, f"gave level {level} to") as (_, account):
            account.level = level

    @gated
    def set_banned(self, handle: str, banned: bool) -> None:
        with self._player(handle, "banned" if banned else "unbanned") as (_, account):
            account.banned = banned

    @gated
    def give_back_today(self, handle: str) -> None:
        with self._player(handle, "gave back today's play to") as (file, _):
            for record in map(file.at_table, Table):
                record.charged_at = None
                file.put_table(record)

    @gated
    def reset_password(self, handle: str) -> str:
        password = invent_password()
        hashed = hash_password(password)
        with self._player(handle, "reset the password of") as (_, account):
            account.password_hash = hashed
        return password

    @gated
    def delete_player(self, handle: str) -> None:
        """Works on a damaged file too."""
        self._must_exist(handle)
        account = None
        with self.folder.lock(player_lock(handle)):
            with suppress(Damaged):
                account = PlayerFile.read(self.folder, player_file_name(handle)).account()
            with edit_house(self.folder) as file:
                for table in Table:
                    _strike(file, table, handle)
            self.folder.remove(player_file_name(handle))
            self.folder.remove(marker_name(handle))
        if account:
            registry.forget_pointers(self.house, account.handle, account.keys)
        self._audit(f"deleted the player {handle}")

    @gated
    def who_is_on(self) -> list[Presence]:
        return [
            Presence(visit.line, visit.handle, visit.caller.address, visit.since, visit.table)
            for visit in list(self.house.visits.values())
            if not visit.caller.console
        ]

    @gated
    def kick(self, line: int) -> None:
        visit = self.house.visits.get(line)
        if visit is None:
            raise Refusal("That caller has already left.")
        visit.tell(HangUp("The sysop has ended your call."))
        self._audit(f"kicked {visit.handle or 'a caller'} from {visit.caller.address}")

    @gated
    def allow_keys(self, keys: Sequence[PublicKey]) -> list[PublicKey]:
        """Returns the keys that were not there already, or not with those options."""
        changed = add_to_allowlist(self.folder, keys)
        for key in changed:
            self._audit(f"allowed the sysop key {key.fingerprint} {key.options}".strip())
        return changed

    @gated
    def revoke_key(self, fingerprint: str) -> None:
        fingerprint = full_fingerprint(fingerprint)
        remove_from_allowlist(self.folder, fingerprint)
        self._audit(f"removed the sysop key {fingerprint}")

    @contextmanager
    def _house(self) -> Iterator[tuple[HouseFile, Callable[[str], None]]]:
        """A change to the house file is saved in one write with its audit entry."""
        caller, done = self.visit.caller, list[str]()
        who = caller.username + AT_CONSOLE if caller.console else self.visit.handle or "sysop"
        with edit_house(self.folder) as file:
            yield file, done.append
            for what in done:
                file.add_audit(AuditEntry(self.house.clock(), who, what))
        for what in done:
            log.info("sysop: %s %s, from %s with %s", who, what, caller.address, caller.identity)

    @contextmanager
    def _player(self, handle: str, what: str) -> Iterator[tuple[PlayerFile, Account]]:
        self._must_exist(handle)
        with edit_player(self.folder, handle) as file:
            account = file.account()
            yield file, account
            file.put_account(account)
        self._audit(f"{what} {account.handle}")

    def _audit(self, what: str) -> None:
        """Comes after the change, because a new entry is what makes hosts re-read accounts."""
        try:
            with self._house() as (_, audit):
                audit(what)
        except NotSaved as failure:
            log.error("sysop: %s, but the audit log was not saved", what)
            raise Refusal(f"Done, but the audit log was not saved: {failure.cause}.") from None

    def _must_exist(self, handle: str) -> None:
        if not HANDLE.fullmatch(handle) or self.folder.read(player_file_name(handle)) is None:
            raise _no_such_player(handle)

    def _account_keys(self, keys: Sequence[PublicKey]) -> list[AccountKey]:
        if any(key.options for key in keys):
            raise Refusal("A player's key cannot carry options such as from=.", field="key")
        now = self.house.clock()
        return [AccountKey(key.fingerprint, key.comment[:60] or key.type, now) for key in keys]


def _no_such_player(handle: str) -> Refusal:
    return Refusal(f"There is no player called {handle!r}.")


def _strike(file: HouseFile, table: Table, handle: str) -> bool:
    entries = file.winners(table)
    kept = [entry for entry in entries if entry.handle.lower() != handle.lower()]
    file.put_winners(table, kept)
    return len(kept) < len(entries)
