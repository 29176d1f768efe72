"""One topic of named numbers in a profile, such as how often each sentence was written.

A topic may be large, so only the block that holds a name is read, until all of it is asked for.
"""

from __future__ import annotations

from .blocks import changed_rows, lines_of, starting_with, updated
from .topic import Topic

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection, Mapping
    from typing import TypeVar

    from .database import Database
    from .store import Store

    T = TypeVar("T")
    Change = tuple[float | None, float | None]  # the value in the file, and the value here

# A name may hold tabs and line breaks, which would end it. Two bytes that UTF-8 never uses stand for them.
_ESCAPE, _UNESCAPE = bytes.maketrans(b"\t\n", b"\xfd\xfe"), bytes.maketrans(b"\xfd\xfe", b"\t\n")
_MANY = 1000  # names for which it is quicker to read the whole topic than a block for each


class Counts(Topic):
    def __init__(self, topic: str, store: Store, *, adds_up: bool = True, cached: bool = True) -> None:
        """If it `adds_up`, so do two processes' changes to one name. Otherwise the later one wins."""
        super().__init__(topic, store)
        self._adds_up, self._cached = adds_up, cached
        self._unsaved: dict[str, Change] = {}
        self._loaded: dict[str, float] | None = None

    def all(self) -> dict[str, float]:
        """If the topic is cached, `set` changes this dict in place. Any other change replaces it."""
        counts = self._loaded
        if counts is None:
            with self._store.lock:
                counts = _decoded([] if self._cleared else lines_of(self._store.read_all(self.topic) or []))
                for name, (_, value) in self._unsaved.items():
                    _assign(counts, name, value)
                if self._cached:
                    self._loaded = counts
        return counts

    def exists(self) -> bool:
        """Whether it may hold anything. This is quick, however large it is."""
        with self._store.lock:
            return bool(self._unsaved or self._blocks([b""]))

    def get(self, name: str) -> float | None:
        with self._store.lock:
            if self._loaded is not None:
                return self._loaded.get(name)
            if name in self._unsaved:
                return self._unsaved[name][1]
            return self._stored([name]).get(name)

    def set(self, name: str, value: float | None) -> None:
        """None deletes."""
        known = self.get(name)
        if value != known:
            self._change(name, known, value)

    def add_all(self, amounts: Mapping[str, float]) -> None:
        stored = self._stored(amounts)
        for name, amount in amounts.items():
            known = self._unsaved[name][1] if name in self._unsaved else stored.get(name)
            self._change(name, known, (known or 0) + amount or None)

    def clear(self) -> None:
        unsaved, cleared = self._unsaved, self._cleared

        def undo() -> None:
            self._unsaved, self._cleared, self._loaded = unsaved, cleared, None
            self.revision += 1

        self._store.undo.setdefault(self.topic, undo)
        self._unsaved, self._cleared = {}, True
        if self._loaded is not None:
            self._loaded.clear()
        self.revision += 1

    def is_unsaved(self) -> bool:
        return self._cleared or bool(self._unsaved)

    def write(self, database: Database) -> None:
        if self._cleared:
            database.clear(self.topic)
        changes = lines_for({name: value for name, (_, value) in self._unsaved.items()})
        old = _blocks_for(database, self.topic, changes)
        database.write(self.topic, changed_rows(old, updated(old, changes)))

    def mark_saved(self) -> None:
        self._unsaved, self._cleared = {}, False

    def catch_up(self, erased: bool) -> None:
        stored = self._stored(self._unsaved)
        rebased: dict[str, Change] = {}
        for name, (base, ours) in self._unsaved.items():
            theirs = stored.get(name)
            if self._adds_up and ours is not None:
                ours = None if erased and theirs is None else round((theirs or 0) + ours - (base or 0), 6)
            rebased[name] = theirs, ours
        self._unsaved, self._loaded = rebased, None
        self.revision += 1

    def _change(self, name: str, known: float | None, value: float | None) -> None:
        unsaved, before = self._unsaved, self._unsaved.get(name)

        def undo() -> None:
            _assign(unsaved, name, before)
            self._loaded = None
            self.revision += 1

        self._store.undo.setdefault((self.topic, name), undo)
        base = known if before is None else before[0]
        _assign(unsaved, name, None if value == base else (base, value))
        if self._loaded is not None:
            _assign(self._loaded, name, value)
        self.revision += 1

    def _stored(self, names: Collection[str]) -> dict[str, float]:
        encoded = [_encoded(name) for name in names]
        blocks = self._blocks(encoded)
        return _decoded([line for name in encoded for line in starting_with(blocks, name + b"\t")] if blocks else [])

    def _blocks(self, names: list[bytes]) -> list[bytes]:
        if self._cleared or not names:
            return []
        return self._store.read(lambda database: _blocks_for(database, self.topic, names)) or []


def lines_for(counts: Mapping[str, float | None]) -> dict[bytes, bytes | None]:
    """Some counts as changes to blocks."""
    return {_encoded(name): None if value is None else b"%.17g" % value for name, value in counts.items()}


def _blocks_for(database: Database, topic: str, names: Collection[bytes]) -> list[bytes]:
    """At least the blocks in which some names fall."""
    if len(names) > _MANY:
        return database.all(topic)
    return sorted({block for name in names for block in database.at_or_before(topic, name + b"\t")})


def _encoded(name: str) -> bytes:
    return name.encode("utf-8", "surrogatepass").translate(_ESCAPE)


def _decoded(lines: list[bytes]) -> dict[str, float]:
    counts: dict[str, float] = {}
    for line in lines:
        name, _, value = line.partition(b"\t")
        number = int(value) if value.isdigit() else float(value)
        counts[name.translate(_UNESCAPE).decode("utf-8", "surrogatepass")] = number
    return counts


def _assign(values: dict[str, T], name: str, value: T | None) -> None:
    if value is None:
        values.pop(name, None)
    else:
        values[name] = value
