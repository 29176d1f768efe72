"""Test text: clauses with their readings, cut into words in one way for every engine."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import groupby, islice
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from ..dicts.errors import FileError, ReadingError
from ..dicts.han import HAN
from ..dicts.syllables import SYMBOLS, Reading, parse_reading
from ..dicts.textfiles import numbered_lines, read_text
from ..engine import Engine

SAMPLE = Path(__file__).parent / "data" / "sample.txt"
MAX_FILE_MB = 32
_MAX_ROW = 100_000  # characters of a row, or of a run of Chinese with no punctuation

_CHINESE = re.compile(f"[{HAN}]+")
_RUN = re.compile(f"[{HAN}]{{1,{_MAX_ROW}}}")
# A row, even if it is a wrong one: Zhuyin after a separator, or a second column of pinyin.
_WITH_READING = re.compile(rf""".*[\s"',;|]˙?[{SYMBOLS}]|[{HAN}]+\t[a-z]""")
_GAP = r"""\s"',;|，；："""
# Chinese, a separator as any spreadsheet or editor writes it, a reading, and perhaps more columns.
_ROW = re.compile(rf"""[{_GAP}]*+([^{_GAP}{SYMBOLS}˙]++)[{_GAP}]++([{SYMBOLS}˙一丫][^\t,;|"]*)(?:[\t,;|"].*)?""")


class Clause(NamedTuple):
    """Chinese characters that are typed in one go."""

    words: tuple[str, ...]
    syllables: Reading  # one for each character

    @property
    def text(self) -> str:
        return "".join(self.words)


def read_clauses(path: str | PathLike[str] | None = None, first: int | None = None) -> list[Clause]:
    """From lines of `text<TAB>syllables`, or from plain Chinese text. Without a path, the sample that ships."""
    path = SAMPLE if path is None else Path(path)
    lines = list(numbered_lines(read_text(path, MAX_FILE_MB), path))
    chinese = [line for _, line in lines if _CHINESE.search(line)]
    has_readings = 2 * sum([bool(_WITH_READING.match(line)) for line in chinese]) >= len(chinese)
    with Engine() as engine:
        clauses = list(islice(_rows(engine, lines, path) if has_readings else _prose(engine, chinese), first))
    if not clauses:
        raise FileError(f"{path}: no Chinese text to type")
    return clauses


def clause_of(engine: Engine, text: str, reading: str) -> Clause:
    """Raises ReadingError unless the text is Chinese and the reading fits it."""
    if not _CHINESE.fullmatch(text):
        raise ReadingError(f"the text must be only Chinese characters, not {text[:40]!r}")
    syllables = parse_reading(reading)
    if len(syllables) != len(text):
        raise ReadingError(f"{text[:40]!r} has {len(text)} characters but {len(syllables)} syllables")
    return Clause(tuple(engine.segment(text)), syllables)


def _rows(engine: Engine, lines: list[tuple[int, str]], path: Path) -> Iterator[Clause]:
    begun = False
    for number, line in lines:
        begun = begun or bool(_WITH_READING.match(line))  # what comes before is a title or a header
        if not begun or not line.strip(' \t,;|"\u3000') or line.startswith("#"):
            continue
        row = _ROW.fullmatch(line)
        if len(line) > _MAX_ROW:
            raise FileError(f"{path}:{number}: longer than the limit of {_MAX_ROW:,} characters")
        if row is None:
            raise FileError(f"{path}:{number}: expected Chinese text, a tab, and its Zhuyin")
        try:
            yield clause_of(engine, row[1], row[2])
        except ReadingError as error:
            raise FileError(f"{path}:{number}: {error}") from error


def _prose(engine: Engine, lines: list[str]) -> Iterator[Clause]:
    """A clause ends at whatever has no reading."""
    for line in lines:
        for run in _RUN.findall(line):
            # `read` leaves such characters as they are, and those that stand together in one piece.
            readings = re.findall(f"[{HAN}]|[^{HAN} ]+", engine.read(run))
            for readable, group in groupby(zip(run, readings, strict=True), lambda pair: pair[0] != pair[1]):
                if readable:
                    characters, syllables = zip(*group, strict=True)
                    yield Clause(tuple(engine.segment("".join(characters))), syllables)
