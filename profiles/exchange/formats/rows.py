"""What the readers of other engines' files give: rows, and a remark for each that could not be taken as it is."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple, Protocol, TypeVar

from ....dicts.errors import ReadingError, ShunshouError
from ....dicts.syllables import SOUNDS, TONES, Reading, join_tone, parse_reading
from ...entry import check_phrase

T = TypeVar("T")
Lines = Iterable[tuple[int, str]]  # each with its number
MAX_ROWS = 2_000_000
MAX_LINE = 2000  # characters
TOO_MANY_ROWS = f"more than the limit of {MAX_ROWS:,} rows; split it"
_WELL_SPELT = {syllable: syllable for sound in SOUNDS for tone in TONES for syllable in [join_tone(sound, tone)]}


class Knowledge(Protocol):
    """What only the engine knows."""

    def reading(self, text: str, code: str) -> tuple[Reading, bool]:
        """A text's reading from Pinyin or Daqian codes, else from the lexicon; and whether the code gave it."""
        ...

    def listed_codes(self, text: str) -> list[str]:
        """The readings under which the lexicon has a text."""
        ...


class Kind(Enum):
    """What a row meant to the engine that wrote it."""

    SAVED = auto()  # the user entered it
    USED = auto()  # the engine may have learned it unasked
    EXCLUDED = auto()
    DEMOTED = auto()
    DELETED = auto()


class Row(NamedTuple):
    """A phrase under one reading."""

    text: str
    reading: Reading
    kind: Kind


@dataclass
class Sheet:
    """All that one file gave."""

    format: str
    rows: list[tuple[str, Row]] = field(default_factory=list[tuple[str, Row]])  # each with its place: "line 3"
    skipped: list[str] = field(default_factory=list[str])
    repaired: list[str] = field(default_factory=list[str])  # only where the repair is a guess

    def take(self, unit: str, items: Iterable[tuple[int, T]], parse: Callable[[T, str], Row | None]) -> Sheet:
        """`parse` gets an item and its place. It raises ShunshouError for a bad one, and gives None for no row."""
        for number, item in items:
            place = f"{unit} {number}"
            try:
                if number > MAX_ROWS:
                    raise ValueError(TOO_MANY_ROWS)
                if isinstance(item, str) and len(item) > MAX_LINE:
                    raise ShunshouError(f"longer than {MAX_LINE} characters")
                if row := parse(item, place):
                    check_row(row.text, row.reading)
                    self.rows.append((place, row))
            except ShunshouError as error:
                self.skipped.append(f"{place}: {error}")
        return self


def reading_in(written: str) -> Reading:
    """`parse_reading`, for a file: quick where nothing needs repair, and all rows share their syllables' strings."""
    if len(written) > MAX_LINE:
        raise ReadingError(f"its reading is longer than {MAX_LINE} characters")
    try:
        return tuple([_WELL_SPELT[part] for part in written.replace("-", " ").split()])
    except KeyError:
        return parse_reading(written)


def check_row(text: str, reading: Reading) -> None:
    """Raises ShunshouError unless a profile can hold the phrase."""
    check_phrase(text, reading)
    if not reading:
        raise ReadingError(f"{text[:40]!r} has no reading")


def aligned(text: str, reading: Reading) -> Reading:
    """For engines that keep one syllable to a character."""
    if len(text) != len(reading):
        raise ReadingError(f"{text[:40]!r} has {len(text)} characters but {len(reading)} syllables")
    return reading
