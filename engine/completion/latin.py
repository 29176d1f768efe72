"""Keeps a Latin word out of the stored sentences until three different ones have had it. It may be a password."""

from __future__ import annotations

from collections.abc import Iterable

from ...dicts.records import NamedTuple
from ...dicts.secrets import latin_spans, replaced
from .index import SENTENCES_FOR_A_WORD, Index
from .sentences import GAP

_MAX_WAITING = 500  # sentences


class Waiting(NamedTuple):
    """A sentence that is stored with a gap for a word."""

    stored: str
    times: int
    words: set[str]  # those left out


class LatinWords:
    """The words that are left out wait in memory alone, since even a hash would give a password away."""

    def __init__(self, index: Index) -> None:
        self._index = index
        self._waiting: dict[str, Waiting] = {}  # by the sentence with its words, oldest first

    def rare(self, sentences: Iterable[str]) -> set[str]:
        """The words that too few have, of these sentences and the stored ones together."""
        having: dict[str, list[str]] = {}
        for sentence in sorted(sentences, key=len, reverse=True):
            for word in words_of(sentence):
                others = having.setdefault(word, [])
                if len(others) < SENTENCES_FOR_A_WORD and not any([sentence in other for other in others]):
                    others.append(sentence)  # a part of a sentence is not another sentence
        return {
            word
            for word, others in having.items()
            if len(others) < SENTENCES_FOR_A_WORD
            and len(others) + len(self._index.with_word(word)) < SENTENCES_FOR_A_WORD
        }

    def leave_out(self, sentence: str, times: int, rare: set[str]) -> str:
        """A sentence as it is stored. If that lacks a word, the sentence waits for others that have it."""
        stored = without_words(sentence, rare)
        if stored != sentence:
            self._waiting[sentence] = Waiting(stored, times, rare & words_of(sentence))
            if len(self._waiting) > _MAX_WAITING:
                del self._waiting[next(iter(self._waiting))]
        return stored

    def take_waiting(self, words: set[str]) -> dict[str, Waiting]:
        """Remove and return the sentences that wait for any of some words."""
        found = [sentence for sentence, waiting in self._waiting.items() if not words.isdisjoint(waiting.words)]
        return {sentence: self._waiting.pop(sentence) for sentence in found}


def words_of(sentence: str) -> set[str]:
    return {sentence[start:end] for start, end in latin_spans(sentence)}


def without_words(sentence: str, words: set[str]) -> str:
    return replaced(sentence, [(a, b) for a, b in latin_spans(sentence) if sentence[a:b] in words], GAP)
