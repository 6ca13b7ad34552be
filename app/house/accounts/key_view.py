"""An account's keys, as they are shown to their owner and to the sysop."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from app.house.identity.browsers import is_a_browser
from app.store.records import AccountKey


@dataclass(frozen=True, slots=True)
class KeyView:
    """One way in to an account, other than its password. `players --json` prints these fields."""

    identity: str
    """An SSH key's fingerprint, "browser:...", "local:<uid>", or a board's "door:..."."""
    label: str
    added_at: datetime
    by_password: bool
    """True if someone added the key by logging in with the account's password."""

    @property
    def noun(self) -> str:
        """Returns what the key's owner knows it as."""
        return "browser" if is_a_browser(self.identity) else "key"


def key_views(keys: Iterable[AccountKey]) -> tuple[KeyView, ...]:
    return tuple(KeyView(key.identity, key.label, key.added_at, key.by_password) for key in keys)
