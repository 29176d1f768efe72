"""Answers keys: the cursor, the candidate window, marking and the modes.

It draws nothing and stores nothing. What is committed, saved or forgotten goes to its `Desk`.
"""

from __future__ import annotations

from . import keymap
from .decoder import Stroke, literal_stroke
from .desk import Desk
from .lattice import Pin
from .line import Line
from .options import Options
from .spellers import KeySpeller, Speller
from .symbols import MENU, full_width
from .view import Candidate, View, new_tuple
from .window import Window

BUFFER_LIMIT = 48  # characters; past it the first words are committed
BUFFER_KEPT = 39  # and at least so many stay


class Editor:
    def __init__(self, desk: Desk, options: Options) -> None:
        self.desk, self.options = desk, options
        self.speller = (KeySpeller if desk.decoder.by_key else Speller)(desk.decoder, desk.dictionary)
        self.line = Line(desk.new_buffer())
        self.window: Window | None = None
        self.anchor: int | None = None  # the other end of the marked range, in strokes
        self.english = self.wide = False
        self.associations: tuple[str, ...] = ()
        self._cycle: list[Candidate] = []  # what Tab goes through
        self._committed = self._notice = ""
        self._marks = keymap.PUNCTUATION | (keymap.SHIFT_PUNCTUATION if options.shift_punctuation else {})

    def press(self, key: str) -> View:
        if self._cycle and key != "Tab":
            self._cycle = []
        if self.window is None and not self.english and not self.associations and self.speller.takes(key):
            self._spell(key)
            return self.view(True)
        return self.view(self._answer(key))

    def view(self, handled: bool) -> View:
        line, syllable = self.line, self.speller.shown
        text = line.text if not self.options.simplified else self.desk.shown(line.text)
        cursor = line.cursor
        if syllable:
            text = text + syllable if cursor == len(text) else text[:cursor] + syllable + text[cursor:]
        page = self.window.page() if self.window is not None else None
        mark = None
        if self.anchor is not None:
            mark = tuple(sorted((line.offset(self.anchor), cursor)))
        notice = f"{syllable} is not a syllable" if self.speller.stuck else self._notice
        commit, self._committed, self._notice = self._committed, "", ""
        cursor += len(syllable)
        return new_tuple(
            View,
            (
                handled,
                commit,
                text,
                cursor,
                syllable,
                line.reading,
                page,
                mark,
                self.english,
                self.wide,
                notice,
                self.associations,
                "",
            ),
        )

    def commit(self) -> str:
        self.speller.settle(self.line)
        text, self._committed = self._committed + self.desk.commit(self.line.buffer), ""
        self.clear()
        if text and self.options.associations:
            self.associations = self.desk.associations()
        return text

    def clear(self) -> None:
        self.speller.clear()
        self.line = Line(self.desk.new_buffer())
        self.window = self.anchor = None
        self.associations, self._cycle = (), []

    def choose(self, candidate: Candidate) -> None:
        self.speller.settle(self.line)
        self.window = self.anchor = None
        offer, text = self.desk.offer_of(self.line.buffer, candidate)
        self.line.pin(offer.first, offer.pins(text))
        if self.line.at < self.line.buffer.size():
            self.line.move(offer.last)

    def insert(self, text: str) -> None:
        """Put text at the cursor as it is."""
        self.restore([(literal_stroke(char), "") for char in text])

    def restore(self, strokes: list[tuple[Stroke, str]]) -> None:
        """Put strokes at the cursor, each held to a character if one is given."""
        self._leave_syllable()
        self.window = None
        self._begin()
        for stroke, char in strokes:
            self.line.insert(stroke, False)
            if char:
                self.line.pin(self.line.at - 1, [Pin(char, 1, 0)])
            self._keep_within_limit()

    def is_text_key(self, key: str) -> bool:
        """Whether a character would add to the text, rather than open a window or mean nothing."""
        if self.speller.takes(key) or key in self._marks or "A" <= key <= "Z":
            return True
        if key == " ":
            return self._after_latin()
        return self.options.mixed and "!" <= key <= "~" and key != keymap.SYMBOL_MENU_KEY

    # Actions, which the key map names.

    def commit_or_save(self) -> None:
        if self.anchor is None:
            self._committed = self.commit()
        else:
            self._notice = self.desk.save(self.line.buffer, *sorted((self.anchor, self.line.at)))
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
        self._leave_syllable()
        if cell := self.line.cell_after():
            self.line.delete(cell.start, cell.end)

    def move_left(self) -> None:
        self._leave_syllable()
        if cell := self.line.cell_before():
            self.line.move(cell.start)

    def move_right(self) -> None:
        self._leave_syllable()
        if cell := self.line.cell_after():
            self.line.move(cell.end)

    def move_home(self) -> None:
        self._leave_syllable()
        self.line.move(0)

    def move_end(self) -> None:
        self._leave_syllable()
        self.line.move(self.line.buffer.size())

    def mark_left(self) -> None:
        self._mark(-1)

    def mark_right(self) -> None:
        self._mark(1)

    def open_candidates(self) -> None:
        self._leave_syllable()
        if candidates := self._candidates_at_cursor():
            self.window = Window([candidate.text for candidate in candidates], self.options.page_size, candidates)

    def next_candidate(self) -> None:
        self._leave_syllable()
        if not self._cycle:
            candidates = self._candidates_at_cursor()
            self._cycle = [c for c in candidates if c[1:] == candidates[0][1:] and len(c.text) == c.end - c.start]
        if self._cycle:
            at, self._cycle = self.line.at, self._cycle[1:] + self._cycle[:1]
            if self._cycle[0] in self._candidates_at_cursor():
                self.choose(self._cycle[0])
                self.line.move(at)

    def toggle_english(self) -> None:
        self.speller.settle(self.line)
        self.window, self.english = None, not self.english

    def toggle_width(self) -> None:
        self.wide = not self.wide

    def close_window(self) -> None:
        self.window = None

    def highlight_next(self) -> None:
        self._open_window().step(1)

    def highlight_previous(self) -> None:
        self._open_window().step(-1)

    def page_next(self) -> None:
        self._open_window().turn(1)

    def page_previous(self) -> None:
        self._open_window().turn(-1)

    def pick_highlighted(self) -> None:
        window, self.window = self._open_window(), None
        item = window.items[window.highlight]
        if window.candidates is None and item in MENU:
            self.window = Window(list(MENU[item]), self.options.page_size)
        elif window.candidates is None:
            self.insert(item)
        elif window.candidates[window.highlight] in self._candidates_at_cursor():  # the profile may have changed
            self.choose(window.candidates[window.highlight])

    def forget_highlighted(self) -> None:
        window = self._open_window()
        if window.candidates is not None and window.candidates[window.highlight] in self._candidates_at_cursor():
            self._notice = self.desk.forget(self.line.buffer, window.candidates[window.highlight])
            self.line.refresh()
            self.window = None
            self.open_candidates()

    def _answer(self, key: str) -> bool:
        associations, self.associations = self.associations, ()
        if keymap.ASSOCIATION_KEYS.get(key, 99) < len(associations):
            self.insert(associations[keymap.ASSOCIATION_KEYS[key]])
            self._committed = self.commit()
            return True
        if key == "Escape" and associations:
            return True
        key = keymap.SHIFTED.get(key, key)
        action = keymap.ALWAYS.get(key)
        if self.window is not None and action is None:
            if len(key) == 1 and key in keymap.PICK_KEYS:
                if self.window.point_at(keymap.PICK_KEYS.index(key)):
                    self.pick_highlighted()
                return True
            action = keymap.IN_WINDOW.get(key)
        empty = self.line.buffer.size() == 0 and not self.speller.keys
        if action is None and key in keymap.TYPING and not empty:
            self.window, action = None, keymap.TYPING[key]
        if action is not None:
            getattr(self, action)()
            return True
        if key in keymap.CTRL_PUNCTUATION or (len(key) == 1 and (key.isprintable() or key == "　")):
            self.window = None
            if self._type(key, empty):
                return True
        if empty and self.window is None:
            self.desk.passed_on(key)
            self.line = Line(self.desk.new_buffer())
        return False

    def _type(self, key: str, empty: bool) -> bool:
        """Whether the key was ours. Plain text with nothing before it is left to the application."""
        mark = keymap.CTRL_PUNCTUATION.get(key)
        if mark is None and not self.english:
            if self.speller.takes(key):
                self._spell(key)
                return True
            if key == keymap.SYMBOL_MENU_KEY:
                self._leave_syllable()
                self.window = Window(list(MENU), self.options.page_size)
                return True
            if key == " " and not empty and self.options.space_opens and not self._after_latin():
                self.open_candidates()
                return True
            if key != " " and key in self.speller.layout.tones and not empty:
                self._notice = "a tone needs a syllable before it"
                return True
            mark = self._marks.get(key)
        if mark is None and empty and not self.wide and (self.english or not "A" <= key <= "Z"):
            return False
        self.insert(mark or (full_width(key) if self.wide else key))
        if self.english and empty:
            self._committed = self.commit()
        return True

    def _spell(self, key: str) -> None:
        self.anchor = None
        if not self.speller.keys:
            self._begin()
        self.speller.type(self.line, key)
        if len(self.line.text) > BUFFER_LIMIT:
            self._keep_within_limit()

    def _begin(self) -> None:
        if self.line.buffer.size() == 0:
            self.desk.begin(self.line.buffer)

    def _keep_within_limit(self) -> None:
        line = self.line
        if len(line.text) > BUFFER_LIMIT and not self.speller.shown:
            spare, count, span = len(line.text) - BUFFER_KEPT, 0, 0
            for step in line.buffer.steps():
                spare -= len(step.chunk.word.text)
                if spare < 0 and count:
                    break
                count, span = count + 1, span + step.stem.span
            self._committed += self.desk.commit_head(line.buffer, count)
            if line.at < span + len(self.speller.keys):
                self.speller.settle(line)
            line.move(max(0, line.at - span))

    def _leave_syllable(self) -> None:
        self.speller.settle(self.line)
        self.anchor = None

    def _mark(self, direction: int) -> None:
        self.speller.settle(self.line)
        anchor = self.line.at if self.anchor is None else self.anchor
        (self.move_left if direction < 0 else self.move_right)()
        self.anchor = None if anchor == self.line.at else anchor

    def _candidates_at_cursor(self) -> list[Candidate]:
        return self.desk.candidates(self.line.buffer, min(self.line.cursor, len(self.line.text) - 1))

    def _after_latin(self) -> bool:
        before = self.line.text[self.line.cursor - 1 : self.line.cursor]
        return self.options.mixed and before != "" and before.isascii()

    def _open_window(self) -> Window:
        assert self.window is not None
        return self.window
