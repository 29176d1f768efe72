"""One text field's typing: the public face of the editor."""

from __future__ import annotations

from ..dicts.errors import ReadingError
from .completion import Follower
from .desk import Desk
from .editor import Editor
from .options import Options, checked_text
from .prompter import Prompter
from .teacher import Teacher
from .view import Candidate, View


class Session:
    """Made by `Engine.session`. Use each from one thread at a time."""

    def __init__(self, teacher: Teacher, follower: Follower, options: Options) -> None:
        self.options = options
        self._desk = Desk(teacher, Prompter(follower, options), options)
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
        return self._editor.candidates(position)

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
            self._desk.set_context(checked_text(text))
            self._editor.clear()

    def type_out(self, keys: str) -> str:
        """Type keys and commit. Unlike `press`, this refuses what makes no text."""
        editor, speller, options, text = self._editor, self._editor.speller, self.options, list[str]()
        self._desk.unreadable = ""
        for number, key in enumerate(checked_text(keys), 1):
            if editor.is_text_key(key):
                before = speller.keys
                view = editor.press(key)
                text.append(view.commit if view.handled else key)
                if view.notice:
                    raise ReadingError(f"at key {number}: {view.notice}")
                if 0 < len(speller.keys) <= len(before) and not speller.strokes_open():  # it took another's place
                    raise ReadingError(f"at key {number}: {speller.layout.show(before + key)} is not a syllable")
            elif not key.isspace():
                raise ReadingError(f"key {number}, {key!r}, means nothing there in the {options.layout} layout")
            elif key == " " and (options.mixed or not options.space_opens):
                editor.insert(key)
        if speller.shown and not options.mixed:  # a shell drops the space of a last first tone
            unfinished, is_sound = speller.shown, speller.keys in speller.layout.sounds
            view = editor.press(" ")
            if view.notice or not is_sound:
                raise ReadingError(f"the keys end in {unfinished}, which is not a syllable")
            text.append(view.commit)
        text.append(self.commit())
        if self._desk.unreadable:
            raise ReadingError(f"{self._desk.unreadable!r} belongs to no syllable")
        return "".join(text)

    def reconvert(self, text: str) -> View:
        """Put committed text back at the cursor, where its candidates can be opened again."""
        self._editor.restore(self._desk.teacher.reader.strokes(checked_text(text)))
        return self.view
