"""Reverse conversion: from text to its words and their readings."""

from __future__ import annotations

from array import array

from ...dicts.codes import reading_of
from ...dicts.lexicon import MAX_WORD, Word
from .composer import extend, start
from .dictionary import Dictionary
from .nodes import Hypothesis
from .own_words import OwnWords
from .pronunciation import Pronunciation, pronounce
from .runs import Run, Runs

# The lexicon has phrases that only help typing, such as 間教室 and 挑著擔. At this cost they give way to dictionaries'
# words (這間/教室, 挑著/擔子), and names such as 安達曼海 still stay whole.
_PHRASE_COST = -2.0


class ReverseConverter:
    def __init__(self, dictionary: Dictionary) -> None:
        self.dictionary = dictionary
        self._runs, self._own = Runs(dictionary.lexicon), OwnWords(dictionary)

    def words(self, text: str, personal: bool = True) -> list[Word]:
        """A text's words as a reader would cut them, each under its standard reading in that context."""
        words: list[Word] = []
        start = 0
        for run in self._cut(text, personal, MAX_WORD, _PHRASE_COST):
            word = self._usual(run)
            words.append(word if run.pronunciation is None else run.pronunciation.at(self, text, start))
            start += len(word.text)
        return words

    def cut(self, text: str, as_read: bool = False) -> list[Word]:
        """A text's words as the base model cuts them, or as a reader would. What has no reading comes by character."""
        return [run.word for run in self._cut(text, False, MAX_WORD, _PHRASE_COST if as_read else 0.0)]

    def parts(self, text: str) -> list[tuple[Word, Pronunciation | None]]:
        """What `pronounce` says of the shorter words that a word is made of."""
        return [(self._usual(run), run.pronunciation) for run in self._cut(text, False, len(text) - 1, 0.0)]

    def syllables(self, text: str, personal: bool = True) -> list[str]:
        """One for each character; "" where it has no reading."""
        return [syllable for word in self.words(text, personal) for syllable in (reading_of(word.code) or ("",))]

    def context_after(self, text: str) -> Hypothesis:
        """A text as the context for what is typed next."""
        hypothesis = start(self.dictionary)
        for word in self.cut(text):
            hypothesis = extend(self.dictionary.scorer, hypothesis, self.dictionary.chunk(word))
        hypothesis.back = None
        return hypothesis

    def _usual(self, run: Run) -> Word:
        if run.usual is None:
            usual, run.pronunciation = pronounce(self, run.word, run.several)
            run.usual = usual  # last, since another thread takes it to mean that both are there
        return run.usual

    def _cut(self, text: str, personal: bool, longest: int, phrase_cost: float) -> list[Run]:
        size = len(text)
        own = self._own if personal and self._own.refresh() else None
        scores = array("d", [-1e300]) * (size + 1)
        scores[0] = 0.0
        last: list[Run | None] = [None] * (size + 1)
        for first in range(size):
            end, limit = first + 1, min(size, first + longest)
            lengths = own.lengths_at(text, first, limit) if own is not None else 0
            run = self._runs.first(text[first])
            while run is not None:
                score = scores[first] + run.score + run.is_phrase * phrase_cost if run.is_word else -1e300
                if score > scores[end]:
                    scores[end], last[end] = score, run
                if own is not None and lengths and run.is_word and run.word.code and run.word.text not in own.saved:
                    lengths &= ~(1 << end - first)  # the user has only typed it, so the lexicon's reading stands
                end += 1
                run = self._runs.longer(run, text, first, end) if end <= limit else None
            for end in range(first + 1, limit + 1 if lengths else 0):
                run = own.run_of(text[first:end]) if own is not None and lengths >> end - first & 1 else None
                if run is not None and scores[first] + run.score >= scores[end]:
                    scores[end], last[end] = scores[first] + run.score, run
        runs: list[Run] = []
        while (run := last[size]) is not None:
            runs.append(run)
            size -= len(run.word.text)
        runs.reverse()
        return runs
