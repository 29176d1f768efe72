"""Readings that other engines write in Latin letters: Pinyin, or the keys of the Daqian layout."""

from __future__ import annotations

import re

from ...dicts.syllables import join_tone
from ..input.layouts import Layout, layout_named

Syllable = tuple[str, str]  # a sound and its tone, which is "" if it was left out

_RIME_SPELLINGS = {"r": "er"}
_PINYIN = re.compile(r"[a-z]+[1-5]?")
_DAQIAN = re.compile(r"[^ 3467]+[ 3467]?")


def is_latin(written: str) -> bool:
    return written.isascii() or "ü" in written


def syllables_of_code(code: str) -> list[list[Syllable]]:
    """What the code spells as Pinyin and as Daqian keys, where it spells anything."""
    pinyin = code.lower().replace("ü", "v")
    parts = [] if _PINYIN.sub("", pinyin).strip(" '-") else _PINYIN.findall(pinyin)
    spellings = [_spelt(layout_named("pinyin"), parts), _spelt(layout_named("daqian"), _DAQIAN.findall(code + " "))]
    return [syllables for syllables in spellings if syllables]


def trigger_of_code(code: str) -> str:
    """A code with tones stands for a reading. Any other is an abbreviation, even if it could be read: mail, su."""
    if any(map(str.isdigit, code)):
        for syllables in syllables_of_code(code):
            if all(tone for _, tone in syllables):
                return " ".join(join_tone(sound, tone) for sound, tone in syllables)
    return code.replace(" ", "")


def _spelt(layout: Layout, parts: list[str]) -> list[Syllable]:
    """Empty unless every part is a syllable."""
    syllables: list[Syllable] = []
    for part in parts:
        tone = layout.tones.get(part[-1], "")
        keys = part[:-1] if tone else part
        sounds = layout.sounds.get(_RIME_SPELLINGS.get(keys, keys) if layout.is_pinyin else keys)
        if not sounds:
            return []
        syllables.append((sounds[0], tone))
    return syllables
