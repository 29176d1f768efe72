"""The protocol: what the lab needs of an input method."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from ...dicts.errors import ShunshouError
from ...dicts.syllables import split_tone
from ...engine import Candidate, layout_named
from ..alignment import folded


class MissingEngineError(ShunshouError):
    """An engine that is unknown or not installed."""


class Pick(NamedTuple):
    """One correction."""

    rank: int  # of the first right candidate in the window, from 1
    choices: int  # candidates in the window, on all its pages
    keys: int  # spent on moving, opening, paging and picking


@cache
def keys_of(syllable: str, toneless: bool = False, layout: str = "daqian") -> str:
    """The usual keys for one syllable."""
    table, (sound, tone) = layout_named(layout), split_tone(syllable)
    return table.spellings(sound)[0] + ("" if toneless else table.tone_keys[tone])


def keys_for(syllables: Sequence[str], toneless: bool = False, layout: str = "daqian") -> str:
    """The usual keys for a run of syllables."""
    return "".join([keys_of(syllable, toneless, layout) for syllable in syllables])


class Driver(ABC):
    """One engine with a new user's profile, driven by Daqian keys. Write the abstract methods."""

    look_back = 7  # the window lists words that start at the cursor, so also try it this far before an error

    def __init__(self, folder: Path, toneless: bool = False) -> None:
        """`folder` is empty, and is the only place where the engine may keep what it learns."""
        self.folder, self.toneless, self.frozen = folder, toneless, False
        self.open()

    @abstractmethod
    def open(self) -> None:
        """Start the engine, with its profile in `self.folder`, and without tones if `self.toneless`."""

    @abstractmethod
    def close(self) -> None:
        """Stop the engine."""

    @abstractmethod
    def press(self, key: str) -> None:
        """Send one key and read the preedit, as a front end would."""

    @abstractmethod
    def text(self) -> str:
        """The best guess at what was typed since the last commit or reset."""

    @abstractmethod
    def words(self, position: int) -> list[str]:
        """All that the window lists at a character, in its order."""

    @abstractmethod
    def choose(self, position: int, index: int) -> int:
        """Pick from that list. Returns the keys that it takes a typist."""

    @abstractmethod
    def commit(self) -> None:
        """Send the text, and learn from it."""

    @abstractmethod
    def reset(self) -> None:
        """Drop the text and its context. Learn nothing."""

    def keys(self, syllables: Sequence[str]) -> str:
        """The keys that type these syllables."""
        return keys_for(syllables, self.toneless)

    def type(self, syllables: Sequence[str]) -> str:
        """Type syllables, and return the guess. Override it if there is a faster way than key by key."""
        for key in self.keys(syllables):
            self.press(key)
        return self.text()

    def candidates(self, position: int) -> list[Candidate]:
        """`words`, with their places. Override it if they need not start at the cursor."""
        return [Candidate(word, position, position + len(word)) for word in self.words(position)]

    def fix(self, position: int, wanted: str) -> Pick | None:
        """Pick the longest right candidate that covers a wrong character, if one is on offer."""
        options: list[tuple[int, int, int, int, int]] = []
        for at in range(max(0, position - self.look_back), position + 1):
            window = self.candidates(at)
            right = [i for i, c in enumerate(window) if c.start <= position < c.end and is_right(c, wanted)]
            options += [(len(window[index].text), at, -index, right[0], len(window)) for index in right]
        if not options:
            return None
        _, at, index, first, choices = max(options)
        return Pick(first + 1, choices, self.choose(at, -index))

    def freeze(self) -> None:
        """Learn nothing from now on."""
        self.frozen = True

    def finish(self) -> None:
        """End a piece of text. Most engines cannot commit without learning, so frozen ones drop it."""
        (self.reset if self.frozen else self.commit)()


def is_right(candidate: Candidate, wanted: str) -> bool:
    """Whether a candidate agrees with the wanted text at its place."""
    return folded(candidate.text) == folded(wanted[candidate.start : candidate.end])
