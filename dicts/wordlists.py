"""Word lists: rows of a word, its reading if known, and its count if known."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from .errors import ReadingError
from .han import HAN
from .syllables import Reading, parse_reading
from .textfiles import numbered_lines, read_text

_COUNT = r"(?>(?:\d*+\.)?\d+(?:[eE][-+]?\d\d?)?)"  # atomic: a long number must not be tried in pieces
_ROW = re.compile(rf"(?P<word>[{HAN}]++)(?:\s++(?P<first>{_COUNT}))?(?P<reading>(?:\s[^\d.]*+)?)(?P<last>{_COUNT})?")
_THOUSANDS = re.compile(r"(?<![\d,.])\d{1,3}(?:[,\xa0\u202f]\d{3})+(?!\d)")  # after a comma it may be two columns
_TAG = re.compile(r"(?<=\d)\s+[A-Za-z_]+$")  # a part of speech, as in jieba's and CKIP's lists
_MAX_LINE = 500  # characters, but for a comment
_MAX_COUNT = 1e15
_SEPARATORS = str.maketrans(dict.fromkeys(',;|"，；：', " "))


class Row(NamedTuple):
    """A word under one reading."""

    word: str
    reading: Reading  # empty if the list gives none
    uses: float  # 0 if the list gives no count


def read_word_list(path: Path, skip: Callable[[str], None]) -> list[Row]:
    """The rows of a file. `skip` is told the file, line and cause of each row that is left out."""
    rows: list[Row] = []
    for number, line in numbered_lines(read_text(path), path):
        try:
            if row := _parse_row(line.partition("#")[0].strip()):
                rows.append(row)
        except (ReadingError, ValueError) as error:
            skip(f"{path}:{number}: {error}")
    return rows


def _parse_row(line: str) -> Row | None:
    if len(line) > _MAX_LINE:
        raise ValueError(f"longer than {_MAX_LINE} characters")
    line = _THOUSANDS.sub(lambda count: re.sub(r"\D", "", count[0]), line).translate(_SEPARATORS).strip()
    if not line:
        return None
    match = _ROW.fullmatch(_TAG.sub("", line))
    if not match or (match["first"] and match["last"]):
        raise ValueError("expected a Chinese word, then its reading or count or both")
    word, reading = match["word"], parse_reading(match["reading"])
    if reading and len(reading) != len(word):
        raise ValueError(f"{word} has {len(word)} characters but {len(reading)} syllables")
    if (uses := float(match["first"] or match["last"] or 0)) > _MAX_COUNT:
        raise ValueError(f"the count of {word} is above {_MAX_COUNT:g}")
    return Row(word, reading, uses)
