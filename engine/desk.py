"""A session's dealings with the world outside its buffer: the text before it, and the profile."""

from __future__ import annotations

from ..dicts.codes import part_of, reading_of
from ..dicts.errors import ShunshouError
from ..profiles.adapter import Adapter
from .buffer import Buffer
from .candidates import Offer, candidates_of, offers
from .composer import start
from .decoder import decoder_for
from .lattice import Path
from .options import Options
from .prompter import Prompter
from .teacher import Teacher
from .view import Candidate

CONTEXT = 12  # characters of committed text that are kept as context
_PIECEMEAL = 0.3  # how surely a text that starts inside a clause ends it
_UNDOABLE = 4  # commits that Backspace can reach back into


class Desk:
    def __init__(self, teacher: Teacher, prompter: Prompter, options: Options) -> None:
        self.prompter = prompter
        self.teacher, self.dictionary, self.options = teacher, teacher.dictionary, options
        self.decoder = decoder_for(options.layout, options.toneless, options.fuzzy, options.mixed)
        self.before = ""  # the end of the text before the buffer
        self.unreadable = ""  # the first committed key that belonged to no syllable
        self._converted = "", ""  # the last text that was made Simplified, before and after
        self._context: Path = start(self.dictionary, "")
        self._lessons: list[tuple[Buffer, Adapter, int]] = []  # recent commits, and how much of each still stands

    def new_buffer(self) -> Buffer:
        return Buffer(self.dictionary, self.decoder, self._context, {})

    def begin(self, buffer: Buffer) -> None:
        """The first key of a new text is coming."""
        self.teacher.catch_up()
        self.prompter.wake()
        self._context.pronoun = self.teacher.recent_pronoun(self._context.pronoun if self.before else "")
        if self.options.fuzzy:
            buffer.habits = self.teacher.habits()

    def set_context(self, text: str) -> None:
        self._lessons = []
        self._follow(text)
        self.prompter.follower.restart(text)

    def passed_on(self, key: str) -> None:
        """A key went to the application, which may have changed the text before the buffer."""
        if key == "Backspace":
            if self._lessons:
                buffer, adapter, length = self._lessons.pop()
                adapter = self.teacher.take_back(buffer, adapter, length - 1)
                self._lessons += [(buffer, adapter, length - 1)] * (length > 1)
            self._follow(self.before[:-1])
            self.prompter.follower.erased()
        elif len(key) == 1 and self.before:
            self._lessons = []
            self._follow(self.before + key)
            self.prompter.follower.committed(key, False)
        elif self.before:
            self.set_context("")

    def commit(self, buffer: Buffer) -> str:
        steps = buffer.steps()
        if not steps:
            return ""
        text = self._record(buffer)
        self._context = steps[-1]
        self._context.back = None  # or all text ever typed would stay reachable
        if self._context.chunk.word.code:  # someone who commits inside a clause may well do so again
            self._context.end_weight = _PIECEMEAL
        return text

    def commit_head(self, buffer: Buffer, words: int) -> str:
        head = buffer.split(words)
        self._context = buffer.context
        return self._record(head)

    def shown(self, text: str) -> str:
        if not self.options.simplified:
            return text
        if text != self._converted[0]:  # most keys leave the text as it was
            from ..dicts.scripts import simplified

            self._converted = text, simplified(text)
        return self._converted[1]

    def candidates(self, buffer: Buffer, position: int) -> list[Candidate]:
        return candidates_of(offers(buffer, position), self.shown if self.options.simplified else None)

    def offer_of(self, buffer: Buffer, candidate: Candidate) -> tuple[Offer, str]:
        """Where a candidate came from, and its text before any change of script."""
        wanted, first, last = candidate.text, candidate.start, candidate.end
        for position in range(first, min(last, first + 64)):
            for offer in offers(buffer, position):
                if (offer.start, offer.end) == (first, last):
                    for text in offer.texts:
                        if self.shown(text) == wanted:
                            return offer, text
        raise ShunshouError(f"{wanted!r} is not a candidate for characters {first} to {last} now")

    def associations(self) -> tuple[str, ...]:
        from .associations import associations

        return tuple(map(self.shown, associations(self.dictionary, self._context, self.before)))

    def save(self, buffer: Buffer, first: int, last: int) -> str:
        """Save the text of some strokes as a phrase, and say what happened."""
        if not self.options.learn:
            return "learning is off"
        text, reading = "", tuple[str, ...]()
        all_cells = buffer.cells()
        for step in buffer.steps():
            word, cells = step.chunk.word, [cell for cell in all_cells if cell.step is step]
            marked = [at for at, cell in enumerate(cells) if first <= cell.start < last]
            if marked and not word.code:
                return "only Chinese characters can be saved as a phrase"
            if marked:
                text += "".join(cells[at].text for at in marked)
                reading += reading_of(
                    word.code if len(marked) == len(cells) else part_of(word.code, marked[0], marked[-1] + 1)
                )
        try:
            self.teacher.add_phrase(text, reading)
        except ShunshouError as error:
            return str(error)
        buffer.redo(0)
        return f"saved {text}"

    def forget(self, buffer: Buffer, candidate: Candidate) -> str:
        offer, text = self.offer_of(buffer, candidate)
        if not self.options.learn:
            return "learning is off"
        if offer.stem is None or not offer.stem.edge.code:
            return "only words can be forgotten"
        try:
            self.teacher.forget(text)
        except ShunshouError as error:
            return str(error)
        self._lessons = []
        buffer.unpin(offer.first, offer.last)
        buffer.redo(0)
        return f"forgot {text}"

    def _record(self, buffer: Buffer) -> str:
        text = buffer.text()
        self.before = (self.before + text)[-CONTEXT:]
        if self.decoder.by_key:
            self.unreadable = self.unreadable or buffer.unreadable()
        if not self.options.learn:
            self.prompter.committed(text)
            return self.shown(text)
        with self.dictionary.profile.changing():  # one transaction for the words and the sentence
            self._lessons = [*self._lessons[1 - _UNDOABLE :], (buffer, self.teacher.learn(buffer), len(text))]
            self.prompter.committed(text)
        return self.shown(text)

    def _follow(self, text: str) -> None:
        self.before = text[-CONTEXT:]
        self._context = self.teacher.reader.path_through(self.before) if text else start(self.dictionary, "")
