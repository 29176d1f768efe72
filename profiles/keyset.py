"""A set of reading keys that can be searched with a key that leaves something open.

The keys that share their first two characters are the sorted lines of one string, as in the store. So a large
profile costs little start-up time and memory.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from ..dicts.codes import ANY, covers, known_part

START = 2  # characters that the keys of a group share
_SCANNED = 200  # characters that are quicker to scan than to halve; more than two of the longest keys


class KeySet:
    def __init__(self) -> None:
        self._groups: dict[str, str] = {}
        self.size = 0

    def load(self, groups: Iterable[tuple[str, str]]) -> None:
        """Replace all. Each group is a start, and its keys as lines."""
        self._groups = {start: f"\n{lines}\n" for start, lines in groups}
        self.size = sum([lines.count("\n") - 1 for lines in self._groups.values()])

    def __iter__(self) -> Iterator[str]:
        return iter([key for _, lines in sorted(self._groups.items()) for key in lines[1:-1].split("\n")])

    def has(self, key: str) -> bool:
        """Whether any key matches."""
        if not self.size:
            return False
        if ANY in key:
            return len(self.matches(key)) > 0
        return _find(self._groups.get(key[:START], ""), "\n" + key) >= 0  # a key's space fixes its length

    def matches(self, key: str) -> list[str]:
        if ANY not in key:
            return [key] if self.has(key) else []
        lines, known = self._groups.get(key[:START], ""), "\n" + known_part(key)
        found: list[str] = []
        at = _find(lines, known)
        while at >= 0 and lines.startswith(known, at):
            line = lines[at + 1 : at + 1 + len(key)]
            if covers(key, line) and line not in found[-1:]:
                found.append(line)
            at = lines.find("\n", at + 1)
        return found

    def include(self, keys: Iterable[str]) -> None:
        added: dict[str, set[str]] = {}
        for key in keys:
            if not self.has(key):
                added.setdefault(key[:START], set()).add(key)
        for start, new in added.items():
            old = self._groups.get(start, "\n").split("\n")[1:-1]
            self._groups[start] = "\n".join(["", *sorted([*old, *new]), ""])
            self.size += len(new)


def _find(lines: str, wanted: str) -> int:
    """`lines.find(wanted)` by bisection, where `wanted` starts with a line break."""
    low, high = 0, len(lines)
    while high - low > _SCANNED:
        middle = (low + high) // 2
        at = lines.find("\n", middle)
        if lines[at : at + len(wanted)] < wanted:
            low = at
        else:
            high = middle
    return lines.find(wanted, low, high + _SCANNED)
