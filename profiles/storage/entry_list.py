"""All the entries, decoded, for a caller that lists them again after each change."""

from __future__ import annotations

from ..entry import UserEntry
from .blocks import lines_of
from .entry_table import EntryTable, entries_in


class EntryList:
    """A change replaces only the blocks that it touches, so only those are decoded again."""

    def __init__(self, table: EntryTable) -> None:
        self._table = table
        self._by_block: dict[bytes, list[UserEntry]] = {}

    def all(self) -> list[UserEntry]:
        known = self._by_block
        self._by_block = {block: known.get(block) or entries_in(lines_of([block])) for block in self._table.blocks}
        return [entry for entries in self._by_block.values() for entry in entries]
