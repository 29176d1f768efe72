"""Compresses sentences to their characteristic ones, after Grabski and Scheffer: recursive EM with two Gaussians."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .retrieval import Terms, Weighting

Matrix = NDArray[np.floating[Any]]

_DIMENSIONS = 128  # a random projection of the TF-IDF vectors, which keeps their distances to about a tenth
_ROUNDS = 12
_LEAST_VARIANCE = 0.05  # or a Gaussian would shrink onto one repeated sentence at a time


class Leaf(NamedTuple):
    sentence: Terms  # the member nearest to the mean
    size: int  # counting repeats
    variance: float  # 0 if all members are the same, near 1 if they have nothing in common


def leaves_of(counts: Mapping[Terms, int], min_size: int = 8, min_variance: float = 0.3) -> list[Leaf]:
    """The leaves, largest first. A cluster is split until its size or its variance falls below these."""
    sentences = sorted(counts)
    points = _projected(sentences, Weighting(counts))
    repeats = np.array([counts[sentence] for sentence in sentences], np.float32)
    leaves: list[Leaf] = []
    pending = [np.arange(len(sentences))] if sentences else []
    while pending:
        members = pending.pop()
        weights = repeats[members]
        size = int(weights.sum())
        centred = points[members] - weights @ points[members] / size
        distances = np.square(centred).sum(axis=1)
        variance = float(weights @ distances / size)
        side = _split(centred, distances, weights) if size >= min_size and variance >= min_variance else None
        if side is not None and side.any() and not side.all():
            pending += [members[side], members[~side]]
        else:
            leaves.append(Leaf(sentences[members[distances.argmin()]], size, variance))
    return sorted(leaves, key=lambda leaf: (-leaf.size, leaf.sentence))


def characteristic(counts: Mapping[Terms, int]) -> dict[Terms, int]:
    """The compressed collection, for a `Retriever`."""
    return {leaf.sentence: leaf.size for leaf in leaves_of(counts)}


def _projected(sentences: list[Terms], weighting: Weighting) -> Matrix:
    numbers = {term: number for number, term in enumerate(weighting.idf)}
    directions = np.random.default_rng(0).standard_normal((len(numbers), _DIMENSIONS), np.float32)
    points = np.zeros((len(sentences), _DIMENSIONS), np.float32)
    for at, sentence in enumerate(sentences):
        vector = weighting.vector(sentence)
        points[at] = np.array(list(vector.values()), np.float32) @ directions[[numbers[term] for term in vector]]
    return points / np.linalg.norm(points, axis=1, keepdims=True)


def _split(points: Matrix, squares: Matrix, weights: Matrix) -> NDArray[np.bool_]:
    """Which of two spherical Gaussians each centred point is likelier under. EM starts from the principal axis."""
    axis = points[squares.argmax()]
    for _ in range(4):
        axis = (weights * (points @ axis)) @ points
        axis /= np.linalg.norm(axis) + 1e-12
    second = (points @ axis > 0).astype(np.float32)
    for _ in range(_ROUNDS):
        shares = np.stack([1 - second, second]) * weights
        sizes = shares.sum(axis=1, keepdims=True) + 1e-9
        means = shares @ points / sizes
        distances = squares - 2 * means @ points.T + np.square(means).sum(axis=1, keepdims=True)
        variances = np.maximum((shares * distances).sum(axis=1, keepdims=True) / sizes, _LEAST_VARIANCE)
        likelihoods = np.log(sizes) - _DIMENSIONS / 2 * (np.log(variances) + distances / variances)
        before, second = second, 0.5 + 0.5 * np.tanh((likelihoods[1] - likelihoods[0]) / 2)
        if np.abs(second - before).max() < 0.01:
            break
    return second > 0.5
