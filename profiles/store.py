"""The profile's SQLite file. `Profile` is its only user; docs/profiles.md gives the schema."""

from __future__ import annotations

import json
import sqlite3
import time
from collections.abc import Generator, Iterable
from contextlib import contextmanager
from typing import Any

from sqlite_utils import Database

from ..dicts.codes import stems_of
from ..dicts.errors import ProfileError
from .memory import Evidence, Memory
from .trouble import StoreTrouble

APPLICATION_ID = 0x53485348  # "SHSH"
FORMAT_VERSION = 1
_WAIT_SECONDS = 1.0  # for another process's write, which takes a millisecond
_SCHEMA = (
    "CREATE TABLE phrases (key TEXT, text TEXT, state TEXT NOT NULL, evidence TEXT NOT NULL,"
    " PRIMARY KEY (key, text)) WITHOUT ROWID",
    "CREATE TABLE stems (stem TEXT, key TEXT, text TEXT, PRIMARY KEY (stem, key, text)) WITHOUT ROWID",
    "CREATE TABLE notes (topic TEXT, name TEXT, value NOT NULL, PRIMARY KEY (topic, name)) WITHOUT ROWID",
    f"PRAGMA application_id = {APPLICATION_ID}",
    f"PRAGMA user_version = {FORMAT_VERSION}",
)


class Store:
    """Every method raises StoreTrouble if the file is locked, read-only, full or damaged."""

    def __init__(self, path: str) -> None:
        self._path = path
        with _trouble():
            # The profile's lock serialises threads, and we begin transactions ourselves.
            connection = sqlite3.connect(path, _WAIT_SECONDS, isolation_level=None, check_same_thread=False)
            self._db = Database(connection, execute_plugins=False)
            # Straight on the connection: a query per key cannot afford the wrapper's 30 µs.
            self._execute = connection.execute
            try:
                self._prepare()
            except BaseException as error:
                self.close()
                if getattr(error, "sqlite_errorcode", 0) == sqlite3.SQLITE_NOTADB and not _was_ours(path):
                    raise ProfileError(f"{path}: not a Shunshou profile") from None
                raise

    def close(self) -> None:
        self._db.close()

    def version(self) -> int:
        """Changes whenever another connection has written."""
        return self._rows("PRAGMA data_version")[0][0]

    def keys(self) -> list[str]:
        return self._column("SELECT group_concat(key, char(10)) FROM phrases")

    def stems(self) -> list[str]:
        return self._column("SELECT group_concat(stem, char(10)) FROM stems")

    def memories(self, key: str) -> list[Memory]:
        return _parsed(self._rows("SELECT * FROM phrases WHERE key = ?", key))

    def all_memories(self) -> list[Memory]:
        return _parsed(self._rows("SELECT * FROM phrases"))

    def names(self) -> list[tuple[str, str]]:
        return self._rows("SELECT key, text FROM phrases")

    def notes(self, topic: str) -> dict[str, Any]:
        return dict(self._rows("SELECT name, value FROM notes WHERE topic = ?", topic))

    def begin(self, *, wait: bool) -> None:
        """Take the write lock before reading: a read that later turns into a write cannot wait for it."""
        self._rows(f"PRAGMA busy_timeout = {int(wait * _WAIT_SECONDS * 1000)}")
        self._rows("BEGIN IMMEDIATE")

    def commit(self, memories: dict[tuple[str, str], Memory | None], notes: dict[tuple[str, str], Any]) -> None:
        """Write and end the transaction. None deletes."""
        kept = [memory for memory in memories.values() if memory]
        gone = [name for name, memory in memories.items() if not memory]
        try:
            self._many("REPLACE INTO phrases VALUES (?, ?, ?, ?)", [(*memory[:3], _packed(memory)) for memory in kept])
            self._many("DELETE FROM phrases WHERE key = ? AND text = ?", gone)
            self._many("INSERT OR IGNORE INTO stems VALUES (?, ?, ?)", _stem_rows(memory[:2] for memory in kept))
            self._many("DELETE FROM stems WHERE stem = ? AND key = ? AND text = ?", _stem_rows(gone))
            self._many("REPLACE INTO notes VALUES (?, ?, ?)", [(*n, v) for n, v in notes.items() if v is not None])
            self._many("DELETE FROM notes WHERE topic = ? AND name = ?", [n for n, v in notes.items() if v is None])
            self._rows("COMMIT")
        finally:
            self.rollback()

    def rollback(self) -> None:
        with _trouble():
            self._db.conn.rollback()

    def scrub(self) -> None:
        """Leave no copy of deleted rows: moving a row between pages leaves one that secure_delete misses."""
        self._rows("VACUUM")
        if self._rows("PRAGMA wal_checkpoint(TRUNCATE)")[0][0]:
            raise StoreTrouble("another program is reading it, so deleted text may remain in its journal")

    def _prepare(self) -> None:
        if self._is_new():
            self._enable_wal()
            self.begin(wait=True)
            if self._is_new():  # unless another process got there first
                for statement in _SCHEMA:
                    self._execute(statement)
            self._db.conn.commit()
        self._execute("PRAGMA synchronous = NORMAL")  # in WAL mode a commit still survives a crash of ours
        self._execute("PRAGMA secure_delete = ON")

    def _enable_wal(self) -> None:
        """SQLite does not wait for the lock that this takes, so processes that start together must."""
        deadline = time.monotonic() + _WAIT_SECONDS
        while True:
            try:
                return self._db.enable_wal()
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                    raise
                time.sleep(0.005)

    def _is_new(self) -> bool:
        """Refuses what is not ours, before anything is written."""
        query = "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
        application, version, tables = self._execute(query).fetchone()
        if (application, version, tables) == (0, 0, 0):
            return True
        if application != APPLICATION_ID:
            raise ProfileError(f"{self._path}: some other program's database, not a Shunshou profile")
        if version > FORMAT_VERSION:
            raise ProfileError(f"{self._path}: a newer release wrote this profile (format {version}); upgrade Shunshou")
        return False

    def _rows(self, query: str, *values: object) -> list[Any]:
        try:
            return self._execute(query, values).fetchall()
        except (sqlite3.Error, UnicodeDecodeError) as error:
            raise _as_trouble(error) from error

    def _many(self, query: str, rows: list[Any]) -> None:
        if rows:
            with _trouble():
                self._db.conn.executemany(query, rows)

    def _column(self, query: str) -> list[str]:
        """Joined by SQLite and split here, which is five times faster than fetching rows."""
        joined = self._rows(query)[0][0]
        return sorted(joined.split("\n")) if joined else []


@contextmanager
def _trouble() -> Generator[None]:
    try:
        yield
    except sqlite3.Error as error:
        raise _as_trouble(error) from error


def _was_ours(path: str) -> bool:
    """Whether a file that SQLite cannot read is a profile that was cut short or lost its header."""
    with open(path, "rb") as file:
        start = file.read(1 << 16)
    return b"SQLite format 3\0".startswith(start[:16]) or _SCHEMA[1].encode() in start


def _as_trouble(error: Exception) -> StoreTrouble:
    passing = (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED, sqlite3.SQLITE_READONLY, sqlite3.SQLITE_FULL)
    passing += (sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_PERM, sqlite3.SQLITE_PROTOCOL)
    return StoreTrouble(error, damaged=getattr(error, "sqlite_errorcode", 0) & 0xFF not in passing)


def _stem_rows(names: Iterable[tuple[str, str]]) -> list[tuple[str, str, str]]:
    return [(stem, key, text) for key, text in names for stem in stems_of(key)]


_encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


def _packed(memory: Memory) -> str:
    return _encode([context + evidence for context, evidence in memory.evidence.items()])


def _parsed(rows: list[Any]) -> list[Memory]:
    try:
        return [
            Memory(
                key,
                text + "",
                state,
                {(a, b): Evidence(w + 0.0, abs(u), t + 0) for a, b, w, u, t in json.loads(packed)},
            )
            for key, text, state, packed in rows
        ]
    except (ValueError, TypeError) as error:
        raise StoreTrouble("a row cannot be read", damaged=True) from error
