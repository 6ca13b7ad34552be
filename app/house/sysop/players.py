"""What a sysop can do to accounts."""

from collections.abc import Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, replace
from datetime import datetime
from functools import partial

from app.errors import Refusal
from app.house.accounts import registry
from app.house.accounts.key_view import KeyView, key_views
from app.house.accounts.passwords import hash_password, invent_password
from app.house.identity.key_line import PublicKey
from app.house.identity.public_keys import parse_key_file
from app.house.kinds import KINDS
from app.house.lists.ladder import update_rung
from app.house.runtime.bus import player_topic
from app.house.sysop.changes import Change, apply
from app.house.sysop.gate import Gated
from app.house.sysop.renaming import renames_lock, save_renamed
from app.house.tables.story import TotalsView
from app.store.folder import Folder
from app.store.key_pointers import owner_of, point_key
from app.store.ladder_file import ladder_marker_name
from app.store.player_file import HANDLE, PlayerFile, player_file_name, player_lock, read_player
from app.store.records import AccountKey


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
    keys: tuple[KeyView, ...]
    open_games: dict[str, int]
    totals: dict[str, TotalsView]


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


@dataclass(frozen=True, slots=True)
class PasswordReset:
    """A new password, and what became of the account's other ways in."""

    password: str
    removed: tuple[KeyView, ...]
    kept: tuple[KeyView, ...]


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

    def change(self, handle: str, change: Change) -> PasswordReset | None:
        """Makes every change or none. Returns what came of a reset, if that was one of them."""
        demand_player(self.folder, handle)
        house, new_handle = self.house, change.rename
        if new_handle is not None and not HANDLE.fullmatch(new_handle):
            registry.check_handle(house, new_handle)
        password = invent_password() if change.reset_password else None
        hashed = hash_password(password) if password else None
        added, (giver, linked) = self._account_keys(change.keys), self._linked(handle, change.link)
        with ExitStack() as locks:
            if new_handle:
                locks.enter_context(renames_lock(self.folder))
            locks.enter_context(registry.claiming(house, handle, added))
            locks.enter_context(registry.claiming(house, giver, linked))
            for lock in sorted({player_lock(each) for each in (handle, new_handle, giver) if each}):
                locks.enter_context(self.folder.lock(lock))
            handle = self._open(handle).account().handle
            file = self._open_to_rename(handle, new_handle) if new_handle else self._open(handle)
            account, keys_before = file.account(), file.account().keys
            done = list(apply(change, file, account))
            dropped = []
            if hashed:
                account.password_hash = hashed
                if not change.keep_keys:
                    dropped = registry.drop_password_keys(account, self.visit.caller.identity)
                done.append("reset the password of")
                done += [f"removed the key {key.identity} from" for key in dropped]
            registry.hold_keys(account, [*added, *linked])
            done += [f"added {key.identity} to" for key in added]
            done += [f"linked {key.identity} to" for key in linked]

            # Nothing is written above this line, and nothing but the disk refuses below it.
            if new_handle or change.ban is not None:
                self.folder.write(ladder_marker_name(new_handle or handle), b"")
            registry.add_keys(house, account, added)
            self.visit.stay_signed_in(account)
            file.put_account(account)
            if new_handle:
                own_keys = [key for key in account.keys if key not in linked]
                for warning in save_renamed(house, file, handle, new_handle, own_keys):
                    self._warn(warning)
            else:
                for marker in file.markers():  # for a score that a ban has held back
                    self.folder.write(marker, b"")
                file.commit()
            for key in linked:
                self._take_key(giver, key, new_handle or handle)
        house.feed.publish(player_topic(handle))
        with suppress(Refusal):  # logged, and a chore tries again
            update_rung(house, new_handle or handle)
        registry.forget_pointers(house, handle, [k for k in keys_before if k not in account.keys])
        for what in done:
            self._audit(f"{what} {handle}")
        if new_handle:
            self._audit(f"renamed {handle} to {new_handle}")
        if not password:
            return None
        return PasswordReset(password, key_views(dropped), key_views(account.keys))

    def add_keys(self, handle: str, keys: Sequence[PublicKey]) -> None:
        self.change(handle, Change(keys=keys))

    def remove_key(self, handle: str, identity: str) -> None:
        self.change(handle, Change(remove_key=identity))

    def set_level(self, handle: str, level: int) -> None:
        self.change(handle, Change(level=level))

    def set_banned(self, handle: str, banned: bool) -> None:
        self.change(handle, Change(ban=banned))

    def set_muted(self, handle: str, muted: bool) -> None:
        self.change(handle, Change(mute=muted))

    def give_back_today(self, handle: str) -> None:
        self.change(handle, Change(give_back_today=True))

    def reset_password(self, handle: str) -> PasswordReset:
        reset = self.change(handle, Change(reset_password=True))
        assert reset is not None
        return reset

    def _open(self, handle: str) -> PlayerFile:
        """Hold its lock. It is saved only by `commit`."""
        name = player_file_name(handle)
        return PlayerFile(name, self.folder.read(name), partial(self.folder.write, name))

    def _open_to_rename(self, handle: str, new_handle: str) -> PlayerFile:
        """A copy that an interrupted rename has left is the one that has been played since."""
        old, copy = self._open(handle), self._open(new_handle)
        if copy.exists and copy.account().id == old.account().id:
            return copy
        registry.check_handle(self.house, new_handle)
        return old

    def _linked(self, handle: str, identity: str | None) -> tuple[str, list[AccountKey]]:
        """The account that has the identity, and its key unless that is where it should be."""
        if identity is None:
            return "", []
        identity = identity.strip().encode(errors="replace").decode()  # argv may not be UTF-8
        if (owner := owner_of(self.folder, identity)) is None:
            raise Refusal("No account has that identity: copy it from 'players show'.")
        keys = [replace(key, by_password=False) for key in owner.keys if key.identity == identity]
        return owner.handle, [] if owner.handle.lower() == handle.lower() else keys

    def _take_key(self, giver: str, key: AccountKey, taker: str) -> None:
        point_key(self.folder, key.identity, taker)
        account = (file := self._open(giver)).account()
        account.keys = [held for held in account.keys if held.identity != key.identity]
        file.put_account(account)
        file.commit()
        self.house.feed.publish(player_topic(giver))

    def _account_keys(self, keys: Sequence[PublicKey]) -> list[AccountKey]:
        if any(key.options for key in keys):
            raise Refusal("A player's key cannot carry options such as from=.", field="key")
        now = self.house.clock()
        return [
            AccountKey(key.fingerprint, key.comment[:60] or key.type, now, by_password=False)
            for key in keys
        ]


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
        keys=key_views(account.keys),
        open_games={record.table: record.game.balance for record in records if record.game},
        totals={record.table: TotalsView.of(record.totals) for record in records},
    )


def demand_player(folder: Folder, handle: str) -> None:
    """Refuses unless the player has a file, damaged or not."""
    if not HANDLE.fullmatch(handle) or folder.read(player_file_name(handle)) is None:
        raise _no_such_player(handle)


def _no_such_player(handle: str) -> Refusal:
    return Refusal(f"There is no player called {handle!r}.")
