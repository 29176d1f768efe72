"""A connection to an SQLite file, which waits for locks and turns SQLite's errors into ours."""

from __future__ import annotations

import os
import sqlite3
import time

from .file import StorageError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any, TypeVar

    T = TypeVar("T")

_PASSING = {
    getattr(sqlite3, "SQLITE_" + name)
    for name in ("BUSY", "LOCKED", "READONLY", "FULL", "IOERR", "CANTOPEN", "PERM", "PROTOCOL", "NOMEM")
}


class Connection:
    """Every method raises StorageError if the file is locked, read-only, full or damaged."""

    def __init__(self, path: str, mode: str, patience: float) -> None:
        """`mode` is that of SQLite's URIs: "rw", "ro", "memory"."""
        self.patience = patience  # seconds to wait for another process's lock
        escaped = path.replace(os.sep, "/").replace("%", "%25").replace("?", "%3f").replace("#", "%23")
        uri = f"file://{'' if escaped.startswith('/') else '/'}{escaped}?mode={mode}"
        # The profile's lock serialises threads, and we begin transactions and wait for locks ourselves.
        self.sqlite = self.patiently(
            lambda: sqlite3.connect(uri, timeout=0, isolation_level=None, check_same_thread=False, uri=True)
        )

    def close(self) -> None:
        self.sqlite.close()

    def run(self, query: str, *values: object) -> list[Any]:
        return self.patiently(lambda: self.sqlite.execute(query, values).fetchall())

    def run_many(self, query: str, rows: Sequence[Sequence[object]]) -> None:
        if rows:
            self.patiently(lambda: self.sqlite.executemany(query, rows))

    def check(self) -> None:
        if self.run("PRAGMA quick_check(1)") != [("ok",)]:
            raise StorageError("it fails SQLite's check", damaged=True)

    def patiently(self, action: Callable[[], T]) -> T:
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
                time.sleep(0.0005)
