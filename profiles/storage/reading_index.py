"""A set of reading codes that can be searched with a code that leaves something open.

The codes that share their first two characters are the sorted lines of one string, as in the store. So a large
profile costs little start-up time and memory.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from ...dicts.codes import covers, is_partial, known_part

START = 2  # characters that the codes of a group share
_SCANNED = 200  # characters that are quicker to scan than to halve; more than two of the longest codes


class ReadingIndex:
    def __init__(self) -> None:
        self._groups: dict[str, str] = {}
        self.size = 0

    def load(self, groups: Iterable[tuple[str, str]]) -> None:
        """Replace all. Each group is a start, and its codes as lines."""
        self._groups = {start: f"\n{lines}\n" for start, lines in groups}
        self.size = sum([lines.count("\n") - 1 for lines in self._groups.values()])

    def __iter__(self) -> Iterator[str]:
        return iter([code for _, lines in sorted(self._groups.items()) for code in lines[1:-1].split("\n")])

    def has(self, code: str) -> bool:
        """Whether any code matches."""
        if not self.size:
            return False
        if is_partial(code):
            return len(self.matches(code)) > 0
        return _find(self._groups.get(code[:START], ""), "\n" + code) >= 0  # a code's space fixes its length

    def matches(self, code: str) -> list[str]:
        if not is_partial(code):
            return [code] if self.has(code) else []
        lines, known = self._groups.get(code[:START], ""), "\n" + known_part(code)
        found: list[str] = []
        at = _find(lines, known)
        while at >= 0 and lines.startswith(known, at):
            line = lines[at + 1 : at + 1 + len(code)]
            if covers(code, line) and line not in found[-1:]:
                found.append(line)
            at = lines.find("\n", at + 1)
        return found

    def include(self, codes: Iterable[str]) -> None:
        added: dict[str, set[str]] = {}
        for code in codes:
            if not self.has(code):
                added.setdefault(code[:START], set()).add(code)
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
