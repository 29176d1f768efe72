"""Word lists: rows of a word, its reading if known, and its count if known."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from .errors import ReadingError
from .han import HAN
from .syllables import Reading, parse_reading
from .textfiles import read_text

_COUNT = r"\d*\.?\d+(?:[eE][-+]?\d\d?)?"
_ROW = re.compile(rf"(?P<word>[{HAN}]+)(?:\s+(?P<first>{_COUNT}))?(?P<reading>(?:\s[^\d.]*)?)(?P<last>{_COUNT})?")
_THOUSANDS = re.compile(r"(?<![\d,.])\d{1,3}(?:[,\xa0\u202f]\d{3})+(?!\d)")  # after a comma it may be two columns
_TAG = re.compile(r"(?<=\d)\s+[A-Za-z_]+$")  # a part of speech, as in jieba's and CKIP's lists
_MAX_LINE = 500
_SEPARATORS = str.maketrans(',;|"', "    ")


class Row(NamedTuple):
    word: str
    reading: Reading  # empty if the list gives none
    uses: float  # 0 if the list gives no count


def read_word_list(path: Path, skip: Callable[[str], None]) -> list[Row]:
    """The rows of a file. `skip` is told the file, line and cause of each row that is left out."""
    rows: list[Row] = []
    for number, line in enumerate(read_text(path).split("\n"), 1):
        line = _THOUSANDS.sub(lambda count: re.sub(r"\D", "", count[0]), line.partition("#")[0])
        line = line.translate(_SEPARATORS).strip()
        if line:
            try:
                rows.append(_parse_row(line))
            except (ReadingError, ValueError) as error:
                skip(f"{path}:{number}: {error}")
    return rows


def _parse_row(line: str) -> Row:
    match = _ROW.fullmatch(_TAG.sub("", line)) if len(line) <= _MAX_LINE else None
    if not match or (match["first"] and match["last"]):
        raise ValueError("expected a Chinese word, then its reading or count or both")
    word, reading = match["word"], parse_reading(match["reading"])
    if reading and len(reading) != len(word):
        raise ValueError(f"{word} has {len(word)} characters but {len(reading)} syllables")
    return Row(word, reading, float(match["first"] or match["last"] or 0))
