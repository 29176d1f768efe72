"""How far to trust a continuation: a small network turns counts into the chance that each character is right.

It sees counts and kinds of character, never text, so it carries over from the writers that it was fitted on.
"""

from __future__ import annotations

import os
from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .index import DEPTH, Index, Ints
from .sentences import ENDS

Matrix = NDArray[np.floating[Any]]

WEIGHTS = os.path.join(os.path.dirname(__file__), "data", "judge.npz")  # see benchmarks/completion_fitting.py
_LEVELS = [0, 1, 2, 3, 4, 6, 8, 11, 15]  # the lengths of context whose counts it sees
_KINDS = np.eye(5, 4, dtype=np.float32)  # digit, letter, end, other mark; Chinese has no column


def chances(features: Matrix) -> Matrix:
    """For each character of a path, the chance that the path is right up to there."""
    return np.cumprod(activations(shipped(), features)[-1][:, 0])


def activations(weights: list[Matrix], features: Matrix) -> list[Matrix]:
    """The input, then each layer's output. `weights` holds a matrix and a bias for each layer."""
    layers = [features]
    for at in range(0, len(weights) - 2, 2):
        layers.append(np.maximum(layers[-1] @ weights[at] + weights[at + 1], 0))
    return [*layers, 0.5 + 0.5 * np.tanh((layers[-1] @ weights[-2] + weights[-1]) / 2)]


def evidence(indexes: Sequence[Index], states: list[Ints], fragment: str, path: str) -> Matrix:
    """A line of features for each character of a path: how often each context stood, and how often it went on so."""
    weights = sum([index.weigh(index.ranges(path, state)) for index, state in zip(indexes, states, strict=True)])
    assert isinstance(weights, np.ndarray)
    logs = np.log1p(weights[:, :, :2], dtype=np.float32)
    stood, went_on = logs[:-1, :-1], logs[1:, 1:]
    steps = np.arange(len(path))
    matched = np.count_nonzero(stood[:, 1:, 0], axis=1)
    whole = np.minimum(len(fragment) + 1 + steps, DEPTH - 1)
    kinds = _KINDS.take(np.array([_kind(char) for char in fragment[-1:] + path]), axis=0)
    missed = stood - went_on
    return np.concatenate(
        [
            went_on[:, _LEVELS].reshape(len(path), -1),
            missed[:, _LEVELS].reshape(len(path), -1),
            went_on[steps, matched],
            missed[steps, matched],
            np.array([np.log1p(matched), matched == whole, np.log1p(whole), np.log1p(steps)]).T,
            kinds[:-1],
            kinds[1:],
        ],
        axis=1,
        dtype=np.float32,
    )


def _kind(char: str) -> int:
    if char.isalnum():
        return 4 if char > "\u2fff" else 0 if char.isdigit() else 1
    return 2 if char in ENDS else 3


@cache
def shipped() -> list[Matrix]:
    with np.load(WEIGHTS) as file:
        return [file[name] for name in file.files]
