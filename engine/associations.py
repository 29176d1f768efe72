"""What may follow a commit: the rest of each word that starts as the text ends."""

from __future__ import annotations

from heapq import nlargest

from ..dicts.han import is_han
from ..dicts.lexicon import COMMON, Word
from ..profiles.memory import BLOCKED
from .composer import extend
from .dictionary import Dictionary
from .lattice import Path

OFFERED = 9
_TRIED = 40
_MATCH_BONUS = 1.5  # for each further character of the text that a word repeats


def associations(dictionary: Dictionary, context: Path, before: str) -> list[str]:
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
        for text in [text for text in profile.keys_by_text() if text.startswith(start)][:_TRIED]:
            words += [dictionary.word(memory.code, text) for memory in profile.named(text)]
        for word in words:
            memory = profile.get(word.code, word.text)
            if len(word.text) > length and not (memory and memory.state == BLOCKED):
                rest = word.text[length:]
                fit = extend(dictionary.scorer, context, dictionary.literal(rest).chunks[0]).score - context.score
                score = dictionary.chunk(word).guess + fit + _MATCH_BONUS * length
                scores[rest] = max(score, scores.get(rest, score))
    return nlargest(OFFERED, scores, key=scores.__getitem__)


def _frequency(word: Word) -> float:
    return word.frequency
