"""The text being typed: its open syllable, cursor, mark and choices. It knows no key bindings and draws nothing.

What is committed, saved or forgotten goes to its `Desk`.
"""

from __future__ import annotations

from .decoder import Stroke, literal_stroke
from .desk import Desk
from .lattice import HELD, Pin
from .line import Line
from .spellers import KeySpeller, Speller
from .view import Candidate

BUFFER_LIMIT = 48  # characters; past it the first words are committed
BUFFER_KEPT = 39  # and at least so many stay
WORDS_KEPT = 3  # before the cursor, since the next key may yet change them


class Editor:
    def __init__(self, desk: Desk) -> None:
        self.desk = desk
        self.speller = (KeySpeller if desk.decoder.by_key else Speller)(desk.decoder, desk.dictionary)
        self.line = Line(desk.new_buffer())
        self.anchor: int | None = None  # the other end of the marked range, in strokes
        self.committed = self.notice = ""  # for the next view, which takes them

    def is_empty(self) -> bool:
        return self.line.buffer.size() == 0 and not self.speller.keys

    def spell(self, key: str) -> None:
        """Take a key of a syllable."""
        self.anchor = None
        if not self.speller.keys:
            self._begin()
        self.speller.type(self.line, key)
        if len(self.line.text) > BUFFER_LIMIT:
            self._keep_within_limit()

    def insert(self, text: str) -> None:
        """Put text at the cursor as it is."""
        self.restore([(literal_stroke(char), "") for char in text])

    def restore(self, strokes: list[tuple[Stroke, str]]) -> None:
        """Put strokes at the cursor, each held to a character if one is given."""
        self.leave_syllable()
        self._begin()
        for stroke, char in strokes:
            self.line.insert(stroke, False)
            if char:
                self.line.pin(self.line.at - 1, [Pin(char, 1, HELD)])
            self._keep_within_limit()

    def commit(self) -> str:
        self.speller.settle(self.line)
        text, self.committed = self.committed + self.desk.commit(self.line.buffer), ""
        self.clear()
        return text

    def clear(self) -> None:
        self.speller.clear()
        self.line, self.anchor = Line(self.desk.new_buffer()), None

    def complete(self, text: str, replaces: int) -> None:
        """Put text in place of the open syllable and the last characters."""
        if self.speller.shown:
            self.speller.drop(self.line)
        self.speller.clear()
        self.line.hold(len(self.line.text) - replaces)  # or the text could change how the words before it are read
        self.insert(text)

    def candidates(self, position: int) -> list[Candidate]:
        """Positions are the preedit's, in which the open syllable takes up room."""
        buffer, cursor, room = self.speller.closed_part(self.line), self.line.cursor, len(self.speller.shown)
        if not room:
            return self.desk.candidates(buffer, position)
        if position < cursor:
            return [c for c in self.desk.candidates(buffer, position) if c.end <= cursor]
        if position < cursor + room:
            return [Candidate(self.speller.keys, cursor, cursor + room)] if self.speller.decoder.mixed else []
        after = self.desk.candidates(buffer, position - room)
        return [Candidate(c.text, c.start + room, c.end + room) for c in after if c.start >= cursor]

    def candidates_at_cursor(self) -> list[Candidate]:
        return self.desk.candidates(self.line.buffer, min(self.line.cursor, len(self.line.text) - 1))

    def choose(self, candidate: Candidate) -> None:
        line, speller = self.line, self.speller
        text, start, end = candidate.text, candidate.start, candidate.end
        room = len(speller.shown)
        if (
            room
            and self.speller.decoder.mixed
            and candidate == Candidate(speller.keys, line.cursor, line.cursor + room)
        ):
            line.pin(line.at - len(text), [Pin(key, 1, 0) for key in text])
            speller.clear()
            return
        if start >= line.cursor + room:
            candidate = Candidate(text, start - room, end - room)
        offer, text = self.desk.offer_of(speller.closed_part(line), candidate)
        self.anchor = None
        line.pin(offer.first, offer.pins(text))
        if room:
            speller.reopen(line)
        else:
            speller.clear()
            if line.at < line.buffer.size():
                line.move(offer.last)

    def forget(self, candidate: Candidate) -> None:
        self.notice = self.desk.forget(self.line.buffer, candidate)
        self.line.refresh()

    def save_marked(self) -> None:
        if self.anchor is not None:
            self.notice = self.desk.save(self.line.buffer, *sorted((self.anchor, self.line.at)))
            self.anchor = None
            self.line.refresh()

    def cancel(self) -> None:
        self.anchor = None
        if self.speller.keys:
            self.speller.drop(self.line)

    def delete_before(self) -> None:
        self.anchor = None
        if self.speller.keys:
            self.speller.erase(self.line)
        elif cell := self.line.cell_before():
            self.line.delete(cell.start, cell.end)

    def delete_after(self) -> None:
        self.leave_syllable()
        if cell := self.line.cell_after():
            self.line.delete(cell.start, cell.end)

    def move_left(self) -> None:
        self.leave_syllable()
        if cell := self.line.cell_before():
            self.line.move(cell.start)

    def move_right(self) -> None:
        self.leave_syllable()
        if cell := self.line.cell_after():
            self.line.move(cell.end)

    def move_home(self) -> None:
        self.leave_syllable()
        self.line.move(0)

    def move_end(self) -> None:
        self.leave_syllable()
        self.line.move(self.line.buffer.size())

    def mark_left(self) -> None:
        self._mark(-1)

    def mark_right(self) -> None:
        self._mark(1)

    def leave_syllable(self) -> None:
        self.speller.settle(self.line)
        self.anchor = None

    def _mark(self, direction: int) -> None:
        self.speller.settle(self.line)
        anchor = self.line.at if self.anchor is None else self.anchor
        (self.move_left if direction < 0 else self.move_right)()
        self.anchor = None if anchor == self.line.at else anchor

    def _begin(self) -> None:
        if self.line.buffer.size() == 0:
            self.desk.begin(self.line.buffer)

    def _keep_within_limit(self) -> None:
        """Commit the first words. Only those before the cursor can go, or the next key would land out of place."""
        line, speller = self.line, self.speller
        if len(line.text) <= BUFFER_LIMIT or (speller.shown and speller.strokes_open()):
            return
        ends, spare, count = [0], len(line.text) - BUFFER_KEPT, 0  # ends: of the words before the cursor
        for step in line.buffer.steps():
            if ends[-1] + step.stem.span > line.at - speller.strokes_open():
                break
            ends.append(ends[-1] + step.stem.span)
            spare -= len(step.chunk.word.text)
            if spare >= 0 or not count:
                count += 1
        if len(line.text) < 2 * BUFFER_LIMIT:
            count = min(count, len(ends) - 1 - WORDS_KEPT)
        if count > 0:
            self.committed += self.desk.commit_head(line.buffer, count)
            line.move(line.at - ends[count])
