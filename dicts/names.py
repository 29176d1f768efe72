"""Personal names that no list has: a surname and a given name of two characters, put together from their syllables.

The lexicon's trie holds the likeliest parts under each code, as "@" PLACE CODE <TAB>TEXT SCORE<TAB>TEXT SCORE…,
and each character under itself in place of a code.
"""

from __future__ import annotations

from math import inf

from .codes import is_partial, part_of, syllable_number

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator, Mapping

    Scored = tuple[float, str]  # log10 probability, text

SURNAME, FIRST, SECOND, GIVEN = "S12G"  # the places of parts; GIVEN is both characters of a listed given name
_PLACES = SURNAME, FIRST, SECOND
_PARTS = 3  # kept under one code; the composer takes one name, and the typist picks other characters one by one
_NAMES = 4  # offered under one code
_LEAST = -9.0  # log10 P(name). Below it, three syllables that are no name would often be offered as one
_BEST_SECOND = -1.6  # no second character is likelier


class _Parts:
    """The characters that one syllable can be in one place of a name."""

    __slots__ = ("best", "record")

    def __init__(self, record: str) -> None:
        self.record = record  # most are never unpacked
        self.best = float(record.split("\t")[1].partition(" ")[2]) if record else -inf


class Names:
    def __init__(self, search: Callable[[str], list[str]]) -> None:
        self._search = search
        self._parts: dict[int, _Parts] = {}  # by syllable and place

    def may_start(self, code: str) -> bool:
        """Whether two syllables may be the start of a name."""
        best = self._part(code, 0).best + _BEST_SECOND
        return best > _LEAST and best + self._part(code, 1).best > _LEAST

    def find(self, code: str) -> list[Scored]:
        """The likeliest names of three syllables, best first."""
        if not self.may_start(code):
            return []
        surnames, firsts, seconds = self._part(code, 0), self._part(code, 1), self._part(code, 2)
        if surnames.best + firsts.best + seconds.best < _LEAST:
            return []
        ends = _unpack(seconds.record)
        given = {first + second: one + other for one, first in _unpack(firsts.record) for other, second in ends}
        for score, text in _unpack(self._record(GIVEN + part_of(code, 1, 3))):
            given[text] = score
        starts = _unpack(surnames.record)
        names = [(one + other, surname + text) for one, surname in starts for text, other in given.items()]
        names.sort(reverse=True)
        return names[:_NAMES]

    def score(self, text: str) -> float:
        """log10 P(text | name), or -inf."""
        if len(text) != 3 or not text.isalpha():
            return -inf
        return sum([_Parts(self._record(place + char)).best for place, char in zip(_PLACES, text, strict=True)])

    def _part(self, code: str, at: int) -> _Parts:
        number = syllable_number(code, at) * 3 + at
        parts = self._parts.get(number)
        if parts is None:
            name = _PLACES[at] + part_of(code, at, at + 1)
            # Without its tone, nearly any run of syllables could be a name.
            parts = self._parts[number] = _Parts("" if is_partial(name) else self._record(name))
        return parts

    def _record(self, name: str) -> str:
        return "".join(self._search(f"@{name}\t"))


def _unpack(record: str) -> list[Scored]:
    parts: list[Scored] = []
    for field in record.split("\t")[1:]:
        text, _, score = field.partition(" ")
        parts.append((float(score), text))
    return parts


def name_records(parts: Mapping[tuple[str, str], list[Scored]]) -> Iterator[str]:
    """For the trie, given all the parts under each place and code."""
    for (place, code), found in parts.items():
        best = sorted(found, reverse=True)[:_PARTS]
        yield f"@{place}{code}" + "".join([f"\t{text} {score:.2f}" for score, text in best])
