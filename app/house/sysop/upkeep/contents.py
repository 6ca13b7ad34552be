"""Every type of file that a house is made of. Whatever is not listed is never touched."""

import os
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeAlias

from app.game.daily import HANDS, hands_dealt
from app.house.house import House, snapshot_in
from app.house.identity.allowlist import ALLOWLIST_FILE
from app.house.identity.key_line import DSA
from app.house.kinds import DAILY
from app.house.settings.config import bad_values, unknown_keys
from app.house.sysop.upkeep.copies import CopyCheck
from app.house.sysop.upkeep.modes import mode_problems
from app.store.database import Database
from app.store.day_file import DayFile, stored_days
from app.store.errors import Damaged, Forbidden
from app.store.folder import Folder
from app.store.house_file import HOUSE_FILE, HouseFile, SeasonFile
from app.store.key_pointers import KNOWN_KEYS, KeyPointer
from app.store.ladder_file import LADDER_FILE
from app.store.player_file import PlayerFile
from app.store.records import Account
from app.store.table_file import verify_table
from app.text import plural

if TYPE_CHECKING:
    from cryptography.hazmat.primitives.serialization import SSHPrivateKeyTypes

HOST_KEY_FILES = {"ssh-ed25519": "host_key_ed25519", "ssh-rsa": "host_key_rsa"}

ProgressBar: TypeAlias = Callable[[Sequence[str]], Iterable[str]]
"""A function that passes on the names of the files to be done, and may show the progress."""


@dataclass(frozen=True, slots=True)
class FileType:
    """One type of file in the data folder, and how checks, backups and restores treat it."""

    pattern: str
    """One file's name, or "subfolder/*suffix"."""
    verify: Callable[[str, bytes], object] = lambda _name, _content: None
    """A function that raises `Damaged` for a bad file, given the file's name and content.

    Backups and restores both use this one test, so what is backed up can be restored.
    """
    secret: bool = False
    """Only the owner of a secret file may read it, even in a shared folder."""
    rebuilt: bool = False
    """A rebuilt file is left out of a backup, because a restore remakes it from the accounts."""

    @property
    def top(self) -> str:
        """Returns the name of the file, or of its subfolder, at the top of the data folder."""
        return self.pattern.partition("/")[0]

    @property
    def is_single(self) -> bool:
        """Returns True for one file, and False for a subfolder.

        A damaged single file stops a backup.
        """
        return self.top == self.pattern

    def names(self, folder: Folder) -> list[str]:
        """Lists the folder's files of this type."""
        if self.is_single:
            return [self.pattern] if os.path.lexists(folder.path / self.pattern) else []
        suffix = self.pattern.partition("*")[2]
        return [f"{self.top}/{stem}{suffix}" for stem in folder.names(self.top, suffix)]

    def matches(self, name: str) -> bool:
        """Returns whether a name is of this type, and too plain to lead out of the folder."""
        pattern = re.escape(self.pattern).replace(r"\*", r"[\w-][\w.+-]*")
        return re.fullmatch(pattern, name, re.ASCII) is not None


def load_host_key(name: str, content: bytes) -> "SSHPrivateKeyTypes":
    from cryptography.exceptions import UnsupportedAlgorithm
    from cryptography.hazmat.primitives.serialization import load_ssh_private_key

    try:
        return load_ssh_private_key(content, None)
    except (ValueError, TypeError, UnsupportedAlgorithm):
        raise Damaged(name, "is damaged (not a private key)") from None


def _verify_pointer(name: str, content: bytes) -> None:
    Database(name, content).all("key", KeyPointer)


PLAYERS = FileType("players/*.json", lambda name, content: PlayerFile(name, content).verify())
_POINTERS = FileType("keys/*.json", _verify_pointer, rebuilt=True)

# A backup copies them in this order. A type that receives scores comes after the types that
# send them, so that a game copied as closed always has its score copied too.
FILE_TYPES = (
    FileType("tables/*.json", verify_table),
    PLAYERS,
    FileType(HOUSE_FILE, lambda _name, content: snapshot_in(content)),
    FileType("daily/*.json", lambda name, content: DayFile(name, content).verify()),
    FileType("seasons/*.json", lambda name, content: SeasonFile(name, content).past()),
    FileType(ALLOWLIST_FILE),
    *(FileType(name, load_host_key, secret=True) for name in HOST_KEY_FILES.values()),
    _POINTERS,
    FileType(f"{KNOWN_KEYS}/*", rebuilt=True),
    FileType(LADDER_FILE, rebuilt=True),
    FileType("closing/*", rebuilt=True),
)


def file_type_of(name: str) -> FileType | None:
    return next((file_type for file_type in FILE_TYPES if file_type.matches(name)), None)


def is_house(folder: Folder) -> bool:
    """Returns whether a folder holds anything to back up. Empty subfolders do not count."""
    single_files_first = sorted(FILE_TYPES, key=lambda file_type: not file_type.is_single)
    return any(file_type.names(folder) for file_type in single_files_first if not file_type.rebuilt)


def check(house: House, progress: ProgressBar = iter) -> Iterator[str]:
    """Yields one line for each problem, and a `Mended` line for each copy that it rebuilds."""
    folder = house.folder
    copies = CopyCheck(house)
    file_types = {name: file_type for file_type in FILE_TYPES for name in file_type.names(folder)}
    for name in progress(list(file_types)):
        try:
            yield from _check_file(folder, file_types[name], name, copies)
        except Damaged as damage:
            yield from _report_damage(folder, file_types[name], damage, copies)
    yield from copies.check_ladder()
    yield from mode_problems(folder, {name: each.secret for name, each in file_types.items()})
    yield from _setting_problems(folder)
    yield from house.allowlist().problems


def _check_file(folder: Folder, file_type: FileType, name: str, copies: CopyCheck) -> Iterator[str]:
    """Raises `Damaged` for a bad file. For a sound account, it yields the account's problems."""
    content = folder.read(name)
    if content is None:
        return
    verified = file_type.verify(name, content)
    if isinstance(verified, Account):
        file = PlayerFile(name, content)
        yield from _key_problems(verified)
        yield from _deal_problems(folder, file)
        yield from copies.check_account(file)


def _report_damage(
    folder: Folder, file_type: FileType, damage: Damaged, copies: CopyCheck
) -> Iterator[str]:
    """Yields the line for a file that cannot be used. A damaged pointer is also removed."""
    is_forbidden = isinstance(damage, Forbidden)
    if file_type is _POINTERS and not is_forbidden:
        yield copies.drop_pointer(damage)
        return
    owns_the_folder = os.geteuid() == folder.path.stat().st_uid
    if is_forbidden and file_type.secret and not owns_the_folder:
        return  # a user who only shares the folder is not meant to read the host's keys
    yield str(damage)


def _setting_problems(folder: Folder) -> Iterator[str]:
    """Names each mistyped setting, and each bad value but the first.

    The check of the house file has already named the first bad value, or any other damage.
    """
    with suppress(Damaged):
        stored = HouseFile.read(folder, HOUSE_FILE).settings()
        for problem in (*bad_values(stored)[1:], *unknown_keys(stored)):
            yield f"{HOUSE_FILE}: {problem}"


def _deal_problems(folder: Folder, file: PlayerFile) -> Iterator[str]:
    """Names each score in a ranking that is not the score of a whole Daily Deal."""
    for attempt in file.at_table(DAILY.name).attempts:
        hands = hands_dealt(attempt.moves)
        is_suspect = attempt.given_cents is not None and hands != HANDS
        if is_suspect and attempt.day in stored_days(folder):
            yield (
                f"The Daily Deal of {file.account().handle} on {attempt.day} has a score, "
                f"but {plural(hands, 'hand')} and not {HANDS}."
            )


def _key_problems(account: Account) -> Iterator[str]:
    handle = account.handle
    for key in account.keys:
        # An account keeps only a key's fingerprint and label, so only the label can tell its type.
        if key.label == DSA:
            yield f"{key.identity} of {handle} is a DSA key, which is too weak: give them another."
