"""Text files with a phrase and its Zhuyin on each line: McBopomofo, vChewing, Microsoft's and libchewing's dump.

They differ so little, and are so often edited by hand, that one reader takes them all.
"""

from __future__ import annotations

import re
from collections import Counter

from ....dicts.errors import ReadingError, ShunshouError
from ....dicts.han import HAN
from ....dicts.syllables import SYMBOLS, TONES, Reading
from .rows import MAX_LINE, Kind, Lines, Row, Sheet, aligned, reading_in

MCBOPOMOFO, VCHEWING, MICROSOFT, CHEWING = "McBopomofo", "vChewing", "Microsoft New Phonetic", "libchewing text"
_DEMOTION = -114.514
_SEPARATORS = ' \xa0\t,;"'
_TYPED_SEPARATORS = _SEPARATORS + "\u3000，；：:|"  # these may be part of a phrase, too
_FIELD = re.compile(f"[^{_SEPARATORS}]+")
_ZHUYIN = re.compile(f"[{SYMBOLS}{TONES}]|^[-一丨丫\u3000]+$")
_NUMBER = re.compile(r"-?\d+(\.\d+)?")
_COUNT = r"\d++(?:[,.\xa0]\d++)*+(?:[eE]\+?\d+)?"  # as a spreadsheet may have rewritten it
_COUNTED = re.compile(rf"[{_TYPED_SEPARATORS}]{_COUNT}[{_TYPED_SEPARATORS}]+[{SYMBOLS}一˙]")
_GAP = f"(?:[{_SEPARATORS}\u3000]++|[{_TYPED_SEPARATORS}])"  # a mark before a space ends the phrase: 敬啟者：
_PLAIN = re.compile(
    rf'(?P<quote>"?)(?P<text>[{HAN}]++)(?P=quote)(?:(?P<before>{_GAP}){_COUNT})?(?P<after>{_GAP}?)'
    rf'(?P<reading>[{SYMBOLS}˙一丫][-{SYMBOLS}{TONES}一丫 \u3000]*+)"?'
)
# Chinese beside Zhuyin or a lone number: more likely a column that slipped in than part of a phrase.
_DOUBTFUL = re.compile(rf"[{HAN}][^{HAN}{SYMBOLS}]*+[{SYMBOLS}]|^\d+\s+[{HAN}]|[{HAN}][{_TYPED_SEPARATORS}]+\d+$")
_SPACED = re.compile(f"[{SYMBOLS}{TONES}] [{SYMBOLS}一]|[{SYMBOLS}]\u3000")
_QUOTED = re.compile('"(?:[^"]|"")*"')
_MATHEMATICAL = re.compile("[\U0001d400-\U0001d7ff]")


def read_list(lines: Lines, start: str, kind: Kind) -> Sheet:
    """The `start` of the file tells its format. `kind` is what its name says of its rows."""
    sheet = Sheet(name := _format_of([line[:MAX_LINE] for line in start.split("\n")]))
    kind = Kind.USED if name == CHEWING and kind == Kind.SAVED else kind

    def row(line: str, place: str) -> Row | None:
        if found := _plain_row(line := line.strip(), name, kind):
            return found
        found = _row(line, name, kind)
        if found and len(found.text) != len(found.reading) and _DOUBTFUL.search(found.text):
            sheet.repaired.append(f"{place}: took all of {found.text[:40]!r} as the phrase")
        return found

    return sheet.take("line", lines, row)


def mcbopomofo_line(text: str, reading: Reading, uses: int) -> str | None:
    """None if the format cannot hold the phrase."""
    return None if text[0] in "# " else f"{text} {'-'.join(reading)}"


def chewing_line(text: str, reading: Reading, uses: int) -> str | None:
    """None if the format cannot hold the phrase."""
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


def _plain_row(line: str, name: str, kind: Kind) -> Row | None:
    """Nearly every row is Chinese and a syllable for each character. Then it is clear whatever stands between."""
    found = _PLAIN.fullmatch(line)
    if not found:
        return None
    # Outside libchewing's files, a number is a count only in a column of its own.
    if (before := found["before"]) and name != CHEWING and (before != found["after"] or " " in before):
        return None
    try:
        reading = _reading(found["reading"], found["text"], name)
    except ReadingError:
        return None
    return Row(found["text"], reading, kind) if len(reading) == len(found["text"]) else None


def _row(line: str, name: str, kind: Kind) -> Row | None:
    """Any row: the text may hold separators and Zhuyin, and a weight and a comment may follow the reading."""
    if not line.strip(_SEPARATORS) or line.lstrip('"').startswith("#"):
        return None
    fields = list(_FIELD.finditer(line))
    if fields[-1][0].startswith("_"):
        raise ShunshouError(f"{fields[-1][0][:40]!r} remaps a punctuation key, and is no reading")
    spoken = [at for at, field in enumerate(fields) if field.start() and _ZHUYIN.search(field[0])]
    if not spoken:
        raise ReadingError(f"expected a phrase, a space and its Zhuyin, not {line[:40]!r}")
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
        return reading_in(written)
    if name != CHEWING and len(written.split(" ")) == len(text):
        return reading_in(written.replace("\u3000", ""))
    return reading_in(written if len(written.split()) == len(text) else written.replace("\u3000", ""))


def _unquoted(start: str) -> str:
    """The text, from all that comes before the next field."""
    text = start.removesuffix('"').rstrip()
    delimiter = text[-1] if len(text) > 1 and text[-1] in ",;" else ""
    in_columns = delimiter and start.removesuffix('"').endswith(delimiter)
    text = text.removesuffix(delimiter).rstrip()
    if _QUOTED.fullmatch(text):
        text = text[1:-1].replace('""', '"').strip()
    elif in_columns and delimiter in (text := text.strip(delimiter)):
        raise ShunshouError(f"more than one column comes before the reading: {text[:40]!r}")
    return text.replace("\xa0", " ")
