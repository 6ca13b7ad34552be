"""One TinyDB file, opened for one look or one transaction.

A fresh TinyDB each time is deliberate: a long-lived one caches searches and ids across other
processes' writes. A look decodes every table, and so meets any damage. A transaction decodes only
the tables that it uses, since a move needs few, and writes the others back as they were.
"""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any, Self, TypeVar, cast

import msgspec
from tinydb import TinyDB, where
from tinydb.storages import Storage
from tinydb.table import Document, Table

from app.store.errors import Damaged
from app.store.folder import Folder
from app.store.migrations import FORMAT, Tables, migrate, updated_record

Record = TypeVar("Record")

_TABLE = dict[str, dict[str, Any]]
_table_decoder = msgspec.json.Decoder(_TABLE)
_file_decoder = msgspec.json.Decoder(dict[str, msgspec.Raw])
_NEW_FILE = msgspec.json.encode({"meta": {"1": {"format": FORMAT}}})
_UNREADABLE = (msgspec.DecodeError, UnicodeDecodeError, RecursionError)


class AtomicStorage(Storage):
    """A TinyDB storage that holds writes back until `commit` saves them as one whole file."""

    def __init__(self, tables: Tables, save: Callable[[bytes], None] | None) -> None:
        self._tables = tables
        self._save = save
        self._changed = False

    def read(self) -> Tables:
        return self._tables

    def write(self, data: Tables) -> None:
        self._tables = data
        self._changed = True

    def commit(self) -> None:
        if self._changed:
            assert self._save is not None, "opened only for reading"
            self._changed = False
            self._save(msgspec.json.encode(self._tables))


class Database:
    """The typed records of one file.

    `content` is None for a file that does not exist yet. Without `save`, the database is only for
    reading.
    """

    def __init__(
        self, name: str, content: bytes | None, save: Callable[[bytes], None] | None = None
    ) -> None:
        self.name = name
        self.exists = content is not None
        self._content = _NEW_FILE if content is None else content
        self._tables: dict[str, Any]
        """Each table by its name. A table stays raw JSON until `_decode` is asked for it."""
        try:
            self._tables = _file_decoder.decode(self._content)
        except _UNREADABLE:
            self._tables = self._decode_edited()
        self._bring_up_to_date()
        if save is None:
            self._decode_all()
        self._db = TinyDB(self._tables, save, storage=AtomicStorage)

    @classmethod
    def read(cls, folder: Folder, name: str) -> Self:
        """Opens a file for reading. A missing file gives an empty database."""
        return cls(name, folder.read(name))

    @classmethod
    @contextmanager
    def transaction(cls, folder: Folder, name: str, lock: str) -> Iterator[Self]:
        """Locks, reads and yields the file, then writes it once, unless something was raised."""
        with folder.lock(lock):
            database = cls(name, folder.read(name), partial(folder.write, name))
            yield database
            database.commit()

    def commit(self) -> None:
        """Saves the file now, if anything has changed."""
        cast(AtomicStorage, self._db.storage).commit()

    def table(self, name: str) -> Table:
        self._decode(name)
        return self._db.table(name, cache_size=0)

    def all(self, table: str, kind: type[Record]) -> list[Record]:
        return [self._typed(table, document, kind) for document in self.table(table)]

    def find(self, table: str, kind: type[Record], key: str, value: str) -> Record | None:
        """Returns the first record whose field `key` has this value, or None."""
        found = self.table(table).search(where(key) == value)
        return self._typed(table, found[0], kind) if found else None

    def only(self, table: str, kind: type[Record]) -> Record | None:
        """Returns the record of a table that holds at most one record."""
        return next(iter(self.all(table, kind)), None)

    def put_only(self, table: str, record: object) -> None:
        """Stores the record of a table that holds at most one record."""
        self.table(table).upsert(Document(msgspec.to_builtins(record), doc_id=1))

    def put(self, table: str, record: object, key: str) -> None:
        """Adds a record, or updates the record that has the same value in the field `key`."""
        document = msgspec.to_builtins(record)
        self.table(table).upsert(document, where(key) == document[key])

    def append(self, table: str, record: object, keep: int) -> None:
        """Adds a record to a table that holds only its newest `keep` records."""
        documents = self.table(table)
        newest = documents.insert(msgspec.to_builtins(record))
        if len(documents) > keep:
            too_old = [each.doc_id for each in documents if each.doc_id <= newest - keep]
            documents.remove(doc_ids=too_old)

    def _typed(self, table: str, document: Document, kind: type[Record]) -> Record:
        try:
            return msgspec.convert(updated_record(table, document), kind)
        except msgspec.ValidationError as error:
            raise Damaged(self.name, f"is damaged ({error})") from None

    def _decode(self, name: str) -> dict[str, Any]:
        """Returns a table's records by their numbers, and decodes the table at its first use."""
        table: dict[str, Any] = self._tables.get(name, {})
        if isinstance(table, msgspec.Raw):
            try:
                table = _table_decoder.decode(table)
            except _UNREADABLE:
                table = self._decode_edited()[name]
            self._tables[name] = table
        if not all(map(str.isdecimal, table)):
            raise Damaged(self.name, "is damaged (a record has no number)")
        return table

    def _decode_all(self) -> None:
        for name in self._tables:
            self._decode(name)

    def _bring_up_to_date(self) -> None:
        """Migrates a file of an older format in memory, and refuses a file of a newer format."""
        version = self._decode("meta").get("1", {}).get("format")
        if type(version) is not int or version < 1:
            raise Damaged(self.name, "is damaged (no format version)")
        if version > FORMAT:
            raise Damaged(self.name, f"is from a newer version of blackjack (format {version})")
        try:
            if version < FORMAT:
                self._decode_all()
                migrate(self._tables, version)
        except (KeyError, TypeError, AttributeError):
            raise Damaged(self.name, f"is damaged (not whole in format {version})") from None

    def _decode_edited(self) -> Tables:
        """Decodes the whole file with the standard parser, for when msgspec has refused it.

        That parser is slower. But it takes more of what an editor may save, such as a byte order
        mark, and it gives the line and column of an error.
        """
        try:
            return msgspec.convert(json.loads(self._content), dict[str, _TABLE])
        except json.JSONDecodeError as error:
            place = f"line {error.lineno}, column {error.colno}"
            raise Damaged(self.name, f"is damaged ({place}: {error.msg.lower()})") from None
        except UnicodeDecodeError as error:
            line = self._content.count(b"\n", 0, error.start) + 1
            raise Damaged(self.name, f"is damaged (line {line} is not saved as UTF-8)") from None
        except (ValueError, msgspec.ValidationError, RecursionError):
            raise Damaged(self.name, "is damaged (not a TinyDB file)") from None
