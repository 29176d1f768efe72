"""Running text as clauses, in one array of code points."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple

import numpy as np

from ...dicts.han import HAN
from ..scorer import LATIN_TOKEN, NUMBER_TOKEN, SPACE_TOKEN
from .arrays import Floats, Ints
from .numerals import spell_some_numbers

_NUMBER = re.compile(r" ?\d+(?:[.,]\d+)*+ ?")
_SPACE_IN_ENGLISH = re.compile(r"(?<=[a-z]) (?=[a-z])")
_SPACE_BESIDE_ENGLISH = re.compile(r"(?<=[a-z]) | (?=[a-z])")
_CLAUSE = re.compile(rf"(?<![0a-z_])[0a-z_]*+[{HAN}][{HAN}0a-z_]*")
_PIECE = re.compile(r"(?s:.{1,1000000}).{0,1000000}")  # to the end of a line, unless that is as far again
MAX_CLAUSE = 64  # longer runs are cut, which bounds the segmenter's steps


class Corpus(NamedTuple):
    """Clauses, each followed by a 0 (and the first preceded by one), with a weight for each."""

    symbols: Ints
    weights: Floats

    def weight_at(self) -> Floats:
        """The weight of each position: a 0 belongs to the clause that it ends."""
        return np.concatenate(
            [np.zeros(1, np.float32), np.repeat(self.weights, np.diff(np.flatnonzero(self.symbols == 0)))]
        )

    def without_spelling(self) -> "Corpus":
        """With each run of Latin letters as one symbol."""
        latin = (self.symbols >= ord(SPACE_TOKEN)) & (self.symbols <= ord("z"))
        symbols = np.where(latin, np.int32(ord(LATIN_TOKEN)), self.symbols)
        return Corpus(symbols[~(latin & np.roll(latin, 1))], self.weights)

    def sample(self, clauses: int) -> "Corpus":
        """Evenly spaced clauses."""
        chosen = np.arange(len(self.weights)) % (len(self.weights) // clauses + 1) == 0
        lengths = np.diff(np.flatnonzero(self.symbols == 0))
        return Corpus(self.symbols[np.append(True, np.repeat(chosen, lengths))], self.weights[chosen])


def joined(corpora: list[Corpus]) -> Corpus:
    """One after another."""
    symbols = [np.zeros(1, np.int32), *(corpus.symbols[1:] for corpus in corpora)]
    return Corpus(np.concatenate(symbols), np.concatenate([corpus.weights for corpus in corpora]))


def clauses_of(text: str, spellings: Mapping[str, str]) -> Counter[str]:
    """Punctuation ends a clause. All numbers are alike, and letters lose their case."""
    clauses = Counter[str]()
    for match in _PIECE.finditer(text):  # all at once would take a dozen times the text's memory
        piece = match[0]
        for written, typed in spellings.items():
            piece = piece.replace(written, typed)
        piece = _NUMBER.sub(NUMBER_TOKEN, spell_some_numbers(piece).lower().replace(SPACE_TOKEN, "\n"))
        piece = _SPACE_BESIDE_ENGLISH.sub("", _SPACE_IN_ENGLISH.sub(SPACE_TOKEN, piece))
        clauses.update(_CLAUSE.findall(piece))
    for clause in [clause for clause in clauses if len(clause) > MAX_CLAUSE]:
        del clauses[clause]
        clauses.update(clause[at : at + MAX_CLAUSE] for at in range(0, len(clause), MAX_CLAUSE))
    return clauses


def corpus_of(clauses: Iterable[str], weights: Iterable[float]) -> Corpus:
    """With code points as its symbols."""
    text = "\0" + "".join(clause + "\0" for clause in clauses)
    return Corpus(np.frombuffer(text.encode("utf-32-le"), np.int32), np.fromiter(weights, np.float32))
