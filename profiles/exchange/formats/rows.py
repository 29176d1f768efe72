"""What the readers of other engines' files give: rows as they were written, and a remark on each that is left out."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

from ....dicts.errors import ShunshouError

T = TypeVar("T")
Lines = Iterable[tuple[int, str]]  # each with its number
MAX_ROWS = 2_000_000
TOO_MANY_ROWS = f"more than the limit of {MAX_ROWS:,} rows; split it"

# The kinds of row, by what it meant to the engine that wrote it.
LISTED = "listed"  # the user entered it
USED = "used"  # the engine may have learned it unasked
VOCABULARY = "vocabulary"  # a word of a whole dictionary, which its weight ranks
EXCLUDED, DELETED = "excluded", "deleted"


class Row(NamedTuple):
    """A phrase of a file. Nothing about it has been checked yet."""

    text: str
    reading: str  # Zhuyin, Pinyin, Daqian keys, an abbreviation, or nothing
    kind: str
    weight: float | None = None  # a count, or if negative a log10 probability


class UnsupportedRowError(ShunshouError):
    """A row that is understood, but holds nothing that a profile can use."""


@dataclass
class UserDictionary:
    """All that one file gave."""

    format: str
    unit: str = "line"  # what its rows are numbered by
    has_shortcuts: bool = False  # whether the format lets Chinese text stand under a reading of another length
    rows: dict[int, Row] = field(default_factory=dict[int, Row])  # by number
    skipped: dict[int, str] = field(default_factory=dict[int, str])  # the cause, by number
    repaired: dict[int, str] = field(default_factory=dict[int, str])
    misread: int = 0  # how many of the skipped rows were not understood

    def read(self, items: Iterable[tuple[int, T]], parse: Callable[[T], Row | None]) -> UserDictionary:
        """Add the rows of some numbered items. `parse` raises ShunshouError for a bad one, or gives None for no row."""
        for number, item in items:
            if number > MAX_ROWS:
                raise ValueError(TOO_MANY_ROWS)
            try:
                if row := parse(item):
                    self.rows[number] = row
            except ShunshouError as error:
                self.skip(number, error)
        return self

    def skip(self, number: int, error: ShunshouError) -> None:
        self.skipped[number] = str(error)
        if not isinstance(error, UnsupportedRowError):
            self.misread += 1

    def remarks(self, causes: dict[int, str]) -> list[str]:
        """Each cause after its place, as in "line 3: …"."""
        return [f"{self.unit} {number}: {cause}" for number, cause in sorted(causes.items())]
