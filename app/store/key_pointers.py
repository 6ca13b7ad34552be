"""Finds a key's account without opening every player's file.

The players' files say who owns a key. A key's *pointer*, keys/<hash>.json, names the handle to
look at, and is only a copy. A missing pointer could mean that nobody has the key, or that the
pointer was lost. To tell these apart, each key that an account holds also has a *mark*, which is
an empty file in known_keys/.

The players' files are searched only for a key that has a bad pointer, or a mark and no pointer. The
search mends the pointer, or else removes the pointer and the mark, so the search is not repeated.
"""

import hashlib
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime
from functools import partial

import msgspec

from app.errors import log
from app.store.database import Database
from app.store.errors import Damaged, Forbidden, NotSaved
from app.store.folder import Folder
from app.store.player_file import PlayerFile, player_file_name, read_player, stored_handles
from app.store.records import Account

KNOWN_KEYS = "known_keys"
_ALL_MARKED = f"{KNOWN_KEYS}/complete"
"""Until this file exists, a key without a mark may still have an account."""


@dataclass(frozen=True, slots=True)
class KeyPointer:
    """The record in keys/<hash>.json."""

    identity: str
    handle: str


def pointer_name(identity: str) -> str:
    return f"keys/{_digest(identity)}.json"


@contextmanager
def locking_keys(folder: Folder, identities: Iterable[str]) -> Iterator[None]:
    """Holds a lock for each key, so that callers with different keys never wait for each other.

    The locks are always taken in the same order, so that two holders cannot deadlock.
    """
    with ExitStack() as locks:
        for digest in sorted(set(map(_digest, identities))):
            locks.enter_context(folder.lock(f"key.{digest}"))
        yield


def owner_of(folder: Folder, identity: str) -> Account | None:
    """Returns the account that holds a key. Do not hold the key's lock, which this may take."""
    if owner := _follow_pointer(folder, identity):
        return owner
    if not _may_have_an_owner(folder, identity):
        return None
    try:
        with locking_keys(folder, [identity]):
            return owner_of_locked_key(folder, identity)
    except NotSaved:  # The lock was not free. The caller must still get in.
        return _search_players(folder, identity)


def owner_of_locked_key(folder: Folder, identity: str) -> Account | None:
    """Does what `owner_of` does, for code that already holds the key's lock."""
    if owner := _follow_pointer(folder, identity):
        return owner
    if not _may_have_an_owner(folder, identity):
        return None
    # A rename locks no keys, so the search can miss the account. The pointer then names it.
    owner = _search_players(folder, identity) or _follow_pointer(folder, identity)
    with suppress(NotSaved):  # The failure is logged, and the key's next call searches again.
        if owner:
            folder.restore_subfolder("keys")
            point_key(folder, identity, owner.handle)
            log.warning("rebuilt %s from the account of %s", pointer_name(identity), owner.handle)
        else:
            _remove_pointer(folder, identity)
    return owner


def pointed_handle(folder: Folder, identity: str) -> str | None:
    """Returns the handle in a key's pointer, or None if the pointer is missing or damaged."""
    try:
        pointer = Database.read(folder, pointer_name(identity))
        found = pointer.find("key", KeyPointer, "identity", identity)
    except Forbidden:  # The pointer may well be sound, so it must not be replaced.
        raise
    except Damaged:
        return None
    return found.handle if found else None


def point_key(folder: Folder, identity: str, handle: str) -> None:
    """Points a key at a handle. Hold the key's lock, and call this before saving the player."""
    mark_key(folder, identity)
    name = pointer_name(identity)
    pointer = Database(name, None, partial(folder.write, name))
    pointer.put("key", KeyPointer(identity, handle), "identity")
    pointer.commit()


def mark_key(folder: Folder, identity: str) -> None:
    """Notes that an account holds this key, so that its owner is sought if the pointer is lost."""
    folder.touch(_mark_name(identity))


def forget_key(folder: Folder, identity: str, handle: str) -> None:
    """Removes the pointer of a key that this account has given up. Hold the key's lock."""
    if pointed_handle(folder, identity) == handle and not _follow_pointer(folder, identity):
        _remove_pointer(folder, identity)


def _follow_pointer(folder: Folder, identity: str) -> Account | None:
    """Returns the account that a key's pointer names, if that account really holds the key."""
    if not folder.has(pointer_name(identity)):
        return None
    handle = pointed_handle(folder, identity)
    file = read_player(folder, handle) if handle else None
    if file is None:
        return None
    account = file.verify()
    return account if _held_since(account, identity) else None


def _may_have_an_owner(folder: Folder, identity: str) -> bool:
    """Says whether a key whose pointer led to no account is worth a search."""
    if folder.has(pointer_name(identity)):
        return True
    if not folder.has(_ALL_MARKED):
        try:
            _mark_every_key(folder)
        except NotSaved:
            return True
    return folder.has(_mark_name(identity))


def _mark_every_key(folder: Folder) -> None:
    """Marks every key that has a pointer or an account, for a folder whose marks are missing."""
    with folder.lock("_known_keys"):
        if folder.has(_ALL_MARKED):  # Another call marked the keys while this call waited.
            return
        for digest in folder.names("keys", ".json"):
            folder.touch(f"{KNOWN_KEYS}/{digest}")
        for handle in stored_handles(folder):
            # A damaged file is logged, and its keys have just been marked from their pointers.
            with suppress(Damaged):
                if file := read_player(folder, handle):
                    for key in file.account().keys:
                        mark_key(folder, key.identity)
        folder.touch(_ALL_MARKED)


def _search_players(folder: Folder, identity: str) -> Account | None:
    """Seeks a key in every player's file. If two accounts hold it, the later to get it wins.

    This raises `Damaged` if only a damaged file might hold the key, so that the key's
    owner is told so and is not taken for a new caller.
    """
    as_stored = msgspec.json.encode(identity)
    holders: dict[datetime, Account] = {}
    damage = None
    for handle in stored_handles(folder):
        name = player_file_name(handle)
        try:
            content = folder.read(name) or b""
            if as_stored not in content:
                continue
            account = PlayerFile(name, content).verify()
        except Damaged as error:
            damage = error
            continue
        if since := _held_since(account, identity):
            holders[since] = account
    if holders:
        return holders[max(holders)]
    if damage:
        raise damage
    return None


def _held_since(account: Account, identity: str) -> datetime | None:
    """Returns when the account got the key, or None if the account does not hold the key."""
    return next((key.added_at for key in account.keys if key.identity == identity), None)


def _remove_pointer(folder: Folder, identity: str) -> None:
    folder.remove(pointer_name(identity))
    folder.remove(_mark_name(identity))


def _mark_name(identity: str) -> str:
    return f"{KNOWN_KEYS}/{_digest(identity)}"


def _digest(identity: str) -> str:
    return hashlib.sha256(identity.encode()).hexdigest()
