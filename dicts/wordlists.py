"""Word lists: rows of a word, its reading if known, and its count if known."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from .errors import ReadingError
from .han import HAN
from .syllables import Reading, parse_reading
from .textfiles import read_text

_ROW = re.compile(rf"(?P<word>[{HAN}]+)(?:\s+(?P<first>[\d.]+))?(?P<reading>(?:\s[^\d]*)?)(?P<last>[\d.]*)")
_SEPARATORS = str.maketrans(',;|"', "    ")


class Row(NamedTuple):
    word: str
    reading: Reading  # empty if the list gives none
    uses: float  # 0 if the list gives no count


def read_word_list(path: Path, skip: Callable[[str], None]) -> list[Row]:
    """The rows of a file. `skip` is told the file, line and cause of each row that is left out."""
    rows: list[Row] = []
    for number, line in enumerate(read_text(path).split("\n"), 1):
        line = line.partition("#")[0].translate(_SEPARATORS).strip()
        if line:
            try:
                rows.append(_parse_row(line))
            except (ReadingError, ValueError) as error:
                skip(f"{path}:{number}: {error}")
    return rows


def _parse_row(line: str) -> Row:
    match = _ROW.fullmatch(line)
    if not match or (match["first"] and match["last"]):
        raise ValueError("expected a Chinese word, then its reading or count or both")
    word, reading = match["word"], parse_reading(match["reading"])
    if reading and len(reading) != len(word):
        raise ValueError(f"{word} has {len(word)} characters but {len(reading)} syllables")
    return Row(word, reading, float(match["first"] or match["last"] or 0))
