"""Partial completion: the likeliest way for a sentence to go on, and how far to trust each character of it."""

from __future__ import annotations

from .collection import Collection
from .confidence import chances, evidence
from .fm_index import DEPTH, EDGE, Ints
from .sentences import shared_start

LONGEST = 40  # characters in one proposal
THRESHOLD = 0.55  # the least confidence that is proposed
_CAUTION = 0.25  # how much nearer to certain a proposal must be if it saves only one key
_LONG = 16  # characters; a longer proposal is cut
_SAMPLE = 12  # rows that vote from each context


def predict(indexes: list[Collection], fragment: str, threshold: float = THRESHOLD) -> list[tuple[str, float]]:
    """The best proposal with its confidence, then the longest that passes the threshold, if that is another."""
    path, sure = forecast(indexes, fragment)
    best = best_length(sure, threshold)
    if not best:
        return []
    longest = sum([chance > threshold for chance in sure])
    return [(path[:size], sure[size - 1]) for size in sorted({best, longest})]


def forecast(indexes: list[Collection], fragment: str) -> tuple[str, list[float]]:
    """The likeliest continuation, and for each of its characters the chance that it is right up to there."""
    if not any([index.written.end(EDGE + fragment) for index in indexes]):
        return "", []
    states = states_after(indexes, fragment)
    path = likeliest(indexes, states)
    size = sum([len(index.text) for index in indexes])
    return path, chances(evidence(indexes, states, fragment, path), size).tolist() if path else []


def best_length(sure: list[float], threshold: float) -> int:
    """How much to propose, or 0. One character saves nothing, since accepting takes a key.

    Length counts by its root: stopping at a fork costs one more key, and passing it risks the whole proposal.
    A long one stops before its least sure character, since a wrong one stays on show all the way to its fault.
    """
    caution = _CAUTION * (1 - threshold)
    worth = [(chance - threshold - caution / saved) * saved**0.5 for saved, chance in enumerate(sure[1:], 1)]
    length = worth.index(max(worth)) + 2 if worth and max(worth) > 0 else 0
    return length if length <= _LONG else min(range(_LONG // 2, _LONG + 1), key=lambda at: sure[at] / sure[at - 1])


def states_after(indexes: list[Collection], fragment: str) -> list[Ints]:
    return [index.ranges((EDGE + fragment)[-DEPTH:])[-1] for index in indexes]


def likeliest(indexes: list[Collection], states: list[Ints]) -> str:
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
            for found in index.sample(each[length][0], each[length][1], _SAMPLE, LONGEST)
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
    while votes:
        texts = [text for text, _ in votes]
        shared = shared_start(min(texts), max(texts))
        if EDGE in shared or len(shared) == LONGEST:
            return shared
        at, branches = len(shared), dict[str, float]()
        for text, weight in votes:
            branches[text[at]] = branches.get(text[at], 0.0) + weight
        heaviest = max(branches, key=branches.__getitem__)
        votes = [vote for vote in votes if vote[0][at] == heaviest]
    return ""
