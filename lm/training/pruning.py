"""Chooses the n-grams that matter."""

import numpy as np

from .arrays import Floats, Mask
from .counts import Level
from .estimator import estimate


def most_useful(levels: list[Level], prior: Floats, budget: int, *, reduce: bool = True) -> list[Mask]:
    """About `budget` n-grams: those that raise the corpus's likelihood most, with their prefixes and suffixes."""
    kept = [np.ones(len(level.word), bool) for level in levels]
    if sum(map(len, kept[1:])) <= budget:
        return kept
    model = estimate(levels, kept, prior, reduce=reduce)
    gains: list[Floats] = [np.full(len(prior), np.inf, np.float32)]
    for level, here, shorter in zip(levels[1:], model[1:], model, strict=False):
        without = here.backoff[level.prefix] * shorter.probability[level.suffix]
        # One sighting says little about text not yet seen, so it counts for a fraction.
        gains.append(level.weight * (1 - 0.8 / level.seen) * np.log(here.probability / without))
    for n in range(len(levels) - 1, 1, -1):  # a long n-gram needs its parts, so they inherit its gain
        np.maximum.at(gains[n - 1], levels[n].prefix, gains[n])
        np.maximum.at(gains[n - 1], levels[n].suffix, gains[n])
    threshold = np.partition(np.concatenate(gains[1:]), -budget)[-budget]
    return [gain >= threshold for gain in gains]
