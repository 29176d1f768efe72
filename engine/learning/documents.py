"""Learns a person's vocabulary from their own writing."""

from __future__ import annotations

import re
from collections import Counter

from ...dicts.codes import code_of, reading_of
from ...dicts.han import HAN
from ...dicts.lexicon import Word
from ...dicts.records import NamedTuple
from ...dicts.variants import usual_readings
from ...profiles.entry import ANYWHERE, BLOCKED, LEARNED, NEW_WORD_WEIGHT, UserEntry
from ...profiles.forgetting import Tombstones, without
from ...profiles.profile import Profile
from ..conversion.reverse import ReverseConverter
from .new_words import can_be_part, code_through, is_bound, text_of

_LONGEST = 5  # characters in a new word
_LEAST_SIGHTINGS = 2
_NEARLY_ALWAYS = 0.8
_LONGEST_WHOLE = 4  # characters. A longer run is a phrase, even if its parts are never seen without it
_CLAUSE = re.compile(f"[{HAN}]{{1,200}}")

Clause = tuple[list[Word], int]  # its words, and how often it was written


class Vocabulary(NamedTuple):
    words: dict[str, Word]  # by their text
    uses: dict[str, int]
    new: set[str]  # those that the lexicon lacks


def vocabulary_of(reverse: ReverseConverter, text: str) -> Vocabulary:
    """A text's words, and what it repeats that the lexicon lacks. The caller has taken out what may be a secret."""
    dictionary = reverse.dictionary
    clauses = [(reverse.words(clause), times) for clause, times in Counter(_CLAUSE.findall(text)).items()]
    new = {text_of(run): dictionary.word(code_through(run), text_of(run)) for run in repeated_words(clauses)}
    starts = {spelt[0] for spelt in new}
    words: dict[str, Word] = {}
    uses: dict[str, int] = {}
    for parts, times in clauses:
        for word in _joined(parts, new, starts):
            if word.text in uses:
                uses[word.text] += times
            elif word.code:
                words[word.text], uses[word.text] = word, times
    return Vocabulary(words, uses, set(new))


def learn_vocabulary(profile: Profile, vocabulary: Vocabulary) -> None:
    """The words count as if they had been committed."""
    words, uses, new = vocabulary
    with profile.changing(wait=True):
        clock, marks = profile.clock, Tombstones(profile.forgotten.all())
        entries: list[UserEntry] = []
        for text, word in words.items():
            for code in map(code_of, usual_readings(text, reading_of(word.code))):
                known = profile.get(code, text)
                weight = NEW_WORD_WEIGHT if text in new and not known else 0.0
                entry = (known or UserEntry(code, text, LEARNED, {})).plus({ANYWHERE: (weight, uses[text])}, clock)
                if marks.notes:
                    entry = without(entry, marks.bar)
                if entry and entry.state != BLOCKED:
                    entries.append(entry)
        profile.put_all(entries)


def repeated_words(clauses: list[Clause]) -> list[list[Word]]:
    """The runs of words that someone's writing uses as one: they recur, and hold a bound character."""
    distinct: dict[str, Word] = {}
    for words, _ in clauses:
        for word in words:
            distinct[word.text] = word
    parts = {text for text, word in distinct.items() if can_be_part(word)}
    bound = {text for text in parts if is_bound(distinct[text])}
    runs: dict[str, list[Word]] = {}
    counts: dict[str, int] = {}
    for words, times in clauses:
        for start in range(len(words)):
            text, has_bound = "", False
            for end in range(start, len(words)):
                word = words[end]
                if len(text) + len(word.text) > _LONGEST or word.text not in parts:
                    break
                text, has_bound = text + word.text, has_bound or word.text in bound
                if has_bound and end > start:
                    # A repeated clause shows no more than twice that its words go together.
                    counts[text] = count = counts.get(text, 0) + min(times, _LEAST_SIGHTINGS)
                    if count >= _LEAST_SIGHTINGS and text not in runs:
                        runs[text] = words[start : end + 1]
    # A run that is nearly always inside a longer one is a fragment of it; a longer one that is much rarer is a phrase.
    dropped: set[str] = set()
    for text, run in runs.items():
        for part in (text[len(run[0].text) :], text[: -len(run[-1].text)]):
            if part in runs:
                is_fragment = counts[text] > _NEARLY_ALWAYS * counts[part] and len(text) <= _LONGEST_WHOLE
                dropped.add(part if is_fragment else text)
    return [run for text, run in runs.items() if text not in dropped]


def _joined(parts: list[Word], new: dict[str, Word], starts: set[str]) -> list[Word]:
    """A clause with the new words in place of their parts. `starts` are their first characters."""
    words: list[Word] = []
    at = 0
    while at < len(parts):
        word, end = parts[at], at + 1
        if word.text[0] in starts:
            text = word.text
            for last in range(at + 1, min(len(parts), at + _LONGEST)):
                part = parts[last]
                text += part.text
                if text in new:
                    word, end = new[text], last + 1
        words.append(word)
        at = end
    return words
