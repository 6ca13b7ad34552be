"""Carrying out a sysop's `Change` to one account, so that all of it is made or none.

1. Whatever is slow, or must be looked up, is prepared before any account is locked.
2. The locks are taken, always in this order: renames, keys, and then players by name.
3. The changes are made in memory. Any of them may refuse, and nothing has been written yet.
4. The files are written. Only the disk can refuse here.
5. With the locks released, the account's calls are told and the copies are tidied.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, replace
from functools import partial

from app.errors import Refusal
from app.house.accounts import registry
from app.house.accounts.key_view import KeyView, key_views
from app.house.accounts.passwords import hash_password, invent_password
from app.house.accounts.visit import Visit
from app.house.house import House
from app.house.identity.key_line import PublicKey
from app.house.lists.ladder import update_rung
from app.house.lists.scoring import heed_ban
from app.house.runtime.bus import player_topic
from app.house.sysop.changes import Change, apply
from app.house.sysop.renaming import renames_lock, save_renamed
from app.store.folder import Folder
from app.store.key_pointers import owner_of, point_key
from app.store.ladder_file import ladder_marker_name
from app.store.player_file import (
    HANDLE,
    PlayerFile,
    player_file_name,
    player_lock,
    unranked_marker_name,
)
from app.store.records import Account, AccountKey

_LONGEST_KEY_LABEL = 60


@dataclass(frozen=True, slots=True)
class PasswordReset:
    """A new password, and what became of the account's other ways in."""

    password: str
    removed: tuple[KeyView, ...]
    kept: tuple[KeyView, ...]


class AccountChanger:
    """One `Change` on its way to one account. Making this object is step 1, and `run` is the rest.

    It does not check that the caller is a sysop, so use it only through `Players.change`.
    """

    def __init__(
        self, visit: Visit, handle: str, change: Change, warn: Callable[[str], None]
    ) -> None:
        self._visit = visit
        self._house = visit.house
        self._folder = visit.house.folder
        self._handle = handle
        """The handle before any rename. Once the account is read, it is in the account's case."""
        self._change = change
        self._warn = warn
        # A handle becomes a lock's name, so a malformed handle is refused before the locking.
        if change.rename is not None and not HANDLE.fullmatch(change.rename):
            registry.check_handle(self._house, change.rename)
        self._password = invent_password() if change.reset_password else None
        self._password_hash = hash_password(self._password) if self._password else None
        self._added_keys = account_keys(self._house, change.keys)
        self._giver, self._linked_keys = _find_link(self._folder, handle, change.link)
        self._dropped_keys: list[AccountKey] = []
        """The keys that went with the old password."""

    def run(self, audit: Callable[[str], None]) -> PasswordReset | None:
        """Makes the change, and passes `audit` an entry for each part of it."""
        with self._locks():
            self._handle = self._open(self._handle).account().handle
            file = self._open_to_change()
            account = file.account()
            keys_before = list(account.keys)
            done = self._change_in_memory(file, account)
            self._save(file, account)
        self._tidy_up(removed_keys=[key for key in keys_before if key not in account.keys])
        for what in done:
            audit(f"{what} {self._handle}")
        if self._change.rename:
            audit(f"renamed {self._handle} to {self._change.rename}")
        if not self._password:
            return None
        return PasswordReset(self._password, key_views(self._dropped_keys), key_views(account.keys))

    @property
    def _final_handle(self) -> str:
        return self._change.rename or self._handle

    @contextmanager
    def _locks(self) -> Iterator[None]:
        with ExitStack() as locks:
            if self._change.rename:
                locks.enter_context(renames_lock(self._folder))
            locks.enter_context(registry.claiming(self._house, self._handle, self._added_keys))
            locks.enter_context(registry.claiming(self._house, self._giver, self._linked_keys))
            handles = (self._handle, self._change.rename, self._giver)
            for lock in sorted({player_lock(handle) for handle in handles if handle}):
                locks.enter_context(self._folder.lock(lock))
            yield

    def _open(self, handle: str) -> PlayerFile:
        """Opens the file of a player whose lock is held. Only `commit` saves the file."""
        name = player_file_name(handle)
        return PlayerFile(name, self._folder.read(name), partial(self._folder.write, name))

    def _open_to_change(self) -> PlayerFile:
        """Opens the account's file. For a rename, it refuses a new handle that is not free.

        If an interrupted rename has left a copy under the new handle, that copy is opened, because
        it is the file that has been played since.
        """
        file = self._open(self._handle)
        new_handle = self._change.rename
        if not new_handle:
            return file
        copy = self._open(new_handle)
        if copy.exists and copy.account().id == file.account().id:
            return copy
        registry.check_handle(self._house, new_handle)
        return file

    def _change_in_memory(self, file: PlayerFile, account: Account) -> list[str]:
        """Makes each change, and returns the words that precede the handle in its audit entry."""
        done = list(apply(self._change, file, account))
        if self._password_hash:
            account.password_hash = self._password_hash
            if not self._change.keep_keys:
                own_key = self._visit.caller.identity
                self._dropped_keys = registry.drop_password_keys(account, spared=own_key)
            done.append("reset the password of")
            done += [f"removed the key {key.identity} from" for key in self._dropped_keys]
        registry.add_keys_in_memory(account, [*self._added_keys, *self._linked_keys])
        done += [f"added {key.identity} to" for key in self._added_keys]
        done += [f"linked {key.identity} to" for key in self._linked_keys]
        return done

    def _save(self, file: PlayerFile, account: Account) -> None:
        new_handle = self._change.rename
        if new_handle or self._change.ban is not None:
            self._folder.write(ladder_marker_name(self._final_handle), b"")
        if self._change.ban is not None:
            self._folder.write(unranked_marker_name(self._final_handle), b"")
        registry.add_keys(self._house, account, self._added_keys)
        self._visit.stay_signed_in(account)
        file.put_account(account)
        if new_handle:
            own_keys = [key for key in account.keys if key not in self._linked_keys]
            for warning in save_renamed(self._house, file, self._handle, new_handle, own_keys):
                self._warn(warning)
        else:
            for marker in file.markers():  # for a score that a ban has held back
                self._folder.write(marker, b"")
            file.commit()
        for key in self._linked_keys:
            self._take_from_giver(key)
        if self._change.ban is not None:
            with suppress(Refusal):  # the failure is logged, and a chore tries again
                heed_ban(self._house, self._open(self._final_handle))

    def _take_from_giver(self, key: AccountKey) -> None:
        """Points a linked key at this account, and removes it from the account that had it."""
        point_key(self._folder, key.identity, self._final_handle)
        file = self._open(self._giver)
        account = file.account()
        account.keys = [held for held in account.keys if held.identity != key.identity]
        file.put_account(account)
        file.commit()
        self._house.feed.publish(player_topic(self._giver))

    def _tidy_up(self, removed_keys: list[AccountKey]) -> None:
        self._house.feed.publish(player_topic(self._handle))
        with suppress(Refusal):  # the failure is logged, and a chore tries again
            update_rung(self._house, self._final_handle)
        registry.forget_pointers(self._house, self._handle, removed_keys)


def account_keys(house: House, keys: Sequence[PublicKey]) -> list[AccountKey]:
    """Returns public keys as an account holds them. Refuses any key that has options."""
    if any(key.options for key in keys):
        raise Refusal("A player's key cannot carry options such as from=.", field="key")
    now = house.clock()
    return [
        AccountKey(
            key.fingerprint, key.comment[:_LONGEST_KEY_LABEL] or key.type, now, by_password=False
        )
        for key in keys
    ]


def _find_link(folder: Folder, handle: str, identity: str | None) -> tuple[str, list[AccountKey]]:
    """Returns the handle of the account that has the identity, and the keys to move from there.

    There is no key to move if no link was asked for, or if `handle` has the identity already.
    """
    if identity is None:
        return "", []
    identity = identity.strip().encode(errors="replace").decode()  # argv may not be UTF-8
    owner = owner_of(folder, identity)
    if owner is None:
        raise Refusal("No account has that identity: copy it from 'players show'.")
    if owner.handle.lower() == handle.lower():
        return owner.handle, []
    keys = [replace(key, by_password=False) for key in owner.keys if key.identity == identity]
    return owner.handle, keys
