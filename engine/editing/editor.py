"""The text being typed: its lattice, its cursor and its open syllable. It knows no key bindings and draws nothing."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache

from ...dicts.codes import reading_of
from ...dicts.errors import ShunshouError
from ..completion.suggester import Suggester
from ..conversion.candidates import candidates_of, groups_at, source_of
from ..conversion.lattice import Lattice
from ..conversion.nodes import HELD, Pin
from ..conversion.reverse import ReverseConverter
from ..input.decoder import Stroke, literal_stroke
from ..learning import phrases
from ..options import Options
from ..view import Candidate
from .context import Context
from .syllable import LooseSyllable, Syllable

BUFFER_LIMIT = 48  # characters; past it the first words are committed
BUFFER_KEPT = 39  # and at least so many stay
WORDS_KEPT = 3  # before the cursor, since the next key may yet change them


class Editor:
    def __init__(self, reverse: ReverseConverter, suggester: Suggester, options: Options) -> None:
        self._reverse, self.suggester, self.options = reverse, suggester, options
        self.context = Context(reverse, suggester, options)
        decoder = self.context.decoder
        self.syllable = (LooseSyllable if decoder.by_key else Syllable)(decoder, reverse.dictionary)
        self.lattice = self.context.lattice()
        self.at = 0  # the cursor, in strokes
        self.cursor = 0  # and in characters
        self.text = self.reading = ""  # of the best sentence, without the open syllable
        self.english = self.full_width = False
        self._script = _simplifier() if options.simplified else None
        self._committed = self._notice = self._unreadable = ""

    def is_empty(self) -> bool:
        return self.lattice.size() == 0 and not self.syllable.keys

    def shown(self, text: str) -> str:
        """Text in the script that the typist has chosen."""
        return text if self._script is None else self._script(text)

    def notify(self, notice: str) -> None:
        self._notice = notice

    def take_notice(self) -> str:
        notice, self._notice = self._notice, ""
        return f"{self.syllable.shown} is not a syllable" if self.syllable.impossible else notice

    def take_committed(self) -> str:
        text, self._committed = self._committed, ""
        return text

    def take_unreadable(self) -> str:
        """The first committed key that belonged to no syllable."""
        key, self._unreadable = self._unreadable, ""
        return key

    def toggle_english(self) -> None:
        self.leave_syllable()
        self.english = not self.english

    def toggle_width(self) -> None:
        self.full_width = not self.full_width

    # Adding text

    def spell(self, key: str) -> None:
        """Take a key of a syllable."""
        syllable = self.syllable
        if not syllable.keys:
            self._begin()
        strokes = syllable.type(key)
        if strokes:
            for stroke in strokes:
                self.lattice.insert(self.at, stroke)
                self.at += 1
            syllable.inserted(self.lattice, self.at)
            self._refresh()
        if len(self.text) > BUFFER_LIMIT:
            self._commit_overflow()

    def insert(self, text: str) -> None:
        """Put text at the cursor as it is."""
        self._insert([(literal_stroke(char), "") for char in text])

    def reconvert(self, text: str) -> None:
        """Put text at the cursor as if it had been typed, so that it has candidates."""
        self._insert(self._reverse.strokes(text))

    def accept_completion(self) -> None:
        self.suggester.accepted()
        if self.syllable.shown:
            self.cancel()
        self.syllable.clear()
        # The rest is pinned, or the new text could change how the words before it are read.
        self.lattice = self.lattice.start_of(len(self.text) - self.suggester.replaces)
        self.move(self.lattice.size())
        self.insert(self.suggester.text)

    def leave_syllable(self) -> None:
        was_shown = self.syllable.shown
        for stroke in self.syllable.settle():
            self.lattice.insert(self.at, stroke)
            self.at += 1
        if was_shown:
            self._refresh()

    # Removing it

    def commit(self) -> bool:
        """Returns whether there is committed text to take."""
        self.leave_syllable()
        self._note_unreadable(None)
        self._committed += self.shown(self.context.commit(self.lattice))
        self.clear()
        return self._committed != ""

    def clear(self) -> None:
        self.syllable.clear()
        self.lattice = self.context.lattice()
        self.move(0)

    def cancel(self) -> None:
        if self.syllable.keys and (strokes := self.syllable.drop(self.lattice, self.at)):
            self._delete(self.at - strokes, self.at)

    def delete_before(self) -> None:
        if self.syllable.keys:
            if strokes := self.syllable.erase(self.lattice, self.at):
                self._delete(self.at - strokes, self.at)
        elif segment := self.lattice.segment_before(self.at):
            self._delete(segment.start, segment.end)

    def delete_after(self) -> None:
        self.leave_syllable()
        if segment := self.lattice.segment_after(self.at):
            self._delete(segment.start, segment.end)

    # The cursor

    def move(self, at: int) -> None:
        self.at = at
        self._refresh()

    def move_left(self) -> None:
        self.leave_syllable()
        if segment := self.lattice.segment_before(self.at):
            self.move(segment.start)

    def move_right(self) -> None:
        self.leave_syllable()
        if segment := self.lattice.segment_after(self.at):
            self.move(segment.end)

    def move_home(self) -> None:
        self.leave_syllable()
        self.move(0)

    def move_end(self) -> None:
        self.leave_syllable()
        self.move(self.lattice.size())

    # Candidates

    def closed_part(self) -> Lattice:
        """The lattice without the strokes that the preedit shows as the open syllable."""
        hidden = self.syllable.open_strokes() if self.syllable.shown else 0
        return self.lattice.up_to(self.at - hidden) if hidden else self.lattice

    def candidates(self, position: int) -> list[Candidate]:
        """Positions are the preedit's, in which the open syllable takes up room."""
        cursor, room = self.cursor, len(self.syllable.shown)
        if room and cursor <= position < cursor + room:
            return [Candidate(self.syllable.keys, cursor, cursor + room)] if self.options.mixed else []
        groups = groups_at(self.closed_part(), position if position < cursor else position - room)
        found = candidates_of(groups, self._script)
        if not room:
            return found
        if position < cursor:
            return [c for c in found if c.end <= cursor]
        return [Candidate(c.text, c.start + room, c.end + room) for c in found if c.start >= cursor]

    def candidates_at_cursor(self) -> list[Candidate]:
        return self.candidates(min(self.cursor, len(self.text) - 1))

    def choose(self, candidate: Candidate) -> None:
        syllable, room = self.syllable, len(self.syllable.shown)
        if room and self.options.mixed and candidate == Candidate(syllable.keys, self.cursor, self.cursor + room):
            self.lattice.pin(self.at - len(syllable.keys), [Pin(key, 1, 0) for key in syllable.keys])
            self.leave_syllable()
            return
        if candidate.start >= self.cursor + room:
            candidate = Candidate(candidate.text, candidate.start - room, candidate.end - room)
        group, text = source_of(self.closed_part(), candidate, self._script)
        self.lattice.pin(group.first, group.pins(text))
        if room:
            syllable.reconsider(self.lattice, self.at)
        else:
            syllable.clear()
        self.move(self.at if room or self.at == self.lattice.size() else group.last)

    def restore_pins(self, pins: list[Pin | None]) -> None:
        self.lattice.repin(pins)
        self._refresh()

    # The profile. Each of these returns a notice, or raises ShunshouError with one.

    def save(self, first: int, last: int) -> str:
        """Save the text of some strokes as a phrase."""
        text, reading = "", tuple[str, ...]()
        for step in self.lattice.best_path():
            word, segments = step.chunk.word, [part for part in self.lattice.segments() if part.step is step]
            marked = [at for at, part in enumerate(segments) if first <= part.start < last]
            if marked and not word.code:
                raise ShunshouError("only Chinese characters can be saved as a phrase")
            if marked:
                text += "".join([segments[at].text for at in marked])
                reading += reading_of(word.code)[marked[0] : None if len(segments) == 1 else marked[-1] + 1]
        phrases.add_phrase(self._reverse, text, reading)
        self._compose_again()
        return f"saved {text}"

    def forget(self, candidate: Candidate) -> str:
        group, text = source_of(self.lattice, candidate, self._script)
        if group.prefix is None or not group.prefix.edge.code:
            raise ShunshouError("only words can be forgotten")
        phrases.forget(self._reverse.dictionary, text)
        self.context.keep_lessons()
        self.lattice.unpin(group.first, group.last)
        self._compose_again()
        return f"forgot {text}"

    def _begin(self) -> None:
        if self.lattice.size() == 0:
            self.context.begin_text()
            self.lattice = self.context.lattice()

    def _insert(self, strokes: list[tuple[Stroke, str]]) -> None:
        """Each stroke is held to its character, if it comes with one."""
        self.leave_syllable()
        self._begin()
        for stroke, char in strokes:
            self.lattice.insert(self.at, stroke)
            if char:
                self.lattice.pin(self.at, [Pin(char, 1, HELD)])
            self.move(self.at + 1)
            if len(self.text) > BUFFER_LIMIT:
                self._commit_overflow()

    def _delete(self, start: int, end: int) -> None:
        self.lattice.delete(start, end)
        self.syllable.reconsider(self.lattice, start)
        self.move(start)

    def _compose_again(self) -> None:
        self.lattice.compose_from(0)
        self._refresh()

    def _refresh(self) -> None:
        lattice = self.lattice
        path = self.closed_part().best_path()
        self.text = "".join([step.chunk.word.text for step in path])
        self.reading = " ".join([step.chunk.reading() for step in path])
        self.cursor = lattice.offset(self.at) if self.at < lattice.size() else len(self.text)

    def _commit_overflow(self) -> None:
        """Commit the first words. Only those before the cursor can go, or the next key would land out of place."""
        open_strokes = self.syllable.open_strokes()
        if self.syllable.shown and open_strokes:
            return
        ends, spare, count = [0], len(self.text) - BUFFER_KEPT, 0  # ends: of the words before the cursor
        for step in self.lattice.best_path():
            if ends[-1] + step.prefix.span > self.at - open_strokes:
                break
            ends.append(ends[-1] + step.prefix.span)
            spare -= len(step.chunk.word.text)
            if spare >= 0 or not count:
                count += 1
        if len(self.text) < 2 * BUFFER_LIMIT:
            count = min(count, len(ends) - 1 - WORDS_KEPT)
        if count > 0:
            self._note_unreadable(count)
            self._committed += self.shown(self.context.commit_head(self.lattice, count))
            self.move(self.at - ends[count])

    def _note_unreadable(self, words: int | None) -> None:
        if self.syllable.decoder.by_key and not self._unreadable:
            self._unreadable = self.lattice.unreadable(words)


def _simplifier() -> Callable[[str], str]:
    from ...dicts.scripts import simplified

    return lru_cache(1)(simplified)  # most keys leave the text as it was
