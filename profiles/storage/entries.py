"""Keeps the table of entries in step with the file."""

from __future__ import annotations

from ..entry import BLOCKED, LEARNED, Evidence, Name, UserEntry
from .blocks import changed_rows, lines_not_in
from .entry_table import EntryTable, decoded, name_of
from .topic import Topic

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .database import Database
    from .store import Store

PHRASES, PREFIXES = "phrase", "prefix"


class Entries(Topic):
    def __init__(self, store: Store) -> None:
        super().__init__(PHRASES, store)
        self.table = EntryTable(store.lock)
        self._stored = self._blocks()  # as the file had them

    def change(self, entries: list[UserEntry], deleted: list[Name]) -> None:
        if entries or deleted:
            self._note_undo()
            self.table.change(entries, deleted)

    def clear(self) -> None:
        self._note_undo()
        self._cleared = True
        self.table.load([], [])

    def is_unsaved(self) -> bool:
        return self._cleared or self.table.codes.blocks is not self._stored[0]

    def write(self, database: Database) -> None:
        for topic, old, new in zip((PHRASES, PREFIXES), self._stored, self._blocks(), strict=True):
            if self._cleared:
                database.clear(topic)
            database.write(topic, changed_rows([] if self._cleared else old, new))

    def mark_saved(self) -> None:
        self._stored, self._cleared = self._blocks(), False

    def catch_up(self, erased: bool) -> None:
        codes, prefixes = self._store.read_all(PHRASES), self._store.read_all(PREFIXES)
        if self._cleared or codes is None or prefixes is None:
            return
        merged = EntryTable(self._store.lock)
        merged.load(codes, prefixes)
        if self.is_unsaved():
            old, new = self._stored[0], self.table.codes.blocks
            base = {name_of(line): decoded(line) for line in lines_not_in(old, new)}
            ours = {name_of(line): decoded(line) for line in lines_not_in(new, old)}
            both = {name: _rebased(base.get(name), ours.get(name), merged.get(*name), erased) for name in base | ours}
            merged.change([entry for entry in both.values() if entry], [name for name in both if not both[name]])
        self._stored = codes, prefixes
        self.table.load(merged.codes.blocks, merged.prefixes.blocks)
        self.revision += 1

    def _blocks(self) -> tuple[list[bytes], list[bytes]]:
        return self.table.codes.blocks, self.table.prefixes.blocks

    def _note_undo(self) -> None:
        blocks, cleared = self._blocks(), self._cleared

        def undo() -> None:
            self._cleared = cleared
            self.table.load(*blocks)

        self._store.undo.setdefault(self.topic, undo)  # the first takes back all later ones too
        self.revision += 1


def _rebased(
    base: UserEntry | None, ours: UserEntry | None, theirs: UserEntry | None, erased: bool
) -> UserEntry | None:
    """One entry with both sides' changes, given it as it was last read, as it is here, and as the file has it."""
    if ours is None or ours.state == BLOCKED:
        return ours
    restated = ours.state != (base.state if base else LEARNED)
    if theirs is None:
        if restated:
            return ours._replace(evidence={}) if erased else ours
        return None if base or erased else ours
    before = base.evidence if base else {}
    evidence = {
        context: found
        for context, found in theirs.evidence.items()
        if context in ours.evidence or context not in before
    }
    for context, mine in ours.evidence.items():
        old, other = before.get(context, Evidence()), evidence.get(context, Evidence())
        if mine != old and (context in evidence or not erased):
            weight, uses = other.weight + mine.weight - old.weight, max(0.0, other.uses + mine.uses - old.uses)
            evidence[context] = Evidence(round(weight, 3), round(uses, 3), max(mine.clock, other.clock))
    if theirs.state == BLOCKED and not restated:
        return theirs
    return UserEntry(ours.code, ours.text, ours.state if restated else theirs.state, evidence)
