"""The lexicon's entries: every word under its readings, and under slips of one tone."""

from collections.abc import Iterator
from math import log10

from ...dicts.codes import code_of, reading_of
from ...dicts.han import in_big5
from ...dicts.lexicon import Word
from ...dicts.syllables import FIRST_TONE, join_tone, split_tone
from .arrays import Floats, Ints
from .vocabulary import LIKE_A_NAME, RESERVED, Vocabulary

_WRITTEN = 0.3  # how much less likely 臺灣 is than 台灣
_RARE_FORM = 0.002  # and 爲 than 為
_FOREIGN = -6.0  # log10 frequency below which a word outside Big5 is a rare form. 堃 and 喆 are known from names
_UNUSED = -7.4  # the same for any character: hardly more than the share that every listed word gets
_LEAST_VARIANT = -8.3  # log10 P(word and reading) below which a variant reading is not worth its bytes

SLIP_SHARE = -1.7  # enough to beat unrelated characters, but not a phrase: 電腦 for ㄉㄧㄢˋ ㄋㄠˊ
_SLIPPING = -5.45  # words this common may be typed one tone off
_LONGEST_SLIP = 4  # characters
_OBSCURE = -7.0  # a slip is offered only where no likelier word has the reading
_TONES = FIRST_TONE + "ˊˇˋ"


def entries(vocabulary: Vocabulary, frequency: Floats, class_of: Ints, rare_forms: str) -> Iterator[list[Word]]:
    """Every word under all its readings, the standard ones first."""
    numbers, readings = {word: number for number, word in enumerate(vocabulary.words)}, vocabulary.readings
    for text in vocabulary.words[RESERVED:] + vocabulary.written:
        token = vocabulary.typed(text)
        if (number := numbers.get(token)) is None:
            continue
        score, word_class = log10(frequency[number]), int(class_of[number])
        rare_form = token != text and any(char in rare_forms for char in text)
        rare = rare_form or (score < _FOREIGN and not in_big5(text)) or (score < _UNUSED and len(text) == 1)
        penalty = 1.0 if token == text else _RARE_FORM if rare_form else _WRITTEN
        typed, standard = readings.typed(text), readings.standard(text)
        composed = readings.is_composed(text)
        if composed and vocabulary.people.score(text) > LIKE_A_NAME:
            standard, composed = [readings.as_name(text)], False
            typed |= dict.fromkeys(standard, 1.0)
        standard = [reading for reading in standard if reading in typed]
        variants = [r for r in typed if r not in standard and (len(text) == 1 or _is_worth_storing(score, typed[r]))]
        words = [
            Word(text, code_of(r), score, log10(typed[r] * penalty), word_class, token, r in standard, rare, composed)
            for r in standard + variants
        ]
        if words:
            yield words


def _is_worth_storing(frequency: float, share: float) -> bool:
    return share > 0.9 or frequency + log10(share) > _LEAST_VARIANT


def tone_slips(entries: list[list[Word]]) -> list[Word]:
    """Common words under readings that are one tone off and spell no real word: 教室 should beat 叫使."""
    best: dict[str, float] = {}
    for word in (word for readings in entries for word in readings):
        best[word.code] = max(best.get(word.code, -99), word.frequency + word.share)
    slips: dict[str, Word] = {}
    for word in sorted((readings[0] for readings in entries), key=lambda word: -word.frequency):
        if word.frequency > _SLIPPING and len(word.text) <= _LONGEST_SLIP and word.text == word.token:
            for code in _one_tone_off(word.code):
                # A syllable that no character has stays unreadable.
                rival = best.get(code, -99 if len(word.text) > 1 else 0)
                if code not in slips and rival < min(_OBSCURE, word.frequency + SLIP_SHARE):
                    slips[code] = Word(word.text, code, word.frequency, SLIP_SHARE, word.word_class, word.token, False)
    return list(slips.values())


def _one_tone_off(code: str) -> Iterator[str]:
    reading = reading_of(code)
    for at, (sound, tone) in enumerate(map(split_tone, reading)):
        for other in _TONES.replace(tone, ""):
            yield code_of((*reading[:at], join_tone(sound, other), *reading[at + 1 :]))
