"""Making accounts, and binding keys to them."""

import re
import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from app.errors import Refusal
from app.house.house import House
from app.house.identity.browsers import is_a_browser
from app.store.errors import Damaged, NotSaved
from app.store.key_pointers import forget_key, locking_keys, owner_of_locked_key, point_key
from app.store.ladder_file import ladder_marker_name
from app.store.player_file import (
    HANDLE,
    PlayerFile,
    edit_player,
    player_file_name,
    unlisted_marker_name,
)
from app.store.records import Account, AccountKey

RESERVED = ("sysop", "guest")
MOST_KEYS = 20

_SHORTEST_HANDLE = 2
_LONGEST_HANDLE = 16


class HandleTaken(Refusal):
    """An account already has the handle that was asked for."""


def check_handle(house: House, handle: str) -> None:
    """Refuses a handle that is malformed, reserved, blocked or taken."""
    if not _SHORTEST_HANDLE <= len(handle) <= _LONGEST_HANDLE:
        lengths = f"{_SHORTEST_HANDLE} to {_LONGEST_HANDLE}"
        raise Refusal(f"A handle has {lengths} characters.", field="handle")
    if not HANDLE.fullmatch(handle):
        raise Refusal("A handle has only letters A to Z, digits, _ and -.", field="handle")
    if handle.lower() in RESERVED or handle.lower() in house.snapshot().blocked_handles:
        raise Refusal(f"The handle {handle} is reserved.", field="handle")
    if (house.folder.path / player_file_name(handle)).exists():
        raise HandleTaken(f"The handle {handle} is taken.", field="handle")


def suggest_handle(house: House, username: str) -> str:
    """Returns a handle like the user name, with a number on the end if the name is not free."""
    from anyascii import anyascii  # only a new caller needs it

    latin = anyascii(username.partition("@")[0])
    stem = re.sub(r"[^A-Za-z0-9_-]", "", re.sub(r"[. ]", "_", latin)).strip("_-")
    if len(stem) < _SHORTEST_HANDLE or stem.lower() in RESERVED:
        stem = "operator" if stem.lower() == "sysop" else "player"
    for suffix in ("", *map(str, range(2, 10))):
        handle = stem[: _LONGEST_HANDLE - len(suffix)] + suffix
        with suppress(Refusal):
            check_handle(house, handle)
            return handle
    return f"{stem[:10]}{secrets.randbelow(10**6)}"


@contextmanager
def claiming(house: House, handle: str, keys: Sequence[AccountKey]) -> Iterator[None]:
    """Locks the keys so that no other account can get them, and refuses if another has any.

    Enter this before taking a player's lock.
    """
    with locking_keys(house.folder, [key.identity for key in keys]):
        for key in keys:
            owner = owner_of_locked_key(house.folder, key.identity)
            if owner and owner.handle.lower() != handle.lower():
                raise Refusal(f"That key already belongs to {owner.handle}.", field="key")
        yield


def create_account(
    house: House,
    handle: str,
    keys: Sequence[AccountKey],
    password_hash: str | None,
    guest_file: PlayerFile | None = None,
) -> Account:
    """Makes an account. A guest's play moves into it in the same write, so none can be lost."""
    check_handle(house, handle)
    level = house.snapshot().config.new_level
    account = Account(secrets.token_hex(8), handle, level, house.clock())
    account.password_hash = password_hash
    with claiming(house, handle, keys), edit_player(house.folder, handle) as file:
        check_handle(house, handle)  # again, now that nobody can race us to it
        add_keys(house, account, keys)
        if guest_file:
            account.options = guest_file.account().options
            file.take_games_of(guest_file)
            for marker in (unlisted_marker_name, ladder_marker_name):
                house.folder.write(marker(handle), b"")
        file.put_account(account)
    return account


def add_keys(house: House, account: Account, keys: Sequence[AccountKey]) -> None:
    """Puts the keys on the account, and writes their pointers. Call it while `claiming` them."""
    add_keys_in_memory(account, keys)
    for key in keys:
        point_key(house.folder, key.identity, account.handle)


def add_keys_in_memory(account: Account, keys: Sequence[AccountKey]) -> None:
    """Puts on the account each key that it lacks, in memory only, or refuses if it is full."""
    for key in keys:
        if all(key.identity != held.identity for held in account.keys):
            if len(account.keys) >= MOST_KEYS:
                raise Refusal(f"An account holds at most {MOST_KEYS} keys: remove one first.")
            account.keys.append(key)


def make_room_for_a_key(account: Account) -> list[AccountKey]:
    """Takes off a full account's oldest browser that a password added, and returns what it took.

    A chat app's browser forgets its cookie, so each visit from one leaves a key that is dead.
    """
    if len(account.keys) < MOST_KEYS:
        return []
    browsers = [key for key in account.keys if key.by_password and is_a_browser(key.identity)]
    oldest = browsers[:1]
    account.keys = [key for key in account.keys if key not in oldest]
    return oldest


def drop_password_keys(account: Account, spared: str | None) -> list[AccountKey]:
    """Takes off the keys that a password added, all but the identity spared, and returns them.

    Whoever knew the old password may have left such a key, as a way back in.
    """
    dropped = [key for key in account.keys if key.by_password and key.identity != spared]
    account.keys = [key for key in account.keys if key not in dropped]
    return dropped


def forget_pointers(house: House, handle: str, keys: Sequence[AccountKey]) -> None:
    """Removes the pointers of keys that the account has given up, if it can.

    This is only tidying: a pointer that is left opens nothing, and goes at its key's next call.
    """
    identities = [key.identity for key in keys]
    with suppress(NotSaved, Damaged), locking_keys(house.folder, identities):
        for identity in identities:
            forget_key(house.folder, identity, handle)
