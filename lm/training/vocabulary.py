"""The words of a model, gathered from word lists, and how likely the lists think each is."""

from collections import Counter
from collections.abc import Callable, Iterator
from math import log10
from pathlib import Path

import numpy as np

from ...dicts.codes import code_of, reading_of
from ...dicts.errors import FileError
from ...dicts.han import in_big5
from ...dicts.lexicon import MAX_WORD, Word
from ...dicts.readings import Readings, Source
from ...dicts.wordlists import Row, read_word_list
from ..model import load_model
from ..scorer import LATIN_TOKEN, NUMBER_TOKEN, UNSEEN
from .arrays import Floats, Ints
from .recipe import Recipe, WordList

_RESERVED_TOKENS = ["</s>", "<unk>", NUMBER_TOKEN, LATIN_TOKEN]  # in the order of the scorer's reserved classes
RESERVED = len(_RESERVED_TOKENS)
_FLAT = 0.1  # the share of the prior that every word gets a part of, counted or not
_FOREIGN = 0.02  # how much less likely a form outside Big5 is than its list says
_HARDLY_COUNTED = 1e-8
_WRITTEN = 0.3  # how much less likely 臺灣 is than 台灣
_RARE = 0.002  # and 爲 than 為


class Vocabulary:
    """`words`, the reserved tokens first, and the `prior` probability of each."""

    def __init__(self, recipe: Recipe, skip: Callable[[str], None]) -> None:
        self._spellings, self._rare_forms = recipe.spellings, frozenset(recipe.rare_forms)
        lists = [(spec, _rows(spec, skip)) for spec in recipe.lists]
        sources = [Source(rows, spec.trust) for spec, rows in lists]
        weighted = [(spec.weight, spec.trust, rows) for spec, rows in lists]
        if recipe.shipped_lexicon:
            shipped = list(_shipped_rows())
            sources.append(Source(shipped, 1.0))
            weighted.append((1.0, 1.0, shipped))
        self._readings = Readings(sources)
        trust: dict[str, float] = {}
        for _, list_trust, rows in weighted:
            for word, _, _ in rows:
                if len(word) <= MAX_WORD and (len(word) == 1 or list_trust == 1 or in_big5(word)):
                    trust[word] = max(trust.get(word, 0), list_trust)
        for spec, rows in lists:
            for word in dict.fromkeys(row.word for row in rows if spec.trust == 1 and len(row.word) > MAX_WORD):
                skip(f"{spec.path}: {word[:40]} is longer than the limit of {MAX_WORD} characters")
        for word in [word for word in trust if not self._readings.covers(word)]:
            if trust.pop(word) == 1:
                skip(f"{word}: no reading is known; give one in its list")
        if not trust:
            raise FileError("no word has a reading: give a list with readings, or leave shipped_lexicon on")
        self._written = sorted(word for word in trust if self._typed(word) != word)
        for word in self._written:
            trust[self._typed(word)] = max(trust.pop(word), trust.get(self._typed(word), 0))
        self.words = _RESERVED_TOKENS + sorted(trust)
        plausible = np.array([1.0 if in_big5(word) else _FOREIGN for word in self.words])
        flat = plausible * np.array([trust.get(word, 1.0) for word in self.words])
        counted = sum((weight * self._shares(rows) for weight, _, rows in weighted if weight), 0 * flat) * plausible
        prior = _FLAT * flat / flat.sum() + (1 - _FLAT) * counted / (counted.sum() or 1)
        # Short words that only a doubtful list has, without a count: mostly classical, and mostly in the way.
        least = counted.sum() * _HARDLY_COUNTED
        self._obscure = {w for w, n in zip(self.words, counted, strict=True) if n <= least and 1 < len(w) < 4}
        self._obscure -= {word for word in trust if trust[word] == 1}
        self.prior: Floats = prior / prior.sum()

    def add(self, words: list[str]) -> list[str]:
        """Add the words that are new and can be read, and return them."""
        known = set(self.words)
        words = [word for word in words if word not in known and self._readings.covers(word)]
        self.prior = np.append(self.prior, np.full(len(words), _FLAT * 0.3 / len(self.words)))
        self.words += words
        return words

    def entries(self, frequency: Floats, class_of: Ints) -> Iterator[list[Word]]:
        """Every word under all its readings, as the lexicon stores it."""
        numbers = {word: number for number, word in enumerate(self.words)}
        for text in self.words[RESERVED:] + self._written:
            token = self._typed(text)
            if (number := numbers.get(token)) is None or (class_of[number] == UNSEEN and token in self._obscure):
                continue
            penalty = 1.0 if token == text else _WRITTEN if self._rare_forms.isdisjoint(text) else _RARE
            score, word_class = log10(frequency[number]), int(class_of[number])
            if readings := self._readings.typed(text):
                yield [
                    Word(text, code_of(r), score, log10(share * penalty), word_class, token)
                    for r, share in readings.items()
                ]

    def _typed(self, word: str) -> str:
        for written, typed in self._spellings.items():
            word = word.replace(written, typed)
        return word

    def _shares(self, rows: list[Row]) -> Floats:
        counts = Counter[str]()
        for word, _, count in rows:  # a word has a row for each reading, and each may carry its whole count
            typed = self._typed(word)
            counts[typed] = max(counts[typed], count)  # pyright: ignore[reportArgumentType]
        shares = np.array([counts[word] for word in self.words], float)
        return shares / (shares.sum() or 1)


def _rows(spec: WordList, skip: Callable[[str], None]) -> list[Row]:
    rows = [row for row in read_word_list(Path(spec.path), skip) if row.uses >= spec.least_count]
    if not rows:
        raise FileError(f"{spec.path}: no Chinese word found")
    if spec.unlisted_count:
        rows = [row if row.uses else row._replace(uses=spec.unlisted_count) for row in rows]
    if spec.convert:
        from ...dicts.scripts import converter

        convert = converter(spec.convert)
        rows = [row._replace(word=word) for row in rows if len(word := convert(row.word)) == len(row.word)]
    return rows


def _shipped_rows() -> Iterator[Row]:
    for readings in load_model().lexicon.starting_with(""):
        for word in readings:
            yield Row(word.text, reading_of(word.code), 10 ** (word.frequency + word.share + 8))
