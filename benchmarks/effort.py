"""What corrections buy. A chunk is a word under a reading; its story starts at its first correction."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from ..dicts.syllables import Reading
from .alignment import wrong_places
from .logs import Entry

_RIGHT, _CORRECTED, _LEFT = "right", "corrected", "left"


class Efforts(NamedTuple):
    """One number for each chunk that the measure applies to."""

    futile_effort: list[int]  # corrections of a chunk that recurred and never came out right
    beneficial_effort: list[int]  # corrections until it first came out right
    utility: list[int]  # right uses from then until it next came out wrong


def efforts_of(entries: Sequence[Entry]) -> Efforts:
    """Follow each corrected chunk through a run."""
    efforts = Efforts([], [], [])
    for story in _stories(entries):
        if _RIGHT in story:
            turn = story.index(_RIGHT)
            efforts.beneficial_effort.append(story[:turn].count(_CORRECTED))
            efforts.utility.append(len(list(takewhile(_RIGHT.__eq__, story[turn:]))))
        elif len(story) > 1:
            efforts.futile_effort.append(story.count(_CORRECTED))
    return efforts


def _stories(entries: Sequence[Entry]) -> list[list[str]]:
    stories: dict[tuple[Reading, str], list[str]] = {}
    for wanted, guess, final, _, _ in entries:
        before, after, start = wrong_places(guess, wanted.text), wrong_places(final, wanted.text), 0
        for word in wanted.words:
            places = range(start, start + len(word))
            chunk, start = (wanted.syllables[start : places.stop], word), places.stop
            outcome = _RIGHT if before.isdisjoint(places) else _CORRECTED if after.isdisjoint(places) else _LEFT
            if outcome == _CORRECTED or chunk in stories:
                stories.setdefault(chunk, []).append(outcome)
    return list(stories.values())
