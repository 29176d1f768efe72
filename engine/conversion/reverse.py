"""Reverse conversion: from text to its words and their readings."""

from __future__ import annotations

from ...dicts.codes import reading_of
from ...dicts.lexicon import MAX_WORD, Word
from .composer import extend, start
from .dictionary import Dictionary
from .nodes import Hypothesis
from .own_words import OwnWords
from .pronunciation import Pronunciation, pronounce
from .runs import Run, Runs


class ReverseConverter:
    def __init__(self, dictionary: Dictionary) -> None:
        self.dictionary = dictionary
        self._runs, self._own = Runs(dictionary.lexicon), OwnWords(dictionary)

    def words(self, text: str, personal: bool = True) -> list[Word]:
        """A text's words, each under its standard reading in that context."""
        words: list[Word] = []
        start = 0
        for run in self._cut(text, personal, MAX_WORD):
            word = self._usual(run)
            words.append(word if run.pronunciation is None else run.pronunciation.at(self, text, start))
            start += len(word.text)
        return words

    def cut(self, text: str, personal: bool) -> list[Word]:
        """The likeliest way to cut a text into words. What has no reading comes as one literal per character."""
        return [run.word for run in self._cut(text, personal, MAX_WORD)]

    def parts(self, text: str) -> list[tuple[Word, Pronunciation | None]]:
        """What `pronounce` says of the shorter words that a word is made of."""
        return [(self._usual(run), run.pronunciation) for run in self._cut(text, False, len(text) - 1)]

    def syllables(self, text: str, personal: bool = True) -> list[str]:
        """One for each character; "" where it has no reading."""
        return [syllable for word in self.words(text, personal) for syllable in (reading_of(word.code) or ("",))]

    def context_after(self, text: str) -> Hypothesis:
        """A text as the context for what is typed next."""
        hypothesis = start(self.dictionary)
        for word in self.cut(text, False):
            hypothesis = extend(self.dictionary.scorer, hypothesis, self.dictionary.chunk(word))
        hypothesis.back = None
        return hypothesis

    def _usual(self, run: Run) -> Word:
        if run.usual is None:
            usual, run.pronunciation = pronounce(self, run.word, run.several)
            run.usual = usual  # last, since another thread takes it to mean that both are there
        return run.usual

    def _cut(self, text: str, personal: bool, longest: int) -> list[Run]:
        size = len(text)
        own = self._own if personal and self._own.refresh() else None
        scores = [0.0] + [-1e300] * size
        last: list[Run | None] = [None] * (size + 1)
        for first in range(size):
            base: float = scores[first]
            end, limit = first + 1, min(size, first + longest)
            if own is not None:  # first, so that they win a tie
                for run in own.starting_at(text, first, limit):
                    _improve(scores, last, first + len(run.word.text), base, run)
            run = self._runs.first(text[first])
            while run is not None:
                if run.is_word:
                    _improve(scores, last, end, base, run)
                end += 1
                run = self._runs.longer(run, text, first, end) if end <= limit else None
        runs: list[Run] = []
        while (run := last[size]) is not None:
            runs.append(run)
            size -= len(run.word.text)
        runs.reverse()
        return runs


def _improve(scores: list[float], last: list[Run | None], end: int, base: float, run: Run) -> None:
    """Take a word as the last one before some offset, if no way there has scored as well."""
    best: float = scores[end]
    if base + run.score > best:
        scores[end], last[end] = base + run.score, run
