"""All of a profile's entries, in memory as the lines that the file stores. So a key never waits for the file.

A line is `code|text`, the state, and five fields for each context, between tabs. It is decoded when it is asked for.
`Profile` calls the methods that change anything under its lock.
"""

from __future__ import annotations

from ...dicts.codes import heads_of, prefixes_of
from ..entry import Context, Evidence, Name, UserEntry
from .blocks import containing, lines_of, starting_with, updated
from .reading_index import ReadingIndex

TYPE_CHECKING = False
if TYPE_CHECKING:
    from _thread import RLock
    from collections.abc import Callable
    from typing import Any

_MAX_DECODED = 4000  # entries that are kept decoded: those of the last few thousand words
_MAX_ANNOUNCED = 500  # for more changes than this, it is quicker for the listeners to start afresh
# A named tuple's own constructor takes three times as long.
_new_tuple: Callable[[type, tuple[object, ...]], Any] = vars(tuple)["__new__"]


class EntryTable:
    def __init__(self, lock: RLock) -> None:
        self._lock = lock
        self.listeners: list[Callable[[str | None], None]] = []  # told of each changed code; None for all
        self.codes = ReadingIndex()  # the entries
        self.prefixes = ReadingIndex()  # the codes with which longer phrases start
        self._decoded: dict[bytes, tuple[bytes, UserEntry]] = {}  # by name, each with its line
        self._by_text: dict[str, tuple[str, ...]] | None = None

    def find(self, code: str) -> list[UserEntry]:
        """The entries whose reading matches a code."""
        return [self._entry(line) for line in self.codes.matches(code)]

    def get(self, code: str, text: str) -> UserEntry | None:
        lines = starting_with(self.codes.blocks, _name(code, text) + b"\t") if self.codes.blocks else None
        return self._entry(lines[0]) if lines else None

    def entries(self, near: str = "") -> list[UserEntry]:
        """All of them, by code and text. With `near`, those that have a character of it, even in a neighbour."""
        blocks = self.codes.blocks
        if not near:
            return [decoded(line) for line in lines_of(blocks)]
        lines = {line for char in set(near) for line in containing(blocks, _encoded(char))}
        return [decoded(line) for line in sorted(lines)]

    def by_start(self, start: str) -> list[UserEntry]:
        """The entries whose text starts so. This scans them all, at about a millisecond for 100,000."""
        found = [decoded(line) for line in containing(self.codes.blocks, b"|" + _encoded(start))]
        return [entry for entry in found if entry.text.startswith(start)]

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
                for line in lines_of(self.codes.blocks):
                    code, text = name_of(line)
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
        self.codes.blocks = updated(self.codes.blocks, changes)
        self._update_prefixes(entries, deleted)
        if few:
            self._announce([(entry[0], entry[1]) for entry in entries] + deleted)
        else:
            self.drop_caches()

    def load(self, codes: list[bytes], prefixes: list[bytes]) -> None:
        """Replace all, by the blocks of the two indexes."""
        self.codes.blocks, self.prefixes.blocks = codes, prefixes
        self.drop_caches()

    def drop_caches(self) -> None:
        self._decoded, self._by_text = {}, None
        for listener in self.listeners:
            listener(None)

    def _entry(self, line: bytes) -> UserEntry:
        """The same object for as long as the line is the same, so that callers can reuse what they made of it."""
        name = line[: line.find(b"\t")]
        known = self._decoded.get(name)
        if known is not None and known[0] == line:
            return known[1]
        entry = decoded(line)
        self._remember(name, line, entry)
        return entry

    def _remember(self, name: bytes, line: bytes, entry: UserEntry) -> None:
        if len(self._decoded) >= _MAX_DECODED:
            self._decoded = {}
        self._decoded[name] = line, entry

    def _update_prefixes(self, entries: list[UserEntry], deleted: list[Name]) -> None:
        wanted = {prefix for entry in entries for prefix in prefixes_of(entry[0])}
        unused = {prefix for name in deleted for prefix in prefixes_of(name[0])}
        for heads in {heads_of(prefix) for prefix in unused}:  # unless another phrase starts so too
            for line in starting_with(self.codes.blocks, heads.encode()):
                unused.difference_update(prefixes_of(name_of(line)[0]))
        changes: dict[bytes, bytes | None] = {prefix.encode(): b"" for prefix in wanted}
        changes.update({prefix.encode(): None for prefix in unused})
        if changes:
            self.prefixes.blocks = updated(self.prefixes.blocks, changes)

    def _announce(self, names: list[Name]) -> None:
        for code, text in names:
            if self._by_text is not None:
                self._by_text[text] = tuple(sorted({code, *self._by_text.get(text, ())}))
            for listener in self.listeners:
                listener(code)


def decoded(line: bytes) -> UserEntry:
    fields = line.decode("utf-8", "surrogatepass").split("\t")
    code, _, text = fields[0].partition("|")
    evidence: dict[Context, Evidence] = {}
    for at in range(2, len(fields), 5):
        numbers = float(fields[at + 2]), float(fields[at + 3]), int(fields[at + 4])
        evidence[fields[at], fields[at + 1]] = _new_tuple(Evidence, numbers)
    return _new_tuple(UserEntry, (code, text, fields[1], evidence))


def name_of(line: bytes) -> Name:
    code, _, text = line[: line.find(b"\t")].decode("utf-8", "surrogatepass").partition("|")
    return code, text


def _name(code: str, text: str) -> bytes:
    return _encoded(f"{code}|{_field(text)}")


def _value(entry: UserEntry) -> bytes:
    """The contexts are sorted, since their order would tell which was typed when."""
    fields = [entry[2]]
    for (left, right), (weight, uses, clock) in sorted(entry[3].items()):
        fields.append(f"{_field(left)}\t{_field(right)}\t{float(weight)!r}\t{float(uses)!r}\t{int(clock)}")
    return _encoded("\t".join(fields))


def _field(text: str) -> str:
    """No phrase has a tab or a line break, but a neighbour in an edited export could."""
    return text.replace("\t", " ").replace("\n", " ")


def _encoded(text: str) -> bytes:
    return text.encode("utf-8", "surrogatepass")
