"""Text entry metrics, after Jiang, Lee, Liu, Chang and Hsu (WTIM 2011). A ratio with nothing to divide by is None."""

from __future__ import annotations

from collections.abc import Sequence
from math import log2
from statistics import fmean
from typing import NamedTuple

from .alignment import folded, string_distance, wrong_places
from .logs import Entry

_USUAL_CHOICES = 9  # for a log that records no picks


def ratio(part: float, whole: float) -> float | None:
    return part / whole if whole else None


class Counts(NamedTuple):
    """Characters and keys, by the talk's classes."""

    correct: int  # C
    left: int  # INF: wrong and left
    fixed: int  # IF: wrong and fixed
    fixing_keys: int  # F

    @property
    def msd_error_rate(self) -> float | None:
        """The share of the final text that is wrong."""
        return ratio(self.left, self.correct + self.left)

    @property
    def total_error_rate(self) -> float | None:
        """Errors, whether fixed or left, over all characters entered."""
        return ratio(self.left + self.fixed, self.correct + self.left + self.fixed)

    @property
    def kspc(self) -> float | None:
        """As if each character took one key."""
        return ratio(sum(self), self.correct + self.left)

    @property
    def amortized_cost(self) -> float | None:
        """What was wasted on errors and on fixing them, for each correct character."""
        return ratio(self.left + self.fixed + self.fixing_keys, self.correct)

    @property
    def cost_bounds(self) -> tuple[float | None, float | None]:
        """With no key spent on fixing, and with every error fixed at the keys that one took here."""
        errors = self.left + self.fixed
        all_keys = ratio(self.fixing_keys * errors, self.fixed) if errors else 0
        return ratio(errors, self.correct), None if all_keys is None else ratio(errors + all_keys, self.correct)


def counts_of(entries: Sequence[Entry]) -> Counts:
    """Sort the characters of a run into the classes, by position."""
    characters = left = fixed = keys = 0
    for entry in entries:
        text = entry.wanted.text
        still_wrong = wrong_places(entry.final, text)
        characters, left = characters + len(text), left + len(still_wrong)
        fixed += len(wrong_places(entry.guess, text) - still_wrong)
        keys += sum([pick.keys for pick in entry.picks])
    return Counts(characters - left, left, fixed, keys)


def msd_error_rate(pairs: Sequence[tuple[str, str]]) -> float | None:
    """Of (presented, transcribed) texts: their distance over the mean length of their optimal alignments."""
    measured = [string_distance(folded(presented), folded(transcribed)) for presented, transcribed in pairs]
    return ratio(sum([distance for distance, _ in measured]), sum([length for _, length in measured]))


def hick_time(choices: int, b: float = 0.15) -> float:
    """Seconds to choose among so many candidates."""
    return b * log2(choices + 1)


def fitts_time(distance: float = 1, width: float = 1, a: float = 0, b: float = 0.1) -> float:
    """Seconds for one cursor step."""
    return a + b * log2(distance / width + 1)


def mean_hick_time(entries: Sequence[Entry]) -> float:
    """Seconds for a pick, over the windows that a run opened."""
    return fmean([hick_time(pick.choices) for entry in entries for pick in entry.picks] or [hick_time(_USUAL_CHOICES)])


def maximally_amortized_cost(entries: Sequence[Entry]) -> float | None:
    """Of the first guesses. In each entry the cursor goes from the end back to the first error."""
    characters = errors = steps = 0
    for entry in entries:
        size, wrong = len(entry.wanted.text), wrong_places(entry.guess, entry.wanted.text)
        characters, errors, steps = characters + size, errors + len(wrong), steps + size - min(wrong, default=size)
    return ratio(errors + mean_hick_time(entries) * errors + fitts_time() * steps, characters - errors)


def wrong_characters(entries: Sequence[Entry]) -> list[bool]:
    """For each character of the text, whether the first guess missed it."""
    return [
        at in wrong
        for entry in entries
        for wrong in [wrong_places(entry.guess, entry.wanted.text)]
        for at in range(len(entry.wanted.syllables))
    ]


def error_ratio(unadapted: Sequence[Entry], adapted: Sequence[Entry]) -> float | None:
    """Errors that adaptation introduced, over those that it removed."""
    changes = list(zip(wrong_characters(unadapted), wrong_characters(adapted), strict=True))
    return ratio(changes.count((False, True)), changes.count((True, False)))
