"""Rime's text files: sync snapshots, the dictionary manager's exports, and custom_phrase.txt."""

from __future__ import annotations

import re

from ....dicts.errors import ShunshouError
from ....dicts.han import is_han
from ....dicts.scripts import converter
from .rows import Kind, Knowledge, Lines, Row, Sheet

_CODE = r"[0-9a-zA-Z,./;'-][ -~]{0,300}"
_TABLE_ROW = re.compile(rf"^[^#\t\n][^\t\n]*\t{_CODE}(?:\t[-\d.%]*(?:\d.*)?)?\s*?$", re.MULTILINE)
_SNAPSHOT_ROW = re.compile(rf"^{_CODE}\t[^\t\n]+\tc=", re.MULTILINE)
_COUNT = re.compile(r"(?:^|c=)(-?)\d")


def is_rime(start: str) -> bool:
    """By the start of a file: Rime's header, or more rows with a code than with Zhuyin."""
    if re.search(r"^(# Rime |#@/db_)", start, re.MULTILINE):
        return True
    return len(_TABLE_ROW.findall(start) or _SNAPSHOT_ROW.findall(start)) > len(re.findall("[ㄅ-ㄩ].*", start))


def read_rime(lines: Lines, start: str, knowledge: Knowledge) -> Sheet:
    """The `start` of the file tells which of the three it is."""
    exported = "# Rime user dictionary export" in start
    snapshot = not exported and ("# Rime user dictionary" in start or bool(_SNAPSHOT_ROW.search(start)))
    sheet = Sheet("Rime snapshot" if snapshot else "Rime export" if exported else "Rime table")
    comments = True

    def row(line: str, place: str) -> Row | None:
        nonlocal comments
        if comments and line.startswith("#"):
            comments &= line.strip() != "# no comment"
            return None
        phrase, code, count, *_ = [cell.strip() for cell in [*line.split("\t"), "", ""]]
        if not code:
            raise ShunshouError(f"no tab between the phrase and its code in {line[:40]!r}")
        if snapshot:
            phrase, code = code, phrase
        if code and all(map(is_han, code)):
            raise ShunshouError(f"{code[:40]!r} is no code")
        kind = Kind.SAVED
        if snapshot or exported:  # these hold the forms that Rime converts on output
            found = _COUNT.search(count)
            phrase, kind = _taiwanese(phrase), Kind.DELETED if found and found[1] else Kind.USED
        reading, from_code = knowledge.reading(phrase, code)
        if not from_code:
            sheet.repaired.append(f"{place}: {code[:40]!r} is no reading of {phrase!r}; took {' '.join(reading)}")
        return Row(phrase, reading, kind)

    return sheet.take("line", lines, row)


def _taiwanese(text: str) -> str:
    """As Rime shows it to a typist in Taiwan: 為 for 爲."""
    converted = converter("t2tw")(text.replace("麽", "麼"))
    return converted if len(converted) == len(text) else text
