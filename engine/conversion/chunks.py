"""What the dictionary finds for a reading, and the cache that keeps it until the profile changes."""

from __future__ import annotations

from collections import deque
from operator import attrgetter

from ...dicts.codes import covers, heads_of, is_partial, length_of, prefixes_of, reading_of
from ...dicts.han import PRONOUNS
from ...dicts.lexicon import Homophones, Word
from ...lm.scorer import Scorer
from ...profiles.user_model import Preference, context_name

_MAX_EXACT = 2_000  # codes of several syllables; more is hardly faster, and each takes a kilobyte
_MAX_PARTIAL = 12_000  # and so many more with wildcards, since typing without tones meets far more codes
_UPPER_BOUND = attrgetter("upper_bound")


class Chunk:
    """A word that the composer can place, with the parts of its score that need no context."""

    __slots__ = (
        "context_free",
        "estimate",
        "gain",
        "has_neighbours",
        "line",
        "name",
        "preference",
        "pronoun",
        "spelling",
        "upper_bound",
        "word",
        "word_class",
    )

    word: Word
    word_class: int
    name: str  # what it counts as when it is another word's neighbour
    pronoun: str  # 他, 她 or 它, if it starts with one
    preference: Preference | None
    line: bytes | None  # the stored form of the entry that it was made from
    gain: float  # what that adds anywhere
    has_neighbours: bool  # whether it adds more beside some words
    context_free: float  # the part of the base model's score that no context changes
    estimate: float  # its whole score in an ordinary context
    upper_bound: float  # its whole score in the context that the profile likes best
    spelling: str  # its reading in Zhuyin, once `reading` has worked that out

    def reading(self) -> str:
        if not self.spelling:
            self.spelling = " ".join(reading_of(self.word.code)) if self.word.code else self.word.text
        return self.spelling


def new_chunk(word: Word, scorer: Scorer, preference: Preference | None) -> Chunk:
    """A function, since a compiled constructor cannot have typed arguments."""
    chunk = Chunk.__new__(Chunk)
    chunk.word, chunk.word_class, chunk.preference = word, word.word_class, preference
    chunk.name, chunk.spelling = context_name(word), ""
    first = word.text[0]
    chunk.pronoun = word.text[:1] if first in PRONOUNS else ""
    chunk.line, chunk.gain, chunk.has_neighbours = None, 0.0, False
    if word.code:
        chunk.context_free = scorer.context_free(word)
        chunk.estimate = chunk.upper_bound = scorer.estimate(word)
    else:  # literal text has no rivals
        chunk.context_free = chunk.estimate = chunk.upper_bound = 0.0
    if preference is not None:
        chunk.gain, chunk.has_neighbours = preference.anywhere, preference.has_neighbours()
        chunk.estimate += chunk.gain
        chunk.upper_bound = chunk.estimate + preference.upper_bound
    return chunk


def by_upper_bound(chunks: list[Chunk]) -> tuple[Chunk, ...]:
    """Highest first. As a rule they are in that order already. The garbage collector stops visiting such a tuple."""
    last = 1e300
    for chunk in chunks:
        if chunk.upper_bound > last:
            return tuple(sorted(chunks, key=_UPPER_BOUND, reverse=True))
        last = chunk.upper_bound
    return tuple(chunks)


class Matches:
    """The words that match one code. A change in the profile makes new ones, so a lattice can keep the old."""

    __slots__ = (
        "blocked",
        "by_text",
        "chunks",
        "code",
        "homophones",
        "next_heads",
        "other_texts",
        "shortlist",
        "stale",
    )

    code: str
    homophones: Homophones
    shortlist: tuple[Chunk, ...]  # the lexicon's likeliest words, by falling upper bound
    chunks: tuple[Chunk, ...]  # the same, with every word that the profile knows
    next_heads: int  # a mask of the syllables with which longer words go on
    blocked: list[str] | None
    stale: bool  # whether the profile's part is out of date. The lexicon's can be used again
    # The dictionary fills these two in when they are first needed.
    by_text: dict[str, Chunk] | None
    other_texts: list[str] | None


def new_matches(code: str, homophones: Homophones, shortlist: tuple[Chunk, ...], next_heads: int) -> Matches:
    matches = Matches.__new__(Matches)
    matches.code, matches.homophones, matches.next_heads, matches.stale = code, homophones, next_heads, False
    matches.shortlist = matches.chunks = shortlist
    matches.blocked = matches.by_text = matches.other_texts = None
    return matches


class MatchCache:
    """The oldest code leaves as each new one comes, so no key waits for many. Call all but `get` under a lock."""

    def __init__(self) -> None:
        self._matches: dict[str, Matches] = {}
        # Single syllables are in neither queue: there are few of them, and they are the slowest to look up.
        self._exact_queue: deque[str] = deque()
        self._partial_queue: deque[str] = deque()
        self._partial: dict[str, tuple[str, ...]] = {}  # the codes that have wildcards, by their heads

    def get(self, code: str) -> Matches | None:
        return self._matches.get(code)

    def put(self, code: str, matches: Matches) -> None:
        size = len(self._matches)
        self._matches[code] = matches
        if len(self._matches) == size:
            return
        queue, most = self._exact_queue, _MAX_EXACT
        if is_partial(code):
            queue, most, heads = self._partial_queue, _MAX_PARTIAL, heads_of(code)
            self._partial[heads] = self._partial.get(heads, ()) + (code,)  # noqa: RUF005
        if length_of(code) > 1:
            queue.append(code)
            if len(queue) > most:
                self._drop(queue.popleft())

    def expire(self, code: str | None) -> None:
        """The profile has changed under a code. None means that anything may have changed."""
        if code is None:
            self._matches, self._partial, self._exact_queue, self._partial_queue = {}, {}, deque(), deque()
        elif self._matches:
            for changed in [code, *prefixes_of(code)]:
                self._retire(changed)
                for partial in self._partial.get(heads_of(changed), ()):
                    if covers(partial, changed):
                        self._retire(partial)

    def _retire(self, code: str) -> None:
        matches = self._matches.get(code)
        if matches is not None:
            matches.stale = True

    def _drop(self, code: str) -> None:
        del self._matches[code]
        if is_partial(code):
            heads = heads_of(code)
            others = self._partial.pop(heads)[1:]  # they too are in the order of the queue
            if others:
                self._partial[heads] = others
