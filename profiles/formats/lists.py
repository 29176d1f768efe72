"""Text files with a phrase and its Zhuyin on each line: McBopomofo, vChewing, Microsoft's and libchewing's dump.

They differ so little, and are so often edited by hand, that one reader takes them all.
"""

from __future__ import annotations

import re
from collections import Counter

from ...dicts.errors import ReadingError, ShunshouError
from ...dicts.syllables import SYMBOLS, TONES, Reading, parse_reading
from .rows import Kind, Row, Sheet, aligned

MCBOPOMOFO, VCHEWING, MICROSOFT, CHEWING = "McBopomofo", "vChewing", "Microsoft New Phonetic", "libchewing text"
_DEMOTION = -114.514
_MAX_LINE = 2000
_SEPARATORS = ' \xa0\t,;"'
_FIELD = re.compile(f"[^{_SEPARATORS}]+")
_ZHUYIN = re.compile(f"[{SYMBOLS}{TONES}]|^[-一丨丫\u3000]+$")
_NUMBER = re.compile(r"-?\d+(\.\d+)?")
_COUNTED = re.compile(rf"[{_SEPARATORS}]\d+(?:\.0+)?[{_SEPARATORS}]+[{SYMBOLS}一]")
_SPACED = re.compile(f"[{SYMBOLS}{TONES}] [{SYMBOLS}一]|[{SYMBOLS}]\u3000")
_MATHEMATICAL = re.compile("[\U0001d400-\U0001d7ff]")


def read_list(text: str, kind: Kind) -> Sheet:
    """`kind` is what the file's name says of its rows, unless they are libchewing's."""
    lines = text.split("\n")
    name = _format_of([line[:_MAX_LINE] for line in lines[:1000]])
    kind = Kind.USED if name == CHEWING and kind == Kind.SAVED else kind
    return Sheet(name).take("line", enumerate(lines, 1), lambda line, _: _row(line, name, kind))


def mcbopomofo_line(text: str, reading: Reading, uses: int) -> str | None:
    """None if the format cannot hold the phrase."""
    return None if text[0] in "# " else f"{text} {'-'.join(reading)}"


def chewing_line(text: str, reading: Reading, uses: int) -> str | None:
    fits = len(text) == len(reading) and not re.search(r'[\s#,"]', text)
    return f"{text} {uses} {' '.join(reading)}" if fits else None


def _format_of(lines: list[str]) -> str:
    comments = [line for line in lines if line.startswith("#")]
    if any(_MATHEMATICAL.search(line) for line in comments):
        return VCHEWING
    if any(line.lstrip("# ").startswith("dc:") for line in comments):
        return CHEWING
    rows = [line.partition(" #")[0] for line in lines if not line.startswith("#") and _ZHUYIN.search(line)]
    votes = Counter(map(_format_of_row, rows))
    if not any("-" in row for row in rows) and votes[MICROSOFT]:  # a lone syllable looks the same in both
        del votes[MCBOPOMOFO]
    return max(votes, key=votes.__getitem__, default=MCBOPOMOFO)


def _format_of_row(row: str) -> str:
    if "-" in row:
        return MCBOPOMOFO
    return CHEWING if _COUNTED.search(row) else MICROSOFT if _SPACED.search(row) else MCBOPOMOFO


def _row(line: str, name: str, kind: Kind) -> Row | None:
    line = line.lstrip("\ufeff").strip()
    if not line.strip(_SEPARATORS) or line.lstrip('"').startswith("#"):
        return None
    if len(line) > _MAX_LINE:
        raise ShunshouError(f"longer than {_MAX_LINE} characters")
    fields = list(_FIELD.finditer(line))
    if fields[-1][0].startswith("_"):
        raise ShunshouError(f"{fields[-1][0][:40]!r} remaps a punctuation key, and is no reading")
    spoken = [at for at, field in enumerate(fields) if field.start() and _ZHUYIN.search(field[0])]
    if not spoken:
        raise ReadingError(f"no Zhuyin follows the phrase in {line[:40]!r}")
    end = next((at for at in range(spoken[0], len(fields)) if fields[at][0].startswith("#")), len(fields))
    if _NUMBER.fullmatch(fields[end - 1][0]):
        end -= 1
        kind = Kind.DEMOTED if float(fields[end][0]) == _DEMOTION else kind
    first = end - 1
    hyphenated = "-" in fields[first][0]  # then what comes before it is text, even if it looks like Zhuyin
    if not hyphenated or first not in spoken:
        first = spoken[0]
    cut = fields[first].start()
    if name == CHEWING and first and _NUMBER.fullmatch(fields[first - 1][0]):
        cut = fields[first - 1].start()
    text = _unquoted(line[:cut])
    text = text.strip(_SEPARATORS) if name == CHEWING else text
    written = " ".join(field[0] for field in fields[first:end])
    reading = _reading(written, text, name)
    return Row(text, aligned(text, reading) if name in (CHEWING, MICROSOFT) else reading, kind)


def _reading(written: str, text: str, name: str) -> Reading:
    """U+3000 joins libchewing's syllables, but fills the empty cells within Microsoft's."""
    if "\u3000" not in written:
        return parse_reading(written)
    if name != CHEWING and len(written.split(" ")) == len(text):
        return parse_reading(written.replace("\u3000", ""))
    return parse_reading(written if len(written.split()) == len(text) else written.replace("\u3000", ""))


def _unquoted(start: str) -> str:
    """The text, from all that comes before the next field."""
    text = start.removesuffix('"').rstrip()
    text = text[:-1].rstrip() if len(text) > 1 and text[-1] in ",;" else text
    if len(text) > 1 and text[0] == text[-1] == '"':
        text = text[1:-1].replace('""', '"').strip()
    return text.replace("\xa0", " ")
