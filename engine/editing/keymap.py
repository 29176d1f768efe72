"""Key bindings: for each state, a table from a key to the function that answers it."""

from __future__ import annotations

from collections.abc import Callable

from ...dicts.records import NamedTuple
from ..options import Options
from .editor import Editor
from .states import Composing, Cycling, Marking, Selecting, State, Suggesting
from .window import Window

PICK_KEYS = "1234567890"
# A key that the layout uses for Zhuyin is never punctuation, so the marks on , . ; serve the letter layouts.
PUNCTUATION = dict(zip("[]{}'\\,.;", "「」『』、＼，。；", strict=True))
SHIFT_PUNCTUATION = dict(zip('<>?!:"', "，。？！：；", strict=True))
CTRL_PUNCTUATION = {f"Ctrl+{key}": mark for key, mark in zip(",.;'/?!:[]", "，。；、？？！：【】", strict=True)}

# What Shift makes of a key, for front ends that report the two apart.
SHIFTED = {
    f"Shift+{key}": shifted
    for key, shifted in zip(
        "abcdefghijklmnopqrstuvwxyz`1234567890-=[]\\;',./",
        'ABCDEFGHIJKLMNOPQRSTUVWXYZ~!@#$%^&*()_+{}|:"<>?',
        strict=True,
    )
    for key in (key, shifted)
}


def _edit(change: Callable[[Editor], None]) -> Callable[[Composing], State]:
    def action(state: Composing) -> State:
        change(state.editor)
        return state.close()

    return action


def _browse(move: Callable[[Window], None]) -> Callable[[Selecting], State]:
    def action(state: Selecting) -> State:
        move(state.list)
        return state

    return action


ALWAYS: dict[str, Callable[[Composing], State]] = {
    "Shift": Composing.toggle_english,
    "CapsLock": Composing.toggle_english,
    "Shift+ ": State.toggle_width,
    "Shift+Space": State.toggle_width,
}
COMPOSING: dict[str, Callable[[Composing], State]] = {  # with an empty preedit, these keys are the application's
    "Enter": Composing.commit,
    "Escape": _edit(Editor.cancel),
    "Backspace": _edit(Editor.delete_before),
    "Shift+Backspace": _edit(Editor.delete_before),
    "Delete": _edit(Editor.delete_after),
    "Left": _edit(Editor.move_left),
    "Right": _edit(Editor.move_right),
    "Home": _edit(Editor.move_home),
    "End": _edit(Editor.move_end),
    "Shift+Left": lambda state: state.mark(Editor.move_left),
    "Shift+Right": lambda state: state.mark(Editor.move_right),
    "Down": Composing.open_candidates,
    "Tab": Composing.start_cycle,
}
SELECTING: dict[str, Callable[[Selecting], State]] = {
    "Enter": lambda state: state.pick(),
    "Escape": State.close,
    "Backspace": State.close,
    "Up": _browse(Window.previous_item),
    "Down": _browse(Window.next_item),
    "Tab": _browse(Window.next_item),
    "Shift+Tab": _browse(Window.previous_item),
    " ": _browse(Window.next_page),
    "PageDown": _browse(Window.next_page),
    "Right": _browse(Window.next_page),
    "PageUp": _browse(Window.previous_page),
    "Left": _browse(Window.previous_page),
    "Ctrl+Delete": lambda state: state.forget(),
    "Shift+ ": State.toggle_width,
    "Shift+Space": State.toggle_width,
}
MARKING: dict[str, Callable[[Marking], State]] = {"Enter": Marking.save}
CYCLING: dict[str, Callable[[Cycling], State]] = {"Tab": Cycling.next}
SUGGESTING: dict[str, Callable[[Suggesting], State]] = {"Escape": State.close}


class Keymap(NamedTuple):
    """One session's bindings. A key that a state's table lacks is answered as `Composing` would answer it."""

    punctuation: dict[str, str]
    ctrl_punctuation: dict[str, str] = CTRL_PUNCTUATION
    always: dict[str, Callable[[Composing], State]] = ALWAYS
    composing: dict[str, Callable[[Composing], State]] = COMPOSING
    selecting: dict[str, Callable[[Selecting], State]] = SELECTING
    marking: dict[str, Callable[[Marking], State]] = MARKING
    cycling: dict[str, Callable[[Cycling], State]] = CYCLING
    suggesting: dict[str, Callable[[Suggesting], State]] = SUGGESTING
    pick_keys: str = PICK_KEYS
    association_keys: str = "!@#$%^&*("  # Shift with a digit, since plain digits are Zhuyin
    completion_key: str = "Tab"
    symbol_menu_key: str = "`"
    pinyin_separator: str = "'"  # xi'an


def keymap_for(options: Options) -> Keymap:
    return Keymap(PUNCTUATION | SHIFT_PUNCTUATION if options.shift_punctuation else PUNCTUATION)
