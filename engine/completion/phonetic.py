"""Finds what is being typed in one's own writing by its sounds, when the characters are wrong or not there yet."""

from __future__ import annotations

from collections import Counter
from functools import lru_cache
from itertools import takewhile
from math import prod

from ...dicts.codes import reading_of
from ...dicts.lexicon import Lexicon, Word
from ...dicts.records import NamedTuple
from ...dicts.syllables import split_tone
from .cues import REPEAT_POWER, TAIL
from .index import Index
from .matches import DEPTH
from .postings import CLAUSE_START
from .predictor import best_length, forecast, wrong_cost
from .sentences import EDGE, shared_start

_MAJORITY = 0.67  # the share that a stored spelling needs to overrule the typed one
_SOUND_CHANCE, _START_CHANCE = 0.01, 0.07  # that any character has a given sound, or a sound that starts so
_LEAST_SURE = 0.15  # less is not worth proposing, even if an open syllable confirms the first character
_SAMPLE = 16  # sentences that vote on a spelling: the latest ones


class Sound(NamedTuple):
    symbols: str
    tone: str  # "" for any
    whole: bool  # or only the start of a syllable


class Prediction(NamedTuple):
    """A way for the words to go on, before the open syllable is taken into account."""

    replaces: int  # of the words' last characters
    spelling: str  # what stands in their place
    path: str
    sure: list[float]  # as `forecast` gives them
    enough: bool = False  # whether the spelling is worth proposing by itself


def predictions(index: Index, typed: str, words: list[Word], toneless: bool, initials: bool) -> list[Prediction]:
    """Best first. `typed` is the sentence so far, which ends with the words."""
    found: list[Prediction] = []
    text, share = _respelt(index, typed, words, toneless, initials)
    if share > _MAJORITY and text != typed:
        path, sure = forecast(index, text, _LEAST_SURE)
        kept = len(shared_start(typed, text))
        sure = [chance * share for chance in sure]
        found.append(Prediction(len(typed) - kept, text[kept:], path, sure, toneless and len(text) - kept >= TAIL))
    found.append(Prediction(0, "", *forecast(index, typed, _LEAST_SURE)))
    return [each for each in found if each.path or each.enough]


def proposal(found: list[Prediction], index: Index, syllable: str) -> tuple[str, int]:
    """What to propose while a syllable is open, if any, and how many of the words' last characters it replaces."""
    for replaces, spelling, path, sure, enough in found:
        if syllable:
            if not path or not _can_be_read(index.lexicon, path[0], Sound(syllable, "", False)):
                continue
            confirmed = sure[0] + (1 - sure[0]) * _START_CHANCE  # Bayes: the syllable agrees with the first character
            sure = [chance / confirmed for chance in sure]
        if (ahead := path[: best_length(sure, wrong_cost(index.header))]) or enough:
            return spelling + ahead, replaces
    return "", 0


def _respelt(index: Index, typed: str, words: list[Word], toneless: bool, initials: bool) -> tuple[str, float]:
    """The sentence so far as the stored ones spell its last clause, or else its end; and how sure that is."""
    clause = list(takewhile(lambda word: word.code, reversed(words)))[::-1]
    sounds = [Sound(*split_tone(syllable), True) for word in clause for syllable in reading_of(word.code)]
    if not 2 <= len(sounds) <= len(typed):
        return typed, 0.0
    starts = [Sound(sound.symbols[0], "", False) for sound in sounds]
    if toneless:  # the last syllable may be unfinished
        sounds = [sound._replace(tone="") for sound in sounds[:-1]] + starts[-1:]
    mark = (EDGE + typed[: len(typed) - len(sounds)])[-1]
    tries = [] if initials else [(mark, sounds)]
    if toneless:
        tries.append((mark, starts))
    if len(sounds) >= TAIL and not initials:
        tries.append(("", sounds[-TAIL:]))
    for before, wanted in tries:
        head, tail = typed[: -len(wanted)], typed[-len(wanted) :]
        if index.with_text((before + tail)[-DEPTH:]):  # it is stored as it is spelt
            break
        run, share = _commonest_run(index, before, tail, wanted)
        if run:
            return head + run, share
    return typed, 0.0


def _commonest_run(index: Index, before: str, typed: str, sounds: list[Sound]) -> tuple[str, float]:
    """The commonest text with these sounds after a mark or anywhere, and its share against the others and luck."""
    if whole := sum([sound.whole for sound in sounds]):
        numbers = index.with_text((before + typed[:whole])[-DEPTH:], by_sound=True)
        rewrite, wanted = index.sounds.of, index.sounds.of(typed[:whole])
    else:
        rewrite, wanted = index.sounds.initials, "".join([sound.symbols for sound in sounds[:CLAUSE_START]])
        numbers = index.with_initials(wanted)
    sample = index.sentences(numbers[-_SAMPLE:])
    votes = Counter[str]()
    for _, text, count in sample:
        rewritten, at = rewrite(text), 0
        while (at := rewritten.find(wanted, at + 1)) > 0:
            run = text[at : at + len(sounds)]
            if text.endswith(before, 0, at) and _reads_as(index.lexicon, run, sounds):
                votes[run] += round(count**REPEAT_POWER * len(numbers) / len(sample))
    if not votes:
        return "", 0.0
    places = index.header.sentences if before else index.header.characters
    luck = places * prod([_SOUND_CHANCE if sound.whole else _START_CHANCE for sound in sounds])
    run, most = votes.most_common(1)[0]
    return run, most / (votes.total() + luck)


def _reads_as(lexicon: Lexicon, run: str, sounds: list[Sound]) -> bool:
    return len(run) == len(sounds) and all(
        _can_be_read(lexicon, char, sound) for char, sound in zip(run, sounds, strict=True)
    )


@lru_cache(1024)
def _can_be_read(lexicon: Lexicon, char: str, sound: Sound) -> bool:
    for word in lexicon.readings(char):
        symbols, tone = split_tone(reading_of(word.code)[0])
        fits = symbols == sound.symbols if sound.whole else symbols.startswith(sound.symbols)
        if fits and sound.tone in ("", tone):
            return True
    return False
