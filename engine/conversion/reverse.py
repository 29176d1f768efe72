"""Reverse conversion: from text to its words and their readings."""

from __future__ import annotations

from ...dicts.codes import length_of, reading_of
from ...dicts.han import is_han
from ...dicts.lexicon import MAX_WORD, Word
from ...profiles.entry import BLOCKED, SAVED
from .composer import extend, start
from .dictionary import Dictionary
from .nodes import Hypothesis
from .pronunciation import Pronunciation, pronounce

_UNREADABLE = -12.0  # the score of a character that is no word
_OWN_WORD = -4.0  # the score of a word of the user's
_MAX_CACHED = 300_000


class Run:
    """What the lexicon says of a run of characters."""

    __slots__ = ("extends", "pronounced", "several", "word")

    word: Word | None  # under its first standard reading, if the run is a word
    several: bool  # whether it has other standard readings
    extends: bool  # whether a longer word may start so
    pronounced: tuple[Word, Pronunciation | None] | None  # worked out when the word is first read


class ReverseConverter:
    def __init__(self, dictionary: Dictionary) -> None:
        self.dictionary = dictionary
        self._runs: dict[str, Run] = {}
        self._no_word = _new_run([], False)

    def words(self, text: str, personal: bool = True) -> list[Word]:
        """A text's words, each under its standard reading in that context."""
        words, end = self.cut(text, personal), 0
        for at, word in enumerate(words):
            start, end = end, end + len(word.text)
            run = self._run(word.text)
            if run.word is not None and run.word.code == word.code:  # a reading that came from the profile stays
                usual, pronunciation = run.pronounced or self.pronounced(word)
                words[at] = usual if pronunciation is None else pronunciation.at(self, text, start)
        return words

    def pronounced(self, word: Word) -> tuple[Word, Pronunciation | None]:
        """What `pronounce` says of a word that `cut` gave."""
        run = self._run(word.text)
        if run.word is None:
            return word, None
        if run.pronounced is None:
            run.pronounced = pronounce(self, word, run.several)
        return run.pronounced

    def cut(self, text: str, personal: bool, longest: int = MAX_WORD) -> list[Word]:
        """The likeliest way to cut a text into words. What has no reading comes as one literal per character."""
        size = len(text)
        own = (self.dictionary.profile.codes_by_text() or None) if personal else None
        scores = [0.0] + [-1e300] * size
        last: list[Word | None] = [None] * (size + 1)
        for first in range(size):
            base: float = scores[first]
            if base + _UNREADABLE > scores[first + 1]:
                scores[first + 1], last[first + 1] = base + _UNREADABLE, None
            extends = True
            for end in range(first + 1, min(size, first + longest) + 1):
                if not extends and own is None:
                    break
                part = text[first:end]
                word, score = None, 0.0
                if extends:
                    run = self._run(part)
                    word, extends = run.word, run.extends
                    score = word.frequency if word is not None else 0.0
                if own is not None and part in own and (mine := self._own_word(part, word)) is not None:
                    word, score = mine, max(_OWN_WORD, mine.frequency)
                if word is not None and base + score > scores[end]:
                    scores[end], last[end] = base + score, word
        words: list[Word] = []
        while size:
            word = last[size]
            if word is None:
                chunk = self.dictionary.literal(text[size - 1]).chunks[0]
                word = chunk.word
            words.append(word)
            size -= len(word.text)
        words.reverse()
        return words

    def syllables(self, text: str, personal: bool = True) -> list[str]:
        """One for each character; "" where it has no reading."""
        return [syllable for word in self.words(text, personal) for syllable in (reading_of(word.code) or ("",))]

    def context_after(self, text: str) -> Hypothesis:
        """A text as the context for what is typed next."""
        hypothesis = start(self.dictionary)
        for word in self.cut(text, False):
            hypothesis = extend(self.dictionary.scorer, hypothesis, self.dictionary.chunk(word))
        hypothesis.back = None
        return hypothesis

    def _run(self, part: str) -> Run:
        run = self._runs.get(part)
        if run is None:
            lexicon = self.dictionary.lexicon
            if not is_han(part[-1]):
                return self._no_word
            if len(self._runs) > _MAX_CACHED:
                self._shrink()
            run = _new_run(lexicon.readings(part), True) if lexicon.has_prefix(part) else self._no_word
            self._runs[part] = run
        return run

    def _shrink(self) -> None:
        """Keep the runs that start words, which are fewer and cost more to look up, unless they are too many."""
        kept = {part: run for part, run in self._runs.items() if run is not self._no_word}
        self._runs = kept if len(kept) < _MAX_CACHED // 2 else {}

    def _own_word(self, text: str, listed: Word | None) -> Word | None:
        """The user's reading counts for a word that the lexicon lacks, or that was saved under another."""
        if listed is not None and len(text) == 1:
            return None
        entries = [
            entry
            for entry in self.dictionary.profile.named(text)
            if length_of(entry.code) == len(text)
            and entry.state != BLOCKED
            and (listed is None or entry.state == SAVED)
        ]
        if not entries or (listed is not None and any(entry.code == listed.code for entry in entries)):
            return listed if entries else None
        return self.dictionary.word(entries[0].code, text)


def _new_run(readings: list[Word], extends: bool) -> Run:
    run, standard = Run(), [word for word in readings if word.standard] or readings
    run.word, run.several, run.extends = standard[0] if standard else None, len(standard) > 1, extends
    run.pronounced = None
    return run
