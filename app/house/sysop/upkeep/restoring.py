"""Bringing a backup back. However it is interrupted, no file is lost.

1. The archive is verified and unpacked into a hidden subfolder. This is still the old house.
2. The old files move into `UNFINISHED_RESTORE`, and the new ones take their places. While that
   subfolder exists, everything but another restore refuses to open the house.
3. One rename makes it a `replaced-` folder. This is the new house.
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
from app.house.sysop.upkeep.contents import FILE_TYPES, PLAYERS, ProgressBar, file_type_of
from app.store.errors import Damaged, NotSaved
from app.store.folder import UNFINISHED_RESTORE, Folder
from app.store.key_pointers import point_key
from app.store.ladder_file import Ladder, save_ladder
from app.store.migrations import FORMAT
from app.store.player_file import PlayerFile

_STAGING = ".restoring"


@dataclass(frozen=True, slots=True)
class Restored:
    kept: Path | None
    """Where the replaced files are, if there were any."""
    damaged: list[str]
    """Files that were damaged when the backup was made, and still are."""


def restore(house: House, source: Path | BinaryIO, progress: ProgressBar = iter) -> Restored:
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
        staging.prepare()
        for file_type in FILE_TYPES:
            if not file_type.is_single:
                staging.make_subfolder(file_type.top)
        _unpack(archive, staging, progress)
        os.sync()  # once for all the files, which is most of the speed
        try:
            _swap(folder)
            return Restored(_finish(house), archive.manifest.damaged)
        except NotSaved as failure:
            raise Refusal(f"The restore is unfinished: {failure.cause}. Run it again.") from None


def _unpack(archive: Archive, staging: Folder, progress: ProgressBar) -> None:
    manifest, damaged = archive.manifest, set(archive.manifest.damaged)
    if manifest.format > FORMAT:
        raise Refusal("That backup is from a newer version of blackjack.")
    if not (names := list(dict.fromkeys(manifest.files + manifest.damaged))):
        raise Refusal("That backup holds no house. Nothing was changed.")
    ladder = Ladder()
    for name in progress(names):
        file_type = file_type_of(name)
        if file_type is None or file_type.rebuilt or (file_type.is_single and name in damaged):
            raise Refusal(f"That archive holds {name[:60]!r}, which is no part of a backup.")
        content = archive.read(name)
        staging.write(name, content, secret=file_type.secret)
        if name in damaged:
            continue
        try:
            file_type.verify(name, content)
        except Damaged as damage:
            raise Refusal(f"In the backup, {damage} Nothing was changed.") from None
        if file_type is PLAYERS:
            _rebuild_from(file := PlayerFile(name, content), staging)
            ladder.admit(file)
    save_ladder(staging, ladder)


def _rebuild_from(file: PlayerFile, staging: Folder) -> None:
    """Makes an account's key pointers and closing markers anew, so that they agree with it."""
    account = file.account()
    for key in account.keys:
        point_key(staging, key.identity, account.handle)
    for marker in file.markers():
        staging.write(marker, b"")


def _swap(folder: Folder) -> None:
    folder.make_subfolder(UNFINISHED_RESTORE)
    for name in dict.fromkeys(file_type.top for file_type in FILE_TYPES):
        old, new = f"{UNFINISHED_RESTORE}/{name}", f"{_STAGING}/{name}"
        if os.path.lexists(folder.path / name):
            # If the old one has moved already, this one was left by an interrupted restore.
            left_over = os.path.lexists(folder.path / old)
            folder.move(name, f"{new}.left-over" if left_over else old)
        if (folder.path / new).exists():
            folder.move(new, name)


def _finish(house: House) -> Path | None:
    folder = house.folder
    if all(
        path.is_dir() and not path.is_symlink()
        for path in (folder.path / UNFINISHED_RESTORE).glob("**/*")
    ):
        folder.move(UNFINISHED_RESTORE, f"{_STAGING}/empty")
        return None
    stamp = f"replaced-{house.clock():%Y%m%d-%H%M%S}"
    earlier = len(list(folder.path.glob(f"{stamp}*")))
    kept = f"{stamp}-{earlier + 1}" if earlier else stamp
    folder.move(UNFINISHED_RESTORE, kept)
    return folder.path / kept
