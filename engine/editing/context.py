"""The text before the preedit, which steers the next conversion. Every commit passes through here."""

from __future__ import annotations

from ..completion.sentences import open_sentence
from ..completion.suggester import Suggester
from ..conversion.composer import start
from ..conversion.lattice import Lattice
from ..conversion.nodes import Hypothesis
from ..conversion.reverse import ReverseConverter
from ..input.decoder import decoder_for
from ..input.typos import discounts
from ..learning.learner import Lesson, catch_up
from ..options import CONTEXT_LENGTH, Options

_PIECEMEAL = 0.3  # after a commit inside a clause: how surely the next text ends that clause
_UNDOABLE = 4  # commits that Backspace can reach back into


class Context:
    def __init__(self, reverse: ReverseConverter, suggester: Suggester, options: Options) -> None:
        self._reverse, self._dictionary = reverse, reverse.dictionary
        self._suggester, self._options = suggester, options
        self.decoder = decoder_for(options.layout, options.toneless, options.fuzzy, options.mixed)
        self.text = ""  # its last characters
        self.sentence = ""  # its last sentence, if that is unfinished
        self.hypothesis: Hypothesis = start(self._dictionary)  # the text as the composer sees it
        self._lessons: list[Lesson] = []  # of the last commits

    def lattice(self) -> Lattice:
        """An empty lattice that follows this text."""
        typos = discounts(self._dictionary.profile.typos.all()) if self._options.fuzzy else {}
        return Lattice(self._dictionary, self.decoder, self.hypothesis, typos)

    def begin_text(self) -> None:
        """The first key of a new text is coming."""
        user_model = self._dictionary.user_model
        catch_up(self._dictionary)
        self._suggester.wake()
        self.hypothesis.pronoun = (self.hypothesis.pronoun if self.text else "") or user_model.next_pronoun()
        if self._options.learn:
            user_model.begin_text()

    def replace(self, text: str) -> None:
        """The application says what stands before the cursor. That is never stored."""
        self.keep_lessons()
        self._set_text(text)
        self._suggester.transcript.check(text)
        sentence = open_sentence(text)
        if not (sentence and self.sentence.endswith(sentence)):
            self.sentence = sentence

    def pass_on(self, key: str) -> None:
        """A key went to the application, where it may have changed the text."""
        if key == "Backspace":
            if self._lessons:
                self._lessons[-1].erase_last()
                self._lessons = [lesson for lesson in self._lessons if lesson.length]
            self._set_text(self.text[:-1])
            self.sentence = self.sentence[:-1]
            self._suggester.transcript.erase()
        elif len(key) == 1 and self.text:
            self.keep_lessons()
            self._set_text(self.text + key)
            self.sentence = open_sentence(self.sentence + key)
            self._suggester.passed_on()
        elif self.text:
            self.replace("")

    def keep_lessons(self) -> None:
        """From now on, Backspace takes back nothing that the commits so far have taught."""
        self._lessons = []

    def commit(self, lattice: Lattice) -> str:
        """Add all of a lattice's text, and learn from it."""
        path = lattice.best_path()
        if not path:
            return ""
        text = self._append(lattice)
        self.hypothesis = path[-1]
        self.hypothesis.back = None  # or all text ever typed would stay reachable
        if self.hypothesis.chunk.word.code:  # someone who commits inside a clause may well do so again
            self.hypothesis.end_weight = _PIECEMEAL
        return text

    def commit_head(self, lattice: Lattice, words: int) -> str:
        """The same for its first words, which leave the lattice."""
        head = lattice.split(words)
        self.hypothesis = lattice.context
        return self._append(head)

    def _append(self, lattice: Lattice) -> str:
        text = lattice.text()
        self.text, self.sentence = (self.text + text)[-CONTEXT_LENGTH:], open_sentence(self.sentence + text)
        if self._options.learn:
            with self._dictionary.profile.changing():  # one transaction for the words and the sentence
                self._lessons = [*self._lessons[1 - _UNDOABLE :], Lesson(lattice)]
                self._suggester.committed(text)
        else:
            self._suggester.committed(text)
        return text

    def _set_text(self, text: str) -> None:
        self.text = text[-CONTEXT_LENGTH:]
        self.hypothesis = self._reverse.context_after(self.text)
