"""Cuts clauses into words by a unigram Viterbi search, over all clauses at once."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from .arrays import Floats, Ints, find
from .corpus import Corpus

UNKNOWN = 1  # the word number of a character that the vocabulary lacks; 0 is the clause boundary
_CODE_POINTS = 0x110000
_BATCH = 100_000  # clauses


class Segmenter:
    """For one vocabulary. A word's number is its place in that."""

    def __init__(self, words: Sequence[str]) -> None:
        # One level of a trie for each length: ordered (parent node, character) keys, and each node's word.
        self._levels: list[tuple[Ints, Ints]] = []
        numbers = {word: number for number, word in enumerate(words) if number > UNKNOWN}
        nodes, longer = {"": 0}, sorted(numbers)
        for length in range(1, max(map(len, longer)) + 1):
            longer = [word for word in longer if len(word) >= length]
            prefixes = list(dict.fromkeys(word[:length] for word in longer))
            keys = [nodes[prefix[:-1]] * _CODE_POINTS + ord(prefix[-1]) for prefix in prefixes]
            self._levels.append((np.array(keys), np.array([numbers.get(prefix, -1) for prefix in prefixes], np.int32)))
            nodes = {prefix: node for node, prefix in enumerate(prefixes)}

    def segment(self, corpus: Corpus, scores: Floats) -> Corpus:
        """The corpus as word numbers, given each word's log probability."""
        bounds = np.flatnonzero(corpus.symbols == 0)
        cuts: list[int] = np.union1d(bounds[::_BATCH], bounds[-1:]).tolist()
        batches = [self._viterbi(corpus.symbols[a : b + 1], scores) for a, b in pairwise(cuts)]
        return Corpus(np.concatenate([np.zeros(1, np.int32), *batches]), corpus.weights)

    def _words_ending(self, chars: Ints) -> Ints:
        """[position, length - 1] is the word that ends there, or -1."""
        found = np.full((len(chars), len(self._levels)), -1, np.int32)
        ends, nodes = np.arange(len(chars)), np.zeros(len(chars), np.int64)
        for length, (keys, words) in enumerate(self._levels):
            nodes = find(keys, nodes * _CODE_POINTS + chars[ends])
            ends, nodes = ends[nodes >= 0], nodes[nodes >= 0]
            found[ends, length] = words[nodes]
            ends = ends + 1
        found[:, 0] = np.where(chars == 0, 0, np.maximum(found[:, 0], UNKNOWN))
        return found

    def _viterbi(self, chars: Ints, scores: Floats) -> Ints:
        found = self._words_ending(chars)
        scores = np.append(scores, -np.inf)  # so that -1 is impossible
        best, last = np.zeros(len(chars)), np.zeros(len(chars), np.int32)
        bounds = np.flatnonzero(chars == 0)
        at = bounds[:-1] + 1
        lengths = np.arange(1, len(self._levels) + 1)
        while len(at := at[chars[at] != 0]):
            totals = scores[found[at]] + best[np.maximum(at[:, None] - lengths, 0)]
            last[at], best[at] = totals.argmax(1), totals.max(1)
            at = at + 1
        is_end = chars == 0
        at = bounds[1:] - 1
        while len(at := at[chars[at] != 0]):
            is_end[at] = True
            at = at - last[at] - 1
        ends = np.flatnonzero(is_end)[1:]
        return found[ends, last[ends]]
