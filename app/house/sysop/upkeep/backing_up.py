"""Making a backup. It is safe while people play, and replaces nothing but an earlier backup."""

import io
import os
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import msgspec

from app.errors import Refusal
from app.house.house import House
from app.house.kinds import KINDS
from app.house.sysop.renaming import renames_lock
from app.house.sysop.upkeep.archive import MANIFEST, Manifest, NotABackup, open_archive
from app.house.sysop.upkeep.contents import FILE_TYPES, PLAYERS, FileType, ProgressBar, file_type_of
from app.store.errors import Damaged, NotSaved, cause_of
from app.store.folder import SUBFOLDERS, Folder
from app.store.house_file import HOUSE_FILE, HouseFile
from app.store.migrations import FORMAT
from app.store.player_file import player_file_name


@dataclass(slots=True)
class Backup:
    """A backup in memory: the bytes of its archive, its manifest, and warnings for the sysop."""

    content: bytes = b""
    manifest: Manifest = field(default_factory=lambda: Manifest(FORMAT, []))
    warnings: list[str] = field(default_factory=list)

    @property
    def accounts(self) -> int:
        """Returns the number of sound accounts in the backup."""
        return len([name for name in self.manifest.files if PLAYERS.matches(name)])


def make_backup(house: House, progress: ProgressBar = iter) -> Backup:
    """Makes a backup in memory."""
    made = Backup()
    buffer = io.BytesIO()
    with ZipFile(buffer, "w", ZIP_DEFLATED) as archive, ExitStack() as locks:
        try:
            locks.enter_context(renames_lock(house.folder, shared=True))
        except NotSaved:
            # A folder that takes no writes needs no lock, as no rename can be made there either.
            if not house.folder.why_unwritable():
                raise Refusal("No backup was made: a rename has not finished.") from None
        for file_type, name in _files_in_order(house.folder, archive, progress):
            content = _add_to_manifest(made, house.folder, file_type, name)
            if content is not None:
                archive.writestr(name, content)
        archive.writestr(MANIFEST, msgspec.json.encode(made.manifest))
    made.content = buffer.getvalue()
    return made


def backup(house: House, target: Path, progress: ProgressBar = iter) -> Backup:
    """Makes a backup, and writes it to `target` whole or not at all."""
    earlier_files = _check_target(house.folder, target)
    made = make_backup(house, progress)
    try:
        # Only its owner can ever read the file, as it holds host keys and password hashes.
        descriptor, temporary = tempfile.mkstemp(dir=target.parent, prefix=".backup-")
        try:
            with os.fdopen(descriptor, "wb") as output:
                output.write(made.content)
                output.flush()
                os.fsync(descriptor)
            if _would_lose_a_good_copy(house.folder, earlier_files, made):
                kept = target.with_stem(f"{target.stem}-before-{house.clock():%Y%m%d-%H%M%S}")
                target.rename(kept)
                made.warnings.append(f"The earlier backup has a good copy, so it is kept: {kept}")
            Folder(target.parent).move(Path(temporary).name, target.name)
        finally:
            Path(temporary).unlink(missing_ok=True)
    except OSError as error:
        raise Refusal(f"Cannot write {target}: {cause_of(error)}.") from None
    return made


def _would_lose_a_good_copy(folder: Folder, earlier_files: list[str], made: Backup) -> bool:
    """Returns whether only the earlier backup has a sound copy of a file that the house has."""
    lost = set(earlier_files) - set(made.manifest.files)
    return any((folder.path / name).exists() for name in lost if file_type_of(name))


def _files_in_order(
    folder: Folder, archive: ZipFile, progress: ProgressBar
) -> Iterator[tuple[FileType, str]]:
    """Yields the type and name of each file to copy. Add each to `archive` before the next."""
    players = PLAYERS.names(folder)
    for file_type in FILE_TYPES:
        if not file_type.rebuilt:
            names = progress(players) if file_type is PLAYERS else file_type.names(folder)
            for name in names:
                yield file_type, name
    if HOUSE_FILE in archive.namelist():  # someone may have signed up and won a place since
        copied = HouseFile(HOUSE_FILE, archive.read(HOUSE_FILE))
        for name in _files_of_winners(copied).difference(players):
            yield PLAYERS, name


def _files_of_winners(file: HouseFile) -> set[str]:
    return {player_file_name(entry.handle) for table in KINDS for entry in file.winners(table)}


def _add_to_manifest(made: Backup, folder: Folder, file_type: FileType, name: str) -> bytes | None:
    """Enters a file in the manifest, and returns its content, or None to leave the file out."""
    content = None
    try:
        if not file_type.matches(name):
            raise Damaged(name, "is not one of the house's files")
        content = folder.read(name)
        if content is not None:
            file_type.verify(name, content)
            made.manifest.files.append(name)
    except Damaged as damage:
        if file_type.is_single:
            raise Refusal(f"No backup was made, as it could not be restored: {damage}") from None
        if content is None:
            made.warnings.append(f"{damage} It is left out.")
        else:
            made.manifest.damaged.append(name)
            made.warnings.append(f"{damage} It is saved as it is.")
    return content


def _check_target(folder: Folder, target: Path) -> list[str]:
    """Refuses any target but a new file, an empty file or an earlier backup.

    Returns the names of the sound files in the earlier backup, if there is one.
    """
    place = Path(os.path.realpath(target))  # resolve() raises RuntimeError on a loop of links
    own_names = {each.top for each in FILE_TYPES}.union(SUBFOLDERS)
    own = [folder.path.resolve() / name for name in own_names]
    if place in own or place.parent in own:
        raise Refusal(f"{target} is among the house's own files: choose another place.")
    if not target.exists():
        return []
    if target.is_file():
        if target.stat().st_size == 0:
            return []
        with suppress(NotABackup), open_archive(target) as archive:
            return archive.manifest.files
    raise Refusal(f"{target} exists and is not a backup: choose another name.")
