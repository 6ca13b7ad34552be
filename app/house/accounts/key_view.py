"""An account's keys, as they are shown to their owner and to the sysop."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from app.store.records import AccountKey


@dataclass(frozen=True, slots=True)
class KeyView:
    """One way in to an account, other than its password. `players --json` prints these fields."""

    identity: str
    """An SSH key's fingerprint, "local:<uid>", or a board's "door:..."."""
    label: str
    added_at: datetime
    by_password: bool
    """True if someone added the key by logging in with the account's password."""


def key_views(keys: Iterable[AccountKey]) -> tuple[KeyView, ...]:
    return tuple(KeyView(key.identity, key.label, key.added_at, key.by_password) for key in keys)
