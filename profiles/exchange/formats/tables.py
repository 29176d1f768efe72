"""Files in columns: spreadsheets and contact lists with a heading, bare lists of words, and Gboard's dictionary."""

from __future__ import annotations

import csv
import re
from typing import NamedTuple

from ....dicts.errors import ShunshouError
from ....dicts.han import HAN
from ....dicts.syllables import is_zhuyin
from ....dicts.wordlists import split_row
from .rows import LISTED, Lines, Row, UnsupportedRowError, UserDictionary

# The headings of columns, each in order of preference.
_TEXT = "姓名|全名|顯示名稱|name|full name|display name|詞|詞彙|詞語|詞條|片語|名稱|word|phrase|text"
_SURNAME = "姓|姓氏|last name|family name|surname"
_GIVEN_NAME = "名|名字|first name|given name"
_READING = "注音|讀音|拼音|reading|zhuyin|bopomofo|pinyin"
_TITLE_LINES = 5  # that may stand above a heading
_CHINESE = re.compile(f"[{HAN}?]+")  # with ? for a character that Big5 lacks, which is named later
_FIRST_COLUMN = re.compile(rf'"?([{HAN}]++)"?(?:[,;\t]| ++(?![{HAN}]))[^。！？]*')


class Heading(NamedTuple):
    """Where a table's heading is, and which columns it names."""

    line: int
    delimiter: str
    text: list[int]  # one column, or the surname's and the given name's
    reading: list[int]  # one column or none


def heading_in(start: str) -> Heading | None:
    for number, line in enumerate(start.split("\n")[:_TITLE_LINES], 1):
        delimiter = max("\t,;", key=line.count)
        cells = [cell.strip(' "').lower() for cell in line.split(delimiter)]
        whole, surname, given, reading = (
            [cells.index(name) for name in names.split("|") if name in cells][:1]
            for names in (_TEXT, _SURNAME, _GIVEN_NAME, _READING)
        )
        # 詞彙 is a word too, so a line that goes on with a reading or a count is a row.
        is_row = is_zhuyin(line) or any(cell.isdecimal() for cell in cells) or (len(cells) == 1 and number > 1)
        if (whole or given) and not is_row:
            return Heading(number, delimiter, surname + given if surname and given else whole or given, reading)
    return None


def read_table(text: str, heading: Heading, kind: str) -> UserDictionary:
    """The columns that the heading names. The others, such as phone numbers, are never looked at."""

    def row(cells: list[str]) -> Row | None:
        phrase, reading = (
            "".join(cells[at].strip() for at in columns if at < len(cells))
            for columns in (heading.text, heading.reading)
        )
        if not phrase:
            return None
        return Row(phrase, reading, kind) if reading else name_row(phrase, kind)

    *_, body = text.split("\n", heading.line)
    table = csv.reader(body.split("\n") if body != text else [], delimiter=heading.delimiter)
    try:
        return UserDictionary("table").read(((heading.line + table.line_num, cells) for cells in table), row)
    except csv.Error as error:
        raise ValueError(f"line {heading.line + table.line_num}: {error}") from error


def name_row(name: str, kind: str) -> Row:
    """A contact, whose surname a space may set off."""
    if not _CHINESE.fullmatch(joined := "".join(name.split())):
        raise UnsupportedRowError(f"not all Chinese and without a reading: {name[:40]!r}")
    return Row(joined, "", kind)


def read_words(lines: Lines, kind: str) -> UserDictionary:
    """A list without readings. A count may follow each word, or the other columns of a contact list."""
    dictionary = UserDictionary("word list")

    def row(numbered: tuple[int, str]) -> Row | None:
        number, line = numbered
        if columns := _FIRST_COLUMN.fullmatch(line.strip()):
            if re.search(f"[{HAN}]", line.strip()[columns.end(1) :].partition("#")[0]):
                dictionary.repaired[number] = f"took only the first column: {line[:40]!r}"
            return Row(columns[1], "", kind)
        fields = split_row(line)
        return fields and Row(fields[0], fields[1], kind)

    return dictionary.read(((numbered[0], numbered) for numbered in lines), row)


def read_gboard(lines: Lines) -> UserDictionary:
    """Its columns are a shortcut, which may be empty, the text and a language."""

    def row(line: str) -> Row | None:
        if line.startswith("#"):
            return None
        shortcut, text, *_ = [*map(str.strip, line.split("\t")), ""]
        if not text:
            raise ShunshouError(f"no tab between the shortcut and its text: {line[:40]!r}")
        return Row(text, shortcut, LISTED) if shortcut else name_row(text, LISTED)

    return UserDictionary("Gboard", has_shortcuts=True).read(lines, row)
