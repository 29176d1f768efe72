"""All that is known of one person: their phrases, sentences and biases, kept in step with one file.

Every change happens inside `with profile.changing()`. What cannot be written stays in memory until it can.
"""

from __future__ import annotations

import os
from _thread import RLock

from .entry import UserEntry
from .storage.counts import Counts
from .storage.entry_cache import EntryCache
from .storage.file import JOURNALS
from .storage.recovery import Recovery

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .storage.database import Database


class Profile:
    def __init__(self, path: str | os.PathLike[str] | None = None) -> None:
        self.path = None if path is None else os.path.realpath(os.path.expanduser(path))
        self.lock = RLock()
        self._file = Recovery(self.path)
        self.counts: dict[str, Counts] = {}  # by the topic that they are stored under
        self.biases = self._topic("character")  # for a character, or for two as the preferred spelling
        self.typos = self._topic("habit")  # how often each kind was forgiven
        self.sentences = self._topic("sentence")  # how often each was written
        self.seen = self._topic("sentence seen")  # the hash of each sentence that was typed once, and the clock then
        self.forgotten = self._topic("forgotten")  # see `forgetting.Tombstones`
        self.shortcuts = self._topic("shortcut")
        self.history = self._topic("history")  # characters and corrections, by week
        self.totals = self._topic("profile")
        self._entries = book = EntryCache(self._file, self.lock)
        # The cache's readers, without a call in between: codes and commits use them most.
        self.codes, self.prefixes, self.listeners = book.codes, book.prefixes, book.listeners
        self.find, self.get, self.entries = book.find, book.get, book.entries
        self.named, self.codes_by_text = book.named, book.codes_by_text
        self.closed = False
        self._depth = 0
        self._writing = self._scrub = False
        self._catch_up()

    @property
    def warning(self) -> str | None:
        return self._file.warning

    @property
    def is_whole(self) -> bool:
        """Whether all of the file can be read, as far as is known."""
        return self._file.is_whole()

    def owns(self, path: str | os.PathLike[str]) -> bool:
        """Whether a path is the profile's file or its journal. Even reading one would drop SQLite's locks on it."""
        return self.path is not None and os.path.realpath(path) in [self.path + end for end in ("", *JOURNALS)]

    def close(self) -> None:
        with self.lock:
            if self._entries.unsaved or self._unsaved_counts() or self._scrub:
                with self.changing(wait=True):
                    pass
            self._file.close()
            self.closed = True

    def refresh(self) -> None:
        """Catch up with what other processes have learned, and save what could not be saved before."""
        with self.lock:
            if self._file.warning:
                with self.changing():
                    pass
            self._catch_up()

    @property
    def clock(self) -> int:
        """Characters committed so far: entries age by use, not by the calendar."""
        return int(self.totals.all().get("clock", 0))

    def changing(self, *, wait: bool = False) -> Change:
        """One transaction, which other threads and processes wait for. `wait` tries hard even after a failure."""
        return Change(self, wait)

    def put(self, entry: UserEntry) -> None:
        self._entries.put_all([entry])

    def put_all(self, entries: list[UserEntry]) -> None:
        self._entries.put_all(entries)

    def delete(self, code: str, text: str) -> None:
        self._entries.delete(code, text)

    def scrub(self) -> None:
        """Leave no byte of what this transaction deletes in the file. That takes time in proportion to the file."""
        self._scrub = True

    def begin(self, wait: bool) -> None:
        self.lock.acquire()
        self._depth += 1
        if self.closed and self.path:  # a session has outlived its engine
            self._file.warning = f"{self.path}: the engine is closed, so what is learned now is not saved."
        if self._depth == 1:
            try:
                self._writing = self._file.begin(wait)
                self._catch_up()
            except BaseException:
                self._file.serial = None  # half caught up, so nothing may be written
                self.end()
                raise

    def end(self) -> None:
        try:
            if self._depth == 1 and self._writing:
                self._writing = False
                self._file.end(self._write)
            elif self._depth == 1:
                self._prune()
        finally:
            self._depth -= 1
            self.lock.release()

    def _topic(self, topic: str) -> Counts:
        self.counts[topic] = Counts(topic, self._file, self.lock)
        return self.counts[topic]

    def _unsaved_counts(self) -> dict[tuple[str, str], float | None]:
        return {(c.topic, name): value for c in self.counts.values() for name, (_, value) in c.unsaved.items()}

    def _write(self, store: Database) -> None:
        self._prune()
        entries, counts = self._entries, self._unsaved_counts()
        if entries.unsaved or counts:
            self._file.serial = store.commit(entries.changes(), counts, entries.new_codes(), log=not self._scrub)
            for saved in (entries, *self.counts.values()):
                saved.unsaved.clear()
        if self._scrub:
            store.rollback()
            store.scrub()
            self._scrub = False

    def _catch_up(self) -> None:
        link = self._file
        if not link.is_behind():
            return
        from .storage.database import PHRASES

        known, link.serial = link.serial, link.read(lambda store: store.serial(), None)
        log = None if known is None else link.read(lambda store: store.changed_since(known), None)
        for counts in self.counts.values():
            counts.catch_up(log)
        changed = [None] if log is None else [entry[PHRASES] for entry in log if PHRASES in entry]
        self._entries.catch_up(changed, known is None)

    def _prune(self) -> None:
        if self._entries.is_overgrown():
            self._entries.prune(self.clock)


class Change:
    def __init__(self, profile: Profile, wait: bool) -> None:
        self._profile, self._wait = profile, wait

    def __enter__(self) -> None:
        self._profile.begin(self._wait)

    def __exit__(self, *_: object) -> None:
        self._profile.end()
