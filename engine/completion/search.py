"""Finds what is being typed in one's own writing by its sounds, when the characters are wrong or not there yet."""

from __future__ import annotations

from collections import Counter
from functools import lru_cache
from itertools import takewhile
from math import prod
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...dicts.codes import code_of, reading_of
from ...dicts.lexicon import Lexicon, Word
from ...dicts.syllables import SOUNDS, split_tone
from .index import DEPTH, EDGE, Index
from .predictor import THRESHOLD, best_length, forecast
from .sentences import open_sentence, shared_start

_LAST_CODE = 0xA000  # rarer characters are matched by their text alone
_SOUND_CHANCE, _START_CHANCE = 0.01, 0.07  # that any character has a given sound, or a sound that starts so
_TAIL = 4  # syllables that are looked for anywhere, when no clause starts like this one


class Sound(NamedTuple):
    symbols: str
    tone: str  # "" for any
    whole: bool  # or only the start of a syllable


def search(
    indexes: list[Index], lexicon: Lexicon, before: str, words: list[Word], syllable: str, vague: bool
) -> tuple[str, int] | None:
    """A proposal, and how many of the words' last characters it replaces."""
    typed = open_sentence(before + "".join([word.text for word in words]))
    opened = [Sound(syllable, "", False)] if syllable else []
    text, share = _respelt(indexes, lexicon, typed, words, opened, vague)
    if share > THRESHOLD and text != typed:
        path, sure = forecast(indexes, text)
        kept = len(shared_start(typed, text))
        ahead = path[: best_length([chance * share for chance in sure], THRESHOLD)]
        if ahead or (vague and len(text) - kept >= _TAIL):
            return text[kept:] + ahead, len(typed) - kept
    if not typed:
        return None
    path, sure = forecast(indexes, typed)
    if path and opened:
        if not _table(lexicon, opened[0])[min(ord(path[0]), _LAST_CODE)]:
            return None
        confirmed = sure[0] + (1 - sure[0]) * _START_CHANCE  # Bayes: the syllable agrees with the first character
        sure = [chance / confirmed for chance in sure]
    ahead = path[: best_length(sure, THRESHOLD)]
    return (ahead, 0) if ahead else None


def _respelt(
    indexes: list[Index], lexicon: Lexicon, typed: str, words: list[Word], opened: list[Sound], vague: bool
) -> tuple[str, float]:
    """The sentence so far as the stored ones spell its last clause, or else its end; and how sure that is."""
    clause = list(takewhile(lambda word: word.key, reversed(words)))[::-1]
    sounds = [Sound(*split_tone(syllable), True) for word in clause for syllable in reading_of(word.key)]
    starts = [Sound(sound.symbols[0], "", False) for sound in sounds]
    if vague:  # the last syllable may be unfinished
        sounds = [sound._replace(tone="") for sound in sounds[:-1]] + starts[-1:]
    anchor = (EDGE + typed[: len(typed) - len(sounds)])[-1]
    tries = [(anchor, sounds), *[(anchor, starts)] * vague, *[("", sounds[-_TAIL:])] * (len(sounds) >= _TAIL)]
    for context, wanted in tries:
        head = typed[: len(typed) - len(wanted)]
        as_typed = (context + typed[len(head) :])[-DEPTH:]
        if wanted and _stands(indexes, as_typed):
            run, share = _heaviest_run(indexes, lexicon, as_typed, opened) if opened else ("", 0.0)
            return typed + run, share
        if len(wanted + opened) > 1:
            run, share = _heaviest_run(indexes, lexicon, context, wanted + opened)
            if run:
                return head + run, share
    return typed, 0.0


def _stands(indexes: list[Index], text: str) -> bool:
    return any([np.ptp(index.ranges(text)[-1, len(text)]) > 0 for index in indexes])


def _heaviest_run(indexes: list[Index], lexicon: Lexicon, context: str, sounds: list[Sound]) -> tuple[str, float]:
    """The commonest text with these sounds after a context, and its share against the others and against luck."""
    tables = [_table(lexicon, sound) for sound in sounds]
    weights, everything = Counter[str](), 0
    for index in indexes:
        runs, total = index.runs(context, tables)
        everything += total
        for run, weight in runs:
            weights[run] += weight
    if not weights:
        return "", 0.0
    luck = everything * prod([_SOUND_CHANCE if sound.whole else _START_CHANCE for sound in sounds])
    run, weight = weights.most_common(1)[0]
    return run, weight / (weights.total() + luck)


@lru_cache(400)
def _table(lexicon: Lexicon, sound: Sound) -> NDArray[np.bool_]:
    """By code point, whether a character can be read so."""
    table = np.zeros(_LAST_CODE + 1, np.bool_)
    for symbols in [sound.symbols] if sound.whole else [each for each in SOUNDS if each.startswith(sound.symbols)]:
        code = code_of(symbols, sound.tone)
        table[[ord(char) for char in lexicon.find(f"{code[0]} {code[1:]}").texts() if ord(char) < _LAST_CODE]] = True
    return table
