"""A sysop's changes to one account. They are made together, or not at all."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from app.errors import Refusal
from app.house.identity.key_line import PublicKey, full_fingerprint
from app.store.player_file import PlayerFile
from app.store.records import Account


@dataclass(frozen=True, slots=True)
class Change:
    level: int | None = None
    ban: bool | None = None
    mute: bool | None = None
    give_back_today: bool = False
    reset_password: bool = False
    keep_keys: bool = False
    """Otherwise a reset also removes the keys that a password added."""
    keys: Sequence[PublicKey] = ()
    """To add."""
    remove_key: str | None = None
    """Even the last: a reset password is then the way back in."""
    link: str | None = None
    """A board's caller, or a key, to move here from whichever account has it."""
    rename: str | None = None


def apply(change: Change, file: PlayerFile, account: Account) -> Iterator[str]:
    """Makes, in memory, the changes that touch no other file. Yields the audit log's words."""
    if (identity := change.remove_key) is not None:
        spellings = (identity, full_fingerprint(identity))
        if not (found := [key for key in account.keys if key.identity in spellings]):
            raise Refusal(f"{account.handle} has no such key: see 'players show'.")
        account.keys.remove(found[0])
        yield f"removed the key {identity} from"
    if change.level is not None:
        if not 0 <= change.level <= 254:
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
