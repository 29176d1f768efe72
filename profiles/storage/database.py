"""The tables of format 2, and the transactions that change them. docs/profiles.md describes the format."""

from __future__ import annotations

import os
from binascii import crc32

from .connection import Connection
from .file import StorageError, remove
from .journal import SIGNATURE, next_tag

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Mapping

    Row = tuple[str, bytes, int, bytes]  # a record's topic, name, checksum and data
    Stamps = dict[str, tuple[bytes, int]]  # by topic: random bytes that each change renews, and a count of changes

APPLICATION_ID = 0x53485348  # "SHSH"
FORMAT_VERSION = 2
_SCHEMA = (
    "CREATE TABLE stamps (topic TEXT PRIMARY KEY, tag BLOB NOT NULL, serial INTEGER NOT NULL) WITHOUT ROWID",
    "CREATE TABLE records (topic TEXT, name BLOB, checksum INTEGER, data BLOB, PRIMARY KEY (topic, name))",
    f"PRAGMA application_id = {APPLICATION_ID}",
    f"PRAGMA user_version = {FORMAT_VERSION}",
)
_SETTINGS = (
    "PRAGMA secure_delete = ON",
    "PRAGMA cache_spill = OFF",  # the file is untouched, and others can read it, until the commit
    "PRAGMA cache_size = -256",  # KB
    "PRAGMA temp_store = MEMORY",  # or VACUUM would copy the profile to another folder
)
_SELECT = "SELECT name, checksum, data FROM records WHERE topic = ?"
_MAX_VARIABLES = 900  # of one query


class Database(Connection):
    def __init__(self, path: str, mode: str, patience: float) -> None:
        super().__init__(path, mode, patience)
        self.path = path
        self.trouble: StorageError | None = None  # why it can only be read, if so
        self.durable: bool | None = None
        self._committing = self._has_begun = False

    def configure(self) -> None:
        for setting in _SETTINGS:
            self.run(setting)

    def create_tables(self) -> None:
        """Call inside a transaction."""
        for statement in _SCHEMA:
            self.run(statement)
        self.run("INSERT INTO stamps VALUES (?, ?, 0)", SIGNATURE, next_tag(self.path))

    def stamps(self) -> Stamps:
        stamps: Stamps = {}
        for topic, tag, serial in self.run("SELECT topic, tag, serial FROM stamps"):
            if not isinstance(serial, int):
                raise StorageError("a stamp cannot be read", damaged=True)
            stamps[topic] = tag, serial
        if SIGNATURE not in stamps:
            raise StorageError("it has lost its signature", damaged=True)
        return stamps

    def all(self, topic: str) -> list[bytes]:
        """A topic's data, in the order of its names."""
        return list(self._records(f"{_SELECT} ORDER BY name", topic).values())

    def names(self, topic: str) -> list[bytes]:
        return [name for (name,) in self.run("SELECT name FROM records WHERE topic = ? ORDER BY name", topic)]

    def get(self, topic: str, names: list[bytes]) -> dict[bytes, bytes]:
        found: dict[bytes, bytes] = {}
        for at in range(0, len(names), _MAX_VARIABLES):
            some = names[at : at + _MAX_VARIABLES]
            found |= self._records(f"{_SELECT} AND name IN ({', '.join('?' * len(some))})", topic, *some)
        return found

    def at_or_before(self, topic: str, name: bytes) -> list[bytes]:
        """The data of the last record up to a name, or else of the first of all. Empty if the topic is."""
        found = self._records(f"{_SELECT} AND name <= ? ORDER BY name DESC LIMIT 1", topic, name)
        return list((found or self._records(f"{_SELECT} ORDER BY name LIMIT 1", topic)).values())

    def set_durable(self, durable: bool) -> None:
        """Any commit survives a kill. A durable one waits for the disk, so that it survives a power cut too."""
        if durable != self.durable:
            self.run(f"PRAGMA synchronous = {'FULL' if durable else 'OFF'}")
            self.durable = durable

    def begin(self, *, durable: bool) -> None:
        """Take the write lock now: a read that later turns into a write cannot wait for it."""
        if self.trouble:
            raise StorageError(self.trouble)
        self.set_durable(durable)
        self._committing = False
        self.run("BEGIN IMMEDIATE")
        if not self._has_begun:  # SQLite leaves the journal of a commit that was killed before it changed the file
            self._has_begun = True
            remove(self.path + "-journal")

    def stamp(self, topics: Iterable[str]) -> None:
        """Say which topics the transaction changes. This must be its first write: see `journal`."""
        self.run_many(
            "INSERT INTO stamps VALUES (?, ?, 1)"
            " ON CONFLICT (topic) DO UPDATE SET tag = excluded.tag, serial = serial + 1",
            [(topic, os.urandom(8)) for topic in topics],
        )
        self.run("UPDATE stamps SET tag = ? WHERE topic = ?", next_tag(self.path), SIGNATURE)

    def write(self, topic: str, records: Mapping[bytes, bytes | None]) -> None:
        """None deletes."""
        gone = [(topic, name) for name, data in records.items() if data is None]
        self.run_many("DELETE FROM records WHERE topic = ? AND name = ?", gone)
        self.run_many(
            "INSERT INTO records VALUES (?, ?, ?, ?)"
            " ON CONFLICT (topic, name) DO UPDATE SET checksum = excluded.checksum, data = excluded.data",
            sorted([(topic, name, crc32(data), data) for name, data in records.items() if data is not None]),
        )

    def clear(self, topic: str) -> None:
        self.run("DELETE FROM records WHERE topic = ?", topic)

    def rows(self) -> list[Row]:
        """Every record, as it is stored."""
        rows = self.run("SELECT * FROM records ORDER BY topic, name")
        for _, _, checksum, data in rows:
            _check(checksum, data)
        return rows

    def replace_rows(self, rows: list[Row]) -> None:
        """This leaves no byte of the old ones. Deleting some of them would: SQLite leaves copies as it moves rows."""
        self.run("DELETE FROM records")
        self.run_many("INSERT INTO records VALUES (?, ?, ?, ?)", rows)

    def commit(self) -> None:
        self._committing = True
        try:
            self.run("COMMIT")
        except StorageError:
            self._committing = False
            raise

    def has_committed(self) -> bool:
        """For after Ctrl+C, which Python may raise just as COMMIT returns."""
        return self._committing and not self.sqlite.in_transaction

    def rollback(self) -> None:
        self._committing = False
        self.patiently(self.sqlite.rollback)

    def _records(self, query: str, *values: object) -> dict[bytes, bytes]:
        return {name: _check(checksum, data) for name, checksum, data in self.run(query, *values)}


def _check(checksum: object, data: object) -> bytes:
    """A checksum vouches for a whole record, so that nothing has to be validated as it is decoded."""
    if not isinstance(data, bytes) or crc32(data) != checksum:
        raise StorageError("a record fails its checksum", damaged=True)
    return data
