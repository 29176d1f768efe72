# cython: binding=True
"""What a session shows: plain values that a front end only has to draw."""

from __future__ import annotations

from ..dicts.records import NamedTuple

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


NO_SCORE = -99.0  # of a candidate that is no word; language models write log 0 so

# Makes a named tuple without its constructor, which takes longer than most keys do.
new_tuple: Any = getattr(tuple, "__new__")  # noqa: B009


class Candidate:
    """Text that could replace characters `start` to `end` of the preedit.

    Not a named tuple: a list has hundreds, and making tuples would take half its time.
    """

    __slots__ = ("end", "group", "original", "start", "text")

    def __init__(self, text: str, start: int, end: int, group: Any = None, original: str = "") -> None:
        """The engine gives the last two: where it came from, and its text before any change of script."""
        self.text, self.start, self.end, self.group, self.original = str(text), start, end, group, original

    @property
    def reading(self) -> tuple[str, ...]:
        """Its syllables, if it is a word."""
        return () if self.group is None else self.group.reading(self.original)

    @property
    def score(self) -> float:
        """How well it fits between its neighbours, in log10. Most are never asked for, so it is worked out now."""
        return NO_SCORE if self.group is None else self.group.score(self.original)

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Candidate)
            and self.text == other.text
            and self.start == other.start
            and self.end == other.end
        )

    def __hash__(self) -> int:
        return hash((self.text, self.start, self.end))

    def __reduce__(self) -> tuple[type[Candidate], tuple[str, int, int, _CopiedGroup]]:
        return Candidate, (self.text, self.start, self.end, _CopiedGroup(self.reading, self.score))

    def __repr__(self) -> str:
        return f"Candidate(text={self.text!r}, start={self.start}, end={self.end})"


class _CopiedGroup:
    """What a pickled candidate keeps of its group, which holds the whole model."""

    kind = ""

    def __init__(self, reading: tuple[str, ...], score: float) -> None:
        self._reading, self._score = reading, score

    def reading(self, _text: str) -> tuple[str, ...]:
        return self._reading

    def score(self, _text: str) -> float:
        return self._score


class Page(NamedTuple):
    """The visible part of the candidate window or the symbol menu."""

    items: tuple[str, ...]
    highlight: int  # in `items`
    number: int  # from 0
    total: int  # of pages
    labels: tuple[str, ...] = ()  # the key that picks each item


class View(NamedTuple):
    """A snapshot of a session after a key, with all that a front end draws."""

    handled: bool  # if not, the key is the application's
    commit: str  # text that this key sent to the application
    preedit: str  # the open syllable included
    cursor: int
    syllable: str  # the open syllable, as it stands just before the cursor
    reading: str  # what the preedit's text was taken to be read as
    page: Page | None
    mark: tuple[int, int] | None  # the marked range of the preedit
    english: bool
    full_width: bool
    notice: str  # why a key did nothing, or what it saved or forgot
    associations: tuple[str, ...]  # what may follow the commit; Shift+digit picks
    completion: str  # how the sentence may go on; Tab accepts it
    erase: int = 0  # characters that the application must delete before its cursor; only after the key `Reconvert`
