"""All of a profile's entries, in memory as the lines that the file stores. So a key never waits for the file.

A line is `code|text`, the state, and five fields for each context, between tabs. It is decoded when it is asked for.
A *prefix line*, `code|` and no more, says that some longer phrase starts with that reading.
`Profile` calls the methods that change anything under its lock.
"""

from __future__ import annotations

from ...dicts.codes import covers, heads_of, is_partial, known_part, prefixes_of
from ..entry import Context, Evidence, Name, UserEntry
from .blocks import containing, lines_of, starting_with, updated

TYPE_CHECKING = False
if TYPE_CHECKING:
    from _thread import RLock
    from collections.abc import Callable, Iterable
    from typing import Any

_MAX_CACHED = 200  # decoded entries, for a commit asks for each of its words several times
_NOTHING: tuple[list[bytes], bool] = [], False
_MAX_ANNOUNCED = 500  # for more changes than this, it is quicker for the listeners to start afresh
# A named tuple's own constructor takes three times as long.
_new_tuple: Callable[[type, tuple[object, ...]], Any] = vars(tuple)["__new__"]


class EntryTable:
    def __init__(self, lock: RLock) -> None:
        self._lock = lock
        self.listeners: list[Callable[[str | None], None]] = []  # told of each changed code; None for all
        self.blocks: list[bytes] = []
        self._cache: dict[bytes, tuple[bytes, UserEntry]] = {}  # by name, each with its line
        self._by_text: dict[str, tuple[str, ...]] | None = None

    def is_empty(self) -> bool:
        return not self.blocks

    def look_up(self, code: str) -> tuple[list[bytes], bool]:
        """The entries' lines whose reading matches a code, and whether any longer phrase starts with such a reading."""
        if not self.blocks:
            return _NOTHING
        lines: list[bytes] = []
        extends, partial = False, is_partial(code)
        for line in starting_with(self.blocks, known_part(code).encode()):  # no code starts with another
            if not partial or covers(code, line[: len(code)].decode()):
                if _is_prefix(line):
                    extends = True
                else:
                    lines.append(line)
        return lines, extends

    def find(self, code: str) -> list[UserEntry]:
        """The entries whose reading matches a code."""
        return [self._entry(line) for line in self.look_up(code)[0]]

    def get(self, code: str, text: str) -> UserEntry | None:
        lines = starting_with(self.blocks, _name(code, text) + b"\t") if self.blocks and text else None
        return self._entry(lines[0]) if lines else None

    def entries(self, near: str = "") -> list[UserEntry]:
        """All of them, by code and text. With `near`, those that have a character of it, even in a neighbour."""
        if not near:
            return entries_in(lines_of(self.blocks))
        return entries_in(sorted({line for char in set(near) for line in containing(self.blocks, _encoded(char))}))

    def by_start(self, start: str) -> list[UserEntry]:
        """The entries whose text starts so. This scans them all, at about a millisecond for 100,000."""
        found = entries_in(containing(self.blocks, b"|" + _encoded(start)))
        return [entry for entry in found if entry.text.startswith(start)]

    def texts_in_state(self, state: str) -> set[str]:
        """This scans them all, as `by_start` does."""
        return {_name_of(line)[1] for line in containing(self.blocks, b"\t" + state.encode())}

    def named(self, text: str) -> list[UserEntry]:
        """The entries of a phrase, under any reading."""
        by_text = self._by_text
        if by_text is None:
            return [entry for entry in self.by_start(text) if entry.text == text]
        return [entry for code in by_text.get(text, ()) if (entry := self.get(code, text)) is not None]

    def codes_by_text(self) -> dict[str, tuple[str, ...]]:
        """An index for many look-ups, built when first asked for. It may name entries that have gone.

        It grows in place, so hold the profile's lock to iterate over it.
        """
        with self._lock:
            if self._by_text is None:
                by_text: dict[str, tuple[str, ...]] = {}
                for line in lines_of(self.blocks):
                    if not _is_prefix(line):
                        code, text = _name_of(line)
                        by_text[text] = (*by_text.get(text, ()), code)
                self._by_text = by_text
            return self._by_text

    def change(self, entries: list[UserEntry], deleted: list[Name]) -> None:
        changes: dict[bytes, bytes | None] = {_name(code, text): None for code, text in deleted}
        few = len(entries) + len(deleted) <= _MAX_ANNOUNCED
        for entry in entries:
            name, value = _name(entry[0], entry[1]), _value(entry)
            changes[name] = value
            if few:
                self._remember(name, name + b"\t" + value, entry)
            for prefix in prefixes_of(entry[0]):
                changes[prefix.encode() + b"|"] = b""
        blocks = updated(self.blocks, changes)
        self.blocks = _without_unused_prefixes(blocks, deleted) if deleted else blocks
        if few:
            self._announce([(entry[0], entry[1]) for entry in entries] + deleted)
        else:
            self.drop_caches()

    def load(self, blocks: list[bytes]) -> None:
        self.blocks = blocks
        self.drop_caches()

    def drop_caches(self) -> None:
        self._cache, self._by_text = {}, None
        for listener in self.listeners:
            listener(None)

    def _entry(self, line: bytes) -> UserEntry:
        name = line[: line.find(b"\t")]
        known = self._cache.get(name)
        if known is not None and known[0] == line:
            return known[1]
        entry = decoded(line)
        self._remember(name, line, entry)
        return entry

    def _remember(self, name: bytes, line: bytes, entry: UserEntry) -> None:
        if len(self._cache) >= _MAX_CACHED:
            self._cache = {}
        self._cache[name] = line, entry

    def _announce(self, names: list[Name]) -> None:
        for code, text in names:
            if self._by_text is not None:
                self._by_text[text] = tuple(sorted({code, *self._by_text.get(text, ())}))
            for listener in self.listeners:
                listener(code)


def entries_in(lines: Iterable[bytes]) -> list[UserEntry]:
    return [decoded(line) for line in lines if not _is_prefix(line)]


def _without_unused_prefixes(blocks: list[bytes], deleted: list[Name]) -> list[bytes]:
    unused = {prefix for code, _ in deleted for prefix in prefixes_of(code)}
    for heads in {heads_of(prefix) for prefix in unused}:
        for line in starting_with(blocks, heads.encode()):
            if not _is_prefix(line):
                unused.difference_update(prefixes_of(_name_of(line)[0]))
    return updated(blocks, {prefix.encode() + b"|": None for prefix in unused})


def _is_prefix(line: bytes) -> bool:
    return line.endswith(b"|\t")


def decoded(line: bytes) -> UserEntry:
    fields = line.decode("utf-8", "surrogatepass").split("\t")
    code, _, text = fields[0].partition("|")
    evidence: dict[Context, Evidence] = {}
    for at in range(2, len(fields), 5):
        numbers = float(fields[at + 2]), float(fields[at + 3]), int(fields[at + 4])
        evidence[fields[at], fields[at + 1]] = _new_tuple(Evidence, numbers)
    return _new_tuple(UserEntry, (code, text, fields[1], evidence))


def _name_of(line: bytes) -> Name:
    code, _, text = line[: line.find(b"\t")].decode("utf-8", "surrogatepass").partition("|")
    return code, text


def _name(code: str, text: str) -> bytes:
    return _encoded(f"{code}|{_field(text)}")


def _value(entry: UserEntry) -> bytes:
    """The contexts are sorted, since their order would tell which was typed when."""
    if not entry[3]:
        return _encoded(entry[2])
    fields = [entry[2]]
    for (left, right), (weight, uses, clock) in sorted(entry[3].items()):
        fields.append(f"{_field(left)}\t{_field(right)}\t{float(weight)!r}\t{float(uses)!r}\t{int(clock)}")
    return _encoded("\t".join(fields))


def _field(text: str) -> str:
    """No phrase has a tab or a line break, but a neighbour in an edited export could."""
    return text.replace("\t", " ").replace("\n", " ")


def _encoded(text: str) -> bytes:
    return text.encode("utf-8", "surrogatepass")
