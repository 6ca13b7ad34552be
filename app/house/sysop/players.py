"""What a sysop can do to accounts."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime, timedelta

from app.errors import Refusal
from app.house.accounts import registry
from app.house.accounts.passwords import hash_password, invent_password
from app.house.identity.key_line import PublicKey, full_fingerprint
from app.house.identity.public_keys import parse_key_file
from app.house.kinds import KINDS
from app.house.runtime.bus import player_topic
from app.house.sysop.gate import Gated
from app.store.folder import Folder
from app.store.player_file import (
    HANDLE,
    PlayerFile,
    edit_player,
    owner_of,
    player_file_name,
    read_player,
)
from app.store.records import Account, AccountKey, Totals


@dataclass(frozen=True, slots=True)
class PlayerCard:
    """An account as the sysop sees it: no password hash, and no deck."""

    handle: str
    level: int
    banned: bool
    muted: bool
    created_at: datetime
    last_visit: datetime | None
    has_password: bool
    keys: tuple[AccountKey, ...]
    open_games: dict[str, int]
    totals: dict[str, Totals]


@dataclass(frozen=True, slots=True)
class UnreadablePlayer:
    handle: str
    reason: str


@dataclass(frozen=True, slots=True)
class PlayerSearch:
    total: int = 0
    found: tuple[PlayerCard | UnreadablePlayer, ...] = ()


@dataclass(frozen=True, slots=True)
class AddedPlayer:
    key_count: int
    password: str | None
    """Made up for an account that has no key. It is told only this once."""


class Players(Gated):
    """Actions on accounts."""

    def search(self, text: str = "", most: int | None = None) -> PlayerSearch:
        """Counts the handles that contain the text, and reads the first `most` accounts."""
        names = [name for name in self.folder.names("players", ".json") if text.lower() in name]
        found: list[PlayerCard | UnreadablePlayer] = []
        for name in names[:most]:
            try:
                found.append(read_card(self.folder, name))
            except Refusal as refusal:
                found.append(UnreadablePlayer(name, str(refusal)))
        return PlayerSearch(len(names), tuple(found))

    def card(self, handle: str) -> PlayerCard:
        return read_card(self.folder, handle)

    def add(self, handle: str, keys: Sequence[PublicKey] | str = ()) -> AddedPlayer:
        """Makes an account with these keys, or with those in a pasted text."""
        if isinstance(keys, str):
            keys = parse_key_file(keys.encode()) if keys else []
        registry.check_handle(self.house, handle)
        password = None if keys else invent_password()
        hashed = hash_password(password) if password else None
        registry.create_account(self.house, handle, self._account_keys(keys), hashed)
        self._audit(f"added the player {handle}")
        return AddedPlayer(len(keys), password)

    def add_keys(self, handle: str, keys: Sequence[PublicKey]) -> None:
        added = self._account_keys(keys)
        self._attach_keys(handle, added, f"added {', '.join(key.identity for key in added)} to")

    def remove_key(self, handle: str, identity: str) -> None:
        """Takes a key off the account, even the last: a reset password is then the way back in."""
        with self._edit_player(handle, f"removed the key {identity} from") as (_, account):
            removed = [
                k for k in account.keys if k.identity in (identity, full_fingerprint(identity))
            ]
            if not removed:
                raise Refusal(f"{account.handle} has no such key: see 'players show'.")
            account.keys.remove(removed[0])
        registry.forget_pointers(self.house, account.handle, removed)

    def set_level(self, handle: str, level: int) -> None:
        if not 0 <= level <= 254:
            raise Refusal("A level is 0 to 254: only the allowlist gives 255.")
        with self._edit_player(handle, f"gave level {level} to") as (_, account):
            account.level = level

    def set_banned(self, handle: str, banned: bool) -> None:
        with self._edit_player(handle, "banned" if banned else "unbanned") as (file, account):
            account.banned = banned
            for marker in file.markers():  # for a score that the ban has held back
                self.folder.write(marker, b"")

    def set_muted(self, handle: str, muted: bool) -> None:
        with self._edit_player(handle, "muted" if muted else "unmuted") as (_, account):
            account.muted = muted

    def link(self, handle: str, identity: str) -> None:
        """Moves a board's caller, or a key, from whichever account has it to this one."""
        demand_player(self.folder, handle)
        identity = identity.strip().encode(errors="replace").decode()  # argv may not be UTF-8
        if (owner := owner_of(self.folder, identity)) is None:
            raise Refusal("No account has that identity: copy it from 'players show'.")
        keys = [key for key in owner.keys if key.identity == identity]
        self.remove_key(owner.handle, identity)
        try:
            self._attach_keys(handle, keys, f"linked {identity} to")
        except Refusal:
            self._attach_keys(owner.handle, keys, f"gave {identity} back to")
            raise

    def give_back_today(self, handle: str) -> None:
        tomorrow = self.house.today(self.house.snapshot().config) + timedelta(days=1)
        with self._edit_player(handle, "gave back today's play to") as (file, _):
            for record in file.records():
                record.charged_at = None
                # Only a clock that was wrong can have left a Daily Deal in the future.
                record.attempts = [each for each in record.attempts if each.day <= tomorrow]
                file.put_table(record)

    def reset_password(self, handle: str) -> str:
        password = invent_password()
        hashed = hash_password(password)
        with self._edit_player(handle, "reset the password of") as (_, account):
            account.password_hash = hashed
        return password

    @contextmanager
    def _edit_player(self, handle: str, what: str) -> Iterator[tuple[PlayerFile, Account]]:
        demand_player(self.folder, handle)
        with edit_player(self.folder, handle) as file:
            account = file.account()
            yield file, account
            file.put_account(account)
        self.house.feed.publish(player_topic(handle))
        self._audit(f"{what} {account.handle}")

    def _attach_keys(self, handle: str, keys: Sequence[AccountKey], what: str) -> None:
        with (
            registry.claiming(self.house, handle, keys),
            self._edit_player(handle, what) as (_, held),
        ):
            registry.add_keys(self.house, held, keys)

    def _account_keys(self, keys: Sequence[PublicKey]) -> list[AccountKey]:
        if any(key.options for key in keys):
            raise Refusal("A player's key cannot carry options such as from=.", field="key")
        now = self.house.clock()
        return [AccountKey(key.fingerprint, key.comment[:60] or key.type, now) for key in keys]


def read_card(folder: Folder, handle: str) -> PlayerCard:
    file = read_player(folder, handle)
    if file is None:
        raise _no_such_player(handle)
    account = file.verify()
    records = [file.at_table(name) for name in KINDS]
    return PlayerCard(
        handle=account.handle,
        level=account.level,
        banned=account.banned,
        muted=account.muted,
        created_at=account.created_at,
        last_visit=account.last_visit,
        has_password=account.password_hash is not None,
        keys=tuple(account.keys),
        open_games={record.table: record.game.balance for record in records if record.game},
        totals={record.table: record.totals for record in records},
    )


def demand_player(folder: Folder, handle: str) -> None:
    """Refuses unless the player has a file, damaged or not."""
    if not HANDLE.fullmatch(handle) or folder.read(player_file_name(handle)) is None:
        raise _no_such_player(handle)


def _no_such_player(handle: str) -> Refusal:
    return Refusal(f"There is no player called {handle!r}.")
