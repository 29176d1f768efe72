"""Reading keys in order, so that they can be searched with a key that leaves something open.

A sorted list rather than a set: the store gives the keys in order, and hashing them would double start-up.
"""

from __future__ import annotations

from bisect import bisect_left, insort
from collections.abc import Iterable

from ..dicts.codes import ANY, known_part, matching


class KeySet:
    def __init__(self, keys: Iterable[str] = ()) -> None:
        self.ordered = sorted(keys)

    def has(self, key: str) -> bool:
        """Whether any key matches."""
        if not self.ordered:
            return False
        if ANY in key:
            return len(self.matches(key)) > 0
        at = bisect_left(self.ordered, key)
        return at < len(self.ordered) and self.ordered[at] == key

    def matches(self, key: str) -> list[str]:
        if ANY not in key:
            return [key] if self.has(key) else []
        ordered, start = self.ordered, known_part(key)
        found = matching(ordered[bisect_left(ordered, start) : bisect_left(ordered, start + "~")], key)
        return list(dict.fromkeys(found))

    def include(self, keys: set[str]) -> None:
        if len(keys) > 50:
            self.ordered = sorted([*self.ordered, *keys])
        else:
            for key in keys:
                insort(self.ordered, key)
