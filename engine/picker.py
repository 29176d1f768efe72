"""Changing a word by hand: the candidate window, Tab's round of candidates, and the symbol menu."""

from __future__ import annotations

from .editor import Editor
from .lattice import Pin
from .symbols import MENU
from .view import Candidate
from .window import Window


class Picker:
    def __init__(self, editor: Editor, page_size: int) -> None:
        self._editor, self._page_size = editor, page_size
        self.window: Window | None = None
        self.cycle: list[Candidate] = []  # what Tab goes through
        self._pins: list[Pin | None] = []  # as they were before the first Tab

    def close(self) -> None:
        self.window, self.cycle = None, []

    def open_candidates(self) -> None:
        self._editor.leave_syllable()
        if candidates := self._editor.candidates_at_cursor():
            self.window = Window([candidate.text for candidate in candidates], self._page_size, candidates)

    def open_symbols(self) -> None:
        self._editor.leave_syllable()
        self.window = Window(list(MENU), self._page_size)

    def next_candidate(self) -> None:
        editor = self._editor
        editor.leave_syllable()
        line, cycle, at = editor.line, self.cycle, editor.line.at
        if cycle:  # each candidate is tried on the text as it was, so that none leaves a trace
            line.buffer.repin(self._pins)
            line.refresh()
        candidates = editor.candidates_at_cursor()
        if not cycle:
            self._pins = line.buffer.pins()
            cycle = candidates[:1] + [c for c in candidates if c.text != line.text[c.start : c.end]]
        self.cycle = cycle = cycle[1:] + cycle[:1]
        if len(cycle) > 1 and cycle[0] in candidates:
            editor.choose(cycle[0])
            line.move(at)

    # The rest need an open window.

    def pick(self, slot: int) -> None:
        """An item of the page on show, if it has so many."""
        if self._open_window().point_at(slot):
            self.pick_highlighted()

    def pick_highlighted(self) -> None:
        window, candidate = self._open_window(), self._highlighted()
        item, self.window = window.items[window.highlight], None
        if candidate is not None:
            self._editor.choose(candidate)
        elif window.candidates is None and item in MENU:
            self.window = Window(list(MENU[item]), self._page_size)
        elif window.candidates is None:
            self._editor.insert(item)

    def forget_highlighted(self) -> None:
        if (candidate := self._highlighted()) is not None:
            self._editor.forget(candidate)
            self.window = None
            self.open_candidates()

    def highlight_next(self) -> None:
        self._open_window().step(1)

    def highlight_previous(self) -> None:
        self._open_window().step(-1)

    def page_next(self) -> None:
        self._open_window().turn(1)

    def page_previous(self) -> None:
        self._open_window().turn(-1)

    def _highlighted(self) -> Candidate | None:
        """None in the symbol menu, or if the profile has changed so that it is no longer on offer."""
        window = self._open_window()
        candidate = window.candidates[window.highlight] if window.candidates is not None else None
        return candidate if candidate is not None and candidate in self._editor.candidates_at_cursor() else None

    def _open_window(self) -> Window:
        assert self.window is not None
        return self.window
