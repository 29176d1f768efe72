"""What the dictionary finds for a reading, and the cache that keeps it until the profile changes."""

from __future__ import annotations

from ...dicts.codes import covers, heads_of, is_partial, length_of, prefixes_of, reading_of
from ...dicts.han import PRONOUNS
from ...dicts.lexicon import Homophones, Word
from ...lm.scorer import Scorer
from ...profiles.user_model import Preference, context_name

MAX_CACHED = 8_000  # more is hardly faster, and each takes about a kilobyte
_MANY_PARTIAL = 500  # then tones are being left out, which meets far more codes: a larger cache saves a fifth of a key


class Chunk:
    """A word that the composer can place, with the parts of its score that need no context."""

    __slots__ = (
        "context_free",
        "estimate",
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
    chunk = Chunk()
    chunk.word, chunk.word_class, chunk.preference = word, word.word_class, preference
    chunk.name, chunk.spelling = context_name(word), ""
    chunk.pronoun = word.text[0] if word.text[0] in PRONOUNS else ""
    if word.code:
        chunk.context_free = scorer.context_free(word)
        chunk.estimate = chunk.upper_bound = scorer.estimate(word)
    else:  # literal text has no rivals
        chunk.context_free = chunk.estimate = chunk.upper_bound = 0.0
    if preference is not None:
        chunk.estimate += preference.anywhere
        chunk.upper_bound = chunk.estimate + preference.upper_bound
    return chunk


class Matches:
    """The words that match one code. A change in the profile makes new ones, so a lattice can keep the old."""

    __slots__ = ("blocked", "by_text", "chunks", "code", "homophones", "next_heads", "other_texts", "shortlist")

    def __init__(self, code: str, homophones: Homophones, shortlist: list[Chunk], next_heads: int) -> None:
        self.code, self.homophones = code, homophones
        self.shortlist = shortlist  # the lexicon's likeliest words, by falling upper bound
        self.chunks = shortlist  # the same, with every word that the profile knows
        self.next_heads = next_heads  # a mask of the syllables with which longer words go on
        self.blocked: list[str] | None = None
        # The dictionary fills these two in when they are first needed.
        self.by_text: dict[str, Chunk] | None = None
        self.other_texts: list[str] | None = None


class MatchCache:
    """Call all but `get` under the profile's lock."""

    def __init__(self) -> None:
        self._fresh: dict[str, Matches] = {}
        self._stale: dict[str, Matches] = {}  # the profile's part is out of date, but the lexicon's can be used again
        self._partial: dict[str, list[str]] = {}  # the fresh codes that have wildcards, by their heads

    def get(self, code: str) -> Matches | None:
        return self._fresh.get(code)

    def take_stale(self, code: str) -> Matches | None:
        return self._stale.pop(code, None) if self._stale else None

    def put(self, code: str, matches: Matches) -> None:
        if len(self._fresh) + len(self._stale) > (4 * MAX_CACHED if len(self._partial) > _MANY_PARTIAL else MAX_CACHED):
            self._shrink()
        if is_partial(code):
            self._partial.setdefault(heads_of(code), []).append(code)
        self._fresh[code] = matches

    def expire(self, code: str | None) -> None:
        """The profile has changed under a code. None means that anything may have changed."""
        if code is None:
            self._fresh, self._stale, self._partial = {}, {}, {}
        elif self._fresh:
            for changed in [code, *prefixes_of(code)]:
                self._retire(changed)
                heads = heads_of(changed)
                others: list[str] = []
                for partial in self._partial.pop(heads, ()):
                    if covers(partial, changed):
                        self._retire(partial)
                    else:
                        others.append(partial)
                if others:
                    self._partial[heads] = others

    def _retire(self, code: str) -> None:
        matches = self._fresh.pop(code, None)
        if matches is not None and matches.chunks:
            self._stale[code] = matches

    def _shrink(self) -> None:
        """Keep only single syllables: there are few of them, and they are the slowest to look up."""
        self._fresh = {code: matches for code, matches in self._fresh.items() if length_of(code) == 1}
        self._partial = {heads: codes for heads, codes in self._partial.items() if len(heads) == 1}
        self._stale = {}
