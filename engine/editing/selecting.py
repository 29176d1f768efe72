"""The states in which a window is open, and the actions that open one."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress

from ...dicts.errors import ShunshouError
from ..input.symbols import MENU
from ..view import Candidate
from . import choices
from .editor import Editor
from .states import Composing, State
from .window import Window

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .keymap import Keymap
    from .states import Answer

_NUMERIC = "0123456789.,:/-"


def open_candidates(state: State, by_space: bool = False) -> State:
    editor = state.editor
    editor.leave_syllable()
    candidates = choices.at_cursor(editor)
    return SelectingCandidate(editor, candidates, by_space) if candidates else state.close()


def open_by_space(state: State) -> State | None:
    """After English or a number, Space is a space."""
    editor = state.editor
    after_latin = editor.follows_latin()
    if after_latin and not editor.options.mixed:
        after_latin = editor.cursor == len(editor.text) and editor.text[-1].isalnum()
    return None if editor.is_empty() or after_latin else open_candidates(state, by_space=True)


def open_characters(state: State) -> State:
    """With `single_character`, once a syllable is closed. Where there is no choice, the character is committed."""
    editor = state.editor
    if editor.syllable.keys:
        return state.close()
    candidates = choices.at_cursor(editor)
    if len(candidates) < 2:
        return Composing(editor).commit()
    window = SelectingCharacter(editor, candidates, False)
    window.show_highlighted()
    return window


def open_menu(state: State) -> State:
    editor = state.editor
    editor.leave_syllable()
    return SelectingSymbol(editor, MENU | dict(editor.options.symbols))


class Selecting(State):
    def __init__(self, editor: Editor, items: list[str]) -> None:
        super().__init__(editor)
        self.window = self.list = Window(items, editor.options.selection_keys[: editor.options.page_size])

    def press(self, key: str, keymap: Keymap) -> Answer:
        if key in keymap.picks:
            return self.pick_at(keymap.picks[key])[0], True
        if action := keymap.selecting.get(key):
            return action(self), True
        if key in keymap.always or keymap.is_text(key) or (key in keymap.composing and not self.editor.is_empty()):
            return self.leave().press(key, keymap)
        return self, False

    def pick_at(self, index: int) -> Answer:
        return (self.pick(), True) if self.list.point_at(index) else (self, False)

    def pick(self) -> State:
        """Take the highlighted item."""
        raise NotImplementedError

    def cancel(self) -> State:
        return self.close()

    def leave(self) -> State:
        """A key has come that is not the window's."""
        return self.close()

    def browse(self, move: Callable[[Window], None]) -> State:
        move(self.list)
        return self

    def move_cursor(self, move: Callable[[Editor], None]) -> State:
        return self

    def forget(self) -> State:
        return self


class SelectingCandidate(Selecting):
    def __init__(self, editor: Editor, candidates: list[Candidate], by_space: bool) -> None:
        super().__init__(editor, [candidate.text for candidate in candidates])
        self._candidates = candidates
        self._may_be_space = by_space and editor.options.mixed

    def press(self, key: str, keymap: Keymap) -> Answer:
        editor, may_be_space, self._may_be_space = self.editor, self._may_be_space, False
        if may_be_space and len(key) == 1 and key.isalnum():  # that Space may have come before a word or a number
            if keymap.picks.get(key, len(self.list.items)) >= len(self.list.page().items):
                editor.insert(" ")
                return self.close().press(key, keymap)
            if key.isdigit() and editor.at == editor.lattice.size():
                state = PickOrNumber(editor, key)
                self.pick_at(keymap.picks[key])
                return state, True
        return super().press(key, keymap)

    def pick(self) -> State:
        self._choose()
        return self._typed()

    def move_cursor(self, move: Callable[[Editor], None]) -> State:
        """To the next character's candidates. At either end of the preedit, two cursors mean the same character."""
        editor, target = self.editor, choices.target(self.editor)
        move(editor)
        if choices.target(editor) == target:
            move(editor)
        return open_candidates(self)

    def forget(self) -> State:
        self._change_profile(lambda: choices.forget(self.editor, self._candidates[self.list.highlight]))
        return open_candidates(self)

    def _choose(self) -> None:
        with suppress(ShunshouError):  # the profile has changed, so that it is no longer on offer
            choices.choose(self.editor, self._candidates[self.list.highlight])


class PickOrNumber(State):
    """With `mixed`, Space and a digit have picked a candidate. If a number goes on from there, they were its start."""

    def __init__(self, editor: Editor, digit: str) -> None:
        super().__init__(editor)
        self._pins, self._start = editor.lattice.pins(), editor.at  # as they were before the pick
        self._typed_keys = digit

    def press(self, key: str, keymap: Keymap) -> Answer:
        editor, numeric = self.editor, not self._typed_keys.strip(_NUMERIC)
        if key in (" ", "Enter") and numeric and (key == " " or editor.syllable.shown):
            self._type_as_number(keymap)
            editor.leave_syllable()
            return self.close().press(key, keymap)
        size = editor.lattice.size()
        state, handled = self.close().press(key, keymap)
        if len(key) > 1 or type(state) is not Composing or editor.lattice.size() != size + 1:
            return state, handled
        self._typed_keys += key
        after = editor.text[editor.lattice.offset(self._start) :]
        if after.lstrip(".,:/-。，：")[:1] in tuple("0123456789%"):
            self._type_as_number(keymap)
        elif not after or (numeric and key in _NUMERIC):  # an open syllable, or one that is all digits
            return self, True
        return state, True

    def _type_as_number(self, keymap: Keymap) -> None:
        editor = self.editor
        editor.syllable.clear()
        editor.lattice.delete(self._start, editor.at)
        editor.lattice.repin(self._pins)
        editor.move(self._start)
        editor.insert(" ")
        for key in self._typed_keys:
            self.close().press(key, keymap)


class SelectingCharacter(SelectingCandidate):
    """With `single_character`. The preedit is the highlighted character, and typing on commits it."""

    def show_highlighted(self) -> None:
        self._choose()
        if len(moved := choices.at_cursor(self.editor)) == len(self._candidates):  # the text may be longer now
            self._candidates = moved

    def browse(self, move: Callable[[Window], None]) -> State:
        move(self.list)
        self.show_highlighted()
        return self

    def press(self, key: str, keymap: Keymap) -> Answer:
        if key == " " and self.list.page().total == 1:
            return self.pick(), True
        return super().press(key, keymap)

    def cancel(self) -> State:
        self.editor.delete_before()
        return self.close()

    def leave(self) -> State:
        self.editor.commit()
        return self.close()

    def move_cursor(self, move: Callable[[Editor], None]) -> State:
        return self

    def forget(self) -> State:
        return self


class SelectingSymbol(Selecting):
    """The symbol menu's groups. A letter starts a shortcut's abbreviation instead."""

    def __init__(self, editor: Editor, groups: dict[str, tuple[str, ...]]) -> None:
        super().__init__(editor, list(groups))
        self._groups = groups

    def press(self, key: str, keymap: Keymap) -> Answer:
        state = SelectingShortcut.after(self.editor, key) if len(key) == 1 and not key.isdigit() else None
        return (state, True) if state else super().press(key, keymap)

    def pick(self) -> State:
        return SelectingText(self.editor, list(self._groups[self.list.items[self.list.highlight]]))


class SelectingText(Selecting):
    """Texts that go in as they are."""

    def pick(self) -> State:
        self.editor.insert(self.list.items[self.list.highlight])
        return self._typed()


class SelectingShortcut(SelectingText):
    """The shortcuts whose abbreviations start as typed. A key that goes on with one is no selection key."""

    def __init__(self, editor: Editor, typed: str, texts: list[str]) -> None:
        super().__init__(editor, texts)
        self._abbreviation = typed

    @staticmethod
    def after(editor: Editor, typed: str) -> State | None:
        editor.shortcuts.refresh()
        table, typed = editor.shortcuts.by_abbreviation, typed.lower()
        texts = [text for name in table if name.startswith(typed) for text in table[name]]
        return SelectingShortcut(editor, typed, texts) if texts else None

    def press(self, key: str, keymap: Keymap) -> Answer:
        if key == "Backspace":
            shorter = self._abbreviation[:-1]
            return (self.after(self.editor, shorter) if shorter else None) or open_menu(self), True
        if len(key) == 1 and (state := self.after(self.editor, self._abbreviation + key)):
            return state, True
        if key == " " and self.list.page().total == 1:
            return self.pick(), True
        return super().press(key, keymap)
