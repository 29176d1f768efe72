"""One text field's typing: the public face of the editor."""

from __future__ import annotations

from ..dicts.errors import ReadingError
from ..dicts.syllables import SOUNDS
from .desk import Desk
from .editor import Editor
from .options import Options
from .teacher import Teacher
from .view import Candidate, View


class Session:
    """Made by `Engine.session`. Use each from one thread at a time."""

    def __init__(self, teacher: Teacher, options: Options) -> None:
        self.options = options
        self._desk = Desk(teacher, options)
        self._editor = Editor(self._desk, options)

    def press(self, key: str) -> View:
        """Answer one character or key name. A key with no meaning here gives `handled=False`."""
        return self._editor.press(key)

    @property
    def view(self) -> View:
        """What to draw now."""
        return self._editor.view(True)

    def candidates(self, position: int) -> list[Candidate]:
        """Everything on offer that covers a character of the preedit, best first."""
        line, open_length = self._editor.line, len(self._editor.speller.shown)
        if not open_length:
            return self._desk.candidates(line.buffer, position)
        # The open syllable takes up room in the preedit, but has no candidates.
        if position < line.cursor:
            return [c for c in self._desk.candidates(line.buffer, position) if c.end <= line.cursor]
        after = (
            self._desk.candidates(line.buffer, position - open_length)
            if position - open_length < len(line.text)
            else []
        )
        return [
            Candidate(text, start + open_length, end + open_length)
            for text, start, end in after
            if start >= line.cursor
        ]

    def choose(self, candidate: Candidate) -> View:
        """Fix a candidate's text. The rest is ranked again around it, and other choices stay."""
        self._editor.choose(candidate)
        return self.view

    def commit(self) -> str:
        """Empty the buffer, learn from it, and return its text."""
        return self._editor.commit()

    def reset(self) -> None:
        """Drop the buffer and the context. Nothing is learned."""
        self._desk.set_context("")
        self._editor.clear()

    def set_context(self, text: str) -> None:
        """Say what stands before the cursor in the application. It steers the next text and is never stored."""
        if not self._editor.line.buffer.size() and not self._editor.speller.keys:
            self._desk.set_context(text)
            self._editor.clear()

    def type_out(self, keys: str) -> str:
        """Type keys and commit. Unlike `press`, this refuses what makes no text."""
        editor, text = self._editor, list[str]()
        for number, key in enumerate(keys, 1):
            if not editor.is_text_key(key):
                if key.isspace():
                    continue
                raise ReadingError(f"key {number}, {key!r}, means nothing there in the {self.options.layout} layout")
            view = editor.press(key)
            text.append(view.commit if view.handled else key)
            if view.notice:
                raise ReadingError(f"at key {number}: {view.notice}")
        if editor.speller.shown and not self.options.mixed:  # a shell drops the space of a last first tone
            unfinished = editor.speller.shown
            if (unfinished not in SOUNDS and not self.options.layout == "pinyin") or editor.press(" ").notice:
                raise ReadingError(f"the keys end in {unfinished}, which is not a syllable")
        return "".join(text) + self.commit()

    def reconvert(self, text: str) -> View:
        """Put committed text back at the cursor, where its candidates can be opened again."""
        self._editor.restore(self._desk.teacher.reader.strokes(text))
        return self.view
