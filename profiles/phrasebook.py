"""A profile's memories: read from the store on demand, and kept here until they are written.

`Profile` calls the methods that change anything under its lock.
"""

from __future__ import annotations

from ..dicts.codes import prefixes_of
from .keyset import KeySet
from .link import Link
from .memory import LEARNED, Memory, Name
from .rebasing import rebased_memory

TYPE_CHECKING = False
if TYPE_CHECKING:
    from _thread import RLock
    from collections.abc import Callable, Collection, Iterable, Sequence

MAX_LEARNED = 200_000  # phrases; past this the least useful tenth goes. Saved and blocked ones always stay.


class Phrasebook:
    def __init__(self, link: Link, lock: RLock) -> None:
        self._link, self._lock = link, lock
        self.listeners: list[Callable[[str | None], None]] = []  # told of each changed key; None for all
        self.keys = KeySet()  # may hold keys whose memories have gone
        self.stems = KeySet()  # the keys with which longer phrases start
        self.unsaved: dict[Name, Memory | None] = {}  # what the store held when each was first changed
        self._memories: dict[str, dict[str, Memory]] = {}  # by key and text: all that is unsaved, and what was read
        self._by_text: dict[str, set[str]] | None = None
        self._prune_at = MAX_LEARNED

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
        with self._lock:
            stored = self._link.read(lambda store: store.memories_near(near), None)
            if stored is None:  # there is no file, or only some of it can be read
                stored = [memory for key in self.keys for memory in self._under(key).values()]
            merged = {memory[:2]: memory for memory in stored} | self.changes()
        return sorted(filter(None, merged.values()))

    def keys_by_text(self) -> dict[str, set[str]]:
        """An index, built when first asked for. It may name memories that have gone."""
        with self._lock:
            if self._by_text is None:
                self._by_text = {}
                for key, text in [*self._link.read(lambda store: store.names(), []), *self.unsaved]:
                    self._by_text.setdefault(text, set()).add(key)
            return self._by_text

    def named(self, text: str) -> list[Memory]:
        """The memories of a phrase, under any reading."""
        with self._lock:
            return [memory for key in sorted(self.keys_by_text().get(text, ())) if (memory := self.get(key, text))]

    def put_all(self, memories: list[Memory]) -> None:
        if new := {memory.code for memory in memories if not self.keys.has(memory.code)}:
            for key in new:
                self._memories[key] = {}
            self._index(new)
        for memory in memories:
            self._change(memory.code, memory.text, memory)

    def delete(self, key: str, text: str) -> None:
        self._change(key, text, None)

    def changes(self) -> dict[Name, Memory | None]:
        return {(key, text): self._memories[key].get(text) for key, text in self.unsaved}

    def new_keys(self) -> list[str]:
        """Those of the unsaved memories that the store has never held."""
        return [key for (key, text), base in self.unsaved.items() if not base and text in self._memories[key]]

    def catch_up(self, changed: Sequence[list[str] | None], reopened: bool) -> None:
        """Take in the keys that other processes' commits changed. None stands for any."""
        if None in changed:
            self._read_afresh(reopened)
        else:
            for key in {key for keys in changed for key in keys or ()}:
                self._read_again(key, False)

    def is_overgrown(self) -> bool:
        return self.keys.size > self._prune_at

    def prune(self, clock: int) -> None:
        memories = self.memories()
        learned = sorted((m for m in memories if m.state == LEARNED), key=lambda m: m.worth(clock))
        gone = {memory[:2] for memory in learned[: max(0, len(learned) - MAX_LEARNED * 9 // 10)]}
        for key, text in gone:
            self.delete(key, text)
        self.keys.load([])
        self.stems.load([])
        self._index([memory.code for memory in memories if memory[:2] not in gone])
        self._memories = {key: self._memories[key] for key, _ in self.unsaved}
        self._by_text, self._prune_at = None, max(MAX_LEARNED, self.keys.size + MAX_LEARNED // 10)

    def _read_afresh(self, reopened: bool) -> None:
        unsaved = {key for key, _ in self.unsaved}
        self._memories, self._by_text = {key: self._memories[key] for key in unsaved}, None
        self.keys.load(self._link.read(lambda store: store.groups("keys"), []))
        self.stems.load(self._link.read(lambda store: store.groups("stems"), []))
        for key in unsaved:
            self._read_again(key, reopened)
        for listener in self.listeners:
            listener(None)

    def _read_again(self, key: str, reopened: bool) -> None:
        stored = self._stored(key)
        memories = dict(stored)
        for text in stored.keys() | self._memories.get(key, ()):
            if (key, text) in self.unsaved:
                base, ours, theirs = self.unsaved[key, text], self._memories[key].get(text), stored.get(text)
                # A file that has replaced the old one lacks a memory without anyone having forgotten it.
                memory = ours if reopened and not theirs else rebased_memory(base, ours, theirs)
                self.unsaved[key, text] = theirs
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
            with self._lock:
                memories = self._memories.setdefault(key, self._stored(key))
        return memories

    def _change(self, key: str, text: str, memory: Memory | None) -> None:
        memories = self._under(key)
        if not self.unsaved.setdefault((key, text), memories.get(text)) and not memory:
            del self.unsaved[key, text]  # it came and went
        self._memories[key] = _with(memories, text, memory)
        self._announce(key, (text,))

    def _index(self, keys: Collection[str]) -> None:
        self.keys.include(keys)
        self.stems.include([stem for key in keys for stem in prefixes_of(key)])

    def _announce(self, key: str, texts: Iterable[str]) -> None:
        if self._by_text is not None:
            for text in texts:
                self._by_text.setdefault(text, set()).add(key)
        for listener in self.listeners:
            listener(key)


def _with(memories: dict[str, Memory], text: str, memory: Memory | None) -> dict[str, Memory]:
    """A changed copy: other threads may be reading the old one."""
    memories = dict(memories)
    if memory:
        memories[text] = memory
    else:
        memories.pop(text, None)
    return memories
