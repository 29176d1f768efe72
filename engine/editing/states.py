"""The editor's states. Each answers a key, by its table in the keymap, and returns the state that follows.

Those that have a window open are in `selecting`.
"""

from __future__ import annotations

from collections.abc import Callable

from ...dicts.errors import ShunshouError
from ..conversion.nodes import Pin
from ..input.symbols import JOINERS, full_width
from ..view import Candidate
from . import choices, marks
from .editor import Editor
from .window import Window

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .keymap import Keymap

    Answer = tuple["State", bool]  # the next state, and whether the key was handled


class State:
    """A view shows whichever of these attributes a state sets."""

    def __init__(self, editor: Editor) -> None:
        self.editor = editor
        self.window: Window | None = None
        self.anchor: int | None = None  # the other end of the marked range, in strokes
        self.associations: tuple[str, ...] = ()
        self.spells = False  # whether a Zhuyin key goes straight to the editor
        self.completes = False  # whether a completion may be shown

    def press(self, key: str, keymap: Keymap) -> Answer:
        raise NotImplementedError

    def pick_at(self, index: int) -> Answer:
        """Take an item of those that are shown."""
        return self, False

    def close(self) -> State:
        return Composing(self.editor)

    def toggle_width(self) -> State:
        self.editor.full_width = not self.editor.full_width
        return self

    def _typed(self) -> State:
        """The state after finished text has gone into the preedit."""
        return Composing(self.editor).commit() if self.editor.options.single_character else self.close()

    def _change_profile(self, change: Callable[[], str]) -> None:
        try:
            self.editor.notify(change() if self.editor.options.learn else "learning is off")
        except ShunshouError as error:
            self.editor.notify(str(error))


class Composing(State):
    """Typing, with nothing open but perhaps a syllable."""

    def __init__(self, editor: Editor) -> None:
        super().__init__(editor)
        self.spells = self.completes = not editor.options.single_character

    def press(self, key: str, keymap: Keymap) -> Answer:
        editor = self.editor
        if key == keymap.completion_key and editor.suggester.active and editor.suggester.text:
            editor.accept_completion()
            return self, True
        empty = editor.is_empty()
        action = keymap.always.get(key) or (None if empty else keymap.composing.get(key))
        if state := action(self) if action else self._type(key, keymap):
            return state, True
        if empty:
            editor.context.pass_on(keymap.keypad.get(key, key))
            editor.clear()
        return self, False

    def toggle_english(self) -> State:
        self.editor.set_english(not self.editor.english)
        return self.close()

    def toggle_caps_lock(self) -> State:
        self.editor.set_caps_lock(not self.editor.caps_lock)
        return self.close()

    def reconvert(self) -> State:
        self.editor.reconvert_context()
        return self.close()

    def commit(self) -> State:
        editor = self.editor
        if editor.commit() and editor.options.associations:
            from ..conversion.associations import associations

            found = associations(editor.lattice.dictionary, editor.context.hypothesis, editor.context.text)
            return Suggesting(editor, tuple(map(editor.shown, found)))
        return self.close()

    def start_cycle(self) -> State:
        editor = self.editor
        editor.leave_syllable()
        candidates = choices.at_cursor(editor)
        cycle = candidates[:1] + [c for c in candidates if c.text != editor.text[c.start : c.end]]
        return Cycling(editor, cycle).advance() if cycle else self.close()

    def mark(self, move: Callable[[Editor], None]) -> State:
        editor = self.editor
        editor.leave_syllable()
        anchor = editor.at if self.anchor is None else self.anchor
        move(editor)
        return self.close() if anchor == editor.at else Marking(editor, anchor)

    def change_tone(self, key: str) -> State | None:
        if self.editor.is_empty():
            return None
        if not self.editor.change_tone(key):
            self.editor.notify("a tone needs a syllable before it")
        return self.close()

    def separate_syllables(self) -> State | None:
        """Pinyin's apostrophe, as in xi'an."""
        if not self.editor.syllable.open_strokes():
            return None
        self.editor.leave_syllable()
        return self.close()

    def _type(self, key: str, keymap: Keymap) -> State | None:
        """None for a key that is no text, and for plain text with nothing before it, which the application gets."""
        editor = self.editor
        if not keymap.is_text(key):
            return None
        if editor.english:
            return self._type_english(keymap.keypad.get(key, key), keymap)
        if editor.syllable.takes(key):
            editor.spell(key)
            return keymap.after_spelling(self)
        if (action := keymap.chinese.get(key)) and (state := action(self)):
            return state
        mark = keymap.punctuation.get(key, key)
        if marks.preferred(editor.lattice.dictionary.profile, mark) and not (
            editor.options.mixed and editor.follows_latin() and key not in "()"
        ):
            editor.insert_mark(mark)
            return self._typed()
        return self._type_latin(key, keymap) if mark == key else self._type_mark(key, mark)

    def _type_mark(self, key: str, mark: str) -> State:
        editor = self.editor
        if editor.syllable.decoder.mixed and JOINERS.get(mark) == key:
            editor.leave_syllable()
            editor.insert_key(key if key == ":" and editor.follows_latin() else mark)
        else:
            editor.insert(mark)
        return self._typed()

    def _type_latin(self, key: str, keymap: Keymap) -> State | None:
        """In Chinese mode. Capitals start a preedit, and so do digits from the keypad or with `mixed`."""
        editor, char, mixed = self.editor, keymap.keypad.get(key, key), self.editor.syllable.decoder.mixed
        is_capital = "A" <= char <= "Z"
        if editor.is_empty() and not (editor.full_width or is_capital or (char.isdigit() and (mixed or char != key))):
            return None
        if mixed and "!" <= char == key <= "~" and not editor.full_width:
            editor.insert_key(key)
            return self.close()
        if char.isalnum():
            editor.drop_zhuyin()
        editor.insert(full_width(char) if editor.full_width else char)
        return self.commit() if is_capital and editor.options.capitals_commit else self._typed()

    def _type_english(self, key: str, keymap: Keymap) -> State | None:
        editor, empty = self.editor, self.editor.is_empty()
        if len(key) > 1:  # Ctrl with a mark, which editors need for themselves
            text, passes = keymap.punctuation[key], True
        elif editor.caps_lock and key.isascii() and key.isalpha():  # the application would go by the lamp
            text, passes = keymap.locked_case(key), editor.options.caps_lock == "switch" and not editor.full_width
        else:
            text, passes = key, not editor.full_width
        if empty and passes:
            return None
        editor.insert(full_width(text) if editor.full_width else text)
        return self.commit() if empty else self.close()


class Marking(Composing):
    """A range is marked, to be saved as a phrase. Any edit drops the mark."""

    def __init__(self, editor: Editor, anchor: int) -> None:
        super().__init__(editor)
        self.anchor = anchor
        self.spells = self.completes = False

    def press(self, key: str, keymap: Keymap) -> Answer:
        action = keymap.marking.get(key)
        return (action(self), True) if action else super().press(key, keymap)

    def save(self) -> State:
        first, last = sorted((self.anchor or 0, self.editor.at))
        self._change_profile(lambda: choices.save(self.editor, first, last))
        self.editor.move(last)
        return self.close()


class Cycling(State):
    """Tab is going through the candidates at the cursor, with no window."""

    def __init__(self, editor: Editor, cycle: list[Candidate]) -> None:
        super().__init__(editor)
        self._cycle = cycle
        self._pins: list[Pin | None] = editor.lattice.pins()  # as they were before the first Tab

    def press(self, key: str, keymap: Keymap) -> Answer:
        action = keymap.cycling.get(key)
        return (action(self), True) if action else self.close().press(key, keymap)

    def next(self) -> State:
        self.editor.lattice.repin(self._pins)  # each candidate is tried on the text as it was, so none leaves a trace
        self.editor.refresh()
        return self.advance()

    def advance(self) -> State:
        editor, at = self.editor, self.editor.at
        self._cycle = self._cycle[1:] + self._cycle[:1]
        if len(self._cycle) > 1 and self._cycle[0] in choices.at_cursor(editor):
            choices.choose(editor, self._cycle[0])
            editor.move(at)
        return self


class Suggesting(State):
    """After a commit, the words that may follow it are on offer."""

    def __init__(self, editor: Editor, associations: tuple[str, ...]) -> None:
        super().__init__(editor)
        self.associations, self.completes = associations, True

    def press(self, key: str, keymap: Keymap) -> Answer:
        if len(key) == 1 and key in keymap.association_keys[: len(self.associations)]:
            return self.pick_at(keymap.association_keys.index(key))
        action = keymap.suggesting.get(key) if self.associations else None
        return (action(self), True) if action else self.close().press(key, keymap)

    def pick_at(self, index: int) -> Answer:
        if not 0 <= index < len(self.associations):
            return self, False
        self.editor.insert(self.associations[index])
        return Composing(self.editor).commit(), True
