"""Converts a whole text of Zhuyin at once, with no editor."""

from __future__ import annotations

from functools import lru_cache

from ...dicts.errors import ReadingError
from ...dicts.syllables import FIRST_TONE, split_tone, written_syllables
from ..input.decoder import Decoder, Stroke, decoder_for, literal_stroke
from .composer import start
from .dictionary import Dictionary
from .lattice import Lattice

MARKS = "，。、；：？！…—～「」『』（）《》〈〉【】"  # pass through
_SPACED = {ord(mark): f" {mark} " for mark in MARKS}
_WINDOW = 400  # strokes kept in the lattice; most are settled at once, so memory stays flat


def convert(dictionary: Dictionary, zhuyin: str, pronoun: str, toneless: bool, fuzzy: bool) -> str:
    decoder = decoder_for("daqian", toneless, fuzzy)
    lattice = Lattice(dictionary, decoder, start(dictionary, pronoun), {})
    done: list[str] = []
    for part in zhuyin.translate(_SPACED).split():
        for stroke in [literal_stroke(part)] if part[0] in MARKS else _strokes(decoder, part):
            if stroke.edges is not None and stroke.keys and not dictionary.can_read(stroke):
                raise ReadingError(f"no character is read {decoder.layout.show(stroke.keys).rstrip(FIRST_TONE)}")
            lattice.insert(lattice.size(), stroke)
            if lattice.size() > _WINDOW:
                done.append(_text(lattice.split(len(lattice.best_path()) * 7 // 8)))
    done.append(_text(lattice))
    return "".join(done)


def _strokes(decoder: Decoder, part: str) -> list[Stroke]:
    strokes: list[Stroke] = []
    for syllable in written_syllables(part):
        strokes += _typed(decoder, syllable)
    if strokes and decoder.by_key:  # white space is a sure boundary
        strokes[0] = Stroke(strokes[0].keys, None, starts_syllable=True)
    return strokes


@lru_cache(4000)
def _typed(decoder: Decoder, syllable: str) -> list[Stroke]:
    sound, tone = split_tone(syllable)
    keys = "".join([decoder.layout.keys_of[symbol] for symbol in sound])
    if syllable != sound or not decoder.toneless:
        keys += decoder.layout.tone_keys[tone]
    if decoder.by_key:
        return [Stroke(key, None) for key in keys]
    if stroke := decoder.syllable(keys):
        return [stroke]
    raise ReadingError(f"{syllable} is not a syllable")


def _text(lattice: Lattice) -> str:
    if stray := lattice.unreadable():
        raise ReadingError(f"{stray!r} belongs to no syllable")
    return lattice.text()
