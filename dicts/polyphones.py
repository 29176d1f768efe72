"""Rules that choose among a word's readings by the text around it. data/polyphones.txt gives their format."""

from __future__ import annotations

import os
from functools import cache

from .surnames import SURNAMES, surname_readings
from .syllables import Reading

TYPE_CHECKING = False
if TYPE_CHECKING:
    from re import Pattern

REACH = 12  # characters on each side of a word that a rule can see
_FILE = os.path.join(os.path.dirname(__file__), "data", "polyphones.txt")
_CLAUSE_START, _CLAUSE_END = r"(?<![^\W_])", r"(?![^\W_])"
_AS_SURNAME = ("_{title}", "(?:姓|名叫)_")

Sense = tuple[Reading, float, list[str]]  # a reading, what is added to its score, and its stand-ins


class Rules:
    """One word's rules. They are compiled on first use, since a text needs few of them."""

    def __init__(self) -> None:
        self.usual: Reading = ()  # where no pattern matches, if the table says
        self.rows: list[tuple[Reading, str]] = []
        self.senses: list[Sense] = []  # for where no pattern matches
        self._compiled: list[tuple[Reading, Pattern[str] | None, Pattern[str] | None]] | None = None

    def reading_at(self, text: str, start: int, end: int) -> Reading:
        """The reading of the first row whose pattern matches around a place in a text; empty if none does."""
        if self._compiled is None:
            self._compiled = [(reading, *_sides(pattern)) for reading, pattern in self.rows]
        for reading, before, after in self._compiled:
            if (after is None or after.match(text, end, end + REACH)) and (
                before is None or before.search(text, max(0, start - REACH), start)
            ):
                return reading
        return ()


class Table:
    def __init__(self) -> None:
        self.rules: dict[str, Rules] = {}  # by word
        self.corrections: dict[str, list[tuple[str, str]]] = {}  # syllables and their words' patterns, by character
        self.neutral: set[str] = set()  # words whose second character has the neutral tone
        self.particles: dict[str, str] = {}  # other characters that may have it, with their syllables
        self.sets: dict[str, str] = {}  # expressions, by name
        for surname in SURNAMES:
            for reading in surname_readings(surname)[:1]:
                self.rules.setdefault(surname, Rules()).rows += [(reading, pattern) for pattern in _AS_SURNAME]
        with open(_FILE, encoding="utf-8") as file:
            for line in file:
                if line.strip() and not line.startswith("#"):
                    self._add(*line.split())

    def corrections_of(self, word: str) -> dict[int, str]:
        """The syllables that some of a word's characters must have, by their place."""
        found: dict[int, str] = {}
        for at, char in enumerate(word):
            for syllable, pattern in self.corrections.get(char, ()):
                if _compiled(pattern).fullmatch(f"{word[:at]}_{word[at + 1 :]}"):
                    found.setdefault(at, syllable)
        return found

    def _add(self, word: str, reading: str, *rest: str) -> None:
        if reading == "=":
            self.sets[word] = rest[0]
        elif rest[:1] == ("in",):
            self.corrections.setdefault(word, []).append((reading, "|".join(rest[1:])))
        elif rest[:1] == ("like",):
            sense = tuple(reading.split("-")), float(rest[1]), list(rest[2:])
            self.rules.setdefault(word, Rules()).senses.append(sense)
        elif word == "neutral":
            self.neutral.update((reading, *rest))
        elif word == "particles":
            self.particles |= {entry[0]: entry[1:] for entry in (reading, *rest)}
        elif word == "always":
            for entry in (reading, *rest):
                self.corrections.setdefault(entry[0], []).append((entry[1:], ".*"))
        elif rest:
            self.rules.setdefault(word, Rules()).rows.append((tuple(reading.split("-")), rest[0]))
        else:
            self.rules.setdefault(word, Rules()).usual = tuple(reading.split("-"))


@cache
def table() -> Table:
    return Table()


@cache
def _compiled(expression: str) -> Pattern[str]:
    import re  # slow to import

    return re.compile(expression)


def _sides(pattern: str) -> tuple[Pattern[str] | None, Pattern[str] | None]:
    """The expressions for the text before the word and after it."""
    for name, expression in reversed(table().sets.items()):
        pattern = pattern.replace(f"{{{name}}}", expression)
    before, after = (
        _compiled(r"(?<!\[)\^").sub(lambda _: _CLAUSE_START, side.replace(".", r"\w")).replace("$", _CLAUSE_END)
        for side in pattern.split("_")
    )
    return _compiled(before + r"\Z") if before else None, _compiled(after) if after else None
