# cython: binding=True
"""One text field: hands each key to the current state, and returns what to draw."""

from __future__ import annotations

from ..options import MAX_TEXT, checked_text
from ..view import Candidate, View, new_tuple
from . import choices
from .editor import Editor
from .keymap import ALIASES, keymap_for
from .replay import replay
from .states import Composing, State


class Session:
    """Made by `Engine.session`. Use each from one thread at a time."""

    def __init__(self, editor: Editor) -> None:
        self._editor, self.options = editor, editor.options
        self._keymap = keymap_for(editor.options)
        self._state: State = Composing(editor)

    def press(self, key: str) -> View:
        """Answer one character or key name. A key with no meaning here gives `handled=False`."""
        if type(key) is not str:
            key = checked_text(key)
        if self._state.spells and not self._editor.english and self._editor.syllable.takes(key):  # most keys
            self._editor.spell(key)
            return self._view(True)
        self._state, handled = self._state.press(ALIASES.get(key, key), self._keymap)
        return self._view(handled)

    @property
    def view(self) -> View:
        """What to draw now."""
        return self._view(True)

    def candidates(self, position: int) -> list[Candidate]:
        """Everything on offer that covers a character of the preedit, best first."""
        return choices.covering(self._editor, position) if 0 <= position < MAX_TEXT else []

    def choose(self, candidate: Candidate) -> View:
        """Fix a candidate's text. The rest is ranked again around it, and other choices stay."""
        choices.choose(self._editor, candidate)
        self._state = self._state.close()
        return self.view

    def pick(self, index: int) -> View:
        """Take an item of the page on show, or an association, as a click does. Without one, `handled` is false."""
        self._state, handled = self._state.pick_at(index)
        return self._view(handled)

    def set_mode(
        self, english: bool | None = None, full_width: bool | None = None, caps_lock: bool | None = None
    ) -> View:
        """Switch the modes that are given. `caps_lock` is the state of the keyboard's lamp."""
        editor, was_english = self._editor, self._editor.english
        if caps_lock is not None:
            editor.set_caps_lock(bool(caps_lock))
        if english is not None:
            editor.set_english(bool(english))
        if full_width is not None:
            editor.full_width = bool(full_width)
        if editor.english != was_english:
            self._state = self._state.close()
        return self.view

    def configure(self, **options: object) -> View:
        """Change some options. The modes and the preedit stay; if `learn` changes, that preedit is not learned."""
        changed = self.options.changed(options)
        if changed != self.options:
            self._editor.configure(changed)
            self.options, self._keymap, self._state = changed, keymap_for(changed), self._state.close()
        return self.view

    def refine(self) -> View:
        """Let the neural reranker reorder the preedit. Without one, this changes nothing."""
        if self._state.spells:  # a window, a cycle or a mark refers to the text as it is
            self._editor.refine()
        return self.view

    def commit(self) -> str:
        """Empty the buffer, learn from it, and return its text."""
        self._state = Composing(self._editor).commit()
        return self._editor.take_committed()

    def reset(self) -> None:
        """Drop the buffer and the context. Nothing is learned."""
        self._start_after("")

    def set_context(self, text: str) -> None:
        """Say what stands before the cursor in the application. It steers the next text and is never stored."""
        if self._editor.is_empty():
            self._start_after(checked_text(text))

    def type_out(self, keys: str) -> str:
        """Type keys and commit. Unlike `press`, this refuses what makes no text."""
        self._state = self._state.close()
        return replay(self, self._editor, self._keymap, checked_text(keys))

    def reconvert(self, text: str) -> View:
        """Put committed text back at the cursor, where its candidates can be opened again."""
        self._editor.reconvert(checked_text(text))
        self._state = self._state.close()
        return self.view

    def _start_after(self, context: str) -> None:
        self._editor.context.replace(context)
        self._editor.clear()
        self._state = self._state.close()

    def _view(self, handled: bool) -> View:
        editor, state = self._editor, self._state
        text, syllable, cursor = editor.shown_text, editor.syllable.shown, editor.cursor
        if syllable:
            text = text + syllable if cursor == len(text) else text[:cursor] + syllable + text[cursor:]
        window, anchor = state.window, state.anchor
        return new_tuple(
            View,
            (
                handled,
                editor.take_committed(),
                text,
                cursor + len(syllable),
                syllable,
                editor.reading,
                None if window is None else window.page(),
                None if anchor is None else tuple(sorted((editor.lattice.offset(anchor), cursor))),
                editor.english,
                editor.full_width,
                editor.take_notice(),
                state.associations,
                self._completion() if editor.suggester.active else "",
                editor.take_erased(),
            ),
        )

    def _completion(self) -> str:
        editor, suggester = self._editor, self._editor.suggester
        at_end = editor.at == editor.lattice.size()
        if self._state.completes and at_end and not editor.english and not editor.syllable.impossible:
            suggester.propose(editor.context.text, editor.closed_part(), editor.syllable.shown)
        else:
            suggester.withdraw()
        return editor.shown(suggester.text) if suggester.text else ""
