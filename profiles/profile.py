"""What is known of one person: a `Phrasebook` of memories and a `Notebook`, kept in step with a file by a `Link`.

All writing happens inside `with profile.changing()`. What cannot be written stays in memory until it can.
"""

from __future__ import annotations

import os
from _thread import RLock

from .link import Link
from .memory import Memory
from .notebook import Notebook
from .phrasebook import Phrasebook

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .store import Store


class Profile:
    def __init__(self, path: str | os.PathLike[str] | None = None) -> None:
        self.path = None if path is None else os.path.realpath(os.path.expanduser(path))
        self.lock = RLock()
        self._link = Link(self.path)
        self._notebook = Notebook(self._link)
        self._phrasebook = book = Phrasebook(self._link, self.lock)
        # The phrasebook's readers, without a call in between: keys and commits use them most.
        self.keys, self.stems, self.listeners = book.keys, book.stems, book.listeners
        self.find, self.get, self.memories = book.find, book.get, book.memories
        self.named, self.keys_by_text = book.named, book.keys_by_text
        self.closed = False
        self._depth = 0
        self._writing = self._scrub = False
        self._catch_up()

    @property
    def warning(self) -> str | None:
        return self._link.warning

    @property
    def is_whole(self) -> bool:
        """Whether all of the file can be read, as far as is known."""
        return self._link.is_whole()

    def close(self) -> None:
        with self.lock:
            if self._phrasebook.unsaved or self._notebook.unsaved or self._scrub:
                with self.changing(wait=True):
                    pass
            self._link.close()
            self.closed = True

    def refresh(self) -> None:
        """Catch up with what other processes have learned, and save what could not be saved before."""
        with self.lock:
            if self._link.warning:
                with self.changing():
                    pass
            self._catch_up()

    def topics(self) -> list[str]:
        with self.lock:
            return self._notebook.topics()

    def notes(self, topic: str) -> dict[str, Any]:
        """Named values, read when first asked for. `note` changes this dict; another process's change replaces it."""
        notes = self._notebook.loaded.get(topic)
        if notes is None:
            with self.lock:
                return self._notebook.load(topic)
        return notes

    def noted(self, topic: str, name: str) -> Any:
        """One value, or None, without reading the whole topic."""
        with self.lock:
            return self._notebook.get(topic, name)

    def revision(self, topic: str) -> int:
        """Grows whenever a topic changes, here or (as of the last `refresh`) in another process."""
        return self._notebook.revision(topic)

    @property
    def clock(self) -> int:
        """Characters committed so far: memories age by use, not by the calendar."""
        return self.notes("profile").get("clock", 0)

    def changing(self, *, wait: bool = False) -> Change:
        """One transaction, which other threads and processes wait for. `wait` tries hard even after a failure."""
        return Change(self, wait)

    def put(self, memory: Memory) -> None:
        self._phrasebook.put_all([memory])

    def put_all(self, memories: list[Memory]) -> None:
        self._phrasebook.put_all(memories)

    def delete(self, key: str, text: str, *, scrub: bool = False) -> None:
        """With `scrub`, no byte of it stays in the file, which takes time in proportion to the file."""
        self._phrasebook.delete(key, text)
        self._scrub |= scrub

    def note(self, topic: str, name: str, value: str | float | None, *, scrub: bool = False) -> None:
        """None deletes. The value is a number, but for `SALT`."""
        self._notebook.set(topic, name, value)
        self._scrub |= scrub

    def begin(self, wait: bool) -> None:
        self.lock.acquire()
        self._depth += 1
        if self.closed and self.path:  # a session has outlived its engine
            self._link.warning = f"{self.path}: the engine is closed, so what is learned now is not saved."
        if self._depth == 1:
            try:
                self._writing = self._link.begin(wait)
                self._catch_up()
            except BaseException:
                self._link.serial = None  # half caught up, so nothing may be written
                self.end()
                raise

    def end(self) -> None:
        try:
            if self._depth == 1 and self._writing:
                self._writing = False
                self._link.end(self._write)
            elif self._depth == 1:
                self._prune()
        finally:
            self._depth -= 1
            self.lock.release()

    def _write(self, store: Store) -> None:
        self._prune()
        book, notebook = self._phrasebook, self._notebook
        if book.unsaved or notebook.unsaved:
            self._link.serial = store.commit(book.changes(), notebook.changes(), book.new_keys(), log=not self._scrub)
            book.unsaved, notebook.unsaved = {}, {}
        if self._scrub:
            store.rollback()
            store.scrub()
            self._scrub = False

    def _catch_up(self) -> None:
        link = self._link
        if not link.is_behind():
            return
        from .store import PHRASES

        known, link.serial = link.serial, link.read(lambda store: store.serial(), None)
        log = None if known is None else link.read(lambda store: store.changed_since(known), None)
        self._notebook.catch_up(log)
        changed = [None] if log is None else [entry[PHRASES] for entry in log if PHRASES in entry]
        self._phrasebook.catch_up(changed, known is None)

    def _prune(self) -> None:
        if self._phrasebook.is_overgrown():
            self._phrasebook.prune(self.clock)


class Change:
    def __init__(self, profile: Profile, wait: bool) -> None:
        self._profile, self._wait = profile, wait

    def __enter__(self) -> None:
        self._profile.begin(self._wait)

    def __exit__(self, *_: object) -> None:
        self._profile.end()
