"""Fits the network that judges completions: `python -m shunshou.benchmarks.completion_fitting OUT.npz TEXT...`.

docs/completion.md names the texts of the shipped one.
"""

from __future__ import annotations

import sys
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from random import Random

import numpy as np

from ..dicts.textfiles import read_text
from ..engine.completion.collection import Collection
from ..engine.completion.confidence import Matrix, activations, evidence
from ..engine.completion.fm_index import EDGE
from ..engine.completion.predictor import likeliest, states_after
from ..engine.completion.sentences import SHORTEST, sentences_of, shared_start
from .completion import split

# Lines of a text, and the fewest times a sentence must come to be stored: once in documents, twice in typing.
_EPISODES = ((20, 1), (40, 1), (100, 1), (400, 1), (2000, 1), (6000, 1), (30_000, 1), (300, 2), (5000, 2))
_SENTENCES = 1500  # typed in an episode, at most
_PLACES = 60  # that are completed, times the root of its lines
_HIDDEN = (64, 32)
_STEPS, _BATCH, _RATE, _DECAY = 20_000, 512, 0.004, 0.15


def examples(text: str, random: Random) -> Iterator[tuple[Matrix, bool]]:
    """A predicted character's features, and whether it was right, given that those before it were."""
    lines = text.splitlines()
    for size, fewest in _EPISODES:
        start = random.randrange(max(1, len(lines) - size))
        known, sentences = split("\n".join(lines[start : start + size]))
        counts = {s: n for s, n in Counter(sentences_of(known)).items() if n >= fewest and len(s) >= SHORTEST}
        if not counts:
            continue
        indexes = [Collection(counts)]
        places = [
            (sentence, at)
            for sentence in random.sample(sentences, min(len(sentences), _SENTENCES))
            for at in range(1, len(sentence))
            if indexes[0].written.end(EDGE + sentence[:at])
        ]
        for sentence, at in random.sample(places, min(len(places), int(_PLACES * min(size, len(lines)) ** 0.5))):
            states = states_after(indexes, sentence[:at])
            if path := likeliest(indexes, states):
                right = len(shared_start(path, sentence[at:]))
                for step, features in enumerate(evidence(indexes, states, sentence[:at], path)[: right + 1]):
                    if random.random() < 3 / (step + 1):  # or long copies would drown the rest
                        yield features.copy(), step < right


def fit(features: Matrix, labels: Matrix, steps: int = _STEPS) -> list[Matrix]:
    """Weights that minimise the log loss, by AdamW."""
    random = np.random.default_rng(0)
    centre, spread = features.mean(axis=0), features.std(axis=0) + 1e-3
    features = (features - centre) / spread
    weights: list[Matrix] = []
    for inputs, outputs in pairwise((features.shape[1], *_HIDDEN, 1)):
        weights += [random.standard_normal((inputs, outputs), np.float32) / inputs**0.5, np.zeros(outputs, np.float32)]
    means, squares = [np.zeros_like(each) for each in weights], [np.zeros_like(each) for each in weights]
    for step in range(steps):
        batch = random.integers(len(labels), size=_BATCH)
        *layers, guesses = activations(weights, features[batch])
        error = (guesses - labels[batch, None]) / _BATCH
        slopes: list[Matrix] = []
        for layer, matrix in zip(layers[::-1], weights[-2::-2], strict=True):
            slopes = [layer.T @ error, error.sum(axis=0), *slopes]
            error = error @ matrix.T * (layer > 0)
        for weight, slope, mean, square in zip(weights, slopes, means, squares, strict=True):
            mean += 0.1 * (slope - mean)
            square += 0.01 * (slope * slope - square)
            weight -= _RATE * (1 - step / steps) * (mean / (np.sqrt(square) + 1e-7) + _DECAY * weight)
    return [weights[0] / spread[:, None], weights[1] - centre / spread @ weights[0], *weights[2:]]


def main(output: str, *paths: str) -> None:
    """Fit on the texts at `paths`, and save the weights."""
    random = Random(0)
    found = [example for path in paths for example in examples(read_text(Path(path)), random)]
    features, labels = zip(*found, strict=True)
    np.savez(output, *fit(np.array(features, np.float32), np.array(labels, np.float32)))


if __name__ == "__main__":
    main(*sys.argv[1:])
