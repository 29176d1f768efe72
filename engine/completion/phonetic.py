"""Finds what is being typed in one's own writing by its sounds, when the characters are wrong or not there yet."""

from __future__ import annotations

from collections import Counter
from functools import lru_cache
from itertools import takewhile
from math import prod
from sys import maxunicode
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...dicts.codes import reading_of, syllable_code
from ...dicts.lexicon import Lexicon, Word
from ...dicts.syllables import SOUNDS, split_tone
from .collection import Collection
from .cues import TAIL
from .fm_index import DEPTH, EDGE
from .predictor import THRESHOLD, best_length, forecast
from .sentences import shared_start

_SOUND_NUMBERS = {sound: maxunicode + 1 + at for at, sound in enumerate(sorted(SOUNDS))}
_LAST_CODE = 0xA000  # rarer characters are matched by their text alone
_MAJORITY = 0.67  # the share that a stored spelling needs to overrule the typed one
_SOUND_CHANCE, _START_CHANCE = 0.01, 0.07  # that any character has a given sound, or a sound that starts so


class Sound(NamedTuple):
    symbols: str
    tone: str  # "" for any
    whole: bool  # or only the start of a syllable


class Lead(NamedTuple):
    """A way for the words to go on, before the open syllable has had its say."""

    replaces: int  # of the words' last characters
    spelling: str  # what stands in their place
    path: str
    sure: list[float]
    enough: bool = False  # whether the spelling is worth proposing by itself


@lru_cache(20_000)
def sound_number(lexicon: Lexicon, char: str) -> int:
    """The same for all characters whose usual reading is the same but for its tone, and for no others."""
    readings = lexicon.readings(char)
    return _SOUND_NUMBERS[split_tone(reading_of(readings[0].code)[0])[0]] if readings else ord(char)


def leads(
    indexes: list[Collection], lexicon: Lexicon, typed: str, words: list[Word], vague: bool, initials: bool
) -> list[Lead]:
    """Best first. `typed` is the sentence so far, which ends with the words."""
    found: list[Lead] = []
    text, share = typed, 0.0
    if initials or any([index.sounds_like_cue(EDGE + typed, vague) for index in indexes]):
        text, share = _respelt(indexes, lexicon, typed, words, vague, initials)
    if share > _MAJORITY and text != typed:
        path, sure = forecast(indexes, text)
        kept = len(shared_start(typed, text))
        sure = [chance * share for chance in sure]
        found.append(Lead(len(typed) - kept, text[kept:], path, sure, vague and len(text) - kept >= TAIL))
    found.append(Lead(0, "", *forecast(indexes, typed)))
    return [lead for lead in found if lead.path or lead.enough]


def proposal(found: list[Lead], lexicon: Lexicon, syllable: str) -> tuple[str, int]:
    """What to propose while a syllable is open, if any, and how many of the words' last characters it replaces."""
    for replaces, spelling, path, sure, enough in found:
        if syllable:
            if not path or not _table(lexicon, Sound(syllable, "", False))[min(ord(path[0]), _LAST_CODE)]:
                continue
            confirmed = sure[0] + (1 - sure[0]) * _START_CHANCE  # Bayes: the syllable agrees with the first character
            sure = [chance / confirmed for chance in sure]
        if (ahead := path[: best_length(sure, THRESHOLD)]) or enough:
            return spelling + ahead, replaces
    return "", 0


def _respelt(
    indexes: list[Collection], lexicon: Lexicon, typed: str, words: list[Word], vague: bool, initials: bool
) -> tuple[str, float]:
    """The sentence so far as the stored ones spell its last clause, or else its end; and how sure that is."""
    clause = list(takewhile(lambda word: word.code, reversed(words)))[::-1]
    sounds = [Sound(*split_tone(syllable), True) for word in clause for syllable in reading_of(word.code)]
    if len(sounds) < 2:
        return typed, 0.0
    starts = [Sound(sound.symbols[0], "", False) for sound in sounds]
    if vague:  # the last syllable may be unfinished
        sounds = [sound._replace(tone="") for sound in sounds[:-1]] + starts[-1:]
    anchor = (EDGE + typed[: len(typed) - len(sounds)])[-1]
    tries = [(anchor, sounds), *[(anchor, starts)] * vague, *[("", sounds[-TAIL:])] * (len(sounds) >= TAIL)]
    for context, wanted in [(anchor, starts)] if initials else tries:
        head = typed[: len(typed) - len(wanted)]
        if _stands(indexes, (context + typed[len(head) :])[-DEPTH:]):
            break
        run, share = _heaviest_run(indexes, lexicon, context, wanted)
        if run:
            return head + run, share
    return typed, 0.0


def _stands(indexes: list[Collection], text: str) -> bool:
    return any([np.ptp(index.ranges(text)[-1, len(text)]) > 0 for index in indexes])


def _heaviest_run(indexes: list[Collection], lexicon: Lexicon, context: str, sounds: list[Sound]) -> tuple[str, float]:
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
        words = lexicon.find(syllable_code(symbols, sound.tone)).texts()
        table[[ord(char) for char in words if ord(char) < _LAST_CODE]] = True
    return table
