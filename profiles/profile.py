"""A person's memories: read from the store on demand, and kept in memory whenever it cannot be written.

The engine reads through `keys`, `stems` and `find`. All writing happens inside `with profile.changing()`.
"""

from __future__ import annotations

import os
from _thread import RLock

from ..dicts.codes import stems_of
from .keyset import KeySet
from .link import Link
from .memory import LEARNED, Memory
from .notebook import Notebook
from .rebasing import rebased_memory

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Collection, Iterable
    from typing import Any

    from .store import Store

MAX_LEARNED = 200_000  # phrases; past this the least useful tenth goes. Saved and blocked ones always stay.
Name = tuple[str, str]  # a memory's key and text


class Profile:
    def __init__(self, path: str | os.PathLike[str] | None = None) -> None:
        self.path = None if path is None else os.path.realpath(os.path.expanduser(path))
        self.lock = RLock()
        self.listeners: list[Callable[[str | None], None]] = []  # told of each changed key; None for all
        self.keys = KeySet()  # may hold keys whose memories have gone
        self.stems = KeySet()  # the keys with which longer phrases start
        self._memories: dict[str, dict[str, Memory]] = {}  # by key and text: all that is unsaved, and what was read
        self._by_text: dict[str, set[str]] | None = None
        self._unsaved: dict[Name, Memory | None] = {}  # what the store held when each was first changed
        self._link = Link(self.path)
        self._notebook = Notebook(self._link)
        self.closed = False
        self._depth = 0
        self._writing = self._scrub = False
        self._prune_at = MAX_LEARNED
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
            if self._unsaved or self._notebook.unsaved or self._scrub:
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

    def find(self, key: str) -> list[Memory]:
        """The memories whose reading matches a key."""
        found: list[Memory] = []
        for match in self.keys.matches(key):
            found += self._under(match).values()
        return found

    def get(self, key: str, text: str) -> Memory | None:
        return self._under(key).get(text) if self.keys.has(key) else None

    def memories(self, near: str = "") -> list[Memory]:
        """All of them, ordered by key. With `near`, it may leave out those that have nothing of that phrase."""
        with self.lock:
            stored = self._link.read(lambda store: store.memories_near(near), None)
            if stored is None:  # there is no file, or only some of it can be read
                stored = [memory for key in self.keys for memory in self._under(key).values()]
            merged = {memory[:2]: memory for memory in stored} | self._changes()
        return sorted(filter(None, merged.values()))

    def keys_by_text(self) -> dict[str, set[str]]:
        """An index, built when first asked for. It may name memories that have gone."""
        with self.lock:
            if self._by_text is None:
                self._by_text = {}
                for key, text in [*self._link.read(lambda store: store.names(), []), *self._unsaved]:
                    self._by_text.setdefault(text, set()).add(key)
            return self._by_text

    def named(self, text: str) -> list[Memory]:
        """The memories of a phrase, under any reading."""
        with self.lock:
            return [memory for key in sorted(self.keys_by_text().get(text, ())) if (memory := self.get(key, text))]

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
        self.put_all([memory])

    def put_all(self, memories: list[Memory]) -> None:
        if new := {memory.key for memory in memories if not self.keys.has(memory.key)}:
            for key in new:
                self._memories[key] = {}
            self._index(new)
        for memory in memories:
            self._change(memory.key, memory.text, memory)

    def delete(self, key: str, text: str, *, scrub: bool = False) -> None:
        """With `scrub`, no byte of it stays in the file, which takes time in proportion to the file."""
        self._change(key, text, None)
        self._scrub |= scrub

    def note(self, topic: str, name: str, value: str | float | None, *, scrub: bool = False) -> None:
        """None deletes. The value is a number, but for a note named "salt"."""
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
        if self._unsaved or self._notebook.unsaved:
            new_keys = [key for (key, text), base in self._unsaved.items() if not base and text in self._memories[key]]
            self._link.serial = store.commit(self._changes(), self._notebook.changes(), new_keys, log=not self._scrub)
            self._unsaved, self._notebook.unsaved = {}, {}
        if self._scrub:
            store.rollback()
            store.scrub()
            self._scrub = False

    def _changes(self) -> dict[Name, Memory | None]:
        return {(key, text): self._memories[key].get(text) for key, text in self._unsaved}

    def _catch_up(self) -> None:
        link = self._link
        if not link.is_behind():
            return
        from .store import PHRASES

        known, link.serial = link.serial, link.read(lambda store: store.serial(), None)
        log = None if known is None else link.read(lambda store: store.changed_since(known), None)
        self._notebook.catch_up(log)
        changed = [None] if log is None else [entry[PHRASES] for entry in log if PHRASES in entry]
        if None in changed:
            self._read_afresh(known is None)
        else:
            for key in {key for keys in changed for key in keys or ()}:
                self._read_again(key, False)

    def _read_afresh(self, reopened: bool) -> None:
        unsaved = {key for key, _ in self._unsaved}
        self._memories, self._by_text = {key: self._memories[key] for key in unsaved}, None
        self.keys = KeySet(self._link.read(lambda store: store.groups("keys"), []))
        self.stems = KeySet(self._link.read(lambda store: store.groups("stems"), []))
        for key in unsaved:
            self._read_again(key, reopened)
        for listener in self.listeners:
            listener(None)

    def _read_again(self, key: str, reopened: bool) -> None:
        stored = self._stored(key)
        memories = dict(stored)
        for text in stored.keys() | self._memories.get(key, ()):
            if (key, text) in self._unsaved:
                base, ours, theirs = self._unsaved[key, text], self._memories[key].get(text), stored.get(text)
                # A file that has replaced the old one lacks a memory without anyone having forgotten it.
                memory = ours if reopened and not theirs else rebased_memory(base, ours, theirs)
                self._unsaved[key, text] = theirs
                memories = _with(memories, text, memory)
        self._memories[key] = memories
        if not self.keys.has(key):
            self._index([key])
        self._announce(key, memories)

    def _stored(self, key: str) -> dict[str, Memory]:
        return {memory.text: memory for memory in self._link.read(lambda store: store.memories(key), [])}

    def _under(self, key: str) -> dict[str, Memory]:
        memories = self._memories.get(key)
        if memories is None:
            with self.lock:
                memories = self._memories.setdefault(key, self._stored(key))
        return memories

    def _change(self, key: str, text: str, memory: Memory | None) -> None:
        memories = self._under(key)
        if not self._unsaved.setdefault((key, text), memories.get(text)) and not memory:
            del self._unsaved[key, text]  # it came and went
        self._memories[key] = _with(memories, text, memory)
        self._announce(key, (text,))

    def _index(self, keys: Collection[str]) -> None:
        self.keys.include(keys)
        self.stems.include([stem for key in keys for stem in stems_of(key)])

    def _announce(self, key: str, texts: Iterable[str]) -> None:
        if self._by_text is not None:
            for text in texts:
                self._by_text.setdefault(text, set()).add(key)
        for listener in self.listeners:
            listener(key)

    def _prune(self) -> None:
        if self.keys.size > self._prune_at:
            clock, memories = self.clock, self.memories()
            learned = sorted((m for m in memories if m.state == LEARNED), key=lambda m: m.worth(clock))
            for memory in learned[: max(0, len(learned) - MAX_LEARNED * 9 // 10)]:
                self.delete(memory.key, memory.text)
            self.keys, self.stems = KeySet(), KeySet()
            self._index(
                [memory.key for memory in memories if memory.text in self._memories.get(memory.key, memory[1:2])]
            )
            self._memories = {key: self._memories[key] for key, _ in self._unsaved}
            self._by_text, self._prune_at = None, max(MAX_LEARNED, self.keys.size + MAX_LEARNED // 10)


class Change:
    def __init__(self, profile: Profile, wait: bool) -> None:
        self._profile, self._wait = profile, wait

    def __enter__(self) -> None:
        self._profile.begin(self._wait)

    def __exit__(self, *_: object) -> None:
        self._profile.end()


def _with(memories: dict[str, Memory], text: str, memory: Memory | None) -> dict[str, Memory]:
    """A changed copy: other threads may be reading the old one."""
    memories = dict(memories)
    if memory:
        memories[text] = memory
    else:
        memories.pop(text, None)
    return memories
