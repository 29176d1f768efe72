"""The words of a model, gathered from word lists, and how likely the lists think each is."""

from collections import defaultdict
from collections.abc import Callable
from pathlib import Path

import numpy as np

from ...dicts.codes import reading_of
from ...dicts.errors import FileError
from ...dicts.han import in_big5
from ...dicts.lexicon import MAX_WORD
from ...dicts.readings import Readings, Source
from ...dicts.syllables import Reading
from ...dicts.wordlists import Row, read_word_list
from ..model import load_model
from ..scorer import LATIN_TOKEN, NUMBER_TOKEN, RARE
from .arrays import Floats, Mask
from .people import People
from .recipe import Recipe, WordList

_RESERVED_TOKENS = ["</s>", "<unk>", NUMBER_TOKEN, LATIN_TOKEN, "<name>"]  # in the order of the reserved classes
RESERVED = len(_RESERVED_TOKENS)
_FLAT = 0.1  # the share of the prior that every word gets a part of, counted or not
_FOREIGN = 0.02  # how much less likely a form outside Big5 is than its list says
_HARDLY_COUNTED = 1e-8
_SELDOM = 4e-7  # the frequency below which a word must earn its place
_IDIOM = 4  # characters. A trusted list's words up to so long stay, since typists look for them among the candidates
LIKE_A_NAME = -8.0  # log10 P(word | name) above which a rare word is taken for one
_NAME_LISTS = 0.02  # the weight of the surnames and of the given names among the lists' counts

Skip = Callable[[str], None]


class Vocabulary:
    """`words`, the reserved tokens first, and the `prior` probability of each."""

    def __init__(self, recipe: Recipe, skip: Skip) -> None:
        self._spellings = recipe.spellings
        lists = [(spec, _rows(spec, skip)) for spec in recipe.lists]
        if recipe.shipped_lexicon:
            standard, variants = _shipped_rows()
            lists += [(WordList("", weight=1), standard), (WordList("", standard=0), variants)]
        self.readings = Readings([Source(rows, spec.trust, spec.standard) for spec, rows in lists])
        trust = self._trusted_words(lists, skip)
        self.people = People(self._name_shares(recipe.surnames, skip), self._name_shares(recipe.given_names, skip))
        given_names = {text: share for text, share in self.people.given_names.items() if share > 1e-4}
        self._given_names = given_names.keys() - trust.keys()
        trust |= dict.fromkeys(self._given_names, 0.0)
        self.written = sorted(word for word in trust if self.typed(word) != word)  # 臺灣, which counts as 台灣
        for word in self.written:
            trust[self.typed(word)] = max(trust.pop(word), trust.get(self.typed(word), 0))
        self.words = _RESERVED_TOKENS + sorted(trust)
        self._trusted = {word for word in trust if trust[word] == 1}
        shares = [(spec.weight, self._shares(rows)) for spec, rows in lists if spec.weight]
        shares += [(_NAME_LISTS / 4, self.people.surnames), (_NAME_LISTS, given_names)]
        counts = defaultdict[str, float](float)
        for weight, listed in shares:
            for word, share in listed.items():
                counts[word] += weight * share
        plausible = np.array([1.0 if in_big5(word) else _FOREIGN for word in self.words])
        flat = plausible * np.array([trust.get(word, 1.0) for word in self.words])
        counted = plausible * np.array([counts.get(word, 0.0) for word in self.words])
        prior = _FLAT * flat / flat.sum() + (1 - _FLAT) * counted / (counted.sum() or 1)
        least = counted.sum() * _HARDLY_COUNTED
        self._uncounted = {word for word, count in zip(self.words, counted, strict=True) if count <= least}
        self.prior: Floats = prior / prior.sum()
        # What the lists say of spelling holds even for the words that are pruned.
        self.listed: dict[str, float] = dict(zip(self.words[RESERVED:], self.prior[RESERVED:].tolist(), strict=True))

    def add(self, words: list[str]) -> list[str]:
        """Add the words that are new and can be read, and return them."""
        known = set(self.words)
        words = [word for word in words if word not in known and self.readings.covers(word)]
        self.prior = np.append(self.prior, np.full(len(words), _FLAT * 0.3 / len(self.words)))
        self.words += words
        return words

    def prune(self, frequency: Floats, seen: Mask) -> Mask:
        """Drop the seldom used words that earn nothing, and return which were kept.

        A short one that only a doubtful list has, without a count, is mostly classical and in the way. A long one is
        not needed if the likeliest homophones of its parts spell it anyway.
        """
        standard = {word: self.readings.standard(word)[0] for word in self.words[RESERVED:]}
        likeliest: dict[Reading, str] = {}
        for number in np.argsort(-frequency[RESERVED:], kind="stable").tolist():
            word = self.words[RESERVED + int(number)]
            likeliest.setdefault(standard[word], word)

        def is_spelt(text: str, reading: Reading, lone: int) -> bool:
            """With at most `lone` parts of one character, as those are easily displaced."""
            return any(
                likeliest.get(reading[:at]) == text[:at]
                and (left := lone - (at == 1)) >= 0
                and (
                    (likeliest.get(reading[at:]) == text[at:] and left >= (len(text) - at == 1))
                    or is_spelt(text[at:], reading[at:], left)
                )
                for at in range(1, len(text))
            )

        kept = np.ones(len(self.words), bool)
        for number in np.flatnonzero(frequency < _SELDOM).tolist():
            word = self.words[number]
            if number < RESERVED or len(word) == 1 or (word in self._trusted and len(word) <= _IDIOM):
                continue
            if len(word) < _IDIOM and not seen[number] and word in self._uncounted:
                kept[number] = False
                self.listed.pop(word)
            else:
                kept[number] = not is_spelt(word, standard[word], len(word) // 3)
        self.words = [word for word, is_kept in zip(self.words, kept, strict=True) if is_kept]
        self.prior = self.prior[kept] / self.prior[kept].sum()
        return kept

    def names(self, frequency: Floats) -> Mask:
        """The words that are personal names, but for famous ones, whose own neighbours are known."""
        like = [word in self._given_names or self.people.score(word) > LIKE_A_NAME for word in self.words]
        return np.array(like) & (frequency < 10**RARE)

    def typed(self, word: str) -> str:
        """The spelling that a word counts as."""
        for written, typed in self._spellings.items():
            word = word.replace(written, typed)
        return word

    def _trusted_words(self, lists: list[tuple[WordList, list[Row]]], skip: Skip) -> dict[str, float]:
        """Each word that can be read, with the trust in the best list that has it."""
        trust: dict[str, float] = {}
        for spec, rows in lists:
            for word in dict.fromkeys(row.word for row in rows):
                if len(word) <= MAX_WORD and (len(word) == 1 or spec.trust == 1 or in_big5(word)):
                    trust[word] = max(trust.get(word, 0), spec.trust)
                elif spec.trust == 1:
                    skip(f"{spec.path}: {word[:40]} is longer than the limit of {MAX_WORD} characters")
        for word in [word for word in trust if not self.readings.covers(word)]:
            if trust.pop(word) == 1:
                skip(f"{word}: no reading is known; give one in its list")
        if not trust:
            raise FileError("no word has a reading: give a list with readings, or leave shipped_lexicon on")
        return trust

    def _name_shares(self, lists: list[WordList], skip: Skip) -> dict[str, float]:
        shares = defaultdict[str, float](float)
        for spec in lists:
            rows = [row._replace(uses=row.uses or 1) for row in _rows(spec, skip) if self.readings.covers(row.word)]
            for word, share in self._shares(rows).items():
                shares[word] += (spec.weight or 1) * share
        total = sum(shares.values())
        return {word: share / total for word, share in shares.items()}

    def _shares(self, rows: list[Row]) -> dict[str, float]:
        counts: dict[str, float] = {}
        for word, _, count in rows:  # a word has a row for each reading, and each may carry its whole count
            typed = self.typed(word)
            counts[typed] = max(counts.get(typed, 0), count)
        total = sum(counts.values()) or 1
        return {word: count / total for word, count in counts.items()}


def _rows(spec: WordList, skip: Skip) -> list[Row]:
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


def _shipped_rows() -> tuple[list[Row], list[Row]]:
    """The shipped words under their standard readings, and under the variants that are often typed."""
    standard, variants = list[Row](), list[Row]()
    for readings in load_model().lexicon.starting_with(""):
        for word in readings:
            if word.standard or word.share > -0.6:
                row = Row(word.text, reading_of(word.code), 10 ** (word.frequency + word.share + 8))
                (standard if word.standard else variants).append(row)
    return standard, variants
