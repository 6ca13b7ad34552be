"""Bringing a backup back. However it is interrupted, no file is lost.

1. The archive is verified and unpacked into a hidden subfolder. This is still the old house.
2. The old files move into `UNFINISHED_RESTORE`, and the new ones take their places. While that
   subfolder exists, everything but another restore refuses to open the house.
3. One rename makes that subfolder a `replaced-` folder. This is the new house.
"""

import os
import shutil
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from app.errors import Refusal
from app.house.house import House
from app.house.sysop.upkeep.archive import Archive, open_archive
from app.house.sysop.upkeep.contents import FILE_TYPES, PLAYERS, FileType, ProgressBar, file_type_of
from app.store.errors import Damaged, NotSaved
from app.store.folder import UNFINISHED_RESTORE, Folder
from app.store.key_pointers import point_key
from app.store.ladder_file import Ladder, save_ladder
from app.store.migrations import FORMAT
from app.store.player_file import PlayerFile

_STAGING = ".restoring"


@dataclass(frozen=True, slots=True)
class Restored:
    """What the sysop needs to know after a restore has finished."""

    kept: Path | None
    """The folder that holds the replaced files, or None if there were none."""
    damaged: list[str]
    """The files that were damaged when the backup was made, and still are."""


def restore(house: House, source: Path | BinaryIO, progress: ProgressBar = iter) -> Restored:
    """Replaces the house with a backup. Refuses while a host or a local game uses the folder."""
    folder = house.folder
    with open_archive(source) as archive, ExitStack() as stack:
        folder.prepare(restoring=True)
        try:
            stack.enter_context(folder.lock("_host", wait=False))
        except NotSaved:
            raise Refusal("A host or a local game is using this folder: stop it first.") from None
        staging = Folder(folder.path / _STAGING, flushing=False)
        shutil.rmtree(staging.path, ignore_errors=True)
        stack.callback(shutil.rmtree, staging.path, ignore_errors=True)
        folder.make_subfolder(_STAGING)
        _lay_out(staging)
        _unpack(archive, staging, progress)
        os.sync()  # flushing all the files at once is far quicker than flushing each
        try:
            _swap(folder)
            return Restored(_finish(house), archive.manifest.damaged)
        except NotSaved as failure:
            raise Refusal(f"The restore is unfinished: {failure.cause}. Run it again.") from None


def _lay_out(staging: Folder) -> None:
    """Makes the empty subfolders of a house."""
    staging.prepare()
    for file_type in FILE_TYPES:
        if not file_type.is_single:
            staging.make_subfolder(file_type.top)


def _unpack(archive: Archive, staging: Folder, progress: ProgressBar) -> None:
    """Writes and verifies each file of the backup, and rebuilds the files that backups omit."""
    manifest = archive.manifest
    damaged = set(manifest.damaged)
    if manifest.format > FORMAT:
        raise Refusal("That backup is from a newer version of blackjack.")
    names = list(dict.fromkeys(manifest.files + manifest.damaged))
    if not names:
        raise Refusal("That backup holds no house. Nothing was changed.")
    ladder = Ladder()
    for name in progress(names):
        file_type = _type_in_a_backup(name, is_damaged=name in damaged)
        content = archive.read(name)
        staging.write(name, content, secret=file_type.secret)
        if name in damaged:
            continue
        try:
            file_type.verify(name, content)
        except Damaged as damage:
            raise Refusal(f"In the backup, {damage} Nothing was changed.") from None
        if file_type is PLAYERS:
            file = PlayerFile(name, content)
            _rebuild_from(file, staging)
            ladder.admit(file)
    save_ladder(staging, ladder)


def _type_in_a_backup(name: str, *, is_damaged: bool) -> FileType:
    """Returns a file's type, or refuses a file that `make_backup` would never have stored."""
    file_type = file_type_of(name)
    if file_type is None or file_type.rebuilt or (file_type.is_single and is_damaged):
        raise Refusal(f"That archive holds {name[:60]!r}, which is no part of a backup.")
    return file_type


def _rebuild_from(file: PlayerFile, staging: Folder) -> None:
    """Makes an account's key pointers and closing markers anew, so that they agree with it."""
    account = file.account()
    for key in account.keys:
        point_key(staging, key.identity, account.handle)
    for marker in file.markers():
        staging.write(marker, b"")


def _swap(folder: Folder) -> None:
    """Moves the old files aside, and moves the unpacked files into their places."""
    folder.make_subfolder(UNFINISHED_RESTORE)
    for name in dict.fromkeys(file_type.top for file_type in FILE_TYPES):
        old = f"{UNFINISHED_RESTORE}/{name}"
        new = f"{_STAGING}/{name}"
        if os.path.lexists(folder.path / name):
            # If the old file has moved already, an interrupted restore left the file that is here.
            left_over = os.path.lexists(folder.path / old)
            folder.move(name, f"{new}.left-over" if left_over else old)
        if (folder.path / new).exists():
            folder.move(new, name)


def _finish(house: House) -> Path | None:
    """Ends the restore, and returns the folder of the replaced files, if there were any."""
    folder = house.folder
    if _holds_only_folders(folder.path / UNFINISHED_RESTORE):
        folder.move(UNFINISHED_RESTORE, f"{_STAGING}/empty")
        return None
    stamp = f"replaced-{house.clock():%Y%m%d-%H%M%S}"
    earlier = len(list(folder.path.glob(f"{stamp}*")))
    kept = f"{stamp}-{earlier + 1}" if earlier else stamp
    folder.move(UNFINISHED_RESTORE, kept)
    return folder.path / kept


def _holds_only_folders(top: Path) -> bool:
    return all(path.is_dir() and not path.is_symlink() for path in top.glob("**/*"))
