"""Rules that choose among a word's readings by the text around it. data/polyphones.txt gives their format."""

from __future__ import annotations

import os
import re
from functools import cache

from .codes import code_of
from .surnames import SURNAMES, surname_readings

REACH = 12  # characters on each side of a word that a rule can see
_TABLE = os.path.join(os.path.dirname(__file__), "data", "polyphones.txt")
_CLAUSE_START, _CLAUSE_END = r"(?<![^\W_])", r"(?![^\W_])"
_AS_SURNAME = ("_{title}", "(?:姓|{who}叫|名叫)_")


class Rules:
    """One word's rules. They are compiled on first use, since a text needs few of them."""

    def __init__(self) -> None:
        self.rows: list[tuple[str, str]] = []  # a code and a pattern
        self._compiled: list[tuple[str, re.Pattern[str] | None, re.Pattern[str] | None]] | None = None

    def code_at(self, text: str, start: int, end: int) -> str:
        """The code of the reading that the word has at a place in a text, or "" if no rule says."""
        if self._compiled is None:
            self._compiled = [(code, *_sides(pattern)) for code, pattern in self.rows]
        for code, before, after in self._compiled:
            if (after is None or after.match(text, end, end + REACH)) and (
                before is None or before.search(text, max(0, start - REACH), start)
            ):
                return code
        return ""


@cache
def rules_by_word() -> dict[str, Rules]:
    rules: dict[str, Rules] = {}
    for surname in SURNAMES:
        for reading in surname_readings(surname)[:1]:
            rules.setdefault(surname, Rules()).rows += [(code_of(reading), pattern) for pattern in _AS_SURNAME]
    for word, reading, *pattern in _table():
        if reading != "=":
            rules.setdefault(word, Rules()).rows.append((code_of(tuple(reading.split("-"))), "".join(pattern) or "_"))
    return rules


@cache
def _table() -> list[list[str]]:
    with open(_TABLE, encoding="utf-8") as file:
        return [line.split() for line in file if line.strip() and not line.startswith("#")]


def _sides(pattern: str) -> tuple[re.Pattern[str] | None, re.Pattern[str] | None]:
    """The expressions for the text before the word and after it."""
    for name, _, expression in reversed([row for row in _table() if row[1] == "="]):
        pattern = pattern.replace(f"{{{name}}}", expression)
    before, after = (
        re.sub(r"(?<!\[)\^", lambda _: _CLAUSE_START, side.replace(".", r"\w")).replace("$", _CLAUSE_END)
        for side in pattern.split("_")
    )
    return re.compile(before + r"\Z") if before else None, re.compile(after) if after else None
