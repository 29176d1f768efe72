"""Learns a person's vocabulary from their own writing."""

from __future__ import annotations

import re
from collections import Counter

from ...dicts.codes import code_of, reading_of
from ...dicts.han import HAN
from ...dicts.lexicon import Word
from ...dicts.variants import usual_readings
from ...profiles.entry import ANYWHERE, BLOCKED, LEARNED, NEW_WORD_WEIGHT, UserEntry
from ...profiles.forgetting import Tombstones, without
from ..conversion.reverse import ReverseConverter
from .new_words import can_be_part, code_through, is_bound

_LONGEST = 5  # characters in a new word
_LEAST_SIGHTINGS = 2
_CLAUSE = re.compile(f"[{HAN}]{{1,200}}")


def learn_vocabulary(reverse: ReverseConverter, text: str) -> None:
    """Its words count as if committed, and what it repeats that the lexicon lacks becomes words."""
    dictionary, profile = reverse.dictionary, reverse.dictionary.profile
    repeats = Counter(_CLAUSE.findall(text))
    clauses = {clause: reverse.words(clause) for clause in repeats}
    # A repeated clause shows no more than twice that its words go together.
    runs = repeated_words([words for clause, words in clauses.items() for _ in range(min(2, repeats[clause]))])
    coined = {
        text: dictionary.word(code_through(run), text) for run in runs for text in ["".join(word.text for word in run)]
    }
    words: dict[str, Word] = {}
    uses = Counter[str]()
    for clause, parts in clauses.items():
        for word in _joined(parts, coined):
            if word.code:
                words.setdefault(word.text, word)
                uses[word.text] += repeats[clause]
    with profile.changing(wait=True):
        clock, marks = profile.clock, Tombstones(profile.forgotten.all())
        entries: list[UserEntry] = []
        for spelt, word in words.items():
            for code in map(code_of, usual_readings(spelt, reading_of(word.code))):
                known = profile.get(code, spelt)
                entry = known or UserEntry(code, spelt, LEARNED, {})
                if spelt in coined and not known:
                    entry = entry.plus({ANYWHERE: (NEW_WORD_WEIGHT, 0.0)}, clock)
                entry = entry.plus({ANYWHERE: (0.0, uses[spelt])}, clock)
                if marks.notes:
                    entry = without(entry, marks.bar)
                if entry and entry.state != BLOCKED:
                    entries.append(entry)
        profile.put_all(entries)


def repeated_words(clauses: list[list[Word]]) -> list[list[Word]]:
    """The runs of words that someone's writing uses as one: they recur, but not always beside the same word."""
    runs: dict[str, list[Word]] = {}
    counts = Counter[str]()
    for words in clauses:
        for start, first in enumerate(words):
            if not can_be_part(first):
                continue
            text, loose = first.text, is_bound(first)
            for end in range(start + 1, len(words)):
                word = words[end]
                text += word.text
                if len(text) > _LONGEST or not can_be_part(word):
                    break
                if loose := loose or is_bound(word):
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


def _joined(parts: list[Word], coined: dict[str, Word]) -> list[Word]:
    words: list[Word] = []
    at = 0
    while at < len(parts):
        word, end, text = parts[at], at + 1, parts[at].text
        for last in range(at + 1, min(len(parts), at + 5)):
            text += parts[last].text
            if text in coined:
                word, end = coined[text], last + 1
        words.append(word)
        at = end
    return words
