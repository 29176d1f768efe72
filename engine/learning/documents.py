"""Learns a person's vocabulary from their own writing."""

from __future__ import annotations

import re
from collections import Counter

from ...dicts.codes import code_of, reading_of
from ...dicts.han import HAN
from ...dicts.lexicon import Word
from ...dicts.records import NamedTuple
from ...dicts.variants import usual_readings
from ...profiles.entry import ANYWHERE, BLOCKED, LEARNED, NEW_WORD_WEIGHT, Context, Evidence, Name, UserEntry
from ...profiles.forgetting import Tombstones, without
from ...profiles.profile import Profile
from ..conversion.reverse import ReverseConverter
from ..view import new_tuple
from .new_words import Range, can_be_part, code_through, is_bound, text_of

_LONGEST = 5  # characters in a new word
_LEAST_SIGHTINGS = 2
_NEARLY_ALWAYS = 0.8
_LONGEST_WHOLE = 4  # characters. A longer run is a phrase, even if its parts are never seen without it
_LONG_TEXT = 50_000  # characters. The look-ups for more would stay in an idle engine as tens of megabytes
_CLAUSE = re.compile(f"[{HAN}]{{1,200}}")

Clause = tuple[list[Word], int]  # its words, and how often it was written


class Vocabulary(NamedTuple):
    uses: dict[Word, int]  # a word comes once for each reading that it had
    new: set[str]  # those that the lexicon lacks


def vocabulary_of(reverse: ReverseConverter, text: str) -> Vocabulary:
    """A text's words, and what it repeats that the lexicon lacks. The caller has taken out what may be a secret."""
    dictionary = reverse.dictionary
    if len(text) > _LONG_TEXT:
        reverse = ReverseConverter(dictionary)
    clauses = [(reverse.words(clause), times) for clause, times in Counter(_CLAUSE.findall(text)).items()]
    new = {spelt: dictionary.word(code_through(run), spelt) for spelt, run in _repeated_words(clauses).items()}
    starts = {spelt[:end] for spelt in new for end in range(1, len(spelt))}
    uses: dict[Word, int] = {}
    for parts, times in clauses:
        for word in _joined(parts, new, starts):
            if word.code:
                uses[word] = uses.get(word, 0) + times
    return Vocabulary(uses, set(new))


def learn_vocabulary(profile: Profile, vocabulary: Vocabulary) -> None:
    """The words count as if they had been committed."""
    uses: dict[Name, int] = {}
    for word, times in vocabulary.uses.items():
        listed = reading_of(word.code)
        for reading in usual_readings(word.text, listed):
            name = word.code if reading is listed else code_of(reading), word.text
            uses[name] = uses.get(name, 0) + times
    with profile.changing(wait=True):
        clock, marks, table = profile.clock, Tombstones(profile.forgotten.all()), profile.table
        entries: list[UserEntry] = []
        first_evidence: dict[tuple[float, int], dict[Context, Evidence]] = {}  # most words are as rare as many others
        for (code, text), times in uses.items():
            if known := table.get(code, text):
                entry = known.plus({ANYWHERE: (0.0, times)}, clock)
            else:
                added = NEW_WORD_WEIGHT if text in vocabulary.new else 0.0, times
                if added not in first_evidence:
                    first_evidence[added] = {ANYWHERE: Evidence().plus(*added, clock)}
                entry = new_tuple(UserEntry, (code, text, LEARNED, first_evidence[added]))
            if marks.notes:
                entry = without(entry, marks.bar)
            if entry and entry.state != BLOCKED:
                entries.append(entry)
        profile.put_all(entries)


def _repeated_words(clauses: list[Clause]) -> dict[str, list[Word]]:
    """The runs of words that someone's writing uses as one, by their text: they recur, and hold a bound character."""
    runs: dict[str, list[Word]] = {}
    counts: dict[str, int] = {}
    for words, times in clauses:
        for start, end in _runs_with_bound(words):
            text = text_of(words[start:end])
            # A repeated clause shows no more than twice that its words go together.
            counts[text] = count = counts.get(text, 0) + min(times, _LEAST_SIGHTINGS)
            if count >= _LEAST_SIGHTINGS and text not in runs:
                runs[text] = words[start:end]
    # A run that is nearly always inside a longer one is a fragment of it; a longer one that is much rarer is a phrase.
    dropped: set[str] = set()
    for text, run in runs.items():
        for part in (text[len(run[0].text) :], text[: -len(run[-1].text)]):
            if part in runs:
                is_fragment = counts[text] > _NEARLY_ALWAYS * counts[part] and len(text) <= _LONGEST_WHOLE
                dropped.add(part if is_fragment else text)
    return {text: run for text, run in runs.items() if text not in dropped}


def _runs_with_bound(words: list[Word]) -> list[Range]:
    """The runs of a clause's words that are short enough for a new word, and hold a bound character."""
    found: list[Range] = []
    first, bound = 0, -1  # the earliest word that a run may start with, and the latest bound one
    for last in range(len(words)):
        word = words[last]
        if not can_be_part(word):
            first = last + 1
        elif is_bound(word):
            bound = last
        length = len(word.text)
        for start in range(last - 1, first - 1 if bound >= first else last, -1):
            word = words[start]
            length += len(word.text)
            if length > _LONGEST:
                break
            if start <= bound:
                found.append((start, last + 1))
    return found


def _joined(parts: list[Word], new: dict[str, Word], starts: set[str]) -> list[Word]:
    """A clause with the new words in place of their parts. `starts` are all that they start with."""
    words: list[Word] = []
    at = 0
    while at < len(parts):
        word, end = parts[at], at + 1
        text, last = word.text, at + 1
        while last < len(parts) and text in starts:
            part = parts[last]
            text, last = text + part.text, last + 1
            if text in new:
                word, end = new[text], last
        words.append(word)
        at = end
    return words
