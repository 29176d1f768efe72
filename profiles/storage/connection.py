"""A connection to a profile's SQLite file: opening it, creating it, refusing a stranger's, and waiting for locks."""

from __future__ import annotations

import os
import sqlite3
import time
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from ...dicts.errors import ProfileError
from .file import StorageError, make_private

if TYPE_CHECKING:
    from sqlite_utils import Database

T = TypeVar("T")

APPLICATION_ID = 0x53485348  # "SHSH"
FORMAT_VERSION = 1
_SIGNATURE = "Shunshou learns here"  # on a page of its own, to know a profile by when its header is lost
_TABLES: dict[str, tuple[dict[str, Any], tuple[str, ...]]] = {  # columns, and the primary key
    "about": ({"signature": str}, ()),
    "phrases": ({"key": str, "text": str, "state": str, "evidence": str}, ("key", "text")),
    "starts": ({"start": str, "keys": str, "stems": str}, ("start",)),
    "notes": ({"topic": str, "name": str, "value": bytes}, ("topic", "name")),  # BLOB keeps any value's type
    "changes": ({"serial": int, "changed": str}, ("serial",)),
}
_CHECKED_BYTES = 2 << 20  # a larger file would delay the start; its damage shows when the page is read
_PASSING = {
    getattr(sqlite3, "SQLITE_" + name)
    for name in ("BUSY", "LOCKED", "READONLY", "FULL", "IOERR", "CANTOPEN", "PERM", "PROTOCOL", "NOMEM")
}


class Connection:
    """Every method raises StorageError if the file is locked, read-only, full or damaged."""

    def __init__(self, path: str, patience: float, *, read_only: bool = False) -> None:
        self.path, self.read_only = path, read_only
        self.patience = patience  # seconds to wait for another process's lock
        try:
            if read_only or os.path.exists(path + "-wal"):
                # Look before opening to write, or closing would move a stranger's journal into its file.
                self._connect(read_only=True)
                if self._is_new() and read_only:
                    raise StorageError("the profile cannot be written")
            if not read_only:
                self._connect(read_only=False)
                self._prepare()
        except BaseException as error:
            self.close()
            if isinstance(error, StorageError) and error.damaged and not _was_ours(path):
                raise ProfileError(f"{path}: not a Shunshou profile") from None
            raise

    def close(self) -> None:
        if hasattr(self, "_connection"):
            self._connection.close()

    def check(self) -> None:
        """Find damage now, where that is quick."""
        if self._rows("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")[0][0] > _CHECKED_BYTES:
            return
        if self._rows("PRAGMA quick_check(1)") != [("ok",)]:
            raise StorageError("it fails SQLite's check", damaged=True)

    def begin(self) -> None:
        """Take the write lock before reading: a read that later turns into a write cannot wait for it."""
        self._rows("BEGIN IMMEDIATE")

    def rollback(self) -> None:
        self._patiently(self._connection.rollback)

    def scrub(self) -> None:
        """Leave no copy of deleted rows: moving a row between pages leaves one that secure_delete misses."""
        self._rows("VACUUM")
        deadline = time.monotonic() + self.patience
        while self._rows("PRAGMA wal_checkpoint(TRUNCATE)")[0][0]:  # SQLite would hold the write lock as it waited
            if time.monotonic() >= deadline:
                raise StorageError("another program is reading the profile, so deleted text is still in its files")
            time.sleep(0.005)

    def _rows(self, query: str, *values: object) -> list[Any]:
        """Straight on the connection: a query per key cannot afford the 30 µs that sqlite-utils adds."""
        return self._patiently(lambda: self._connection.execute(query, values).fetchall())

    def _many(self, query: str, rows: list[Any]) -> None:
        if rows:
            self._patiently(lambda: self._connection.executemany(query, rows))

    def _connect(self, *, read_only: bool) -> None:
        self.close()
        # With no journal to read, `immutable` keeps SQLite from making one, which it may not be able to.
        frozen = self.read_only and not os.path.exists(self.path + "-wal")
        mode = "ro&immutable=1" if frozen else "ro" if read_only else "rw"
        # The profile's lock serialises threads, and we begin transactions and wait for locks ourselves.
        self._connection = self._patiently(
            lambda: sqlite3.connect(
                f"{Path(self.path).as_uri()}?mode={mode}",
                timeout=0,
                isolation_level=None,
                check_same_thread=False,
                uri=True,
            )
        )

    def _prepare(self) -> None:
        is_new = self._is_new()
        make_private(self.path)
        if is_new:
            database = _database(self._connection)
            self._patiently(database.enable_wal)
            self.begin()
            if self._is_new():  # unless another process got there first
                self._patiently(lambda: self._create_tables(database))
            self._rows("COMMIT")
        self._rows("PRAGMA synchronous = NORMAL")  # in WAL mode a commit still survives a crash of ours
        self._rows("PRAGMA secure_delete = ON")
        self._rows("PRAGMA temp_store = MEMORY")  # or VACUUM would copy the profile to another folder
        self._rows("PRAGMA journal_size_limit = 8000000")

    def _create_tables(self, database: Database) -> None:
        for name, (columns, key) in _TABLES.items():
            database.create_table(name, columns, pk=key[0] if len(key) == 1 else key or None, not_null=columns)
        self._rows("INSERT INTO about VALUES (?)", _SIGNATURE)
        self._rows(f"PRAGMA application_id = {APPLICATION_ID}")
        self._rows(f"PRAGMA user_version = {FORMAT_VERSION}")

    def _is_new(self) -> bool:
        """Refuses what is not ours, before anything is written."""
        query = "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
        application, version, tables = self._rows(query)[0]
        if (application, version, tables) == (0, 0, 0):
            if os.path.getsize(self.path) == 1:  # which SQLite takes for empty
                raise StorageError("it was cut short", damaged=True)
            return True
        if application != APPLICATION_ID:
            if self._rows("SELECT 1 FROM sqlite_master WHERE name = 'starts'"):
                raise StorageError("its header is wrong", damaged=True)
            raise ProfileError(f"{self.path}: some other program's database, not a Shunshou profile")
        if version > FORMAT_VERSION:
            raise ProfileError(f"{self.path}: a newer release wrote this profile (format {version}); upgrade Shunshou")
        return False

    def _patiently(self, action: Callable[[], T]) -> T:
        """SQLite's own waiting backs off until a busy neighbour starves it, and does not cover every lock."""
        deadline = None
        while True:
            try:
                return action()
            except (sqlite3.Error, UnicodeDecodeError) as error:
                code = getattr(error, "sqlite_errorcode", 0) & 0xFF
                if code != sqlite3.SQLITE_BUSY:
                    raise StorageError(error, damaged=code not in _PASSING) from error
                deadline = deadline or time.monotonic() + self.patience
                if time.monotonic() >= deadline:
                    raise StorageError("the profile is locked by another program") from error
                time.sleep(0.001)


def _database(connection: sqlite3.Connection) -> Database:
    from sqlite_utils import Database  # 100 ms, so only for creating a profile

    return Database(connection, execute_plugins=False)


def _was_ours(path: str) -> bool:
    """Whether a file that SQLite cannot read is a profile that was cut short or overwritten in places."""
    with open(path, "rb") as file:
        start = file.read(1 << 16)
    if len(start) < 72:
        return b"SQLite format 3\0".startswith(start[:16])
    return int.from_bytes(start[68:72]) == APPLICATION_ID or _SIGNATURE.encode() in start
