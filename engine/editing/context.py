"""The text before the preedit, which steers the next conversion. Every commit passes through here."""

from __future__ import annotations

from ...dicts.han import is_han
from ..completion.sentences import LONGEST
from ..completion.suggester import Suggester
from ..conversion.composer import start
from ..conversion.lattice import Lattice
from ..conversion.nodes import Hypothesis
from ..conversion.reverse import ReverseConverter
from ..input.decoder import Decoder, decoder_for
from ..input.typos import discounts
from ..learning.learner import Lesson, catch_up
from ..options import CONTEXT_LENGTH, Options
from . import marks

_PIECEMEAL = 0.3  # after a commit inside a clause: how surely the next text ends that clause
_UNDOABLE = 4  # commits that Backspace can reach back into
_RECONVERTED = 20  # characters, at most
_CLOSING_MARKS = "，。；、？！：」』】）"


class Context:
    def __init__(self, reverse: ReverseConverter, suggester: Suggester, options: Options) -> None:
        self._reverse, self._dictionary = reverse, reverse.dictionary
        self._suggester, self._options, self.decoder = suggester, options, _decoder(options)
        self.text = ""  # its end, which is long enough to hold any sentence that could be completed
        self.hypothesis: Hypothesis = start(self._dictionary)  # the text as the composer sees it
        self._lessons: list[Lesson] = []  # of the last commits
        self._withheld = False  # whether the text being typed is not to be learned

    def configure(self, options: Options) -> None:
        self._options, self.decoder = options, _decoder(options)
        self.keep_lessons()

    def withhold(self) -> None:
        """Learn nothing from the text that is being typed."""
        self._withheld = True

    def lattice(self) -> Lattice:
        """An empty lattice that follows this text."""
        typos = discounts(self._dictionary.profile.typos.all()) if self._options.fuzzy else {}
        return Lattice(self._dictionary, self.decoder, self.hypothesis, typos)

    def begin_text(self) -> None:
        """The first key of a new text is coming."""
        user_model = self._dictionary.user_model
        self._withheld = False
        catch_up(self._dictionary)
        self._suggester.wake()
        self.hypothesis.pronoun = (self.hypothesis.pronoun if self.text else "") or user_model.next_pronoun()

    def replace(self, text: str) -> None:
        """The application says what stands before the cursor. That is never stored."""
        self.keep_lessons()
        if not (text and (self.text.endswith(text) or text.endswith(self.text))):
            self._suggester.transcript.clear()
        is_our_end = len(text) >= CONTEXT_LENGTH and self.text.endswith(text)  # most applications report only the end
        self._set_text(self.text if is_our_end else text)

    def pass_on(self, key: str) -> None:
        """A key went to the application, where it may have changed the text."""
        if key == "Backspace":
            if self._lessons:
                self._lessons[-1].erase_last()
                self._lessons = [lesson for lesson in self._lessons if lesson.length]
            self._set_text(self.text[:-1])
            self._suggester.transcript.erase()
        elif len(key) == 1 and self.text:
            self.keep_lessons()
            self._set_text(self.text + key)
            self._suggester.passed_on(self.text, 1)
        elif self.text and key != "Shift":
            self.replace("")

    def take_last_clause(self) -> str:
        """Remove the Chinese at the end, with any marks that close it, as Backspace would. Returns it."""
        tail = self.text[-_RECONVERTED:]
        first = end = len(tail.rstrip(_CLOSING_MARKS))
        while first and is_han(tail[first - 1]):
            first -= 1
        clause = tail[first:] if first < end else ""
        with self._dictionary.profile.changing():
            for _ in clause:
                self.pass_on("Backspace")
        return clause

    def keep_lessons(self) -> None:
        """From now on, Backspace takes back nothing that the commits so far have taught."""
        self._lessons = []

    def commit(self, lattice: Lattice) -> None:
        """Add all of a lattice's text, and learn from it."""
        path = lattice.best_path()
        if not path:
            return
        self._append(lattice)
        self.hypothesis = path[-1]
        self.hypothesis.back = None  # or all text ever typed would stay reachable
        if self.hypothesis.chunk.word.code:  # someone who commits inside a clause may well do so again
            self.hypothesis.end_weight = _PIECEMEAL

    def commit_head(self, lattice: Lattice, words: int) -> int:
        """The same for its first words, which leave the lattice. Returns how many characters they are."""
        head = lattice.split(words)
        self.hypothesis = lattice.context
        return len(self._append(head))

    def _append(self, lattice: Lattice) -> str:
        text = lattice.text()
        self.text = (self.text + text)[-LONGEST:]
        if self._withheld:
            self._suggester.passed_on(self.text, len(text))
        elif self._options.learn:
            with self._dictionary.profile.changing():  # one transaction for the words and the sentence
                self._lessons = [*self._lessons[1 - _UNDOABLE :], Lesson(lattice)]
                marks.learn(lattice)
                self._suggester.committed(self.text, len(text))
        else:
            self._suggester.committed(self.text, len(text))
        return text

    def _set_text(self, text: str) -> None:
        self.text = text[-LONGEST:]
        self.hypothesis = self._reverse.context_after(text[-CONTEXT_LENGTH:])


def _decoder(options: Options) -> Decoder:
    if options.single_character:  # the window opens when a tone closes the syllable
        return decoder_for(options.layout, keyboard=options.keyboard)
    return decoder_for(options.layout, options.toneless, options.fuzzy, options.mixed, options.keyboard)
