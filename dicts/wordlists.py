"""Word lists: on each line a word, its reading if known, and its count if known.

Training and importing share this parser. The lists of McBopomofo, vChewing, Microsoft New Phonetic, hime and
libchewing differ so little, and are so often edited by hand, that one grammar takes them all.
"""

import re
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from .errors import ReadingError, ShunshouError
from .han import HAN
from .syllables import SOUNDS, SYMBOLS, TONES, Reading, join_tone, parse_reading
from .textfiles import numbered_lines, read_text

MAX_LINE = 2000  # characters
_MAX_COUNT = 1e15
_ZHUYIN = f"{SYMBOLS}{TONES}一丨丫¯´·‧•"  # with the look-alikes that people type
_ANY_GAP = r'[\s,;"，；：:|]'
_GAP = r'(?:[\s,;]++|[，；：:|])"?'  # a full-width mark before a space belongs to the text, as in 敬啟者：
# Straight after a comma, 12,500 may be two columns. The group is atomic so that a long number is not tried in pieces.
_NUMBER = r"(?>-?(?:(?<!,)\d++(?:[,\xa0\u202f]\d++)++|\d*+\.\d++|\d++)(?:[eE][-+]?\d\d?)?)"
_ROW = re.compile(
    rf"""
    (?: [,;]*+ "?(?P<word>[{HAN}]++)"? (?:{_ANY_GAP}++ (?P<before>{_NUMBER}) "?)? (?:{_GAP})?
      | (?: "(?P<quoted>(?:[^"]|"")++)" | (?P<text>.{{1,300}}?) ) (?P<gap>{_GAP}) (?=[{_ZHUYIN}])
    )
    (?![一丨丫]++\ [^\s-]++-)  # in 第 一 ㄉㄧˋ-ㄧ, the reading is only what the hyphens join
    (?P<reading>
        [{_ZHUYIN}] (?: [{_ZHUYIN}]++ | (?<![\d])[1-5] | [-\s,，、]++(?=[{_ZHUYIN}]) )*+
      | (?(before)(?!)) (?<![{HAN}]) [a-zA-Zü]++[1-5]? (?:[-' ]?[a-zA-Zü]++[1-5]?)*+  # Pinyin
    )?
    (?(before)|(?:{_ANY_GAP}++ (?P<after>{_NUMBER}))?)
    (?:(?<=\d)\s++[A-Za-z_]++)?  # a part of speech, as in jieba's and CKIP's lists
    {_ANY_GAP}*+ (?:\#.*)?
    """,
    re.VERBOSE,
)
_EMPTY = re.compile(rf"{_ANY_GAP}*+(?:#.*)?")
_THOUSANDS = re.compile(r"[,\xa0\u202f](?=\d{3}(?!\d))")
# A list repeats the same few syllables, so all its rows share these strings.
_SYLLABLES = {syllable: syllable for sound in SOUNDS for tone in TONES for syllable in [join_tone(sound, tone)]}
_MARKS = str.maketrans("12345,，、", TONES + "   ")  # tone digits, and commas between syllables


class Row(NamedTuple):
    """A word under one reading."""

    word: str
    reading: Reading  # empty if the list gives none
    uses: float  # 0 if the list gives no count


def read_word_list(path: Path, skip: Callable[[str], None]) -> list[Row]:
    """The Chinese words of a file. `skip` is told the file, line and cause of each row that is left out."""
    rows: list[Row] = []
    chinese = re.compile(f"[{HAN}]+").fullmatch
    for number, line in numbered_lines(read_text(path), path):
        try:
            if fields := split_row(line):
                word, written, count = fields
                if not chinese(word):
                    raise ShunshouError(f"expected a Chinese word, not {word[:40]!r}")
                reading = syllables_in(written, len(word)) if written else ()
                if reading and len(reading) != len(word):
                    raise ShunshouError(f"{word} has {len(word)} characters but {len(reading)} syllables")
                if count and not 0 < count <= _MAX_COUNT:
                    raise ShunshouError(f"the count of {word} is not between 0 and {_MAX_COUNT:g}")
                rows.append(Row(word, reading, count or 0.0))
        except ShunshouError as error:
            skip(f"{path}:{number}: {error}")
    return rows


def split_row(line: str) -> tuple[str, str, float | None] | None:
    """A line's text, its reading as written, and its count or weight. None for a comment or an empty row."""
    if len(line) > MAX_LINE and line[0] != "#":
        raise ShunshouError(f"longer than {MAX_LINE} characters")
    line = line.strip()
    match = _ROW.fullmatch(line)
    if line.startswith(("#", '"#')) or (not match and _EMPTY.fullmatch(line)):
        return None
    if not match:
        raise ShunshouError(f"expected a word with its reading or count: {line[:40]!r}")
    word, before, quoted, text, gap, reading, after = match.groups("")
    if text and (gap[0] == "\t" or gap.rstrip('"') in ",;") and gap[0] in text:
        raise ShunshouError(f"more than one column comes before the reading: {text[:40]!r}")
    number = before or after
    return word or (quoted.replace('""', '"') or text).replace("\xa0", " "), reading, _value(number) if number else None


def syllables_in(written: str, characters: int) -> Reading:
    """A Zhuyin reading as lists write it, for a text of so many characters. Tones may be the digits 1 to 5."""
    if len(written) > MAX_LINE:
        raise ReadingError(f"its reading is longer than {MAX_LINE} characters")
    # U+3000 joins libchewing's syllables, but fills the empty cells within Microsoft's, which spaces join.
    if "\u3000" in written and (" " in written or characters == 1):
        written = written.replace("\u3000", "")
    reading: list[str] = []
    for part in written.replace("-", " ").split():
        syllable = _SYLLABLES.get(part)
        if syllable is None:
            reading.extend(parse_reading(part.translate(_MARKS)))
        else:
            reading.append(syllable)
    return tuple(reading)


def _value(number: str) -> float:
    """Spreadsheets write 12,500 with a thousands mark, and in some countries 7,5 with a decimal comma."""
    if number.isdecimal():
        return float(number)
    try:
        return float(_THOUSANDS.sub("", number).replace(",", "."))
    except ValueError:
        raise ShunshouError(f"not a number: {number[:40]!r}") from None
