"""Adjusts the texts' weights, so that their word pairs predict the tuning clauses well."""

import numpy as np

from .arrays import Floats, Ints, find, sums
from .corpus import Corpus

_SMOOTHING = 60.0  # pairs' worth of belief in the words' own frequencies
_LISTS_SHARE = 0.3  # of a word's frequency
_PULL = 40.0  # towards the recipe's weights, which stand for the kinds of text that the tuning clauses lack
_STEPS, _RATE = 150, 0.15


def fit_factors(corpus: Corpus, text_of: Ints, tuning: Corpus, prior: Floats) -> Floats:
    """What to multiply each text's weight by. Both corpora are of words, and `text_of` gives each clause's text."""
    size, texts = len(prior), int(text_of.max()) + 1
    text_at = np.repeat(text_of, np.diff(np.flatnonzero(corpus.symbols == 0)))
    weight_at, importance = corpus.weight_at()[1:], tuning.weight_at()[1:]

    def counts(found: Ints, wanted: Ints) -> Floats:
        """[place in the tuning clauses, text]: the weight of what stands there."""
        distinct, inverse = np.unique(wanted, return_inverse=True)
        rows = find(distinct, found)
        hit = rows >= 0
        return sums(rows[hit] * texts + text_at[hit], weight_at[hit], len(distinct) * texts).reshape(-1, texts)[inverse]

    def pairs(words: Ints) -> Ints:
        return words[:-1].astype(np.int64) * size + words[1:]

    pair, context = (
        counts(pairs(corpus.symbols), pairs(tuning.symbols)),
        counts(corpus.symbols[:-1], tuning.symbols[:-1]),
    )
    word, total = counts(corpus.symbols[1:], tuning.symbols[1:]), sums(text_at, weight_at, texts)
    logs, squares = np.zeros(texts), np.full(texts, 1e-9)
    for _ in range(_STEPS):
        factors = np.exp(logs) * total.sum() / (total @ np.exp(logs))
        counted = (1 - _LISTS_SHARE) * (word @ factors) / total.sum()
        above = pair @ factors + _SMOOTHING * (counted + _LISTS_SHARE * prior[tuning.symbols[1:]])
        by_factor = (importance / above) @ (pair + _SMOOTHING * (1 - _LISTS_SHARE) * word / total.sum())
        by_factor -= (importance / (context @ factors + _SMOOTHING)) @ context
        gradient = factors * (by_factor - total * (by_factor @ factors) / total.sum()) - _PULL * logs
        squares += gradient**2
        logs += _RATE * gradient / np.sqrt(squares)
    return np.exp(logs) * total.sum() / (total @ np.exp(logs))
