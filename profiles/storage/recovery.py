"""A profile's hold on its file. Trouble becomes a warning, and the file is opened again when that may help."""

from __future__ import annotations

import os
from contextlib import suppress
from time import monotonic, thread_time

from ...dicts.errors import ProfileError
from .file import StorageError, create_private, is_writable, status_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import TypeVar

    from .database import Database

    T = TypeVar("T")

# Seconds to wait for another process's write, which takes a millisecond. After one failure, typing waits no more.
_AT_START, _WHEN_TYPING, _WHEN_ASKED = 0.3, 1.0, 3.0
_READ_ONLY = "the profile is read-only"


class Recovery:
    def __init__(self, path: str | None) -> None:
        """Raises ProfileError for a file that is not ours. Nothing raises later."""
        self.path = path  # None in memory, and once closed
        self.warning: str | None = None
        self.serial: int | None = None  # of the last commit that the profile knows; None if it must read afresh
        self._store: Database | None = None
        self._status: os.stat_result | None = None  # the file's, when it was opened or found damaged
        self._damaged = False
        self._rest_until = 0.0
        if path:
            try:
                create_private(path)
                if _has_content(path):
                    store = self._open(path, _WHEN_TYPING)
                    store.check()
                    store.patience = _AT_START
                    self._lock(store)
                    store.rollback()
                    store.patience = _WHEN_TYPING
                elif not is_writable(path):
                    raise StorageError(_READ_ONLY)
            except StorageError as trouble:
                self._warn(trouble)

    def close(self) -> None:
        self._disconnect()
        self.path = None

    def is_whole(self) -> bool:
        """Whether all that is stored can be read."""
        return not self._damaged and (self.serial is not None or not (self.path and _has_content(self.path)))

    def is_behind(self) -> bool:
        """Whether others have written since `serial`."""
        if self._store is None and self.path and not self.warning and _has_content(self.path):
            self._attempt(lambda: self._open(self.path or "", _WHEN_TYPING))
        return self._store is not None and self.read(_serial, self.serial) != self.serial

    def read(self, query: Callable[[Database], T], default: T) -> T:
        if self._store is not None:
            try:
                return query(self._store)
            except StorageError as trouble:
                self._warn(trouble)
                if not trouble.damaged:  # then the default must not pass for what is stored
                    self.serial = None
        return default

    def begin(self, wait: bool) -> bool:
        """Whether the write lock was taken. If so, call `end`."""
        if not self.path or (self.warning and not wait and monotonic() < self._rest_until):
            return False
        path, patience = self.path, _WHEN_ASKED if wait else 0.0 if self.warning else _WHEN_TYPING
        now, then = status_of(path), self._status
        same = now is not None and then is not None and os.path.samestat(now, then)
        if self._damaged and same and now and then and now.st_mtime_ns == then.st_mtime_ns:
            return False  # writing on could only make it harder to recover

        def lock() -> None:
            store = self._store
            if store is None or not same or self._damaged or (store.read_only and is_writable(path)):
                store = self._open(path, patience)
                store.check()
            store.patience = patience
            self._lock(store)

        return self._attempt(lock)

    def end(self, write: Callable[[Database], None]) -> None:
        store, began = self._store, thread_time()
        assert store
        try:
            if self.serial is not None and not self._damaged:  # else a read has failed since `begin`
                if self._attempt(lambda: write(store)):
                    self.warning, store.patience = None, _WHEN_TYPING
                elif (spent := thread_time() - began) > 0.02:  # a long backlog must not delay every commit
                    self._rest_until = monotonic() + 10 * spent
        finally:
            self._attempt(store.rollback)

    def _open(self, path: str, patience: float) -> Database:
        from .database import Database

        self._disconnect()
        create_private(path)
        self._status, self._damaged = status_of(path), False
        if is_writable(path):
            try:
                self._store = Database(path, patience)
            except StorageError as trouble:
                if not trouble.damaged:  # a full disk has no room for the journals, but may let us read
                    with suppress(StorageError):
                        self._store = Database(path, 0.0, read_only=True)
                raise
        else:
            self._store = Database(path, patience, read_only=True)
        return self._store

    def _lock(self, store: Database) -> None:
        if store.read_only:
            raise StorageError(_READ_ONLY)
        store.begin()

    def _disconnect(self) -> None:
        if self._store is not None:
            self._store.close()
        self._store = self.serial = None

    def _attempt(self, action: Callable[[], object]) -> bool:
        try:
            action()
        except StorageError as trouble:
            self._warn(trouble)
        except ProfileError as error:  # some other file has taken the profile's place
            self._warn(StorageError(str(error).removeprefix(f"{self.path}: "), damaged=True))
        else:
            return True
        return False

    def _warn(self, trouble: StorageError) -> None:
        if self._store is not None:
            self._store.patience = 0.0
        if trouble.damaged:
            self._damaged, self._status = True, status_of(self.path or "")
        until = "it is restored or moved away" if self._damaged else "it can be saved"
        self.warning = f"{self.path}: {trouble}. The file is kept, and new learning stays in memory until {until}."


def _serial(store: Database) -> int | None:
    return store.serial()


def _has_content(path: str) -> bool:
    status = status_of(path)
    return status is not None and status.st_size > 0
