"""Lists with a phrase and its reading on each line: McBopomofo, vChewing, Microsoft, hime, KeyKey, libchewing's dump.

`dicts.wordlists` splits their rows. This module knows what is particular to each engine.
"""

from __future__ import annotations

import re
from collections import Counter
from itertools import takewhile

from ....dicts.syllables import SYMBOLS, TONES
from ....dicts.wordlists import MAX_LINE, split_row
from .rows import EXCLUDED, LISTED, USED, Lines, Row, UnsupportedRowError, UserDictionary

MCBOPOMOFO, VCHEWING, MICROSOFT = "McBopomofo", "vChewing", "Microsoft New Phonetic"
CHEWING, HIME, KEYKEY, OTHER = "libchewing text", "hime", "KeyKey", "list"

# The first that matches the start of a file names its format.
_HEADERS = {
    KEYKEY: re.compile(r"\A\s*MJSR version "),
    VCHEWING: re.compile("^#.*[\U0001d400-\U0001d7ff]", re.MULTILINE),  # its comments are in mathematical letters
    CHEWING: re.compile(r"^# *dc:", re.MULTILINE),
}
# Without a header, each row votes for the first that it matches.
_ROWS = {
    MCBOPOMOFO: re.compile(f"[{SYMBOLS}{TONES}1-5]-[{SYMBOLS}˙一丫a-z]"),
    CHEWING: re.compile(rf'\d[\s,;"]+[{SYMBOLS}˙一]'),
    MICROSOFT: re.compile(f"^[^\\s,;]+  ?[{SYMBOLS}\u3000].*(?:\u3000|ˉ| [{SYMBOLS}一])"),
    OTHER: re.compile(f"[{SYMBOLS}{TONES}][ \u3000][{SYMBOLS}一]"),
}
_HIME_ROW = re.compile(rf"^\S+ (?=.*[{SYMBOLS}][1-4] )(?:[{SYMBOLS}]+[1-4]? )+\d+\s*$")
_HIME_NEUTRAL = re.compile(f"(?<=[{SYMBOLS}])1")
_EXCLUDE_LIST = re.compile(r'^"?# *dc:type\W+exclude-list', re.MULTILINE)
_READING = re.compile(rf"^[^#\n].*?(?:[{SYMBOLS}]|\s[a-z]+[1-5](?:[-\s]|$))", re.MULTILINE)
_KEY_REMAP = re.compile(r"\s_(?:punctuation|ctrl|half|letter|number|alt|shift)\S*\s*$")


def has_readings(start: str) -> bool:
    """Whether the start of a file has a row with Zhuyin or Pinyin."""
    return bool(_READING.search(start))


def read_list(lines: Lines, start: str, excludes: bool) -> UserDictionary:
    """The `start` of the file tells its format."""
    name = _format_of(start)
    kind = EXCLUDED if excludes or _EXCLUDE_LIST.search(start) else USED if name == CHEWING else LISTED
    if name == HIME:  # which leaves the first tone unmarked, and writes the neutral one as 1
        lines = ((number, _HIME_NEUTRAL.sub("˙", line)) for number, line in lines)
    elif name == KEYKEY:
        lines = _keykey_rows(lines)

    def row(line: str) -> Row | None:
        if "_" in line and _KEY_REMAP.search(line[:MAX_LINE]):
            raise UnsupportedRowError(f"remaps a key and is no phrase: {line[:40]!r}")
        if line.startswith("MACRO@"):
            raise UnsupportedRowError(f"calls a macro and is no phrase: {line[:40]!r}")
        fields = split_row(line)
        return fields and Row(fields[0], fields[1], kind, fields[2])

    dictionary = UserDictionary(name, has_shortcuts=name in (MCBOPOMOFO, VCHEWING, KEYKEY)).read(lines, row)
    bare = [number for number, found in dictionary.rows.items() if not found.reading]
    if len(bare) == 1 and bare[0] == next(iter(dictionary.rows)):
        title = dictionary.rows.pop(bare[0]).text
        dictionary.skip(bare[0], UnsupportedRowError(f"taken for a title since it alone has no reading: {title!r}"))
    return dictionary


def _format_of(start: str) -> str:
    for name, header in _HEADERS.items():
        if header.search(start):
            return name
    rows = [line[:MAX_LINE].partition(" #")[0] for line in start.split("\n") if not line.startswith("#")]
    votes = Counter(HIME if _HIME_ROW.match(row) else _vote(row) for row in rows)
    del votes[None]
    # hime's rows in first tones alone look like any other list's.
    if votes[HIME] and votes[HIME] >= votes[CHEWING] + votes[MCBOPOMOFO]:
        return HIME
    return max(votes, key=votes.__getitem__, default=None) or MCBOPOMOFO


def _vote(row: str) -> str | None:
    return next((name for name, pattern in _ROWS.items() if pattern.search(row)), None)


def _keykey_rows(lines: Lines) -> Lines:
    """Text and reading. The two scores after them are always the same, and what it learned follows, encrypted."""
    for number, line in takewhile(lambda numbered: not numbered[1].startswith("<database>"), lines):
        if not line.startswith("MJSR version "):
            yield number, "\t".join(line.split("\t")[:2])
