"""Helps someone give a reading in a form, where Zhuyin symbols are awkward to type."""

from __future__ import annotations

from typing import NamedTuple

from ...dicts.han import is_han
from ...engine import Engine, Options, ReadingError
from ..i18n import _


class Alternatives(NamedTuple):
    """A character that can be read in several ways."""

    place: int
    character: str
    syllables: list[str]
    chosen: str


def alternatives(engine: Engine, text: str, reading: str) -> list[Alternatives]:
    syllables = reading.split()
    if len(syllables) != len(text):
        return []
    found = [
        Alternatives(at, character, [other for (other,) in engine.readings(character)], syllables[at])
        for at, character in enumerate(text)
    ]
    return [character for character in found if len(character.syllables) > 1]


def spelled(engine: Engine, options: Options, reading: str) -> str:
    """A reading in which keys of the user's layout, such as su3cl3, have become Zhuyin."""
    return " ".join(_typed(engine, options, part) if part.isascii() else part for part in reading.split())


def _typed(engine: Engine, options: Options, keys: str) -> str:
    session = engine.session(layout=options.layout, keyboard=options.keyboard, learn=False, complete=False)
    views = [session.press(key) for key in keys]
    if views[-1].syllable:  # its first tone is the space that the keys were split at
        views.append(session.press(" "))
    if (
        views[-1].syllable
        or not all(map(is_han, views[-1].preedit or " "))
        or any(view.notice or view.commit for view in views)
    ):
        raise ReadingError(_("{keys} is neither Zhuyin nor the keys for it in your layout.").format(keys=keys[:40]))
    return views[-1].reading
