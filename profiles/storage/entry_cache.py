"""A profile's entries: read from the store on demand, and kept here until they are written.

`Profile` calls the methods that change anything under its lock.
"""

from __future__ import annotations

from ...dicts.codes import prefixes_of
from ..entry import LEARNED, Name, UserEntry
from .reading_index import ReadingIndex
from .rebase import rebased_entry
from .recovery import Recovery

TYPE_CHECKING = False
if TYPE_CHECKING:
    from _thread import RLock
    from collections.abc import Callable, Collection, Iterable, Sequence

MAX_LEARNED = 200_000  # phrases; past this the least useful tenth goes. Saved and blocked ones always stay.


class EntryCache:
    def __init__(self, file: Recovery, lock: RLock) -> None:
        self._file, self._lock = file, lock
        self.listeners: list[Callable[[str | None], None]] = []  # told of each changed code; None for all
        self.codes = ReadingIndex()  # may hold codes whose entries have gone
        self.prefixes = ReadingIndex()  # the codes with which longer phrases start
        self.unsaved: dict[Name, UserEntry | None] = {}  # what the store held when each was first changed
        self._entries: dict[str, dict[str, UserEntry]] = {}  # by code and text: all that is unsaved, and what was read
        self._by_text: dict[str, set[str]] | None = None
        self._prune_at = MAX_LEARNED

    def find(self, code: str) -> list[UserEntry]:
        """The entries whose reading matches a code."""
        found: list[UserEntry] = []
        for match in self.codes.matches(code):
            found += self._under(match).values()
        return found

    def get(self, code: str, text: str) -> UserEntry | None:
        return self._under(code).get(text) if self.codes.has(code) else None

    def entries(self, near: str = "") -> list[UserEntry]:
        """All of them, ordered by code. With `near`, it may leave out those that have nothing of that phrase."""
        with self._lock:
            stored = self._file.read(lambda store: store.entries_near(near), None)
            if stored is None:  # there is no file, or only some of it can be read
                stored = [entry for code in self.codes for entry in self._under(code).values()]
            merged = {entry[:2]: entry for entry in stored} | self.changes()
        return sorted(filter(None, merged.values()))

    def codes_by_text(self) -> dict[str, set[str]]:
        """An index, built when first asked for. It may name entries that have gone."""
        with self._lock:
            if self._by_text is None:
                self._by_text = {}
                for code, text in [*self._file.read(lambda store: store.names(), []), *self.unsaved]:
                    self._by_text.setdefault(text, set()).add(code)
            return self._by_text

    def named(self, text: str) -> list[UserEntry]:
        """The entries of a phrase, under any reading."""
        with self._lock:
            return [entry for code in sorted(self.codes_by_text().get(text, ())) if (entry := self.get(code, text))]

    def put_all(self, entries: list[UserEntry]) -> None:
        if new := {entry.code for entry in entries if not self.codes.has(entry.code)}:
            for code in new:
                self._entries[code] = {}
            self._index(new)
        for entry in entries:
            self._change(entry.code, entry.text, entry)

    def delete(self, code: str, text: str) -> None:
        self._change(code, text, None)

    def changes(self) -> dict[Name, UserEntry | None]:
        return {(code, text): self._entries[code].get(text) for code, text in self.unsaved}

    def new_codes(self) -> list[str]:
        """Those of the unsaved entries that the store has never held."""
        return [code for (code, text), base in self.unsaved.items() if not base and text in self._entries[code]]

    def catch_up(self, changed: Sequence[list[str] | None], reopened: bool) -> None:
        """Take in the codes that other processes' commits changed. None stands for any."""
        if None in changed:
            self._read_afresh(reopened)
        else:
            for code in {code for codes in changed for code in codes or ()}:
                self._read_again(code, False)

    def is_overgrown(self) -> bool:
        return self.codes.size > self._prune_at

    def prune(self, clock: int) -> None:
        entries = self.entries()
        learned = sorted((m for m in entries if m.state == LEARNED), key=lambda m: m.worth(clock))
        gone = {entry[:2] for entry in learned[: max(0, len(learned) - MAX_LEARNED * 9 // 10)]}
        for code, text in gone:
            self.delete(code, text)
        self.codes.load([])
        self.prefixes.load([])
        self._index([entry.code for entry in entries if entry[:2] not in gone])
        self._entries = {code: self._entries[code] for code, _ in self.unsaved}
        self._by_text, self._prune_at = None, max(MAX_LEARNED, self.codes.size + MAX_LEARNED // 10)

    def _read_afresh(self, reopened: bool) -> None:
        unsaved = {code for code, _ in self.unsaved}
        self._entries, self._by_text = {code: self._entries[code] for code in unsaved}, None
        self.codes.load(self._file.read(lambda store: store.groups("keys"), []))
        self.prefixes.load(self._file.read(lambda store: store.groups("stems"), []))
        for code in unsaved:
            self._read_again(code, reopened)
        for listener in self.listeners:
            listener(None)

    def _read_again(self, code: str, reopened: bool) -> None:
        stored = self._stored(code)
        entries = dict(stored)
        for text in stored.keys() | self._entries.get(code, ()):
            if (code, text) in self.unsaved:
                base, ours, theirs = self.unsaved[code, text], self._entries[code].get(text), stored.get(text)
                # A file that has replaced the old one lacks an entry without anyone having forgotten it.
                entry = ours if reopened and not theirs else rebased_entry(base, ours, theirs)
                self.unsaved[code, text] = theirs
                entries = _with(entries, text, entry)
        self._entries[code] = entries
        if not self.codes.has(code):
            self._index([code])
        self._announce(code, entries)

    def _stored(self, code: str) -> dict[str, UserEntry]:
        return {entry.text: entry for entry in self._file.read(lambda store: store.entries(code), [])}

    def _under(self, code: str) -> dict[str, UserEntry]:
        entries = self._entries.get(code)
        if entries is None:
            with self._lock:
                entries = self._entries.setdefault(code, self._stored(code))
        return entries

    def _change(self, code: str, text: str, entry: UserEntry | None) -> None:
        entries = self._under(code)
        if not self.unsaved.setdefault((code, text), entries.get(text)) and not entry:
            del self.unsaved[code, text]  # it came and went
        self._entries[code] = _with(entries, text, entry)
        self._announce(code, (text,))

    def _index(self, codes: Collection[str]) -> None:
        self.codes.include(codes)
        self.prefixes.include([prefix for code in codes for prefix in prefixes_of(code)])

    def _announce(self, code: str, texts: Iterable[str]) -> None:
        if self._by_text is not None:
            for text in texts:
                self._by_text.setdefault(text, set()).add(code)
        for listener in self.listeners:
            listener(code)


def _with(entries: dict[str, UserEntry], text: str, entry: UserEntry | None) -> dict[str, UserEntry]:
    """A changed copy: other threads may be reading the old one."""
    entries = dict(entries)
    if entry:
        entries[text] = entry
    else:
        entries.pop(text, None)
    return entries
