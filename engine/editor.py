"""Answers keys: the cursor, the candidate window, marking and the modes.

It draws nothing and stores nothing. What is committed, saved or forgotten goes to its `Desk`.
"""

from __future__ import annotations

from . import keymap
from .decoder import Stroke, literal_stroke
from .desk import Desk
from .lattice import HELD, Pin
from .line import Line
from .options import Options
from .spellers import KeySpeller, Speller
from .symbols import MENU, full_width
from .view import Candidate, View, new_tuple
from .window import Window

BUFFER_LIMIT = 48  # characters; past it the first words are committed
BUFFER_KEPT = 39  # and at least so many stay
WORDS_KEPT = 3  # before the cursor, since the next key may yet change them


class Editor:
    def __init__(self, desk: Desk, options: Options) -> None:
        self.desk, self.options, self.prompter = desk, options, desk.prompter
        self._simplified = options.simplified
        self.speller = (KeySpeller if desk.decoder.by_key else Speller)(desk.decoder, desk.dictionary)
        self.line = Line(desk.new_buffer())
        self.window: Window | None = None
        self.anchor: int | None = None  # the other end of the marked range, in strokes
        self.english = self.wide = False
        self.associations: tuple[str, ...] = ()
        self._cycle: list[Candidate] = []  # what Tab goes through
        self._pins: list[Pin | None] = []  # as they were before the first Tab
        self._spaced: Window | None = None  # mixed: the window, if Space has just opened it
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
        text = line.text if not self._simplified else self.desk.shown(line.text)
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
                self._completion() if self.prompter.active else "",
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

    def candidates(self, position: int) -> list[Candidate]:
        """Positions are the preedit's, in which the open syllable takes up room."""
        buffer, cursor, room = self.speller.closed_part(self.line), self.line.cursor, len(self.speller.shown)
        if not room:
            return self.desk.candidates(buffer, position)
        if position < cursor:
            return [c for c in self.desk.candidates(buffer, position) if c.end <= cursor]
        if position < cursor + room:
            return [Candidate(self.speller.keys, cursor, cursor + room)] if self.options.mixed else []
        after = self.desk.candidates(buffer, position - room)
        return [Candidate(c.text, c.start + room, c.end + room) for c in after if c.start >= cursor]

    def choose(self, candidate: Candidate) -> None:
        line, speller = self.line, self.speller
        text, start, end = candidate.text, candidate.start, candidate.end
        room = len(speller.shown)
        if room and self.options.mixed and candidate == Candidate(speller.keys, line.cursor, line.cursor + room):
            line.pin(line.at - len(text), [Pin(key, 1, 0) for key in text])
            speller.clear()
            return
        if start >= line.cursor + room:
            candidate = Candidate(text, start - room, end - room)
        offer, text = self.desk.offer_of(speller.closed_part(line), candidate)
        self.window = self.anchor = None
        self._cycle = []
        line.pin(offer.first, offer.pins(text))
        if room:
            speller.reopen(line)
        else:
            speller.clear()
            if line.at < line.buffer.size():
                line.move(offer.last)

    def insert(self, text: str) -> None:
        """Put text at the cursor as it is."""
        self.restore([(literal_stroke(char), "") for char in text])

    def restore(self, strokes: list[tuple[Stroke, str]]) -> None:
        """Put strokes at the cursor, each held to a character if one is given."""
        self._leave_syllable()
        self.window, self.associations, self._cycle = None, (), []
        self._begin()
        for stroke, char in strokes:
            self.line.insert(stroke, False)
            if char:
                self.line.pin(self.line.at - 1, [Pin(char, 1, HELD)])
            self._keep_within_limit()

    def is_text_key(self, key: str) -> bool:
        """Whether a character would add to the text, rather than open a window or mean nothing."""
        if self.speller.takes(key) or key in self._marks or "A" <= key <= "Z":
            return True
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
        line, cycle, at = self.line, self._cycle, self.line.at
        if cycle:  # each candidate is tried on the text as it was, so that none leaves a trace
            line.buffer.repin(self._pins)
            line.refresh()
        candidates = self._candidates_at_cursor()
        if not cycle:
            self._pins = line.buffer.pins()
            cycle = candidates[:1] + [c for c in candidates if c.text != line.text[c.start : c.end]]
        cycle = cycle[1:] + cycle[:1]
        if len(cycle) > 1 and cycle[0] in candidates:
            self.choose(cycle[0])
            line.move(at)
        self._cycle = cycle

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
        if key == "Tab" and self.prompter.active and self.prompter.text:
            self._accept_completion()
            return True
        key = keymap.SHIFTED.get(key, key)
        spaced, self._spaced = self._spaced, None
        if spaced is not None and spaced is self.window and len(key) == 1 and key.isalpha():
            self.insert(" ")  # it was the space before an English word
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

    def _completion(self) -> str:
        line, prompter = self.line, self.prompter
        busy = self.window is not None or self.anchor is not None or self.english or self._cycle or self.speller.stuck
        if busy or line.at < line.buffer.size():
            prompter.text = ""
        else:
            prompter.update(self.speller.closed_part(line), self.speller.shown)
        return self.desk.shown(prompter.text)

    def _accept_completion(self) -> None:
        line, prompter, text = self.line, self.prompter, self.prompter.text
        if self.speller.shown:
            self.speller.drop(line)
        self.speller.clear()
        line.hold(len(line.text) - prompter.replaces)  # or the proposal could change how the words before it are read
        prompter.follower.accepted()
        self.insert(text)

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
                self._spaced = self.window if self.options.mixed else None
                return True
            if key == keymap.PINYIN_SEPARATOR and self.speller.layout.is_pinyin and self.speller.strokes_open():
                self._leave_syllable()
                if not self.options.mixed:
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
            self._committed += self.desk.commit_head(line.buffer, count)
            line.move(line.at - ends[count])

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
