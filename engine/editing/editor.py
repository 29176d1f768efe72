"""The text being typed: its lattice, its cursor and its open syllable. It knows no key bindings and draws nothing."""

from __future__ import annotations

from ...dicts.codes import reading_of
from ...dicts.syllables import Reading, split_tone
from ..completion.suggester import Suggester
from ..conversion.candidates import Script
from ..conversion.extras import ShortcutIndex
from ..conversion.lattice import Lattice
from ..conversion.nodes import HELD, Pin
from ..conversion.reverse import ReverseConverter
from ..input.decoder import Stroke, literal_stroke, syllable_stroke
from ..options import Options
from . import marks
from .context import Context
from .syllable import syllable_for

BUFFER_LIMIT = 48  # characters; past it the first words are committed
BUFFER_KEPT = 39  # and at least so many stay
WORDS_KEPT = 3  # before the cursor, since the next key may yet change them


class Editor:
    def __init__(self, reverse: ReverseConverter, suggester: Suggester, options: Options) -> None:
        self.reverse, self.suggester, self.options = reverse, suggester, options
        self.context = Context(reverse, suggester, options)
        self.syllable = syllable_for(self.context.decoder, reverse.dictionary)
        self.lattice = self.context.lattice()
        self.at = 0  # the cursor, in strokes
        self.cursor = 0  # and in characters
        self.text = self.reading = ""  # of the best sentence, without the open syllable
        self.shown_text = ""  # and that text in the typist's script
        self.shortcuts = ShortcutIndex(reverse.dictionary.profile)
        self.english = self.full_width = self.caps_lock = self._english_unlocked = False
        self.script = _simplifier() if options.simplified else None
        self._committed = self._notice = self._unreadable = ""
        self._erased = 0

    def is_empty(self) -> bool:
        return self.lattice.size() == 0 and not self.syllable.keys

    def follows_latin(self) -> bool:
        return self.cursor > 0 and self.text[self.cursor - 1].isascii()

    def shown(self, text: str) -> str:
        """Text in the script that the typist has chosen."""
        return text if self.script is None else self.script(text, self._reading_of)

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

    def take_erased(self) -> int:
        """How many characters before the cursor the application is to delete."""
        count, self._erased = self._erased, 0
        return count

    # Modes and options

    def set_english(self, english: bool) -> None:
        if english != self.english:
            self.drop_zhuyin()
            self.leave_syllable()
            self.english = english

    def set_caps_lock(self, locked: bool) -> None:
        """Someone who wanted only a few capitals gets back the language that they were in."""
        if locked != self.caps_lock:
            if locked:
                self._english_unlocked = self.english and self.options.caps_lock == "capitals"
            self.caps_lock = locked
            self.set_english(locked or self._english_unlocked)

    def configure(self, options: Options) -> None:
        earlier, self.options = self.options, options
        self.script = _simplifier() if options.simplified else None
        self.suggester.configure(options)
        self.context.configure(options)
        if self.context.decoder is not self.syllable.decoder:  # the keys mean something else now, so the text is held
            self.leave_syllable()
            text, syllables, after = self.text, self.syllables(), len(self.text) - self.cursor
            self.syllable = syllable_for(self.context.decoder, self.reverse.dictionary)
            self.clear()
            self._insert(text, syllables)
            self.at = max(0, self.at - after)
        self.refresh()
        if options.learn != earlier.learn and not self.is_empty():  # whichever way it went, the text may be private
            self.context.withhold()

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
            self.refresh()
        if len(self.text) > BUFFER_LIMIT:
            self._commit_overflow()

    def insert(self, text: str) -> None:
        """Put text at the cursor as it is."""
        self._insert(text, [""] * len(text))

    def insert_mark(self, mark: str) -> None:
        """Put in a mark, in the form that this typist has come to prefer."""
        self.insert(mark)
        if self.at and (form := marks.preferred(self.lattice.dictionary.profile, mark)):
            self.lattice.pin(self.at - 1, [Pin(form, 1, HELD)])
            self.refresh()

    def insert_key(self, key: str) -> None:
        """With `mixed`, put in a character that is no Zhuyin, but that may be part of a number, word or address."""
        self._begin()
        self.syllable.clear()
        self.lattice.insert(self.at, Stroke(key, None))
        self.move(self.at + 1)
        if len(self.text) > BUFFER_LIMIT:
            self._commit_overflow()

    def reconvert(self, text: str) -> None:
        """Put text at the cursor as if it had been typed, so that it has candidates."""
        self._insert(text, self.reverse.syllables(text))

    def reconvert_context(self) -> None:
        """Take the Chinese that was committed last back from the application."""
        if not self.is_empty():
            self.notify("commit with Enter first")
        elif text := self.context.take_last_clause():
            self._erased = len(text)
            self.reconvert(text)
        else:
            self.notify("no Chinese text before the cursor")

    def change_tone(self, key: str) -> bool:
        """Type the character before the cursor again with another tone key, if that makes a syllable."""
        segment, layout = self.lattice.segment_before(self.at), self.syllable.layout
        if segment is None or not (syllable := self.syllables()[segment.offset]):
            return False
        sound, tone = split_tone(syllable)
        keys = layout.spellings(sound)[0] + key
        stroke = self.syllable.decoder.syllable(keys)
        if tone == layout.tones[key] or stroke is None or not self.reverse.dictionary.can_read(stroke):
            return False
        self._delete(segment.start, segment.end)
        for each in keys:
            self.spell(each)
        return True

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
            self.refresh()

    # Removing it

    def commit(self) -> bool:
        """Returns whether there is committed text to take."""
        if self.syllable.shown and not self.syllable.open_strokes():  # as text, it could change the words beside it
            self.lattice = self.lattice.start_of(len(self.text))
        self.leave_syllable()
        self._note_unreadable(None)
        self._committed += self.shown_text
        self.context.commit(self.lattice)
        self.clear()
        return self._committed != ""

    def clear(self) -> None:
        self.syllable.clear()
        self.lattice = self.context.lattice()
        self.move(0)

    def cancel(self) -> None:
        if self.syllable.keys and (strokes := self.syllable.drop(self.lattice, self.at)):
            self._delete(self.at - strokes, self.at)

    def drop_zhuyin(self) -> None:
        """Latin text is coming, before which an unfinished syllable is a slip. With `mixed`, digits were a number."""
        if self.syllable.shown and not (self.syllable.decoder.mixed and self.syllable.keys[0].isdigit()):
            self.cancel()

    def delete_before(self) -> None:
        if self.syllable.keys:
            if strokes := self.syllable.erase(self.lattice, self.at):
                self._delete(self.at - strokes, self.at)
        elif segment := self.lattice.segment_before(self.at):
            self._delete(segment.start, segment.end)

    def delete_after(self) -> None:
        if self.syllable.shown:
            self.cancel()
            return
        self.leave_syllable()
        if segment := self.lattice.segment_after(self.at):
            self._delete(segment.start, segment.end)

    # The cursor

    def move(self, at: int) -> None:
        self.at = at
        self.refresh()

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

    # The text

    def closed_part(self) -> Lattice:
        """The lattice without the strokes that the preedit shows as the open syllable."""
        hidden = self.syllable.open_strokes() if self.syllable.shown else 0
        return self.lattice.up_to(self.at - hidden) if hidden else self.lattice

    def syllables(self) -> list[str]:
        """One for each character of the text; "" where it was not converted from Zhuyin."""
        syllables: list[str] = []
        for step in self.closed_part().best_path():
            word = step.chunk.word
            reading = reading_of(word.code)
            syllables += reading if len(reading) == len(word.text) else [""] * len(word.text)
        return syllables

    def refine(self) -> None:
        """Let the neural reranker, if there is one, choose among the best sentences."""
        reranker = self.lattice.dictionary.reranker
        if reranker is not None and self.closed_part() is self.lattice:
            from ..conversion.refinement import refine

            refine(self.lattice, reranker, self.context.text)
            self.refresh()

    def refresh(self) -> None:
        lattice = self.lattice
        path = self.closed_part().best_path()
        self.text = "".join([step.chunk.word.text for step in path])
        self.shown_text = self.shown(self.text)
        self.reading = " ".join([step.chunk.reading() for step in path])
        self.cursor = lattice.offset(self.at) if self.at < lattice.size() else len(self.text)

    def _reading_of(self, text: str) -> Reading:
        return tuple(self.syllables() if text == self.text else self.reverse.syllables(text))

    def _begin(self) -> None:
        if self.lattice.size() == 0:
            self.context.begin_text()
            self.lattice = self.context.lattice()

    def _insert(self, text: str, syllables: list[str]) -> None:
        """A character that comes with a syllable is held as it is, but has candidates."""
        self.leave_syllable()
        self._begin()
        for char, syllable in zip(text, syllables, strict=True):
            self.lattice.insert(self.at, syllable_stroke(syllable) if syllable else literal_stroke(char))
            if syllable:
                self.lattice.pin(self.at, [Pin(char, 1, HELD)])
            self.move(self.at + 1)
            if len(self.text) > BUFFER_LIMIT:
                self._commit_overflow()

    def _delete(self, start: int, end: int) -> None:
        self.lattice.delete(start, end)
        self.syllable.reconsider(self.lattice, start)
        self.move(start)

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
            self._committed += self.shown_text[: self.context.commit_head(self.lattice, count)]
            self.move(self.at - ends[count])

    def _note_unreadable(self, words: int | None) -> None:
        if self.syllable.decoder.by_key and not self._unreadable:
            self._unreadable = self.lattice.unreadable(words)


def _simplifier() -> Script:
    from ...dicts.scripts import simplified

    return simplified
