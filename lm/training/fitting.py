"""Fits the scorer's weights to the decoder's own mistakes, on clauses that the model was not trained on.

A wide search lists the best texts for each clause's reading. Logistic regression then finds the weights that give the
most probability to those with the fewest wrong characters.
"""

from collections.abc import Sequence
from functools import cache
from math import log
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ...dicts.codes import code_of
from ...dicts.errors import FileError, ReadingError
from ...dicts.lexicon import MAX_WORD, Word
from ...dicts.syllables import Reading, parse_reading
from ...dicts.textfiles import numbered_lines, read_text
from ..model import Model
from ..scorer import PRUNED, History, Scorer
from ..weights import Weights
from .arrays import Floats, Mask

_HOMOPHONES, _BEAM, _TEXTS = 10, 16, 12
_STEPS = 15
_PULL = 5.0  # towards the weights that the model has, which so hold where the clauses say little
# Test clauses are in dictionary readings and are seldom one word, so they would misjudge these two.
_KEPT = ("reading", "lone_word")


class Clause(NamedTuple):
    text: str
    reading: Reading
    weight: float


class _Sentence(NamedTuple):
    score: float
    history: History
    words: tuple[Word, ...]


def read_clauses(path: Path, weight: float) -> list[Clause]:
    """The even lines of a file of text<TAB>reading. The odd ones are left to check the result on."""
    clauses: list[Clause] = []
    for number, line in numbered_lines(read_text(path), path):
        if number % 2 == 0 and line.strip():
            text, written, *_ = [*line.split("\t"), ""]
            try:
                reading = parse_reading(written)
            except ReadingError as error:
                raise FileError(f"{path}:{number}: {error}") from error
            if len(reading) != len(text.strip()):
                raise FileError(f"{path}:{number}: expected Chinese text, a tab, and a syllable for each character")
            clauses.append(Clause(text.strip(), reading, weight))
    if not clauses:
        raise FileError(f"{path}: no clause on an even line to tune on")
    return clauses


def fit_weights(model: Model, clauses: Sequence[Clause]) -> Weights:
    # A score is linear in the weights, so a scorer with one weight of 1 measures that weight's feature.
    scorers = [model.scorer_with(Weights(*unit)) for unit in np.eye(len(model.weights)).tolist()]
    features = np.zeros((len(clauses), _TEXTS, len(scorers)))
    errors = np.full((len(clauses), _TEXTS), np.inf)
    search = _Search(model)
    for row, clause in enumerate(clauses):
        for rank, words in enumerate(search.best_texts(clause.reading)):
            features[row, rank] = [_total_score(scorer, words) for scorer in scorers]
            tokens, texts = "".join(word.token for word in words), "".join(word.text for word in words)
            errors[row, rank] = sum(char not in pair for char, *pair in zip(clause.text, tokens, texts, strict=True))
    readable = np.isfinite(errors[:, 0])
    importance = np.array([clause.weight for clause in clauses])
    free = np.array([name not in _KEPT for name in Weights._fields])
    fitted = _regress(features[readable], errors[readable], importance[readable], np.array(model.weights), free)
    return Weights(*fitted.round(2).tolist())


class _Search:
    """Unlike the composer's, it keeps texts apart that end alike, and knows nothing of keys, pins or the user."""

    def __init__(self, model: Model) -> None:
        self._scorer, self._lexicon = model.scorer, model.lexicon
        self._words = cache(self._look_up)

    def best_texts(self, reading: Reading) -> list[tuple[Word, ...]]:
        columns = [[_start(self._scorer)]]
        for end in range(1, len(reading) + 1):
            found = [
                _extended(self._scorer, sentence, word)
                for start in range(max(0, end - MAX_WORD), end)
                for word in self._words(reading[start:end])
                for sentence in columns[start]
            ]
            by_text = {"".join([word.token for word in s.words]): s for s in sorted(found, key=lambda s: s.score)}
            columns.append(sorted(by_text.values(), key=lambda s: -s.score)[:_BEAM])
        ended = sorted(columns[-1], key=lambda s: -s.score - self._scorer.end_score(s.history))
        return [sentence.words for sentence in ended[:_TEXTS]]

    def _look_up(self, reading: Reading) -> list[Word]:
        return self._lexicon.find(code_of(reading)).words(_HOMOPHONES)


def _start(scorer: Scorer) -> _Sentence:
    history = History()
    scorer.begin(history)
    return _Sentence(0.0, history, ())


def _extended(scorer: Scorer, sentence: _Sentence, word: Word) -> _Sentence:
    history = History()
    score = scorer.context_free(word) + scorer.affinity(sentence.history, word.word_class)
    score += scorer.advance(sentence.history, word, history, PRUNED)
    return _Sentence(sentence.score + score, history, (*sentence.words, word))


def _total_score(scorer: Scorer, words: tuple[Word, ...]) -> float:
    sentence = _start(scorer)
    for word in words:
        sentence = _extended(scorer, sentence, word)
    return sentence.score + scorer.end_score(sentence.history)


def _regress(features: Floats, errors: Floats, importance: Floats, initial: Floats, free: Mask) -> Floats:
    """Newton's method. `features` is [clause, text, weight], and a missing text has infinitely many errors."""
    features, weights = features * log(10), initial.copy()
    right = errors == errors.min(1, keepdims=True)
    for _ in range(_STEPS):
        scores = np.where(np.isfinite(errors), features @ weights, -np.inf)
        believed, wanted = _softmax(scores), _softmax(np.where(right, scores, -np.inf))
        centred = (features - np.einsum("ct,ctw->cw", believed, features)[:, None])[..., free]
        gradient = np.einsum("c,ct,ctw->w", importance, wanted, centred) - _PULL * (weights - initial)[free]
        curvature = np.einsum("c,ct,ctv,ctw->vw", importance, believed, centred, centred, optimize=True)
        weights[free] += np.linalg.solve(curvature + _PULL * np.eye(len(gradient)), gradient)
    return weights


def _softmax(scores: Floats) -> Floats:
    odds = np.exp(scores - scores.max(1, keepdims=True))
    return odds / odds.sum(1, keepdims=True)
