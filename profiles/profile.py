"""A person's memories: read from the store on demand, and kept in memory whenever it cannot be written.

The engine reads through `find` and `extends`. All writing happens inside `with profile.changing()`.
"""

from __future__ import annotations

import os
from _thread import RLock
from bisect import bisect_left

from ..dicts.codes import ANY, known_part, matching, stems_of
from .memory import LEARNED, Memory
from .trouble import StoreTrouble, create_private

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, TypeVar

    from .store import Store

    T = TypeVar("T")

MAX_LEARNED = 200_000  # phrases; past this the least useful tenth goes. Saved and blocked ones always stay.
Name = tuple[str, str]  # a memory's key and text


class Profile:
    def __init__(self, path: str | os.PathLike[str] | None = None) -> None:
        self.path = None if path is None else os.path.realpath(os.path.expanduser(path))
        self.warning: str | None = None
        self.lock = RLock()
        self.listeners: list[Callable[[str | None], None]] = []  # told of each changed key; None for all
        self.keys: list[str] = []  # ordered; may hold keys whose memories have gone
        self._stems: list[str] = []
        self._memories: dict[str, dict[str, Memory]] = {}  # what has been read or changed, by key and text
        self._by_text: dict[str, set[str]] | None = None
        self._notes: dict[str, dict[str, Any]] = {}
        self._unsaved: dict[Name, Memory | None] = {}
        self._unsaved_notes: dict[tuple[str, str], Any] = {}
        self._store: Store | None = None
        self._version: int | None = None
        self._depth = 0
        self._writing = self._scrub = self._closed = self._damaged = False
        self._prune_at = MAX_LEARNED
        if self.path:
            self._attempt(lambda: create_private(self.path or ""))
            self.refresh()

    def close(self) -> None:
        with self.lock:
            if self.path and (self._unsaved or self._unsaved_notes or self._scrub):
                with self.changing(wait=True):
                    pass
            if self._store:
                self._store.close()
            self._store, self._closed = None, True

    def refresh(self) -> None:
        """Catch up with what other processes have learned."""
        with self.lock:
            if self._store is None and self.path and not self.warning and _has_content(self.path):
                self._attempt(self._open)
            if self._store is not None:
                self._attempt(self._catch_up)

    def find(self, key: str) -> list[Memory]:
        """The memories whose reading matches a key."""
        found: list[Memory] = []
        for match in _matches(self.keys, key):
            found += self._under(match).values()
        return found

    def extends(self, key: str) -> bool:
        """Whether some longer phrase starts with this reading."""
        return bool(_matches(self._stems, key))

    def get(self, key: str, text: str) -> Memory | None:
        return self._under(key).get(text) if _matches(self.keys, key) else None

    def memories(self) -> list[Memory]:
        """All of them, ordered by key."""
        with self.lock:
            store = self._store
            stored = (self._attempt(store.all_memories) if store else None) or []
            merged = {memory[:2]: memory for memory in stored} | self._unsaved
        return [memory for _, memory in sorted(merged.items()) if memory]

    def keys_by_text(self) -> dict[str, set[str]]:
        """An index, built when first asked for. It may name memories that have gone."""
        with self.lock:
            if self._by_text is None:
                store = self._store
                self._by_text = {}
                for key, text in [*((self._attempt(store.names) if store else None) or []), *self._unsaved]:
                    self._by_text.setdefault(text, set()).add(key)
            return self._by_text

    def named(self, text: str) -> list[Memory]:
        """The memories of a phrase, under any reading."""
        with self.lock:
            return [memory for key in sorted(self.keys_by_text().get(text, ())) if (memory := self.get(key, text))]

    def notes(self, topic: str) -> dict[str, Any]:
        """Small named values, such as the clock. Change them with `note`."""
        notes = self._notes.get(topic)
        if notes is None:
            with self.lock:
                store = self._store
                notes = (self._attempt(lambda: store.notes(topic)) if store else None) or {}
                notes |= {name: value for (of, name), value in self._unsaved_notes.items() if of == topic}
                notes = self._notes[topic] = {name: value for name, value in notes.items() if value is not None}
        return notes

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
        new = {memory.key for memory in memories if not _matches(self.keys, memory.key)}
        for key in new:
            self._memories[key] = {}
        self.keys = _inserted(self.keys, new)
        self._stems = _inserted(self._stems, {stem for key in new for stem in stems_of(key)})
        for memory in memories:
            self._change(memory.key, memory.text, memory)

    def delete(self, key: str, text: str, *, scrub: bool = False) -> None:
        """With `scrub`, no byte of it stays in the file, which takes time in proportion to the file."""
        self._change(key, text, None)
        self._scrub |= scrub

    def note(self, topic: str, name: str, value: str | float | None, *, scrub: bool = False) -> None:
        """None deletes."""
        if value is not None:
            self.notes(topic)[name] = value
        else:
            self.notes(topic).pop(name, None)
        self._unsaved_notes[topic, name] = value
        self._scrub |= scrub

    def begin(self, wait: bool) -> None:
        self.lock.acquire()
        self._depth += 1
        if self._depth == 1 and self.path and not self._closed and not self._damaged:
            try:
                self._writing = bool(self._attempt(lambda: self._begin(wait)))
            except BaseException:
                self.end()
                raise

    def end(self) -> None:
        try:
            if self._depth == 1:
                self._prune()
                if self._writing:
                    self._writing = False
                    self._attempt(self._commit)
        finally:
            self._depth -= 1
            self.lock.release()

    def _begin(self, wait: bool) -> bool:
        store = self._store or self._open()
        store.begin(wait=wait or not self.warning)  # a profile that stays locked must not delay every commit
        try:
            self._catch_up()
        except StoreTrouble:
            store.rollback()
            raise
        return True

    def _commit(self) -> None:
        assert self._store
        if self._damaged:
            self._store.rollback()
            return
        self._store.commit(self._unsaved, self._unsaved_notes)
        self._unsaved, self._unsaved_notes = {}, {}
        if self._scrub:
            self._store.scrub()
        self._scrub, self.warning = False, None

    def _open(self) -> Store:
        from .store import Store

        assert self.path
        create_private(self.path)
        self._store = Store(self.path)
        return self._store

    def _catch_up(self) -> None:
        assert self._store
        version = self._store.version()
        if version != self._version:
            unsaved = {key for key, _ in self._unsaved}
            self.keys = _inserted(self._store.keys(), unsaved)
            self._stems = _inserted(self._store.stems(), {stem for key in unsaved for stem in stems_of(key)})
            self._memories, self._notes, self._by_text, self._version = {}, {}, None, version
            for listener in self.listeners:
                listener(None)

    def _under(self, key: str) -> dict[str, Memory]:
        memories = self._memories.get(key)
        if memories is None:
            with self.lock:
                store = self._store
                stored = (self._attempt(lambda: store.memories(key)) if store else None) or []
                memories = {memory.text: memory for memory in stored}
                if self.warning or not self._writing:  # else all that is unsaved is in `_memories` already
                    changed = {text: memory for (of, text), memory in self._unsaved.items() if of == key}
                    memories = {text: memory for text, memory in (memories | changed).items() if memory}
                memories = self._memories.setdefault(key, memories)
        return memories

    def _change(self, key: str, text: str, memory: Memory | None) -> None:
        memories = dict(self._under(key))  # other threads may be reading the old one
        if memory:
            memories[text] = memory
            if self._by_text is not None:
                self._by_text.setdefault(text, set()).add(key)
        else:
            memories.pop(text, None)
        self._memories[key] = memories
        self._unsaved[key, text] = memory
        for listener in self.listeners:
            listener(key)

    def _prune(self) -> None:
        if len(self.keys) > self._prune_at:
            clock = self.clock
            learned = sorted((m for m in self.memories() if m.state == LEARNED), key=lambda m: m.worth(clock))
            for memory in learned[: max(0, len(learned) - MAX_LEARNED * 9 // 10)]:
                self.delete(memory.key, memory.text)
            self.keys = [key for key in self.keys if self._memories.get(key, True)]
            self._prune_at = max(MAX_LEARNED, len(self.keys) + MAX_LEARNED // 10)

    def _attempt(self, action: Callable[[], T]) -> T | None:
        try:
            return action()
        except StoreTrouble as trouble:
            self._damaged |= trouble.damaged  # writing on could only make it harder to recover
            self.warning = f"{self.path}: {trouble}. What is learned now stays in memory until it can be saved."
            return None


class Change:
    def __init__(self, profile: Profile, wait: bool) -> None:
        self._profile, self._wait = profile, wait

    def __enter__(self) -> None:
        self._profile.begin(self._wait)

    def __exit__(self, *_: object) -> None:
        self._profile.end()


def _has_content(path: str) -> bool:
    try:
        return os.path.getsize(path) > 0
    except OSError:
        return False


def _matches(ordered: list[str], key: str) -> list[str]:
    if ANY not in key:
        at = bisect_left(ordered, key)
        return [key] if at < len(ordered) and ordered[at] == key else []
    start = known_part(key)
    return list(dict.fromkeys(matching(ordered[bisect_left(ordered, start) : bisect_left(ordered, start + "~")], key)))


def _inserted(ordered: list[str], new: set[str]) -> list[str]:
    if len(new) > 50:
        return sorted([*ordered, *new])
    for key in new:
        ordered.insert(bisect_left(ordered, key), key)
    return ordered
