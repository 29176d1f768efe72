"""Chooses each word's standard reading in a text.

The lexicon is sure of most words. It is not sure of a polyphone alone, nor of a phrase such as 我得 or 很長, whose
reading was put together by machine. There the rules of `dicts.polyphones` decide, and then its stand-ins.
"""

from __future__ import annotations

from ...dicts.codes import code_of, reading_of
from ...dicts.lexicon import NAME_FREQUENCY, Lexicon, Word
from ...dicts.polyphones import Rules, Table, table
from ...dicts.syllables import NEUTRAL_TONE, Reading, split_tone
from .stand_ins import StandIns

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .reverse import ReverseConverter

_NAME_LENGTH = 3
_LEAST_NAME = -9.0  # few names have a lower score
_FUNCTION_WORD = -2.9  # the frequency above which a character is one: 要 is, and 地, as in 校地, is not
_BEFORE, _AFTER = 6, 5  # characters around a word among which its stand-ins are tried


class Pronunciation:
    """A word whose reading depends on the text around it."""

    def __init__(
        self, usual: Word, rules: Rules | None, surname: Word | None, parts: list[tuple[int, Pronunciation]]
    ) -> None:
        """`surname` is the word as a surname, if it is then read otherwise. `parts` come with their offsets in it."""
        self._usual, self._rules, self._surname, self._parts = usual, rules, surname, parts
        self._by_reading: dict[Reading, Word] = {}
        self._stand_ins: StandIns | None = None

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
            end = start + len(self._usual.text)
            ruled = self._rules.reading_at(text, start, end)
            if ruled or not self._rules.senses or end - start == len(text):
                return ruled
            if self._stand_ins is None:
                self._stand_ins = StandIns(reverse.dictionary.lexicon, reverse.dictionary.scorer, self._rules.senses)
            before, after = text[max(0, start - _BEFORE) : start], text[end : end + _AFTER] or "。"
            ruled = self._stand_ins.reading_between(reverse.cut(before), reverse.cut(after))
            return ruled if ruled != self._rules.usual else ()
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
    rules, listed = known.rules.get(text), reading_of(word.code)
    reading = list(listed)
    parts: dict[int, Pronunciation] = {}
    if several and text.endswith("子"):  # the lists give 兒子 with a full tone too, since people type it so
        for other in lexicon.readings(text):
            if other.standard and len(text) > 1 and reading_of(other.code)[-1].endswith(NEUTRAL_TONE):
                reading[-1] = reading_of(other.code)[-1]
    if rules is None and (len(text) > 2 or (len(text) > 1 and (several or word.composed))):
        parts = _follow_parts(reverse, word, reading, several or word.composed)
    _mend_neutral_tones(lexicon, known, text, reading)
    for at, syllable in known.corrections_of(text).items():
        reading[at] = syllable
        parts.pop(at, None)
    mended = rules.usual if rules is not None and rules.usual else tuple(reading)
    usual = word if mended == listed else reverse.dictionary.word(code_of(mended), text)
    if not parts and (rules is None or not (rules.rows or rules.senses)):
        return usual, None
    surnames = [other for other in lexicon.surnames(text)[:1] if other.code != usual.code]
    return usual, Pronunciation(usual, rules, surnames[0] if surnames else None, list(parts.items()))


def _mend_neutral_tones(lexicon: Lexicon, known: Table, text: str, reading: list[str]) -> None:
    """Some lists give the mainland's neutral tones, as in 但是. Taiwan has them in particles and a few words."""
    for at in range(1, len(text)):
        syllable = reading[at]
        if text[at - 1 : at + 1] in known.neutral:
            if at + 1 == len(text):  # elsewhere the two may belong to different words, as in 化石頭骨
                reading[at] = split_tone(syllable)[0] + NEUTRAL_TONE
        elif syllable.endswith(NEUTRAL_TONE) and text[at] in known.particles:
            reading[at] = known.particles[text[at]]
        elif syllable.endswith(NEUTRAL_TONE):
            others = [reading_of(other.code)[at] for other in lexicon.readings(text) if other.standard]
            others += [reading_of(other.code)[0] for other in lexicon.readings(text[at])]
            reading[at] = ([full for full in others if full.rstrip("ˊˇˋ") == syllable[:-1]] or [syllable])[0]


def _follow_parts(
    reverse: ReverseConverter, word: Word, reading: list[str], doubtful: bool
) -> dict[int, Pronunciation]:
    """Mend a phrase's reading by those of the words in it. Returns the ones that vary, by their offsets.

    The lists' readings of short words are sounder than those of phrases: 覺得 is right where 我覺得 is not. A character
    alone is no guide, since it may be read otherwise in a name or an idiom, as 地 is in 天差地別. The
    exception is a function word that a list has joined to its neighbour, as in 的信.
    """
    varying: dict[int, Pronunciation] = {}
    offset = 0
    parts = reverse.parts(word.text)
    for part, pronunciation in parts:
        is_guide = len(part.text) > 1 or (word.composed and len(parts) == 2 and part.frequency > _FUNCTION_WORD)
        if is_guide and (word.composed or not (part.composed or pronunciation)):
            reading[offset : offset + len(part.text)] = reading_of(part.code)
        if pronunciation is not None and doubtful:
            varying[offset] = pronunciation
        offset += len(part.text)
    return varying


def _is_name(reverse: ReverseConverter, text: str) -> bool:
    """Whether three characters are likelier as a name, as 曾雅婷 is, than as words, as 曾表示 is."""
    score = reverse.dictionary.lexicon.name_score(text) if len(text) == _NAME_LENGTH else _LEAST_NAME
    return score > _LEAST_NAME and NAME_FREQUENCY + score > sum([word.frequency for word in reverse.cut(text)])
