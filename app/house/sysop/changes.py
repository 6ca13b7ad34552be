"""A sysop's changes to one account. They are made together, or not at all."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from app.errors import Refusal
from app.house.accounts.visit import SYSOP_LEVEL
from app.house.identity.key_line import PublicKey, full_fingerprint
from app.store.player_file import PlayerFile
from app.store.records import Account


@dataclass(frozen=True, slots=True)
class Change:
    """What a sysop asks to change in one account. A field left at its default changes nothing."""

    level: int | None = None
    ban: bool | None = None
    mute: bool | None = None
    give_back_today: bool = False
    reset_password: bool = False
    keep_keys: bool = False
    """Unless this is set, a password reset also removes the keys that a password added."""
    keys: Sequence[PublicKey] = ()
    """The keys to add."""
    remove_key: str | None = None
    """The identity of a key to remove. If it is the last, a password reset is the way back in."""
    link: str | None = None
    """The identity of a board's caller or of a key, to move here from the account that has it."""
    rename: str | None = None
    """The new handle."""


def apply(change: Change, file: PlayerFile, account: Account) -> Iterator[str]:
    """Makes, in memory, the changes that touch no other file.

    For each change, it yields the words that come before the handle in the audit log.
    """
    if change.remove_key is not None:
        _remove_key(account, change.remove_key)
        yield f"removed the key {change.remove_key} from"
    if change.level is not None:
        if not 0 <= change.level < SYSOP_LEVEL:
            raise Refusal("A level is 0 to 254: only the allowlist gives 255.")
        account.level = change.level
        yield f"gave level {change.level} to"
    if change.ban is not None:
        account.banned = change.ban
        yield "banned" if change.ban else "unbanned"
    if change.mute is not None:
        account.muted = change.mute
        yield "muted" if change.mute else "unmuted"
    if change.give_back_today:
        for record in file.records():
            record.charged_at = None
            file.put_table(record)
        yield "gave back today's play to"


def _remove_key(account: Account, identity: str) -> None:
    spellings = (identity, full_fingerprint(identity))
    found = [key for key in account.keys if key.identity in spellings]
    if not found:
        raise Refusal(f"{account.handle} has no such key: see 'players show'.")
    account.keys.remove(found[0])
