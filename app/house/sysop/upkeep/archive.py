"""A backup is a zip archive with a manifest."""

import lzma
import struct
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import BinaryIO
from zipfile import BadZipFile, ZipFile

import msgspec

from app.errors import Refusal
from app.store.errors import cause_of

MANIFEST = "manifest.json"

_LARGEST_FILE = 16 * 2**20
_FORMAT_ERRORS = (BadZipFile, zlib.error, lzma.LZMAError, struct.error, msgspec.DecodeError)
_BROKEN = (*_FORMAT_ERRORS, KeyError, ValueError, EOFError, OverflowError, RuntimeError, OSError)
"""The errors that reading a damaged or foreign archive can raise."""


@dataclass(frozen=True, slots=True)
class Manifest:
    """A backup's table of contents, and the version of the data format that its files are in."""

    format: int
    files: list[str]
    damaged: list[str] = field(default_factory=list)
    """The files that were already damaged, and are kept as they were."""


class NotABackup(Refusal):
    """The refusal of a file that is damaged, cut short or some other kind of file."""

    def __init__(self) -> None:
        super().__init__("That is not a whole blackjack backup. Nothing was changed.")


class Archive:
    """A backup that is open for reading. Whatever cannot be read raises `NotABackup`."""

    def __init__(self, file: BinaryIO) -> None:
        try:
            self._zip = ZipFile(file)
            self.manifest = msgspec.json.decode(self.read(MANIFEST), type=Manifest)
        except _BROKEN:
            raise NotABackup from None

    def read(self, name: str) -> bytes:
        try:
            with self._zip.open(name) as member:
                content = member.read(_LARGEST_FILE + 1)
        except _BROKEN:
            raise NotABackup from None
        if len(content) > _LARGEST_FILE:
            raise NotABackup
        return content


@contextmanager
def open_archive(source: Path | BinaryIO) -> Iterator[Archive]:
    try:
        file = source.open("rb") if isinstance(source, Path) else source
    except OSError as error:
        raise Refusal(f"Cannot read {source}: {cause_of(error)}.") from None
    with file:
        yield Archive(file)
