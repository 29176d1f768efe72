"""Chooses the n-grams that matter."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from .arrays import Floats, Ints, Mask, sums
from .counts import Level
from .estimator import estimate

_SHORTER = 2.0  # an n-gram recurs in new text more often than a longer one with the same count


def most_useful(
    levels: list[Level], prior: Floats, budget: int, *, reduce: bool = True, sounds: Ints | None = None
) -> list[Mask]:
    """About `budget` n-grams: those that raise the corpus's likelihood most, with their prefixes and suffixes.

    `sounds` gives homophones the same number. An n-gram then counts only as far as it decides between them.
    """
    kept = [np.ones(len(level.word), bool) for level in levels]
    if sum(map(len, kept[1:])) <= budget:
        return kept
    model = estimate(levels, kept, prior, reduce=reduce)
    gains: list[Floats] = [np.full(len(prior), np.inf, np.float32)]
    for n, (level, here, shorter) in enumerate(zip(levels[1:], model[1:], model, strict=False)):
        without = here.backoff[level.prefix] * shorter.probability[level.suffix]
        # One sighting says little about text not yet seen, so it counts for a fraction.
        expected = np.sqrt(level.weight / level.seen) * (level.seen - 0.6) / _SHORTER**n
        gains.append(expected * np.log(here.probability / without))
    if sounds is not None:
        for gain, doubt in zip(gains[1:], _doubts(levels, sounds), strict=True):
            gain *= doubt
    for n in range(len(levels) - 1, 1, -1):  # a long n-gram needs its parts, so they inherit its gain
        np.maximum.at(gains[n - 1], levels[n].prefix, gains[n])
        np.maximum.at(gains[n - 1], levels[n].suffix, gains[n])
    threshold = np.partition(np.concatenate(gains[1:]), -budget)[-budget]
    return [gain >= threshold for gain in gains]


def _doubts(levels: list[Level], sounds: Ints) -> Iterator[Floats]:
    """For each level above the first, the chance that an n-gram's prefix or suffix would be spelt otherwise."""
    readings, size = sounds, int(sounds.max()) + 1
    for n, (level, longer) in enumerate(pairwise(levels)):
        if n:
            codes = readings[level.prefix].astype(np.int64) * size + sounds[level.word]
            readings = np.unique(codes, return_inverse=True)[1]
        share = level.seen / (1 + sums(readings, level.seen, int(readings.max()) + 1)[readings])
        yield 1 - share[longer.prefix] * share[longer.suffix]
