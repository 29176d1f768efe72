"""Tells a polyphone's meanings apart by which other words could stand in its place.

The language model knows 得 only as a character. But 必須 fits where it is ㄉㄟˇ, and 獲得 where it is ㄉㄜˊ.
"""

from __future__ import annotations

from math import log10

from ...dicts.lexicon import Lexicon, Word
from ...dicts.polyphones import Sense
from ...dicts.syllables import Reading
from ...lm.scorer import BOUNDARY, History, Scorer

_WORDS_AFTER = 2


class StandIns:
    def __init__(self, lexicon: Lexicon, scorer: Scorer, senses: list[Sense]) -> None:
        self._scorer = scorer
        self._senses = [
            (reading, prior, [word for text in texts for word in lexicon.readings(text)[:1]])
            for reading, prior, texts in senses
        ]

    def reading_between(self, before: list[Word], after: list[Word]) -> Reading:
        """The reading whose stand-ins fit best between some words."""
        history = History()
        self._scorer.begin(history)
        for word in before:
            history, previous = History(), history
            self._scorer.advance(previous, word, history, -1e300)
        after = after[: 1 if after[0].word_class == BOUNDARY else _WORDS_AFTER]
        best: Reading = ()
        highest = -1e300
        for reading, prior, words in self._senses:
            odds = sum([10.0 ** self._fit(history, word, after) for word in words])
            score = prior + log10(odds / len(words)) if odds else -1e300
            if score > highest:
                best, highest = reading, score
        return best

    def _fit(self, history: History, stand_in: Word, after: list[Word]) -> float:
        """How much likelier a word, and the ones after it, are here than the word is anywhere."""
        scorer = self._scorer
        score = scorer.context_free(stand_in) - scorer.estimate(stand_in)
        for word in [stand_in, *after]:
            history, previous = History(), history
            score += scorer.affinity(previous, word.word_class) + scorer.advance(previous, word, history, -1e300)
        return score
