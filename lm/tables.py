# cython: boundscheck=False, wraparound=False, initializedcheck=False
"""What a model of format 2 has in place of the network: tables of how well classes of words go together.

A byte at [class, distance, earlier class] is log10 of observed over expected, in steps of 0.02 from 128.
"""

from __future__ import annotations

_STEP = 0.02


class ClassTables:
    """The weights are those that the format was released with."""

    def __init__(self, contents: memoryview) -> None:
        self._bytes = contents
        self._classes: int = round((len(contents) / 3) ** 0.5)

    def affinity(self, word_class: int, near: int, middle: int, far: int) -> float:
        """After words of the classes `far`, `middle` and `near`."""
        return (
            0.29 * self._at(word_class, 0, near)
            + 0.3 * self._at(word_class, 1, middle)
            + 0.35 * self._at(word_class, 2, far)
        )

    def ending(self, near: int, middle: int) -> float:
        """Of a clause. Class 0 is its boundary."""
        return 0.3 * self._at(0, 0, near) + self._at(0, 1, middle)

    def _at(self, word_class: int, distance: int, earlier: int) -> float:
        return _STEP * (self._bytes[(3 * word_class + distance) * self._classes + earlier] - 128)
