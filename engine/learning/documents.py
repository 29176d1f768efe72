"""Learns a person's vocabulary from their own writing."""

from __future__ import annotations

import re
from collections import Counter

from ...dicts.codes import code_of, reading_of
from ...dicts.han import HAN
from ...dicts.lexicon import Word
from ...dicts.variants import usual_readings
from ...profiles.adapter import placed, sightings
from ...profiles.entry import ANYWHERE, BLOCKED, EDGE, LEARNED, NEW_WORD_WEIGHT, Context, UserEntry
from ...profiles.forgetting import Tombstones, without
from ..conversion.reverse import ReverseConverter
from .new_words import code_through, repeated_words

_CLAUSE = re.compile(f"[{HAN}]{{1,200}}")


def learn_vocabulary(reverse: ReverseConverter, text: str) -> None:
    """Its words and pairs count as if committed, and what it repeats that the lexicon lacks becomes words."""
    dictionary, profile = reverse.dictionary, reverse.dictionary.profile
    repeats = Counter(_CLAUSE.findall(text))
    clauses = {clause: reverse.words(clause) for clause in repeats}
    # A repeated clause shows no more than twice that its words go together.
    runs = repeated_words([words for clause, words in clauses.items() for _ in range(min(2, repeats[clause]))])
    coined = {
        text: dictionary.word(code_through(run), text) for run in runs for text in ["".join(word.text for word in run)]
    }
    words: dict[str, Word] = {}
    uses: dict[str, Counter[Context]] = {}
    for clause, parts in clauses.items():
        for word, contexts in sightings(placed(_joined(parts, coined), EDGE)):
            if word.text not in uses:
                words[word.text], uses[word.text] = word, Counter()
            for context in contexts:
                uses[word.text][context] += repeats[clause]
    with profile.changing(wait=True):
        clock, marks = profile.clock, Tombstones(profile.forgotten.all())
        entries: list[UserEntry] = []
        for spelt, word in words.items():
            for code in map(code_of, usual_readings(spelt, reading_of(word.code))):
                known = profile.get(code, spelt)
                entry = known or UserEntry(code, spelt, LEARNED, {})
                if spelt in coined and not known:
                    entry = entry.plus({ANYWHERE: (NEW_WORD_WEIGHT, 0.0)}, clock)
                entry = entry.plus({context: (0.0, count) for context, count in uses[spelt].items()}, clock)
                if marks.notes:
                    entry = without(entry, marks.bar)
                if entry and entry.state != BLOCKED:
                    entries.append(entry)
        profile.put_all(entries)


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
