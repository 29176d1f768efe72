"""A set of reading keys that can be searched with a key that leaves something open.

The keys are grouped by their first two characters, as the store keeps them. A group stays one string until it is
first searched, so a large profile costs little at start-up.
"""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterable, Iterator

from ..dicts.codes import ANY, known_part, matching

START = 2  # characters that the keys of a group share


class KeySet:
    def __init__(self, groups: Iterable[tuple[str, str]] = ()) -> None:
        """Each group is a start, and its keys as lines."""
        self._packed = dict(groups)
        self._groups: dict[str, list[str]] = {}  # each in order
        self.size = sum([lines.count("\n") + 1 for lines in self._packed.values()])

    def __iter__(self) -> Iterator[str]:
        return iter([key for start in sorted({*self._packed, *self._groups}) for key in self._group(start)])

    def has(self, key: str) -> bool:
        """Whether any key matches."""
        if not self.size:
            return False
        return len(self.matches(key)) > 0 if ANY in key else self._holds(key)

    def matches(self, key: str) -> list[str]:
        if ANY not in key:
            return [key] if self._holds(key) else []
        group, known = self._group(key[:START]), known_part(key)
        return matching(group[bisect_left(group, known) : bisect_left(group, known + "~")], key)

    def include(self, keys: Iterable[str]) -> None:
        added: dict[str, list[str]] = {}
        for key in set(keys):
            if not self._holds(key):
                added.setdefault(key[:START], []).append(key)
        for start, new in added.items():
            self._groups[start] = sorted(self._group(start) + new)  # a copy: other threads may be searching the old one
            self.size += len(new)

    def _holds(self, key: str) -> bool:
        group = self._group(key[:START])
        at = bisect_left(group, key)
        return at < len(group) and group[at] == key

    def _group(self, start: str) -> list[str]:
        group = self._groups.get(start)
        if group is None:
            group = self._groups.setdefault(start, sorted(set(self._packed.get(start, "").splitlines())))
        return group
