"""One text field's typing: the public face of the keyboard and its editor."""

from __future__ import annotations

from .completion import Follower
from .desk import Desk
from .keyboard import Keyboard
from .options import MAX_TEXT, Options, checked_text
from .prompter import Prompter
from .replay import replay
from .teacher import Teacher
from .view import Candidate, View


class Session:
    """Made by `Engine.session`. Use each from one thread at a time."""

    def __init__(self, teacher: Teacher, follower: Follower, options: Options) -> None:
        self.options = options
        self._desk = Desk(teacher, Prompter(follower, options), options)
        self._keyboard = Keyboard(self._desk, options)
        self._editor = self._keyboard.editor

    def press(self, key: str) -> View:
        """Answer one character or key name. A key with no meaning here gives `handled=False`."""
        return self._keyboard.press(key)

    @property
    def view(self) -> View:
        """What to draw now."""
        return self._keyboard.view(True)

    def candidates(self, position: int) -> list[Candidate]:
        """Everything on offer that covers a character of the preedit, best first."""
        return self._editor.candidates(position) if 0 <= position < MAX_TEXT else []

    def choose(self, candidate: Candidate) -> View:
        """Fix a candidate's text. The rest is ranked again around it, and other choices stay."""
        self._editor.choose(candidate)
        self._keyboard.dismiss()
        return self.view

    def commit(self) -> str:
        """Empty the buffer, learn from it, and return its text."""
        return self._keyboard.commit()

    def reset(self) -> None:
        """Drop the buffer and the context. Nothing is learned."""
        self._start_after("")

    def set_context(self, text: str) -> None:
        """Say what stands before the cursor in the application. It steers the next text and is never stored."""
        if self._editor.is_empty():
            self._start_after(checked_text(text))

    def type_out(self, keys: str) -> str:
        """Type keys and commit. Unlike `press`, this refuses what makes no text."""
        return replay(self._keyboard, checked_text(keys))

    def reconvert(self, text: str) -> View:
        """Put committed text back at the cursor, where its candidates can be opened again."""
        self._editor.restore(self._desk.teacher.reader.strokes(checked_text(text)))
        self._keyboard.dismiss()
        return self.view

    def _start_after(self, context: str) -> None:
        self._desk.set_context(context)
        self._keyboard.dismiss()
        self._editor.clear()
