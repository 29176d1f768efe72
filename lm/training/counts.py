"""Counts the n-grams of a segmented corpus."""

from typing import NamedTuple

import numpy as np

from .arrays import Floats, Ints, sums
from .corpus import Corpus


class Level(NamedTuple):
    """The n-grams of one length. `prefix` and `suffix` are rows of the level below.

    Word 0, the clause boundary, stands for <s> at the start of an n-gram and for </s> at its end.
    """

    prefix: Ints
    suffix: Ints
    word: Ints
    seen: Floats  # how many times
    weight: Floats  # the same, with each occurrence at its source's weight


def count_ngrams(corpus: Corpus, vocabulary_size: int, order: int) -> list[Level]:
    """A level for each length up to `order`. No n-gram crosses a clause boundary."""
    words, weights = corpus.symbols, corpus.weight_at()
    nothing = np.zeros(vocabulary_size, np.int32)
    count = np.bincount(words[1:], minlength=vocabulary_size).astype(np.float32)
    weight = sums(words, weights, vocabulary_size).astype(np.float32)
    levels = [Level(nothing, nothing, np.arange(vocabulary_size, dtype=np.int32), count, weight)]
    row_at, ends = words.copy(), np.arange(1, len(words), dtype=np.int32)
    for _ in range(1, order):
        keys = row_at[ends - 1].astype(np.int64) * vocabulary_size + words[ends]
        ranking = np.argsort(keys)
        keys, ordered = keys[ranking], ends[ranking]
        del ranking
        is_first = np.diff(keys, prepend=-1) != 0
        del keys
        firsts = np.flatnonzero(is_first)
        example = ordered[firsts]
        count = np.diff(firsts, append=len(ordered)).astype(np.float32)
        rows = np.cumsum(is_first, dtype=np.int32) - 1
        weight = sums(rows, weights[ordered], len(firsts)).astype(np.float32)
        levels.append(Level(row_at[example - 1], row_at[example], words[example], count, weight))
        row_at[ordered] = rows
        ends = ends[words[ends] != 0] + 1
    return levels
