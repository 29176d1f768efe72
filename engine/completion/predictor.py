"""Partial completion: the likeliest way for a sentence to go on, and how far to trust each character of it."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from .index import DEPTH, EDGE, Index, Ints

LONGEST = 40  # characters in one proposal
LEVELS = [0, 1, 2, 3, 4, 6, 8, 11, 15]  # the lengths of context whose counts the judge sees
_SAMPLE = 12  # rows that vote from each context
_MAX_COUNT = 500  # so that the index's sums fit 32 bits


def index_of(counts: dict[str, int]) -> Index:
    """Each sentence weighs 1, its count, and something in between, which is its vote."""
    repeats = np.clip(np.fromiter(counts.values(), np.int64, len(counts)), 1, _MAX_COUNT)
    return Index(
        list(counts), np.stack([np.ones_like(repeats), repeats, np.rint(4 * repeats**0.7).astype(np.int64)], axis=1)
    )


def likeliest(indexes: list[Index], states: list[Ints]) -> str:
    """What most places with a like context go on with. Long contexts vote first, and leave shorter ones a share."""
    votes: list[tuple[str, float]] = []
    ranges: list[list[list[int]]] = [state.tolist() for state in states]
    share, size = 1.0, 0
    for length in range(DEPTH, 0, -1):
        rows = sum([each[length][1] - each[length][0] for each in ranges])
        if rows == size:
            continue
        sample = [
            found
            for index, each in zip(indexes, ranges, strict=True)
            if each[length][0] < each[length][1]
            for found in index.sample(*each[length], _SAMPLE, LONGEST)
        ]
        total = sum([weight for _, weight in sample])
        mass = total * rows / len(sample)
        taken = share * mass / (mass + 24 / length)
        votes += [(text, weight * taken / total) for text, weight in sample]
        share, size = share - taken, rows
        if share < 0.1:
            break
    return _consensus(votes).partition(EDGE)[0]


def _consensus(votes: list[tuple[str, float]]) -> str:
    """Follow the heaviest branch at each fork."""
    from os.path import commonprefix

    while votes:
        texts = [text for text, _ in votes]
        shared = commonprefix(texts)
        if EDGE in shared or len(shared) == LONGEST:
            return shared
        at, branches = len(shared), dict[str, float]()
        for text, weight in votes:
            branches[text[at]] = branches.get(text[at], 0.0) + weight
        heaviest = max(branches, key=branches.__getitem__)
        votes = [vote for vote in votes if vote[0][at] == heaviest]
    return ""


def evidence(indexes: list[Index], states: list[Ints], fragment: str, path: str) -> NDArray[np.float32]:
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
            went_on[:, LEVELS].reshape(len(path), -1),
            missed[:, LEVELS].reshape(len(path), -1),
            went_on[steps, matched],
            missed[steps, matched],
            np.array([np.log1p(matched), matched == whole, np.log1p(whole), np.log1p(steps)]).T,
            kinds[:-1],
            kinds[1:],
        ],
        axis=1,
        dtype=np.float32,
    )


_KINDS = np.eye(5, 4, dtype=np.float32)


def _kind(char: str) -> int:
    if char.isalnum():
        return 4 if char > "\u2fff" else 0 if char.isdigit() else 1
    return 2 if char in "。！？!?" else 3


def predict(indexes: list[Index], fragment: str) -> list[tuple[str, float]]:
    states = [index.ranges((EDGE + fragment)[-DEPTH:])[-1] for index in indexes]
    path = likeliest(indexes, states)
    if len(path) < 2:
        return []
    features = evidence(indexes, states, fragment, path)
    chances = np.cumprod(np.exp(-features[:, 38]) * (1 - 0.25 * np.exp(-features[:, 36] - features[:, 40])))
    size = int(np.count_nonzero(chances > 0.7))
    return [(path[:size], float(chances[size - 1]))] if size > 1 else []
