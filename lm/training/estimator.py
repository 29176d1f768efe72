"""Turns counts into a reduced n-gram model with modified Kneser-Ney discounts.

An n-gram that is kept takes its occurrences out of the shorter n-gram that ends it, and leaves one
behind, as a type. An n-gram that is dropped takes none. With every n-gram kept this is exactly
modified Kneser-Ney; unlike it, the short n-grams stay right for the long ones that pruning removes.
"""

from typing import NamedTuple

import numpy as np

from .arrays import Floats, Mask, sums
from .counts import Level

_DEFAULT_DISCOUNTS = np.array([0, 0.5, 1, 1.5])  # for a corpus too small to estimate them


class Estimate(NamedTuple):
    """One level of a model, row for row with its counts."""

    probability: Floats  # of each n-gram's last word, after the others
    backoff: Floats  # the share that each n-gram's prefix, a row of the level below, leaves to shorter contexts


def estimate(levels: list[Level], kept: list[Mask], prior: Floats, *, reduce: bool = True) -> list[Estimate]:
    """`prior` is the distribution that the unigrams fall back on."""
    estimates: list[Estimate] = []
    for n, level in enumerate(levels):
        if reduce and n + 1 < len(levels):
            level = _reduced(level, levels[n + 1], kept[n + 1])
        contexts = len(levels[n - 1].word) if n else 1
        discounted = level.seen - _discounts(level.seen)[np.minimum(level.seen, 3).astype(np.int8)]
        own = level.weight * kept[n] * discounted / np.maximum(level.seen, 1)
        total = sums(level.prefix, level.weight, contexts)
        total[total == 0] = 1
        backoff = 1 - sums(level.prefix, own, contexts) / total
        shorter = estimates[-1].probability[level.suffix] if n else prior
        probability = own / total[level.prefix] + backoff[level.prefix] * shorter
        estimates.append(Estimate(probability.astype(np.float32), backoff.astype(np.float32)))
    return estimates


def _reduced(level: Level, longer: Level, kept: Mask) -> Level:
    suffix, count, weight = longer.suffix[kept], longer.seen[kept], longer.weight[kept]
    size = len(level.word)
    return level._replace(
        seen=level.seen - sums(suffix, count - 1, size),
        weight=np.maximum(level.weight - sums(suffix, weight - weight / count, size), 0),
    )


def _discounts(counts: Floats) -> Floats:
    """What is taken from a count of 0, 1, 2, and 3 or more (Chen and Goodman)."""
    n = np.bincount(np.minimum(counts, 5).astype(np.int8), minlength=6)
    if not n[1:5].all():
        return _DEFAULT_DISCOUNTS
    y = n[1] / (n[1] + 2 * n[2])
    discounts = np.array([0, *(k - (k + 1) * y * n[k + 1] / n[k] for k in (1, 2, 3))])
    return discounts if (discounts[1:] > 0).all() else _DEFAULT_DISCOUNTS
