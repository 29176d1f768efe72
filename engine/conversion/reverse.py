"""Reverse conversion: from text to its words and their readings."""

from __future__ import annotations

from itertools import chain, islice, product

from ...dicts.codes import length_of, reading_of
from ...dicts.errors import ReadingError
from ...dicts.han import is_han
from ...dicts.lexicon import MAX_WORD, Word
from ...dicts.syllables import Reading
from ...lm.scorer import literal
from ...profiles.entry import BLOCKED, SAVED
from .composer import extend, start
from .dictionary import Dictionary
from .nodes import Hypothesis

_UNREADABLE = -12.0  # the score of a character that is no word
_OWN_WORD = -4.0  # the score of a word of the user's
_LIKELY_SHARE = -0.7
_MOST_READINGS = 8
_MAX_CACHED = 300_000


class ReverseConverter:
    def __init__(self, dictionary: Dictionary) -> None:
        self.dictionary = dictionary
        # For each run of characters: its usual standard reading if it is a word, and whether a longer word starts so.
        self._known: dict[str, tuple[Word | None, bool]] = {}

    def words(self, text: str, personal: bool = True) -> list[Word]:
        """A text's words, each under its standard reading in that context."""
        from ...dicts.polyphones import rules_by_word  # it needs `re`, which is slow to import

        words, all_rules, end = self.cut(text, personal), rules_by_word(), 0
        for at, word in enumerate(words):
            start, end = end, end + len(word.text)
            rules = all_rules.get(word.text)
            code = rules.code_at(text, start, end) if rules is not None else ""
            # A reading that came from the profile stays.
            if code and code != word.code and word is self._known.get(word.text, (word,))[0]:
                words[at] = self.dictionary.word(code, word.text)
        return words

    def cut(self, text: str, personal: bool) -> list[Word]:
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
            for end in range(first + 1, min(size, first + MAX_WORD) + 1):
                part = text[first:end]
                word, score = None, 0.0
                if extends:
                    word, extends = self._known.get(part) or self._look_up(part)
                    score = word.frequency if word is not None else 0.0
                elif own is None:
                    break
                if own is not None and part in own and (mine := self._own_word(part, word)) is not None:
                    word, score = mine, max(_OWN_WORD, mine.frequency)
                if word is not None and base + score > scores[end]:
                    scores[end], last[end] = base + score, word
        words: list[Word] = []
        while size:
            words.append(last[size] or literal(text[size - 1]))
            size -= len(words[-1].text)
        words.reverse()
        return words

    def syllables(self, text: str, personal: bool = True) -> list[str]:
        """One for each character; "" where it has no reading."""
        return [syllable for word in self.words(text, personal) for syllable in (reading_of(word.code) or ("",))]

    def likely_readings(self, text: str) -> list[Reading]:
        """The ways in which someone may read a phrase, likeliest first. In a name, 樂 could go either way."""
        options: list[list[Reading]] = []
        for word in self.words(text):
            if not word.code:
                raise ReadingError(f"no reading is known for {word.text!r}: give one for the phrase")
            others = self.dictionary.lexicon.readings(word.text) if len(word.text) == 1 else []
            codes = [word.code] + [other.code for other in others if other.share > _LIKELY_SHARE]
            options.append([reading_of(code) for code in dict.fromkeys(codes)])
        return [tuple(chain(*parts)) for parts in islice(product(*options), _MOST_READINGS)]

    def context_after(self, text: str) -> Hypothesis:
        """A text as the context for what is typed next."""
        hypothesis = start(self.dictionary)
        for word in self.cut(text, False):
            hypothesis = extend(self.dictionary.scorer, hypothesis, self.dictionary.chunk(word))
        hypothesis.back = None
        return hypothesis

    def _look_up(self, part: str) -> tuple[Word | None, bool]:
        if len(self._known) > _MAX_CACHED:
            self._known = {}
        lexicon = self.dictionary.lexicon
        chinese = is_han(part[-1])
        readings = lexicon.readings(part) if chinese else []
        extends = bool(readings) or (chinese and lexicon.has_prefix(part))
        found = self._known[part] = (_standard(readings), extends)
        return found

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


def _standard(readings: list[Word]) -> Word | None:
    for word in readings:
        if word.standard:
            return word
    return readings[0] if readings else None
