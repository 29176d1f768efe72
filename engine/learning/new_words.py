"""Tells a new word from a fragment, in what was spelled out by picks and in someone's documents."""

from __future__ import annotations

from collections import Counter

from ...dicts.codes import code_of, length_of, reading_of
from ...dicts.lexicon import Word

# Characters that join words rather than make them.
_FUNCTION_WORDS = frozenset(
    "的得地了著在再是他她它牠妳你我們和跟與及或就也都要會把被嗎呢吧啊啦又很不沒這那個有說去到給讓對從"
)
_LONGEST = 6
_BOUND = -3.9  # log10 frequency below which a lone character is likely part of its neighbour
_BOUND_TO_TWO = -4.4  # the same, beside two or more picks, which make a word by themselves
_LEAST_SIGHTINGS = 2


def code_through(words: list[Word]) -> str:
    return code_of(tuple(syllable for word in words for syllable in reading_of(word.code)))


def spelled_words(words: list[Word], spelled: list[bool]) -> list[tuple[int, int]]:
    """The ranges of words that make a new one. `spelled` marks those with a character picked by itself."""
    ranges: list[tuple[int, int]] = []
    end = 0
    for first in range(len(words)):
        if first < end or not (spelled[first] and _can_be_part(words[first])):
            continue
        floor, end = end, first + 1
        while end < len(words) and spelled[end] and _can_be_part(words[end]):
            end += 1
        bound = _BOUND if end - first == 1 else _BOUND_TO_TWO
        start = first
        while start > floor and _is_bound(words[start - 1], bound):
            start -= 1
        while end < len(words) and (_is_bound(words[end], bound) or (spelled[end] and _can_be_part(words[end]))):
            end += 1
        if end - start > 1 and sum(len(word.text) for word in words[start:end]) <= _LONGEST:
            ranges.append((start, end))
    return ranges


def repeated_words(clauses: list[list[Word]]) -> list[list[Word]]:
    """The runs of words that someone's writing uses as one: they recur, but not always beside the same word."""
    runs: dict[str, list[Word]] = {}
    counts = Counter[str]()
    for words in clauses:
        for start, first in enumerate(words):
            if not _can_be_part(first):
                continue
            text, loose = first.text, _is_bound(first, _BOUND)
            for end in range(start + 1, len(words)):
                word = words[end]
                text += word.text
                if len(text) > _LONGEST - 1 or not _can_be_part(word):
                    break
                if loose := loose or _is_bound(word, _BOUND):
                    counts[text] += 1
                    if counts[text] == _LEAST_SIGHTINGS:
                        runs[text] = words[start : end + 1]
    # A run that is nearly always inside a longer one is a fragment of it; a longer one that is much rarer is a phrase.
    dropped: set[str] = set()
    for text, run in runs.items():
        for part in (text[len(run[0].text) :], text[: -len(run[-1].text)]):
            if part in runs:
                dropped.add(part if counts[text] > 0.8 * counts[part] and len(text) <= 4 else text)
    return [run for text, run in runs.items() if text not in dropped]


def _can_be_part(word: Word) -> bool:
    return length_of(word.code) == len(word.text) and word.text not in _FUNCTION_WORDS


def _is_bound(word: Word, bound: float) -> bool:
    return len(word.text) == 1 and word.frequency < bound and _can_be_part(word)
