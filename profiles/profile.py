"""All that is known of one person: their phrases, sentences and biases, kept in step with one file.

Every change happens inside `with profile.changing()`. What cannot be written stays in memory until it can.
"""

from __future__ import annotations

import os
from contextlib import contextmanager

from ..dicts.errors import ProfileError
from .entry import UserEntry
from .storage import pruning
from .storage.blobs import Blobs
from .storage.counts import Counts
from .storage.entries import Entries
from .storage.file import JOURNALS
from .storage.sentences import Sentences
from .storage.store import Store

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Generator

    from .storage.topic import Topic


class Profile:
    def __init__(self, path: str | os.PathLike[str] | None = None, patience: float = 1.0) -> None:
        """`patience` is how many seconds a commit waits for another process's write, which takes a millisecond."""
        self.path = None if path is None else _real_path(path)
        self._store = store = Store(self.path, patience)
        self.lock = store.lock
        self.biases = Counts("character", store)  # for a character, or for two as the preferred spelling
        self.typos = Counts("habit", store)  # how often each kind was forgiven
        self.marks = Counts("mark", store)  # for a mark and another form of it: how often that was picked
        self.sentences = Sentences("sentence", store)
        self.forgotten = Counts("forgotten", store, adds_up=False)  # see `forgetting.Tombstones`
        self.shortcuts = Counts("shortcut", store, adds_up=False)
        self.history = Counts("history", store)  # characters and corrections, by week
        self.totals = Counts("profile", store)
        # Those are what an export holds, by topic. The next ones serve this profile alone.
        self.counts = {counts.topic: counts for counts in vars(self).values() if isinstance(counts, Counts)}
        self.seen = Counts("seen", store, adds_up=False)  # fingerprints of the sentences that were typed once
        self.index = self.sentences.index
        self._salt = Blobs("salt", store)
        self._entries = Entries(store)
        self._topics: list[Topic] = [self._entries, *self.counts.values(), self.seen, self.index, self._salt]

        # The entries' readers, without a call in between: keys and commits use them most.
        self.table = table = self._entries.table
        self.listeners = table.listeners
        self.find, self.get, self.entries = table.find, table.get, table.entries
        self.named, self.by_start, self.codes_by_text = table.named, table.by_start, table.codes_by_text

        # Updates `index` before a transaction ends, given the changed sentences' counts and whether it erases.
        self.on_sentences: Callable[[dict[str, float | None], bool], None] | None = None
        self.revision = 0  # grows with each change that is kept, here or (as of the last refresh) in another process
        self.erasures = 0  # the same for erasing, restoring and deleting: then drop any typed text that you hold
        self.closed = False
        self._depth = 0
        self._scrub = False  # whether something was erased that the file still holds
        self._erasing: list[Callable[[Profile], object]] = []  # see `scrub`
        if store.has_file():
            with self.changing():  # reads the file, and warns now if it is locked
                pass

    @property
    def warning(self) -> str | None:
        return self._store.warning

    @property
    def is_whole(self) -> bool:
        """Whether all of the file can be read, as far as is known."""
        return self._store.is_whole()

    @property
    def clock(self) -> int:
        """Characters committed so far: entries age by use, not by the calendar."""
        return int(self.totals.all().get("clock", 0))

    def owns(self, path: str | os.PathLike[str]) -> bool:
        """Whether a path is the profile's file or its journal."""
        return self.path is not None and _real_path(path) in [self.path + end for end in ("", *JOURNALS)]

    def close(self) -> None:
        with self.lock:
            if self._scrub or any(topic.is_unsaved() for topic in self._topics):
                with self.changing(wait=True):
                    pass
            self._store.close()
            self.closed = True

    def refresh(self) -> None:
        """Catch up with what other processes have done, and save what could not be saved before."""
        with self.lock:
            if self._store.warning:
                with self.changing():
                    pass
            elif not self._depth:
                self._catch_up()

    @contextmanager
    def changing(self, *, wait: bool = False) -> Generator[None]:
        """One transaction, which other threads and processes wait for. If it raises, nothing has changed.

        They nest. `wait` is for what the user asked for: it tries hard even after a failure, and waits for the disk.
        """
        with self.lock:
            store, depth = self._store, self._depth
            outer = store.undo
            try:
                self._depth, store.undo = depth + 1, {}
                if depth:
                    yield
                    for name, undo in store.undo.items():
                        outer.setdefault(name, undo)
                else:
                    self._begin(wait)
                    clock = self.clock
                    yield
                    self._commit(clock)
            except BaseException:
                self._abort(outermost=not depth)
                raise
            finally:
                self._depth, store.undo = depth, outer

    def put(self, entry: UserEntry) -> None:
        self._entries.change([entry], [])

    def put_all(self, entries: list[UserEntry]) -> None:
        self._entries.change(entries, [])

    def delete(self, code: str, text: str) -> None:
        self._entries.change([], [(code, text)])

    def clear(self) -> None:
        """Erase everything. The file stays, since other processes may have it open."""
        with self.changing(wait=True):
            for topic in self._topics:
                topic.clear()
            self.scrub()

    def scrub(self, again: Callable[[Profile], object] | None = None) -> None:
        """Leave no byte of what this transaction deletes in the file. That takes time in proportion to the file.

        If the file cannot be written now, it may hold more to erase by the time it can. Then `again` is called first.
        """
        before = self._scrub, self._erasing

        def undo() -> None:
            self._scrub, self._erasing = before

        self._store.undo.setdefault("scrub", undo)
        self._scrub = True
        self.erasures += 1
        if again and self.path:
            self._erasing = [*self._erasing, again]

    def salt(self) -> bytes:
        """Random bytes of this profile's own, for hashing. Call inside a transaction."""
        if (salt := self._salt.get("")) is None:
            self._salt.set("", salt := os.urandom(16))
        return salt

    def back_up(self, path: str | os.PathLike[str]) -> None:
        from .storage.backups import back_up

        if self.owns(path):
            raise ProfileError(f"{path}: this is the profile itself; back up to another file")
        with self.lock:
            self.refresh()
            back_up(self._store, self._topics, _real_path(path))

    def restore(self, path: str | os.PathLike[str]) -> None:
        from .storage.backups import restore

        with self.lock:
            restore(self._store, self._topics, _real_path(path))
            self.table.load([])  # what was not saved is not wanted now
            self._mark_saved()
            self.erasures += 1
            self.refresh()

    def _begin(self, wait: bool) -> None:
        store = self._store
        if self.closed and self.path:  # a session has outlived its engine
            store.warning = f"{self.path}: the engine is closed, so what is learned now is not saved."
        store.begin(asked=wait)
        self._catch_up()
        for again in self._erasing if store.writing else ():
            again(self)

    def _commit(self, clock_before: int) -> None:
        store = self._store
        if self.clock // pruning.STEP > clock_before // pruning.STEP:
            self._entries.change(*pruning.swept(self.table.blocks, self.clock))
        erasing = "scrub" in store.undo or (self._scrub and store.writing)
        if changed := self.sentences.take_changes():
            if self.on_sentences:
                self.on_sentences(changed, erasing)
            else:
                self.index.clear()
        if erasing:
            self.table.drop_caches()
        if store.writing:
            store.commit([topic for topic in self._topics if topic.is_unsaved()], scrub=self._scrub)
        self._keep()

    def _keep(self) -> None:
        store = self._store
        if store.has_committed():
            self._mark_saved()
        if store.undo:
            self.revision, store.undo = self.revision + 1, {}
        store.end()

    def _abort(self, *, outermost: bool) -> None:
        if self._store.has_committed():  # Ctrl+C came too late
            self._keep()
            return
        for undo in reversed(self._store.undo.values()):
            undo()
        if outermost:
            self.sentences.take_changes()
            self._store.end()

    def _mark_saved(self) -> None:
        for topic in self._topics:
            topic.mark_saved()
        self._scrub, self._erasing = False, []

    def _catch_up(self) -> None:
        changed, erased = self._store.catch_up(self._topics)
        self.revision += changed
        self.erasures += erased


def _real_path(path: str | os.PathLike[str]) -> str:
    return os.path.realpath(os.path.expanduser(path))
