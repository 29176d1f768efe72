"""Rime's text files: sync snapshots, the dictionary manager's exports, custom_phrase.txt and *.dict.yaml."""

from __future__ import annotations

import re
from itertools import dropwhile

from ....dicts.errors import ShunshouError
from ....dicts.han import is_han
from ....dicts.scripts import converter
from .rows import DELETED, LISTED, USED, VOCABULARY, Lines, Row, UserDictionary

SNAPSHOT, EXPORT, TABLE, DICTIONARY = "Rime snapshot", "Rime export", "Rime table", "Rime dictionary"
_CODE = r"[0-9a-zA-Z,./;'-][ -~]{0,300}"
_TABLE_ROW = re.compile(rf"^[^#\t\n][^\t\n]*\t{_CODE}(?:\t[-\d.%]*(?:\d.*)?)?\s*?$", re.MULTILINE)
_SNAPSHOT_ROW = re.compile(rf"^{_CODE}\t[^\t\n]+\tc=", re.MULTILINE)
_YAML_START = re.compile(r"^name: *\S", re.MULTILINE)
_YAML_END = re.compile(r"^\.\.\.\s*?$", re.MULTILINE)
_YAML_COLUMNS = re.compile(r"^columns:(.*(?:\n[ \t-].*)*)", re.MULTILINE)
_WEIGHT = re.compile(r"(?:c=)?(-?\d[\d,]{0,15}(?:\.\d+)?)(%?)")


def is_rime(start: str) -> bool:
    """By the start of a file: Rime's header, or more rows with a code than with Zhuyin or a mere number."""
    if re.search(r"^(# Rime |#@/db_)", start, re.MULTILINE) or (_YAML_START.search(start) and _YAML_END.search(start)):
        return True
    rows = _TABLE_ROW.findall(start) or _SNAPSHOT_ROW.findall(start)
    coded = sum(bool(re.search("[a-zA-Z]", row)) and "@" not in row.partition("\t")[2] for row in rows)
    return coded > max(len(rows) - coded, len(re.findall("[ㄅ-ㄩ].*", start)))


def read_rime(lines: Lines, start: str) -> UserDictionary:
    """The `start` of the file tells which of the four it is."""
    name = _format_of(start)
    columns = ["code", "text", "weight"] if name == SNAPSHOT else ["text", "code", "weight"]
    if name == DICTIONARY:
        lines = dropwhile(lambda numbered: not _YAML_END.match(numbered[1]), lines)
        next(lines, None)
        if listed := _YAML_COLUMNS.search(start):
            columns = re.findall(r"\b(?:text|code|weight|stem)\b", re.sub("#.*", "", listed[1])) or columns
    comments = True

    def row(line: str) -> Row | None:
        nonlocal comments
        if comments and line.startswith("#"):
            comments = line.strip() != "# no comment"
            return None
        cells = dict(zip(columns, map(str.strip, line.replace("\xa0", " ").split("\t")), strict=False))
        text, code, weight = cells.get("text", ""), cells.get("code", ""), _weight(cells.get("weight", ""))
        if not (text or code):
            return None
        if not text or (not code and name != DICTIONARY):
            raise ShunshouError(f"no tab between the phrase and its code: {line[:40]!r}")
        if code and all(map(is_han, code)):
            raise ShunshouError(f"Chinese stands where the code belongs: {line[:40]!r}")
        if name == TABLE:
            return Row(text, code, LISTED)
        if name == DICTIONARY:
            return Row(_taiwanese(text), code, VOCABULARY, weight)
        return Row(_taiwanese(text), code, DELETED if weight and weight < 0 else USED)

    return UserDictionary(name, has_shortcuts=name == TABLE).read(lines, row)


def _format_of(start: str) -> str:
    if "# Rime user dictionary export" in start:
        return EXPORT
    if "# Rime user dictionary" in start or _SNAPSHOT_ROW.search(start):
        return SNAPSHOT
    return DICTIONARY if _YAML_START.search(start) and _YAML_END.search(start) else TABLE


def _weight(cell: str) -> float | None:
    """A percentage only shares out a word's usual weight among its readings, so all that counts is whether it is 0."""
    if not (match := _WEIGHT.match(cell)):
        return None
    number = float(match[1].replace(",", ""))
    return None if match[2] and number else number


def _taiwanese(text: str) -> str:
    """As Rime shows it to a typist in Taiwan: 為 for 爲."""
    converted = converter("t2tw")(text.replace("麽", "麼"))
    return converted if len(converted) == len(text) else text
