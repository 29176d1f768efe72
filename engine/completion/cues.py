"""Tells in a microsecond that nothing can be proposed, which is the answer for most keys.

A *cue* is a few characters after which the stored sentences mostly agree on the next two. Only a cue is completed.
"""

from __future__ import annotations

from collections.abc import Callable
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from .fm_index import EDGE, VOTE, Index, Ints
from .sentences import ENDS

LONGEST = 6  # characters in a cue
TAIL = 4  # syllables that are looked for anywhere; fewer only at the start of a clause
_AGREEMENT = 0.5  # the share of a cue's places that go on alike
_CHANCE = 0.08  # that one more character of context matches by luck
_MOST_LUCK = 3  # places

_FACTOR, _MODULUS = 4_000_037, 2**40 - 87  # of the hash: their product fits 63 bits
_PATTERNS = [1 << a | 1 << b | 1 << c for a, b, c in combinations(range(32), 3)]
_PATTERN_SHIFT = 28  # a hash's top 12 bits pick its pattern


def cue_lengths(index: Index) -> Ints:
    """For each character of the index's text, the length of the shortest cue that ends with it, or 0."""
    lengths = np.zeros(len(index.codes), np.int64)
    inside = index.codes != ord(EDGE)
    open_places = inside & np.roll(inside, -1) & np.roll(inside, -2)
    tallies = (tally / VOTE for tally in index.tallies())
    stood, longer = next(tallies), next(tallies)
    for length in range(1, LONGEST + 1):
        went_on = next(tallies)
        luck = min(_MOST_LUCK, len(lengths) * _CHANCE**length)
        found = open_places & (np.roll(went_on, -2) > _AGREEMENT * (stood + luck))
        lengths[found] = length
        open_places &= ~found
        stood, longer = longer, went_on
    return lengths


def sound_lengths(index: Index, lengths: Ints) -> Ints:
    """The same for cues that only sound right. They say less, so they take TAIL syllables or reach back to a mark."""
    marks = (index.codes < 0x3400) | ((index.codes >= 0xFE00) & (index.codes <= 0xFFFF))
    least = np.full(len(lengths), TAIL)
    least[np.roll(marks, 2)] = 3
    return np.maximum(lengths, least) * ((lengths > 0) & ~marks & ~np.roll(marks, 1))


class Cues:
    """A Bloom filter: it never misses a cue, and takes about one text in five hundred for one."""

    def __init__(self, index: Index, lengths: Ints, number: Callable[[str], int]) -> None:
        """Characters with the same `number` match each other."""
        characters = np.flatnonzero(np.bincount(index.codes))
        self._number = number
        self._numbers: dict[int, int] = {}  # by code point
        table = np.zeros(characters[-1] + 1, np.int32)
        table[characters] = [self._numbered(code) for code in characters.tolist()]
        text, places = table[index.codes], np.flatnonzero(lengths)
        self._size = 3 * len(places) + 1021
        words, patterns = np.zeros(self._size, np.uint32), np.array(_PATTERNS, np.uint32)
        hashes: NDArray[np.int64] = np.zeros(len(places), np.int64)
        for back in range(LONGEST):
            hashes = (hashes + text.take(places - back, mode="wrap")) * _FACTOR % _MODULUS
            whole = lengths[places] == back + 1
            np.bitwise_or.at(words, hashes[whole] % self._size, patterns[hashes[whole] >> _PATTERN_SHIFT])
            places, hashes = places[~whole], hashes[~whole]
        self._words = words.data

    def end(self, text: str) -> bool:
        """Whether a text ends in a cue. Put EDGE before the start of a sentence."""
        hashed = 0
        for at in range(len(text) - 1, max(0, len(text) - LONGEST) - 1, -1):
            hashed = (hashed + self._numbered(ord(text[at]))) * _FACTOR % _MODULUS
            word = self._words[hashed % self._size]
            if word:
                pattern = _PATTERNS[hashed >> _PATTERN_SHIFT]
                if word & pattern == pattern:
                    return True
        return False

    def _numbered(self, code: int) -> int:
        """All characters that can stand before a sentence share one number."""
        number = self._numbers.get(code)
        if number is None:
            char = chr(code)
            number = self._numbers[code] = ord(EDGE) if char in ENDS or char.isspace() else self._number(char)
        return number
