"""A profile's hold on its file, which anyone may change, replace or delete at any time.

Trouble becomes a warning, and the file is opened again when that may help.
"""

from __future__ import annotations

import os
from time import monotonic, thread_time, time_ns

from ...dicts.errors import ProfileError
from .file import Status, StorageError, create_private, flush_in_background, is_settled, is_writable, status_of
from .journal import SIGNATURE, discard_strays, tag_of
from .locks import lock_for

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import TypeVar

    from .database import Database, Stamps
    from .topic import Topic

    T = TypeVar("T")

ERASURE = "erasure"  # a topic with no rows, which is stamped whenever text is erased
_UNREADABLE: Stamps = {"": (b"", 0)}  # stands for the stamps of a damaged file
_READ_ONLY = "the profile is read-only"
_ASKED = 3  # times the usual patience, for a change that the user asked for
_CHECKED_BYTES = 2 << 20  # checking a larger file would delay the start; its damage shows when it is read
_FLUSH_EVERY = 0.5  # seconds
_SLOW = 0.04  # seconds of processor time, which is over two ticks of Windows's clock


class Store:
    """Call its methods under `lock`."""

    def __init__(self, path: str | None, patience: float) -> None:
        """Raises ProfileError for a file that is not ours. Nothing raises later."""
        self.path = path  # None in memory, and once closed
        self.warning: str | None = None
        self.undo: dict[object, Callable[[], None]] = {}  # how to take back the open transaction's changes
        self.writing = False  # whether the file's write lock is held
        self.patience = patience
        self._database: Database | None = None
        self._status: Status | None = None  # the file's, when it was last looked at
        self._tag = b""  # likewise; see `journal`
        self._settled = False  # whether any further write is sure to show in the status
        self._stamps: Stamps = {}  # of what the topics hold
        self._current = False  # whether those are the file's, as it was last looked at
        self._written: Stamps = {}  # of the commit that is under way
        self._missed = False  # whether a read has failed, so that no topic can be trusted
        self._damaged = False  # then nothing is written until the file changes
        self._checked = False  # whether SQLite has looked the whole file over
        self._rest_until = self._flushed = 0.0
        self.lock = lock_for(self)
        if path:
            with self.lock:
                try:
                    discard_strays(path)
                    create_private(path)
                    if self._connect(create=False) is None and not is_writable(path):
                        raise StorageError(_READ_ONLY)
                except StorageError as trouble:
                    self._warn(trouble)

    def disconnect(self) -> None:
        database, self._database, self.writing = self._database, None, False
        if database is not None:
            database.close()

    def close(self) -> None:
        self.disconnect()
        self.path = None

    def has_file(self) -> bool:
        return self._status is not None

    def is_whole(self) -> bool:
        """Whether all that is stored can be read."""
        return not self._damaged and not self._missed

    def read(self, query: Callable[[Database], T]) -> T | None:
        """None if there is no file, or if this cannot be read."""
        if not self.path:
            return None
        try:
            database = self._database if self.writing else self._connect(create=False)
            return None if database is None else query(database)
        except (StorageError, ProfileError) as trouble:
            self._warn(trouble)
            self._missed = self._missed or not self._damaged
            return None
        finally:
            self._let_go()

    def read_all(self, topic: str) -> list[bytes] | None:
        """A topic's rows. Of a damaged file, those that can still be read."""
        rows = self.read(lambda database: database.all(topic))
        if rows is None and self._damaged and (names := self.read(lambda database: database.names(topic))):
            found = [self.read(lambda database, name=name: database.get(topic, [name])) for name in names]
            return [data for row in found if row for data in row.values()]
        return [] if rows is None and self.is_whole() else rows

    def catch_up(self, topics: Iterable[Topic]) -> tuple[bool, bool]:
        """Tell the topics that others have changed. Returns whether any was, and whether text may have been erased."""
        if self.path and not self.writing:
            self._look(self.path)
        if not self.path or (self._current and not self._missed):
            return False, False
        missed, self._missed = self._missed, False
        stamps = self.read(lambda database: database.stamps())
        if self._missed:
            return False, False
        known, stamps = self._stamps, stamps or {}
        if self._damaged:  # what is in memory is the best there is, unless nothing has been read yet
            behind, erased = list(topics) if not known else [], False
        else:
            erased = SIGNATURE in known and _was_erased(known, stamps)
            missed = missed or erased or known is _UNREADABLE
            behind = [topic for topic in topics if missed or stamps.get(topic.topic) != known.get(topic.topic)]
        seen = self._status, self._tag
        for topic in behind:
            topic.catch_up(erased)
        self._stamps = _UNREADABLE if self._damaged else stamps
        self._current = seen == (self._status, self._tag)
        return bool(behind), erased

    def begin(self, *, asked: bool) -> None:
        """Try for the write lock. A change that the user `asked` for waits longer, and waits for the disk."""
        if not self.path or (self.warning and not asked and monotonic() < self._rest_until):
            return
        patience = self.patience * _ASKED if asked else 0.0 if self.warning else self.patience
        began = thread_time()
        try:
            if self._database and self._database.trouble and not self._damaged and is_writable(self.path):
                self.disconnect()
            database = self._connect(create=True, patience=patience)
            if self._damaged:  # writing on could only make it harder to recover
                return
            if database is None:
                raise StorageError(_READ_ONLY)
            self.writing, self._current = True, False
            database.begin(durable=asked)
        except (StorageError, ProfileError) as trouble:
            self.writing = False
            self._fail(trouble, began)

    def commit(self, topics: list[Topic], *, scrub: bool) -> None:
        """Save some topics if the write lock is held. `has_committed` tells whether that was done."""
        database, began = self._database, thread_time()
        if database is None or not self.writing or not self.is_whole():
            return
        try:
            if topics or scrub:
                database.stamp([topic.topic for topic in topics] + ([ERASURE] if scrub else []))
                for topic in topics:
                    topic.write(database)
                if scrub:
                    database.replace_rows(database.rows())  # VACUUM cannot be part of a transaction
                self._written = database.stamps()
                database.commit()
            self.warning = None
        except StorageError as trouble:
            self._fail(trouble, began)

    def has_committed(self) -> bool:
        return self.writing and self._database is not None and self._database.has_committed()

    def end(self) -> None:
        """Let go of the write lock, and roll back what was not committed."""
        if self.path and self._database and self.writing:
            if self.has_committed():
                self._stamps = self._written
                self._note_own_write(self.path, self._written[SIGNATURE][0])
                if not self._database.durable and monotonic() - self._flushed > _FLUSH_EVERY:
                    self._flushed = monotonic()
                    flush_in_background(self.path, self.lock)
            try:
                self._database.rollback()
            except StorageError:
                self.disconnect()
        self.writing = False
        self._let_go()

    def _look(self, path: str) -> None:
        """Drop the connection if someone else has changed the file. SQLite's own test is fooled by a restored copy."""
        now, status = time_ns(), status_of(path)
        if self._settled and status == self._status:
            return
        if (status, tag := tag_of(path)) != (self._status, self._tag):
            self.disconnect()
            discard_strays(path)
            self._current = self._damaged = False
        self._status, self._tag, self._settled = status, tag, is_settled(status, now)

    def _connect(self, *, create: bool, patience: float | None = None) -> Database | None:
        """The connection to the file that is at the path now."""
        assert self.path
        if patience is None:
            patience = 0.0 if self.warning else self.patience
        self._look(self.path)
        if self._database is not None:
            self._database.patience = patience
        elif not self._damaged and (self._status or create):
            self._open(self.path, patience)
        return self._database

    def _open(self, path: str, patience: float) -> None:
        from .opening import open_database

        create_private(path)
        trouble = None if is_writable(path) else StorageError(_READ_ONLY)
        database = self._database = open_database(path, patience, trouble)
        if not self._tag:  # it has just been created or migrated
            self._current = False
            self._note_own_write(path, tag_of(path))
        if database is not None:
            try:
                if not self._checked and self._status and self._status[1] <= _CHECKED_BYTES:
                    database.check()
                    self._checked = True
                trouble = database.trouble
            except StorageError as error:
                trouble = error
            if trouble:
                self._warn(trouble)

    def _note_own_write(self, path: str, tag: bytes) -> None:
        """So that the connection is kept, unless the file has been replaced meanwhile."""
        status = status_of(path)
        if status and (self._status is None or status[0] == self._status[0]):
            self._status, self._tag, self._settled = status, tag, False

    def _let_go(self) -> None:
        """Windows lets no one delete or replace an open file."""
        if os.name == "nt" and self._database and not (self.writing or self._database.trouble or self._damaged):
            self.disconnect()

    def _fail(self, trouble: StorageError | ProfileError, began: float) -> None:
        """Warn of a failed write. After one that took long, as with much to save, do not try again at every commit.

        The first does not count, since it may have spent that time waiting for a lock.
        """
        if self.warning and (spent := thread_time() - began) > _SLOW:
            self._rest_until = monotonic() + 10 * spent
        self._warn(trouble)

    def _warn(self, trouble: StorageError | ProfileError) -> None:
        if isinstance(trouble, ProfileError):  # some other file has taken the profile's place
            trouble = StorageError(str(trouble).removeprefix(f"{self.path}: "), damaged=True)
        if self._database is not None:
            self._database.patience = 0.0
        if trouble.damaged:
            self._damaged, self._checked = True, False
            self._stamps = _UNREADABLE if self._stamps else {}
        if self._damaged and not trouble.damaged:
            return
        until = "it is restored or moved away" if self._damaged else "it can be saved"
        self.warning = f"{self.path}: {trouble}. The file is kept, and new learning stays in memory until {until}."


def _was_erased(known: Stamps, stamps: Stamps) -> bool:
    """By a command, by restoring an older copy, or by deleting the file."""
    return known.get(ERASURE) != stamps.get(ERASURE) or any(
        topic not in stamps or stamps[topic][1] < serial for topic, (_, serial) in known.items()
    )
