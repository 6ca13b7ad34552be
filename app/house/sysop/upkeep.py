"""Checking, backing up and restoring the data folder."""

import os
import re
import shutil
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

import msgspec

from app.errors import Refusal
from app.game.tables import Table
from app.house.house import House, board_in
from app.house.keys.allowlist import ALLOWLIST_FILE
from app.house.play.closing import marker_name
from app.store.database import FORMAT, Database
from app.store.errors import Damaged, NotSaved, cause_of
from app.store.folder import SUBFOLDERS, Folder
from app.store.house_file import HOUSE_FILE, HouseFile
from app.store.player_file import PlayerFile, player_file_name, point_key, pointed_handle

HOST_KEY_FILES = {"ssh-ed25519": "host_key_ed25519", "ssh-rsa": "host_key_rsa"}

_MANIFEST = "manifest.json"
_SINGLE_FILES = (HOUSE_FILE, ALLOWLIST_FILE, *HOST_KEY_FILES.values())
_CONTENTS = (*_SINGLE_FILES, "players", "keys", "closing")
_LARGEST_FILE = 16 * 2**20


@dataclass(frozen=True, slots=True)
class _Manifest:
    format: int
    files: list[str]


def check(house: House) -> Iterator[str]:
    """One line for each problem. Changes nothing."""
    folder = house.folder
    for name in _SINGLE_FILES:
        try:
            if (content := folder.read(name)) is not None:
                _verify(name, content)
        except Damaged as damage:
            yield str(damage)
    yield from house.allowlist().problems
    for name in folder.names("keys", ".json"):
        try:
            Database.read(folder, f"keys/{name}.json")
        except Damaged as damage:
            yield str(damage)
    for handle in folder.names("players", ".json"):
        try:
            account = PlayerFile.read(folder, f"players/{handle}.json").verify()
        except Damaged as damage:
            yield str(damage)
            continue
        for key in account.keys:
            if not _is_pointed_at(folder, key.identity, handle):
                yield f"{key.identity} no longer opens {handle}: add it again with 'players set'."


def backup(house: House, target: Path) -> int:
    """Safe while people play. Returns the number of accounts."""
    folder, names = house.folder, list[str]()
    if target.resolve().parent in (folder.path.resolve() / name for name in SUBFOLDERS):
        raise Refusal(f"{target} is among the house's own files: choose another place.")
    if target.exists() and not (
        target.is_file() and (zipfile.is_zipfile(target) or not target.stat().st_size)
    ):
        raise Refusal(f"{target} exists and is not a backup: choose another name.")
    try:
        # Owner-only from the start, as it holds host keys and password hashes.
        descriptor, temporary = tempfile.mkstemp(dir=target.parent, prefix=".backup-")
        try:
            with os.fdopen(descriptor, "wb") as output:
                with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED) as archive:
                    for name, content in _snapshot(folder):
                        _verify(name, content)
                        archive.writestr(name, content)
                        names.append(name)
                    archive.writestr(_MANIFEST, msgspec.json.encode(_Manifest(FORMAT, names)))
                output.flush()
                os.fsync(descriptor)
            Path(temporary).replace(target)
        finally:
            Path(temporary).unlink(missing_ok=True)
    except OSError as error:
        raise Refusal(f"Cannot write {target}: {cause_of(error)}.") from None
    except Damaged as damage:
        raise Refusal(f"No backup was made, as it could not be restored: {damage}") from None
    return sum(name.startswith("players/") for name in names)


def restore(house: House, source: Path) -> Path | None:
    """Returns where the replaced files were kept, if there were any."""
    folder = house.folder
    with ExitStack() as stack:
        try:
            stack.enter_context(folder.lock("_host", wait=False))
        except NotSaved:
            raise Refusal("A host or a local game is using this folder: stop it first.") from None
        staging = Folder(folder.path / ".restoring")
        shutil.rmtree(staging.path, ignore_errors=True)
        stack.callback(shutil.rmtree, staging.path, ignore_errors=True)
        folder.make_subfolder(staging.path.name)
        staging.prepare()
        _unpack(source, staging)
        kept = _set_aside(house)
        for name in _CONTENTS:
            if (staging.path / name).exists():
                (staging.path / name).replace(folder.path / name)
        os.sync()
    return kept


def _snapshot(folder: Folder) -> Iterator[tuple[str, bytes]]:
    """Players before the house, so a game copied as closed always has its score copied too."""
    copied = set()

    def players(handles: list[str]) -> Iterator[tuple[str, bytes]]:
        for name in map(player_file_name, handles):
            if name not in copied and (content := folder.read(name)) is not None:
                copied.add(name)
                yield name, content

    yield from players(folder.names("players", ".json"))
    singles = {
        name: content for name in _SINGLE_FILES if (content := folder.read(name)) is not None
    }
    house = HouseFile(HOUSE_FILE, singles.get(HOUSE_FILE))
    yield from singles.items()
    # Someone may have signed up and won a place in the meantime.
    yield from players([entry.handle for table in Table for entry in house.winners(table)])


def _unpack(source: Path, staging: Folder) -> None:
    try:
        with zipfile.ZipFile(source) as archive:
            manifest = msgspec.json.decode(archive.read(_MANIFEST), type=_Manifest)
            if manifest.format > FORMAT:
                raise Refusal(f"{source} is from a newer version of blackjack.")
            for name in manifest.files:
                ours = name in _SINGLE_FILES or re.fullmatch(r"players/[a-z0-9_-]+\.json", name)
                if not ours or archive.getinfo(name).file_size > _LARGEST_FILE:
                    raise Refusal(f"{source} holds {name!r}, which is no part of a backup.")
                _stage(staging, name, archive.read(name))
    except OSError as error:
        raise Refusal(f"Cannot read {source}: {cause_of(error)}.") from None
    except (zipfile.BadZipFile, zlib.error, KeyError, ValueError, EOFError, RuntimeError):
        raise Refusal(f"{source} is not a whole blackjack backup. Nothing was changed.") from None
    except Damaged as damage:
        raise Refusal(f"In the backup, {damage} Nothing was changed.") from None


def _stage(staging: Folder, name: str, content: bytes) -> None:
    """Key pointers and closing markers are rebuilt from the accounts, so they always agree."""
    _verify(name, content)
    staging.write(name, content, secret=name in HOST_KEY_FILES.values())
    if name.startswith("players/"):
        file = PlayerFile(name, content)
        account = file.account()
        for key in account.keys:
            point_key(staging, key.identity, account.handle)
        if any(file.at_table(table).closing_at for table in Table):
            staging.write(marker_name(account.handle), b"")


def _set_aside(house: House) -> Path | None:
    folder = house.folder
    present = [name for name in _CONTENTS if (folder.path / name).exists()]
    if not any((folder.path / name).is_file() or folder.names(name) for name in present):
        return None
    stamp = f"replaced-{house.clock():%Y%m%d-%H%M%S}"
    earlier = len(list(folder.path.glob(f"{stamp}*")))
    kept = f"{stamp}-{earlier + 1}" if earlier else stamp
    folder.make_subfolder(kept)
    for name in present:
        (folder.path / name).rename(folder.path / kept / name)
    return folder.path / kept


def _is_pointed_at(folder: Folder, identity: str, handle: str) -> bool:
    try:
        return (pointed_handle(folder, identity) or "").lower() == handle
    except Damaged:
        return True  # reported already, by name


def _verify(name: str, content: bytes) -> None:
    """The one test of a file, so that what is backed up can always be restored."""
    if name == HOUSE_FILE:
        board_in(content)
    elif name in HOST_KEY_FILES.values():
        _verify_host_key(name, content)
    elif name != ALLOWLIST_FILE:
        PlayerFile(name, content).verify()


def _verify_host_key(name: str, content: bytes) -> None:
    from cryptography.exceptions import UnsupportedAlgorithm
    from cryptography.hazmat.primitives.serialization import load_ssh_private_key

    try:
        load_ssh_private_key(content, None)
    except (ValueError, TypeError, UnsupportedAlgorithm):
        raise Damaged(name, "is damaged (not a private key)") from None
