"""What may follow a commit: the rest of each word that starts as the text ends."""

from __future__ import annotations

from heapq import nlargest

from ...dicts.han import is_han
from ...dicts.lexicon import COMMON, Word
from ...profiles.entry import BLOCKED
from .composer import extend
from .dictionary import Dictionary
from .nodes import Hypothesis

OFFERED = 9
_TRIED = 40
_MATCH_BONUS = 1.5  # for each further character of the text that a word repeats


def associations(dictionary: Dictionary, context: Hypothesis, before: str) -> list[str]:
    if not before or not is_han(before[-1]):
        return []
    profile = dictionary.profile
    scores: dict[str, float] = {}
    for length in range(1, min(3, len(before)) + 1):
        start = before[-length:]
        if not is_han(start[0]):
            break
        listed = (found[0] for found in dictionary.lexicon.starting_with(start) if found[0].frequency > COMMON - length)
        words = nlargest(_TRIED, listed, key=_frequency)
        words += [dictionary.word(entry.code, entry.text) for entry in profile.by_start(start)[:_TRIED]]
        for word in words:
            entry = profile.get(word.code, word.text)
            if len(word.text) > length and not (entry and entry.state == BLOCKED):
                rest = word.text[length:]
                fit = extend(dictionary.scorer, context, dictionary.literal(rest).chunks[0]).score - context.score
                score = dictionary.chunk(word).estimate + fit + _MATCH_BONUS * length
                scores[rest] = max(score, scores.get(rest, score))
    return nlargest(OFFERED, scores, key=scores.__getitem__)


def _frequency(word: Word) -> float:
    return word.frequency
