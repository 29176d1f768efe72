"""A trie of the runs of characters that texts have had, with what the lexicon says of each. It grows on demand."""

from __future__ import annotations

from _thread import allocate_lock

from ...dicts.han import is_han
from ...dicts.lexicon import Lexicon, Word
from ...lm.scorer import literal
from .pronunciation import Pronunciation

_UNREADABLE = -12.0  # the score of a character that is no word
_MAX_RUNS = 150_000  # about 55 MB, which takes millions of characters of varied prose
_NO_CHILDREN: list[Run | None] = []  # shared, so that the garbage collector has fewer lists to visit


class Run:
    __slots__ = (
        "children",
        "dead_ends",
        "following",
        "is_phrase",
        "is_word",
        "pronunciation",
        "score",
        "several",
        "usual",
        "word",
    )

    is_word: bool  # or else it only starts longer ones, and lacks the next four
    word: Word  # under its first standard reading
    score: float
    is_phrase: bool  # `word.composed`, which would slow `annotate` by some percent if fetched at each step
    several: bool  # whether it has other standard readings
    usual: Word | None  # this and the next are what `pronounce` says, once the word has been read
    pronunciation: Pronunciation | None
    # A string is searched sooner than a dictionary, whose keys would lie all over memory.
    following: str  # the next character of each child
    children: list[Run | None]  # None until it is looked up
    # Thousands of words may start with one character, so its children are added as texts call for them.
    dead_ends: str | None  # the characters found not to follow it; None if `following` is complete


class Runs:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon, self._lock = lexicon, allocate_lock()
        self._characters: dict[int, Run] = {}  # by code point
        self._size = 0

    def first(self, char: str) -> Run:
        """The run of one character, which is always a word: a literal, if it has no reading."""
        run = self._characters.get(ord(char))
        if run is None:
            readings = self._lexicon.readings(char) if is_han(char) else []
            run = self._characters[ord(char)] = new_run(readings or [literal(char)], "")
            if is_han(char):
                run.dead_ends, run.children = "", []
            if not readings:
                run.score, run.usual = _UNREADABLE, run.word
            self._count()
        return run

    def longer(self, run: Run, text: str, first: int, end: int) -> Run | None:
        """The run `text[first:end]`, given the one that is a character shorter. None if no word starts so."""
        char = text[end - 1]
        if char in run.following:
            at = run.following.find(char)
            child = run.children[at]
            if child is None:
                child = run.children[at] = self._look_up(text[first:end])
            return child
        if run.dead_ends is None or char in run.dead_ends:
            return None
        child = self._look_up(text[first:end]) if is_han(char) else None
        if child is None:
            run.dead_ends += char
        else:
            with self._lock:
                run.children.append(child)
                run.following += char
        return child

    def _look_up(self, part: str) -> Run | None:
        readings, following = self._lexicon.branch(part)
        if not readings and not following:
            return None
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
        run.score, run.is_phrase = run.word.frequency, run.word.composed
    run.usual = run.pronunciation = None
    run.following, run.children, run.dead_ends = following, _NO_CHILDREN, None
    if following:
        run.children = [None] * len(following)
    return run
