"""Makes the two data files of completion. docs/completion.md names the texts that the shipped network was fitted on.

python -m shunshou.benchmarks.completion_fitting network OUT.bin TEXT...
python -m shunshou.benchmarks.completion_fitting sounds OUT.txt
"""

from __future__ import annotations

import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise
from math import log10
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..dicts.codes import reading_of
from ..dicts.han import in_big5
from ..dicts.lexicon import Lexicon
from ..dicts.secrets import replaced, secret_spans
from ..dicts.syllables import split_tone
from ..dicts.textfiles import read_text
from ..engine.completion.confidence import LAYERS
from ..engine.completion.evidence import Continuation
from ..engine.completion.index import Index
from ..engine.completion.sentences import EDGE, GAP, sentences_of, shared_start
from ..engine.completion.store import Limits, SentenceStore
from ..lm.model import load_model
from ..profiles.profile import Profile
from .completion import split

Matrix = NDArray[np.floating[Any]]

# Lines of a text, and the fewest times a sentence must come to be stored: once in documents, twice in typing.
_EPISODES = ((20, 1), (40, 1), (100, 1), (400, 1), (2000, 1), (6000, 1), (20_000, 1), (300, 2), (5000, 2))
_CLAUSE_EPISODES = ((8000, 1), (30_000, 2))  # the same in clauses, as those type who commit each one
_SENTENCES = 1500  # typed in an episode, at most
_PLACES = 40  # that are completed, times the root of its lines
_RAREST = 12  # one character in a million
_STEPS, _BATCH, _RATE, _DECAY = 20_000, 512, 0.004, 0.15


def examples(text: str, lexicon: Lexicon, random: Random) -> Iterator[tuple[list[float], bool]]:
    """A predicted character's features, and whether it was right, given that those before it were."""
    paragraphs, clauses = text.splitlines(), re.findall("[一-鿿]+", text)
    episodes = [(paragraphs, *each) for each in _EPISODES] + [(clauses, *each) for each in _CLAUSE_EPISODES]
    for lines, size, fewest in episodes:
        start = random.randrange(max(1, len(lines) - size))
        known, sentences = split("\n".join(lines[start : start + size]))
        index = _indexed(known, fewest, lexicon)
        places = [
            (sentence, at)
            for sentence in random.sample(sentences, min(len(sentences), _SENTENCES))
            for at in range(1, len(sentence))
            if index.cues().ends_in_cue(EDGE + sentence, at + 1)
        ]
        for sentence, at in random.sample(places, min(len(places), int(_PLACES * min(size, len(lines)) ** 0.5))):
            found = Continuation(index, sentence[:at])
            right = len(shared_start(found.path, sentence[at:]))
            for step in range(min(right + 1, len(found.path))):
                features = found.next_features()
                if random.random() < 3 / (step + 1):  # or long copies would drown the rest
                    yield features, step < right


def _indexed(text: str, fewest: int, lexicon: Lexicon) -> Index:
    sentences = sentences_of(replaced(text, secret_spans(text, lexicon), GAP))
    counts, profile = Counter(sentences), Profile()
    index = Index(profile, lexicon)
    SentenceStore(profile, index, Limits()).add_document("\n".join([s for s in sentences if counts[s] >= fewest]))
    return index


def activations(weights: list[Matrix], features: Matrix) -> list[Matrix]:
    """The input, then each layer's output, for a batch. `weights` holds a matrix and a bias for each layer."""
    layers = [features]
    for at in range(0, len(weights) - 2, 2):
        layers.append(np.maximum(layers[-1] @ weights[at] + weights[at + 1], 0))
    return [*layers, 0.5 + 0.5 * np.tanh((layers[-1] @ weights[-2] + weights[-1]) / 2)]


def fit(features: Matrix, labels: Matrix, steps: int = _STEPS) -> list[Matrix]:
    """Weights that minimise the log loss, by AdamW."""
    random = np.random.default_rng(0)
    centre, spread = features.mean(axis=0), features.std(axis=0) + 1e-3
    features = (features - centre) / spread
    weights: list[Matrix] = []
    for inputs, outputs in pairwise((features.shape[1], *LAYERS)):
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


def packed(weights: list[Matrix]) -> bytes:
    """As `confidence` reads them."""
    layers = [np.column_stack([bias, matrix.T]) for matrix, bias in zip(weights[::2], weights[1::2], strict=True)]
    return b"".join([layer.astype("<f4").tobytes() for layer in layers])


def sound_table(lexicon: Lexicon) -> str:
    """A line for each sound, with the characters of Big5 that are usually read so, and their rarities."""
    uses: defaultdict[str, float] = defaultdict(float)
    for word, *_ in lexicon.starting_with(""):
        for char in word.text:
            uses[char] += 10**word.frequency
    total = sum(uses.values())
    characters: dict[str, str] = {}
    for char in map(chr, range(ord("一"), ord("鿿") + 1)):
        if in_big5(char) and (readings := lexicon.readings(char)):
            sound = split_tone(reading_of(readings[0].code)[0])[0]
            characters[sound] = characters.get(sound, "") + char
    letters = {char: chr(ord("a") + min(_RAREST, round(2 * log10(total / use)))) for char, use in uses.items()}
    rarities = str.maketrans(letters)
    return "".join([f"{sound} {run} {run.translate(rarities)}\n" for sound, run in sorted(characters.items())])


def main(kind: str, output: str, *paths: str) -> None:
    """After a change to the table of sounds, raise the version of the index."""
    lexicon, random = load_model(None).lexicon, Random(0)
    if kind == "sounds":
        Path(output).write_bytes(sound_table(lexicon).encode())
    else:
        found = [example for path in paths for example in examples(read_text(Path(path)), lexicon, random)]
        features, labels = zip(*found, strict=True)
        Path(output).write_bytes(packed(fit(np.array(features, np.float32), np.array(labels, np.float32))))


if __name__ == "__main__":
    main(*sys.argv[1:])
