"""Keeps the table of entries in step with the file."""

from __future__ import annotations

from ..entry import BLOCKED, LEARNED, Evidence, Name, UserEntry
from .blocks import changed_rows, lines_not_in
from .entry_table import EntryTable, entries_in
from .topic import Topic

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .database import Database
    from .store import Store

PHRASES = "phrase"


class Entries(Topic):
    def __init__(self, store: Store) -> None:
        super().__init__(PHRASES, store)
        self.table = EntryTable(store.lock)
        self._stored = self.table.blocks  # as the file had them

    def change(self, entries: list[UserEntry], deleted: list[Name]) -> None:
        if entries or deleted:
            self._note_undo()
            self.table.change(entries, deleted)

    def clear(self) -> None:
        self._note_undo()
        self._cleared = True
        self.table.load([])

    def is_unsaved(self) -> bool:
        return self._cleared or self.table.blocks is not self._stored

    def write(self, database: Database) -> None:
        if self._cleared:
            database.clear(self.topic)
        database.write(self.topic, changed_rows([] if self._cleared else self._stored, self.table.blocks))

    def mark_saved(self) -> None:
        self._stored, self._cleared = self.table.blocks, False

    def catch_up(self, erased: bool) -> None:
        stored = self._store.read_all(self.topic)
        if self._cleared or stored is None:
            return
        merged = EntryTable(self._store.lock)
        merged.load(stored)
        if self.is_unsaved():
            base = {(e.code, e.text): e for e in entries_in(lines_not_in(self._stored, self.table.blocks))}
            ours = {(e.code, e.text): e for e in entries_in(lines_not_in(self.table.blocks, self._stored))}
            both = {name: _rebased(base.get(name), ours.get(name), merged.get(*name), erased) for name in base | ours}
            merged.change([entry for entry in both.values() if entry], [name for name in both if not both[name]])
        self._stored = stored
        self.table.load(merged.blocks)
        self.revision += 1

    def _note_undo(self) -> None:
        blocks, cleared = self.table.blocks, self._cleared

        def undo() -> None:
            self._cleared = cleared
            self.table.load(blocks)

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
