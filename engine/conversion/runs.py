"""A trie of the runs of characters that texts have had, with what the lexicon says of each. It grows on demand."""

from __future__ import annotations

from _thread import allocate_lock

from ...dicts.han import is_han
from ...dicts.lexicon import Lexicon, Word
from ...lm.scorer import literal
from .pronunciation import Pronunciation

_UNREADABLE = -12.0  # the score of a character that is no word
_MAX_RUNS = 150_000  # at about 500 bytes each; three million characters of mixed prose make 110,000
_NO_CHILDREN: list[Run | None] = []  # shared, so that the garbage collector has fewer lists to visit


class Run:
    __slots__ = ("children", "following", "is_open", "is_word", "pronunciation", "score", "several", "usual", "word")

    is_word: bool  # or else it only starts longer ones, and lacks the next three
    word: Word  # under its first standard reading
    score: float
    several: bool  # whether it has other standard readings
    usual: Word | None  # this and the next are what `pronounce` says, once the word has been read
    pronunciation: Pronunciation | None
    # A string is searched sooner than a dictionary, whose keys would lie all over memory.
    following: str  # the next character of each child
    children: list[Run | None]  # None until it is looked up
    is_open: bool  # whether `following` lacks some, as for one character, which thousands of words may start with


class Runs:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon, self._lock = lexicon, allocate_lock()
        self._characters: dict[str, Run] = {}
        self._size = 0
        self._dead_end = new_run([], "")

    def first(self, char: str) -> Run:
        """The run of one character, which is always a word: a literal, if it has no reading."""
        run = self._characters.get(char)
        if run is None:
            readings = self._lexicon.readings(char) if is_han(char) else []
            run = self._characters[char] = new_run(readings or [literal(char)], "")
            run.is_open, run.children = is_han(char), []
            if not readings:
                run.score, run.usual = _UNREADABLE, run.word
            self._count()
        return run

    def longer(self, run: Run, text: str, first: int, end: int) -> Run | None:
        """The run `text[first:end]`, given the one that is a character shorter. None if no word starts so."""
        char = text[end - 1]
        at = run.following.find(char)
        if at >= 0:
            child = run.children[at]
            if child is None:
                child = run.children[at] = self._look_up(text[first:end])
        elif run.is_open:
            child = self._look_up(text[first:end]) if is_han(char) else self._dead_end
            with self._lock:
                run.children.append(child)
                run.following += char
        else:
            return None
        return None if child is self._dead_end else child

    def _look_up(self, part: str) -> Run:
        readings, following = self._lexicon.branch(part)
        if not readings and not following:
            return self._dead_end
        self._count()
        return new_run(readings, following)

    def _count(self) -> None:
        self._size += 1
        if self._size > _MAX_RUNS:
            self._characters, self._size = {}, 0


def new_run(readings: list[Word], following: str) -> Run:
    """`readings` are as the lexicon gives them, with the standard ones first."""
    run = Run()
    run.is_word = len(readings) > 0
    if run.is_word:
        run.word, run.several = readings[0], len(readings) > 1 and readings[1].standard
        run.score = run.word.frequency
    run.usual = run.pronunciation = None
    run.following, run.children, run.is_open = following, _NO_CHILDREN, False
    if following:
        run.children = [None] * len(following)
    return run
