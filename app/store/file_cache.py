"""Keeps what was parsed from some files, so that a large file is not parsed at every use."""

import time
from collections.abc import Callable
from typing import Generic, NamedTuple, TypeVar

from app.store.folder import Folder

Parsed = TypeVar("Parsed")

_MOST_FILES = 40
_SETTLING_NANOSECONDS = 100_000_000
"""A file's times are coarse, so a file that is newer than this could change and keep its stamp."""


class _Stamp(NamedTuple):
    """What the file system says of a file, which differs once the file has changed."""

    inode: int
    size: int
    changed_at: int


class FileCache(Generic[Parsed]):
    """The parsed forms of some files. Each is shared by all who ask, and must not be changed."""

    def __init__(self, parse: Callable[[Folder, str, bytes], Parsed]) -> None:
        """`parse` is given the folder, and a file's name and content."""
        self._parse = parse
        self._kept: dict[tuple[Folder, str], tuple[_Stamp | None, bytes, Parsed]] = {}

    def read(self, folder: Folder, name: str) -> Parsed | None:
        """Returns the file as it is now, or None if it is missing."""
        stamp = _settled_stamp(folder, name)
        kept_stamp, kept_content, parsed = self._kept.get((folder, name), (None, None, None))
        if stamp is not None and stamp == kept_stamp:
            return parsed
        content = folder.read(name)
        if content is None:
            return None
        if parsed is None or content != kept_content:
            parsed = self._parse(folder, name, content)
        if len(self._kept) >= _MOST_FILES:
            self._kept.clear()
        self._kept[folder, name] = (stamp, content, parsed)
        return parsed


def _settled_stamp(folder: Folder, name: str) -> _Stamp | None:
    """Returns None if only reading the file can tell whether it has changed."""
    try:
        status = (folder.path / name).stat()
    except OSError:  # Reading the file will say what is wrong.
        return None
    if time.time_ns() - status.st_ctime_ns < _SETTLING_NANOSECONDS:
        return None
    return _Stamp(status.st_ino, status.st_size, status.st_ctime_ns)
