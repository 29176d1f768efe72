"""Lends `profiles.exchange` what only the engine knows: the lexicon, Pinyin and the keyboard."""

from __future__ import annotations

import re
from os import PathLike
from pathlib import Path

from ...dicts.codes import reading_of
from ...dicts.errors import ReadingError
from ...dicts.syllables import Reading, join_tone, split_tone
from ...profiles.entry import MAX_TEXT
from ...profiles.exchange.transfer import Exported, Imported, export_file, import_file
from ..conversion.dictionary import Dictionary
from ..conversion.reverse import ReverseConverter
from ..input.layouts import Layout, layout_named

_RIME_SPELLINGS = {"r": "er"}
_PINYIN = re.compile(r"[a-z]+[1-5]?")
_DAQIAN = re.compile(r"[^ 3467]+[ 3467]?")


def import_phrases(dictionary: Dictionary, path: str | PathLike[str]) -> Imported:
    """What `Engine.import_phrases` does."""
    return import_file(dictionary.profile, Path(path).expanduser(), _Knowledge(dictionary))


def export_phrases(dictionary: Dictionary, path: str | PathLike[str], format: str) -> Exported:
    """What `Engine.export_phrases` does."""
    return export_file(dictionary.profile, Path(path).expanduser(), format, _Knowledge(dictionary))


class _Knowledge:
    """`profiles.formats.rows.Knowledge` describes the methods."""

    def __init__(self, dictionary: Dictionary) -> None:
        self._reverse, self._lexicon = ReverseConverter(dictionary), dictionary.lexicon

    def listed_codes(self, text: str) -> list[str]:
        return [word.code for word in self._lexicon.readings(text)]

    def reading(self, text: str, code: str) -> tuple[Reading, bool]:
        if len(text) > MAX_TEXT:
            raise ReadingError(f"a phrase may have at most {MAX_TEXT} characters")
        pinyin = code.lower().replace("ü", "v")
        spelt = [] if _PINYIN.sub("", pinyin).strip(" '") else _spelt(layout_named("pinyin"), _PINYIN.findall(pinyin))
        keyed = _spelt(layout_named("daqian"), _DAQIAN.findall(code + " "))
        for syllables in (spelt, keyed):
            if len(syllables) == len(text) and (reading := self._with_tones(text, syllables)):
                return reading, True
        if "" not in (reading := self._listed_reading(text)):
            return reading, False
        for syllables in (spelt, keyed):  # a shortcut for text that has no reading of its own
            if syllables and all(tone for _, tone in syllables):
                return tuple(join_tone(*syllable) for syllable in syllables), True
        raise ReadingError(f"{code[:40]!r} is not a reading with tones, and none is known for {text[:40]!r}")

    def _listed_reading(self, text: str) -> Reading:
        return tuple(self._reverse.syllables(text, personal=False))

    def _with_tones(self, text: str, syllables: list[tuple[str, str]]) -> Reading | None:
        """Missing tones come from the text's own reading, else from any of the character's."""
        if all(tone for _, tone in syllables):
            return tuple(join_tone(*syllable) for syllable in syllables)
        reading: list[str] = []
        for char, (sound, tone), usual in zip(text, syllables, self._listed_reading(text), strict=True):
            known = [usual, *(reading_of(key)[0] for key in self.listed_codes(char))]
            options = [join_tone(sound, tone)] if tone else [s for s in known if s and split_tone(s)[0] == sound]
            if not options:
                return None
            reading.append(options[0])
        return tuple(reading)


def _spelt(layout: Layout, parts: list[str]) -> list[tuple[str, str]]:
    """Each part's sound and tone, which is "" if left out. Empty unless every part is a syllable."""
    syllables: list[tuple[str, str]] = []
    for part in parts:
        tone = layout.tones.get(part[-1], "")
        keys = part[:-1] if tone else part
        sounds = layout.sounds.get(_RIME_SPELLINGS.get(keys, keys) if layout.is_pinyin else keys)
        if not sounds:
            return []
        syllables.append((sounds[0], tone))
    return syllables
