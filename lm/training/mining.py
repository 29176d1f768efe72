"""Finds the words that the lists lack: short runs that stick together and turn up among many neighbours."""

from collections.abc import Sequence

import numpy as np

from .arrays import Floats, Ints, Mask
from .counts import Level
from .vocabulary import RESERVED

_LONGEST = 4
_LEAST_COUNT = 6
_STICKINESS = (60, 300)  # how much more often than by chance, for two parts and for three
_FREEDOM = 0.7  # a run that has the same neighbour more often than this is a fragment of something longer


def mine(levels: list[Level], words: Sequence[str]) -> dict[str, float]:
    """New words and their counts, from the n-grams of a segmented corpus up to order 4."""
    counts, total = levels[0].seen, levels[0].seen.sum()
    word_lengths = np.array([len(word) for word in words])
    word_lengths[:RESERVED] = _LONGEST + 1
    parts = np.arange(len(words))[:, None]
    found: dict[str, float] = {}
    for n, stickiness in enumerate(_STICKINESS, 1):
        level, shorter = levels[n], levels[n - 1]
        parts = np.column_stack([parts[level.prefix], level.word]).astype(np.int32)
        rows = np.flatnonzero(
            (level.seen >= _LEAST_COUNT) & (level.weight >= _LEAST_COUNT) & _is_free(level, levels[n + 1])
        )
        lengths = word_lengths[parts[rows]]
        by_chance = np.maximum(
            shorter.seen[level.prefix[rows]] * counts[parts[rows, -1]],
            counts[parts[rows, 0]] * shorter.seen[level.suffix[rows]],
        )
        sticks = level.seen[rows] * total > stickiness * by_chance
        for row in rows[sticks & (lengths.sum(1) <= _LONGEST) & (lengths.min(1) == 1)]:
            found["".join(words[int(part)] for part in parts[row])] = float(level.seen[row])
    return found


def _is_free(level: Level, longer: Level) -> Mask:
    def commonest(rows: Ints, counts: Floats) -> Floats:
        most = np.zeros(len(level.word), np.float32)
        np.maximum.at(most, rows, counts)
        return most

    # A clause boundary is not a neighbour. Only n-grams that start with one have no left extension.
    after_word = np.zeros(len(level.word), bool)
    after_word[longer.suffix] = True
    left = commonest(longer.suffix, longer.seen * after_word[longer.prefix])
    right = commonest(longer.prefix, longer.seen * (longer.word != 0))
    return np.maximum(left, right) < _FREEDOM * level.seen
