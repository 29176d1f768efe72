"""Estimates P(reading | word) from word lists.

Shares are relative to a word's likeliest reading, which has 1. A word with two accepted readings
is then no less likely under either than a word with one.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import product
from math import prod
from typing import NamedTuple

from .syllables import Reading
from .variants import syllable_variants
from .wordlists import Row

Shares = dict[Reading, float]

MAX_READINGS = 24  # of one word; variants multiply in long ones
_UNCOUNTED = 0.003  # the share of a reading that a trusted list only mentions
_FULL_TONE_SHARE = 0.3  # 孩子 typed as ㄗˇ


class Source(NamedTuple):
    """A word list, and how far to believe it."""

    rows: Sequence[Row]
    trust: float  # 1 for a list of Taiwan's readings; near 0 for one that only fills gaps


class Readings:
    """The readings of any text: listed ones where a list has the word, else composed from its parts."""

    def __init__(self, sources: Sequence[Source]) -> None:
        sources = sorted(sources, key=lambda source: -source.trust)
        listed = [(_shares(source.rows), source.trust) for source in sources]
        self._inside = _shares_inside_words(row for source in sources if source.trust == 1 for row in source.rows)
        self._known = self._characters(listed)
        for shares, trust in listed:
            self._add_words(shares, trust)

    def covers(self, word: str) -> bool:
        """Whether the word is listed, or else each of its characters."""
        return word in self._known or all(char in self._known for char in word)

    def typed(self, word: str) -> Shares:
        """Every reading under which the word can be typed; none if a character has no known reading."""
        typed: Shares = {}
        for reading, share in (self._known.get(word) or self._composed(word)).items():
            options = syllable_variants(word, reading)
            if len(word) > 1:
                options = [
                    self._full_tones(*spoken) | more for *spoken, more in zip(word, reading, options, strict=True)
                ]
            for choice in product(*(option.items() for option in options)):
                variant = tuple(syllable for syllable, _ in choice)
                typed[variant] = max(typed.get(variant, 0), share * prod(factor for _, factor in choice))
        return _best(typed)

    def _characters(self, listed: list[tuple[dict[str, Shares], float]]) -> dict[str, Shares]:
        """The most trusted list with counts gives a character's shares. The other lists add rare readings."""
        counted: dict[str, Shares] = {}
        possible: dict[str, Shares] = defaultdict(dict)
        for shares, trust in listed:
            for char, readings in shares.items():
                if len(char) == 1:
                    possible[char] = dict.fromkeys(readings, _UNCOUNTED * trust) | possible[char]
                    if char not in counted and any(readings.values()):
                        counted[char] = readings if trust == 1 else self._checked(char, readings)
        return {
            char: _best(_highest(rare, counted.get(char) or self._inside.get(char, {})))
            for char, rare in possible.items()
        }

    def _checked(self, char: str, shares: Shares) -> Shares:
        """A doubtful list's shares, held against the character's use inside words."""
        inside = self._inside.get(char)
        if inside is None:
            return shares
        return _best({r: (shares.get(r, 0) + 0.02) ** 0.5 * (inside.get(r, 0) + 0.001) ** 0.5 for r in shares | inside})

    def _add_words(self, listed: dict[str, Shares], trust: float) -> None:
        for word, readings in sorted(listed.items(), key=lambda item: len(item[0])):
            if len(word) == 1:
                continue
            readings = {reading: share or 1.0 for reading, share in readings.items()}
            if trust < 1:  # such lists expand readings by machine, so check them against the word's parts
                composed = self._composed(word)
                readings = _best({r: s * composed.get(r, self._plausibility(word, r)) for r, s in readings.items()})
            if word in self._known:
                self._known[word] = {r: s * trust for r, s in readings.items() if s * trust > 0.02} | self._known[word]
            else:
                composed = self._composed(word) if trust < 1 else {}
                self._known[word] = {r: s * 0.3 for r, s in composed.items() if s == 1} | readings

    def _plausibility(self, word: str, reading: Reading) -> float:
        return 0.5 * prod(
            self._inside.get(char, {}).get((syllable,), 0) + 0.02 for char, syllable in zip(word, reading, strict=True)
        )

    def _composed(self, word: str) -> Shares:
        """From the longest known parts, left to right."""
        shares: Shares = {(): 1.0}
        start = 0
        while start < len(word):
            ends = range(len(word) - (start == 0), start, -1)
            end = next((end for end in ends if word[start:end] in self._known), None)
            if end is None:
                return {}
            part = self._known[word[start:end]]
            shares = {
                r + more: s * share for r, s in shares.items() for more, share in part.items() if s * share > 0.05
            }
            start = end
        return shares

    def _full_tones(self, char: str, syllable: str) -> dict[str, float]:
        """A neutral tone inside a word may be typed as the character's own."""
        own = self._known.get(char, {}) if syllable.endswith("˙") else {}
        full = (other for (other,), share in own.items() if other.rstrip("ˊˇˋ") == syllable[:-1] and share > 0.1)
        return dict.fromkeys(full, _FULL_TONE_SHARE)


def _shares(rows: Iterable[Row]) -> dict[str, Shares]:
    """Each word's readings by their counts; all 0 where a list has no counts."""
    counts: dict[str, Shares] = defaultdict(dict)
    for word, reading, count in rows:
        if reading:
            counts[word][reading] = count
    return {
        word: {
            reading: max(count / top, 0.0001 if len(word) == 1 else 0.3) if top else 0
            for reading, count in found.items()
        }
        for word, found in counts.items()
        for top in [max(found.values())]
    }


def _shares_inside_words(rows: Iterable[Row]) -> dict[str, Shares]:
    uses: dict[str, Shares] = defaultdict(lambda: defaultdict(float))
    for word, reading, count in rows:
        if len(reading) > 1:
            for char, syllable in zip(word, reading, strict=True):
                uses[char][syllable,] += (count + 1) ** 0.5
    return {char: _best(found) for char, found in uses.items()}


def _best(shares: Shares) -> Shares:
    top = max(shares.values(), default=1)
    ranked = sorted(shares, key=lambda reading: -shares[reading])[:MAX_READINGS]
    return {reading: shares[reading] / top for reading in ranked}


def _highest(one: Shares, other: Shares) -> Shares:
    return {reading: max(one.get(reading, 0), other.get(reading, 0)) for reading in one | other}
