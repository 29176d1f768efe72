"""Turns written Zhuyin into strokes. Other text in it, such as marks, digits and Latin words, stays as it is."""

from __future__ import annotations

from functools import lru_cache

from ...dicts.errors import ReadingError
from ...dicts.syllables import SOUNDS, SYMBOLS, TONES, split_tone, written_syllables
from .decoder import Decoder, Stroke, literal_stroke

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

_WIDE_MARKS = "，。、；：？！…—～「」『』（）《》〈〉【】"
# A run of Zhuyin. Hyphens, and the dots and accents that people write for tones, belong to it only if they touch it.
_LETTER = f"[{SYMBOLS}{TONES}一丨丫]"
_ZHUYIN = f"([·‧•]?{_LETTER}(?:[¯´·‧•]|-*{_LETTER})*)"


def strokes_of(zhuyin: str, decoder: Decoder) -> Iterator[Stroke]:
    """White space only separates, but between two Latin words or the like one space stays."""
    after_text = False
    for part in zhuyin.split():
        if split_tone(part)[0] in SOUNDS:  # as nearly always
            after_text = False
            yield from _syllable_strokes(part, decoder, True)
            continue
        import re  # slow to import

        runs = re.split(_ZHUYIN, part)  # other text and Zhuyin, by turns
        if after_text and runs[0] and runs[0][0] not in _WIDE_MARKS:
            yield literal_stroke(" ")
        after_text = runs[-1] != "" and runs[-1][-1] not in _WIDE_MARKS
        for number, run in enumerate(runs):
            if number % 2:
                for at, syllable in enumerate(written_syllables(run)):
                    yield from _syllable_strokes(syllable, decoder, at == 0)
            else:
                yield from map(_text_stroke, run)


@lru_cache(4000)
def _syllable_strokes(syllable: str, decoder: Decoder, first: bool) -> list[Stroke]:
    """`first` is whether a sure boundary, such as white space, comes before it."""
    sound, tone = split_tone(syllable)
    keys = "".join([decoder.layout.keys_of[symbol] for symbol in sound])
    if syllable != sound or not decoder.toneless:
        keys += decoder.layout.tone_keys[tone]
    if decoder.by_key:
        return [Stroke(key, None, first and at == 0) for at, key in enumerate(keys)]
    if stroke := decoder.syllable(keys):
        return [stroke]
    raise ReadingError(f"{syllable} is not a syllable")


@lru_cache(4000)
def _text_stroke(char: str) -> Stroke:
    if char < " " or "\x7f" <= char <= "\x9f" or "\ud800" <= char <= "\udfff":  # a control code, or half a character
        raise ReadingError(f"{char!r} is not Zhuyin")
    return literal_stroke(char)
