"""How far to trust a continuation: a small network turns counts into the chance that each character is right.

It sees counts and kinds of character, never text, so it carries over from the writers that it was fitted on.
"""

from __future__ import annotations

import os
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .collection import Collection
from .fm_index import DEPTH, Ints
from .sentences import ENDS

Matrix = NDArray[np.floating[Any]]

WEIGHTS = os.path.join(os.path.dirname(__file__), "data", "confidence.npz")  # see benchmarks/completion_fitting.py
_LEVELS = [0, 1, 2, 3, 4, 6, 8, 11, 15]  # the lengths of context whose counts it sees
_AHEAD = 4  # characters: whether the places still agree there tells a stock passage from a phrase
_MATCH_COLUMNS = [4 * len(_LEVELS) + at for at in (1, 5, 6)]  # the longest match: went on, missed, length
_FEW = 300  # characters. The corpora have hardly any repeats in so few, so the network is only guessing there
_CHINESE = 4
_KINDS = np.eye(5, 4, dtype=np.float32)  # digit, letter, end, other mark; Chinese has no column


def chances(features: Matrix, size: int) -> Matrix:
    """For each character of a path, the chance that the path is right up to there. `size` is the collection's."""
    each = activations(shipped(), features)[-1][:, 0]
    if size < 10 * _FEW:
        each += (_rule_of_thumb(features) - each) / (1 + (size / _FEW) ** 2)
    return np.cumprod(each)


def _rule_of_thumb(features: Matrix) -> Matrix:
    """The share of the longest match that goes on so, less a risk that falls with its length and its count."""
    log_count, log_missed, log_matched = features[:, _MATCH_COLUMNS].T
    count, stood, matched = np.expm1([log_count, log_count + log_missed, log_matched]).clip(1e-3)
    return count / stood * (1 - 40 / (matched**3.5 * count**0.5)).clip(0.01)


def activations(weights: list[Matrix], features: Matrix) -> list[Matrix]:
    """The input, then each layer's output. `weights` holds a matrix and a bias for each layer."""
    layers = [features]
    for at in range(0, len(weights) - 2, 2):
        layers.append(np.maximum(layers[-1] @ weights[at] + weights[at + 1], 0))
    return [*layers, 0.5 + 0.5 * np.tanh((layers[-1] @ weights[-2] + weights[-1]) / 2)]


def evidence(indexes: list[Collection], states: list[Ints], fragment: str, path: str) -> Matrix:
    """A line of features for each character of a path: how often each context stood, and how often it went on so."""
    weights = sum([index.weigh(index.ranges(path, state)) for index, state in zip(indexes, states, strict=True)])
    assert isinstance(weights, np.ndarray)
    logs = np.log1p(weights[:, :, :2], dtype=np.float32)
    stood, went_on = logs[:-1, :-1], logs[1:, 1:]
    steps = np.arange(len(path))
    matched = np.count_nonzero(stood[:, 1:, 0], axis=1)
    whole = np.minimum(len(fragment) + 1 + steps, DEPTH - 1)
    numbers = np.array([_kind(char) for char in fragment[-DEPTH:].rjust(DEPTH + 1) + path])
    kinds = _KINDS.take(numbers[DEPTH:], axis=0)
    chinese, ends = np.cumsum(numbers == _CHINESE), steps + DEPTH  # a match of letters says far less
    missed = stood - went_on
    longest = went_on[steps, matched]
    return np.concatenate(
        [
            went_on[:, _LEVELS].reshape(len(path), -1),
            missed[:, _LEVELS].reshape(len(path), -1),
            longest,
            longest.take(steps + _AHEAD, axis=0, mode="clip"),
            missed[steps, matched],
            np.array([np.log1p(matched), matched == whole, np.log1p(whole), np.log1p(steps), np.log1p(steps[::-1])]).T,
            np.log1p([chinese[ends] - chinese[ends - matched], chinese[ends] - chinese[ends - DEPTH]]).T,
            kinds[:-1],
            kinds[1:],
        ],
        axis=1,
        dtype=np.float32,
    )


def _kind(char: str) -> int:
    if char.isalnum():
        return _CHINESE if char > "\u2fff" else 0 if char.isdigit() else 1
    return 2 if char in ENDS else 3


@cache
def shipped() -> list[Matrix]:
    with np.load(WEIGHTS) as file:
        return [file[name] for name in file.files]
