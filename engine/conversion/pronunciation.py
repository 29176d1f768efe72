"""Chooses each word's standard reading in a text.

The lexicon is sure of most words. It is not sure of a polyphone alone, nor of a phrase such as 我得 or 很長, whose
reading was put together by machine. There the rules of `dicts.polyphones` decide.
"""

from __future__ import annotations

from ...dicts.codes import code_of, reading_of
from ...dicts.lexicon import NAME_FREQUENCY, Word
from ...dicts.polyphones import Rules, table
from ...dicts.syllables import NEUTRAL_TONE, Reading

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .reverse import ReverseConverter

_NAME_LENGTH = 3
_LEAST_NAME = -9.0  # few names have a lower score


class Pronunciation:
    """A word whose reading depends on the text around it."""

    def __init__(
        self, usual: Word, rules: Rules | None, surname: Word | None, parts: list[tuple[int, Pronunciation]]
    ) -> None:
        """`surname` is the word as a surname, if it is then read otherwise. `parts` come with their offsets in it."""
        self._usual, self._rules, self._surname, self._parts = usual, rules, surname, parts
        self._by_reading: dict[Reading, Word] = {}

    def at(self, reverse: ReverseConverter, text: str, start: int) -> Word:
        """The word under the reading that it has at an offset of a text."""
        reading = self._ruled(reverse, text, start)
        if not reading:
            return self._usual
        if reading not in self._by_reading:
            self._by_reading[reading] = reverse.dictionary.word(code_of(reading), self._usual.text)
        return self._by_reading[reading]

    def _ruled(self, reverse: ReverseConverter, text: str, start: int) -> Reading:
        """The reading that the text around the word calls for, if any."""
        if self._surname is not None and _is_name(reverse, text[start : start + _NAME_LENGTH]):
            return reading_of(self._surname.code)
        if self._rules is not None:
            return self._rules.reading_at(text, start, start + len(self._usual.text))
        reading: Reading = ()
        for offset, part in self._parts:
            if ruled := part._ruled(reverse, text, start + offset):
                reading = reading or reading_of(self._usual.code)
                reading = reading[:offset] + ruled + reading[offset + len(ruled) :]
        return reading


def pronounce(reverse: ReverseConverter, word: Word, several: bool) -> tuple[Word, Pronunciation | None]:
    """A word under its usual reading, and what finds its reading in a text if that varies.

    `several` is whether the lexicon has more than one standard reading for it.
    """
    text, known, lexicon = word.text, table(), reverse.dictionary.lexicon
    rules, doubtful = known.rules.get(text), several or word.composed
    if rules is None and not several and len(text) < 3 and not known.affects(text, word.composed):
        return word, None
    reading, parts = list(reading_of(word.code)), dict[int, Pronunciation]()
    if several and len(text) > 1:  # the lists give 媽媽 and 兒子 with a full tone too, since people type them so
        readings = [reading_of(other.code) for other in lexicon.readings(text) if other.standard]
        reading = list(max([tuple(reading), *readings], key=_neutral_tones))
    if rules is not None:
        reading = list(rules.usual or reading)
    elif len(text) > 1:
        parts = _follow_parts(reverse, word, reading, doubtful)
    for at, syllable in known.corrections_of(text).items():
        reading[at] = syllable
        parts.pop(at, None)
    code = code_of(tuple(reading))
    usual = word if code == word.code else reverse.dictionary.word(code, text)
    surname = next((other for other in lexicon.surnames(text)[:1] if other.code != code), None)
    varies = parts or surname is not None or (rules is not None and rules.rows)
    return usual, Pronunciation(usual, rules, surname, list(parts.items())) if varies else None


def _follow_parts(
    reverse: ReverseConverter, word: Word, reading: list[str], doubtful: bool
) -> dict[int, Pronunciation]:
    """Mend a phrase's reading by those of the words in it. Returns the ones that vary, by their offsets.

    The lists' readings of short words are sounder than those of phrases: 覺得 is right where 我覺得 is not. A character
    alone is no guide, since it may be read otherwise in an idiom, unless the phrase's own reading is a guess.
    """
    varying: dict[int, Pronunciation] = {}
    offset = 0
    for part in reverse.cut(word.text, False, len(word.text) - 1):
        usual, pronunciation = reverse.pronounced(part)
        if usual.code and (word.composed or (len(part.text) > 1 and not part.composed and pronunciation is None)):
            reading[offset : offset + len(part.text)] = reading_of(usual.code)
        if pronunciation is not None and doubtful:
            varying[offset] = pronunciation
        offset += len(part.text)
    return varying


def _is_name(reverse: ReverseConverter, text: str) -> bool:
    """Whether three characters are likelier as a name, as 曾雅婷 is, than as words, as 曾表示 is."""
    score = reverse.dictionary.lexicon.name_score(text) if len(text) == _NAME_LENGTH else _LEAST_NAME
    return score > _LEAST_NAME and NAME_FREQUENCY + score > sum([word.frequency for word in reverse.cut(text, False)])


def _neutral_tones(reading: Reading) -> int:
    return sum([syllable.endswith(NEUTRAL_TONE) for syllable in reading])
