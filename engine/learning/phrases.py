"""Saves and forgets phrases at the user's word."""

from __future__ import annotations

from ...dicts.codes import code_of, reading_of
from ...dicts.syllables import Reading
from ...dicts.variants import usual_readings
from ...profiles import forgetting
from ...profiles.entry import LEARNED, SAVED, UserEntry, check_phrase
from ..conversion.dictionary import Dictionary
from ..conversion.reverse import ReverseConverter
from .corrections import make_first


def add_phrase(reverse: ReverseConverter, text: str, reading: Reading) -> None:
    """Without a reading, the phrase is saved under each that is likely."""
    dictionary, profile = reverse.dictionary, reverse.dictionary.profile
    check_phrase(text, reading)
    readings = [reading] if reading else reverse.likely_readings(text)
    check_phrase(text, readings[0])
    codes = sorted({code_of(usual) for reading in readings for usual in usual_readings(text, reading)})
    with profile.changing(wait=True):
        forgetting.allow(profile, text)
        for code in codes:
            known = profile.get(code, text)
            profile.put(UserEntry(code, text, SAVED, known.evidence if known else {}))
        for char, syllable in zip(text, reading, strict=False):  # or the typist could not get past that syllable
            code = code_of((syllable,))
            if not dictionary.lexicon.find(code).texts() and not profile.find(code):
                profile.put(UserEntry(code, char, LEARNED, {}))
        if len(text) > 1:
            for code in codes:
                make_first(dictionary, text, reading_of(code))


def forget(dictionary: Dictionary, text: str) -> None:
    check_phrase(text, ())
    with dictionary.profile.lock:
        forgetting.forget(dictionary.profile, text, [word.code for word in dictionary.lexicon.readings(text)])
        dictionary.user_model.clear_recent()
