"""What colours every word's score, beside the memories of single phrases.

Corrections shift the odds of *characters*, so that picking 鍵 in 快捷鍵 helps 一鍵 too, and of *spellings*, so that
picking 臺灣 gives 臺灣人. And what was committed *lately* is likely to come again; that is kept in memory only.
"""

from __future__ import annotations

from collections import deque
from math import log10

from ..dicts.lexicon import Word

SHIFTS = "character"  # the topic of the notes that shift a character, or two as the preferred spelling
RECENT_LENGTH = 4000  # characters
# The weights of a recent character, word and one-character word.
RECENT_CHARACTER, RECENT_WORD, RECENT_SINGLE = 0.15, 0.75, 0.6
# A word's recent count is held against this many times what the model expects, and against at least the floor.
RECENT_SCALE, RECENT_FLOOR = 5.0, 0.05
MOST_COUNTED = 2  # past this a word is plainly current, and more would only overrule its context


class Climate:
    def __init__(self, shifts: dict[str, float]) -> None:
        self.shifts = shifts
        self._commits: deque[list[Word]] = deque()
        self._length = 0
        self._words: dict[str, int] = {}
        self._characters: dict[str, int] = {}

    def score(self, word: Word) -> float:
        score = 0.0
        if self.shifts or self._length:
            for char in word.text:
                score += self.shifts.get(char, 0.0)
                count = self._characters.get(char, 0)
                if count:
                    score += RECENT_CHARACTER * log10(1 + min(count, MOST_COUNTED))
            if word.token != word.text:  # it is the less usual spelling of a word
                for at in range(len(word.text) - 1):
                    score += self.shifts.get(word.text[at : at + 2], 0.0)
            count = self._words.get(word.text, 0)
            if count:
                # By how far its count passes what the model expects, so common words gain little.
                expected = RECENT_SCALE * RECENT_LENGTH * 10.0**word.frequency + RECENT_FLOOR
                score += (RECENT_WORD if len(word.text) > 1 else RECENT_SINGLE) * log10(
                    1 + min(count, MOST_COUNTED) / expected
                )
        return score

    def add(self, words: list[Word]) -> None:
        if words:
            self._commits.append(words)
            self._count(words, 1)
        while self._length > RECENT_LENGTH:
            self._count(self._commits.popleft(), -1)

    def remove(self, words: list[Word]) -> None:
        """Take back a commit, if it is still recent."""
        for at, commit in enumerate(self._commits):
            if commit is words:
                del self._commits[at]
                self._count(words, -1)
                return

    def clear(self) -> None:
        self._commits, self._length, self._words, self._characters = deque(), 0, {}, {}

    def _count(self, words: list[Word], step: int) -> None:
        for word in words:
            self._length += step * len(word.text)
            _step(self._words, word.text, step)
            for char in word.text:
                _step(self._characters, char, step)


def _step(counts: dict[str, int], name: str, step: int) -> None:
    count = counts.get(name, 0) + step
    if count:
        counts[name] = count
    else:
        del counts[name]
