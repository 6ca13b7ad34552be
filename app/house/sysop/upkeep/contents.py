"""Every type of file that a house is made of. Whatever is not listed is never touched."""

import os
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import TypeAlias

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

HOST_KEY_FILES = {"ssh-ed25519": "host_key_ed25519", "ssh-rsa": "host_key_rsa"}

ProgressBar: TypeAlias = Callable[[Sequence[str]], Iterable[str]]
"""Passes on the names of the files to be done, and may show how far it has come."""


@dataclass(frozen=True, slots=True)
class FileType:
    pattern: str
    """One file's name, or "subfolder/*suffix"."""
    verify: Callable[[str, bytes], object] = lambda _name, _content: None
    """Raises Damaged. It is the one test of a file, so what is backed up can be restored."""
    secret: bool = False
    rebuilt: bool = False
    """Left out of a backup, because a restore makes it anew from the accounts."""

    @property
    def top(self) -> str:
        """Its name in the data folder: the file's, or the subfolder's."""
        return self.pattern.partition("/")[0]

    @property
    def is_single(self) -> bool:
        """Whether it is one file, and not a subfolder of them. Damage to one stops a backup."""
        return self.top == self.pattern

    def names(self, folder: Folder) -> list[str]:
        if self.is_single:
            return [self.pattern] if os.path.lexists(folder.path / self.pattern) else []
        suffix = self.pattern.partition("*")[2]
        return [f"{self.top}/{stem}{suffix}" for stem in folder.names(self.top, suffix)]

    def matches(self, name: str) -> bool:
        """Whether a name is of this type, and so plain that it cannot lead out of the folder."""
        pattern = re.escape(self.pattern).replace(r"\*", r"[\w-][\w.+-]*")
        return re.fullmatch(pattern, name, re.ASCII) is not None


def _verify_host_key(name: str, content: bytes) -> None:
    from cryptography.exceptions import UnsupportedAlgorithm
    from cryptography.hazmat.primitives.serialization import load_ssh_private_key

    try:
        load_ssh_private_key(content, None)
    except (ValueError, TypeError, UnsupportedAlgorithm):
        raise Damaged(name, "is damaged (not a private key)") from None


def _verify_pointer(name: str, content: bytes) -> None:
    Database(name, content).all("key", KeyPointer)


PLAYERS = FileType("players/*.json", lambda name, content: PlayerFile(name, content).verify())
_POINTERS = FileType("keys/*.json", _verify_pointer, rebuilt=True)

# A backup copies them in this order. A type that receives scores comes after those that send
# them, so that a game copied as closed always has its score copied too.
FILE_TYPES = (
    FileType("tables/*.json", verify_table),
    PLAYERS,
    FileType(HOUSE_FILE, lambda _name, content: snapshot_in(content)),
    FileType("daily/*.json", lambda name, content: DayFile(name, content).verify()),
    FileType("seasons/*.json", lambda name, content: SeasonFile(name, content).past()),
    FileType(ALLOWLIST_FILE),
    *(FileType(name, _verify_host_key, secret=True) for name in HOST_KEY_FILES.values()),
    _POINTERS,
    FileType(f"{KNOWN_KEYS}/*", rebuilt=True),
    FileType(LADDER_FILE, rebuilt=True),
    FileType("closing/*", rebuilt=True),
)


def file_type_of(name: str) -> FileType | None:
    return next((file_type for file_type in FILE_TYPES if file_type.matches(name)), None)


def is_house(folder: Folder) -> bool:
    """Whether a folder holds anything to back up. Empty subfolders do not make a house."""
    single_files_first = sorted(FILE_TYPES, key=lambda file_type: not file_type.is_single)
    return any(file_type.names(folder) for file_type in single_files_first if not file_type.rebuilt)


def check(house: House, progress: ProgressBar = iter) -> Iterator[str]:
    """Yields one line for each problem, and a `Mended` one for each copy that it rebuilds."""
    folder = house.folder
    copies = CopyCheck(house)
    file_types = {name: file_type for file_type in FILE_TYPES for name in file_type.names(folder)}
    for name in progress(list(file_types)):
        try:
            if (content := folder.read(name)) is not None:
                verified = file_types[name].verify(name, content)
                if isinstance(verified, Account):
                    file = PlayerFile(name, content)
                    yield from _key_problems(verified)
                    yield from _deal_problems(folder, file)
                    yield from copies.check_account(file)
        except Damaged as damage:
            if file_types[name] is _POINTERS and not isinstance(damage, Forbidden):
                yield copies.drop_pointer(damage)
                continue
            # One who only shares the folder is not meant to read the host's keys.
            is_member = os.geteuid() != folder.path.stat().st_uid
            if not (isinstance(damage, Forbidden) and file_types[name].secret and is_member):
                yield str(damage)
    yield from copies.check_ladder()
    yield from mode_problems(folder, {name: each.secret for name, each in file_types.items()})
    with suppress(Damaged):  # named above, and so is the first bad value
        stored = HouseFile.read(folder, HOUSE_FILE).settings()
        for slip in (*bad_values(stored)[1:], *unknown_keys(stored)):
            yield f"{HOUSE_FILE}: {slip}"
    yield from house.allowlist().problems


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
        if key.label == DSA:  # an account keeps no more of a key than this and its fingerprint
            yield f"{key.identity} of {handle} is a DSA key, which is too weak: give them another."
