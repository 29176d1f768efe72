"""Key bindings: for each state, a table from a key to the function that answers it."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache

from ...dicts.records import NamedTuple
from ..input.layouts import layout_named
from ..input.symbols import full_width
from ..options import PICK_KEYS as PICK_KEYS
from ..options import Options
from .editor import Editor
from .selecting import Selecting, open_by_space, open_candidates, open_characters, open_menu
from .states import Composing, Cycling, Marking, State, Suggesting
from .window import Window

MENU_KEY = "`"
KEYPAD = {f"Keypad{char}": char for char in "0123456789.+-*/"}
# A key that the layout uses for Zhuyin is never punctuation, so the marks on , . ; serve the letter layouts.
PUNCTUATION = dict(zip("[]'\\,.;", "「」、＼，。；", strict=True))
BRACES = {"{": "『", "}": "』"}
SHIFT_PUNCTUATION = dict(zip('<>?!:"', "，。？！：；", strict=True))
WIDE_SIGNS = {sign: full_width(sign) for sign in "~@#$%&*()+=|"} | {"^": "︿", "_": "—"}
CTRL_PUNCTUATION = {f"Ctrl+{key}": mark for key, mark in zip(",.;'/?!:[]", "，。；、？？！：【】", strict=True)}

# Other names for keys: chiefly what Shift makes of each, for front ends that report the two apart.
ALIASES = {"KeypadEnter": "Enter", "Shift+ ": "Shift+Space"} | {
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
    return lambda state: state.browse(move)


def _move_cursor(move: Callable[[Editor], None]) -> Callable[[Selecting], State]:
    return lambda state: state.move_cursor(move)


def _unless_open(action: Callable[[Composing], State]) -> Callable[[Composing], State]:
    """With `mixed`, what looks like an open syllable may be a finished number or word."""
    return lambda state: state if state.editor.syllable.shown and not state.editor.options.mixed else action(state)


def _change_tone(key: str) -> Callable[[Composing], State | None]:
    return lambda state: state.change_tone(key)


ALWAYS: dict[str, Callable[[Composing], State]] = {
    "Shift": Composing.toggle_english,
    "CapsLock": Composing.toggle_english,
    "Shift+Space": State.toggle_width,
    "Reconvert": Composing.reconvert,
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
    "Down": open_candidates,
    "Tab": Composing.start_cycle,
}
_ERASING = ("Escape", "Backspace", "Shift+Backspace")
SELECTING: dict[str, Callable[[Selecting], State]] = {
    "Enter": lambda state: state.pick(),
    "Escape": lambda state: state.cancel(),
    "Backspace": lambda state: state.cancel(),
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
    "Shift+Left": _move_cursor(Editor.move_left),
    "Shift+Right": _move_cursor(Editor.move_right),
    "Shift+Space": State.toggle_width,
}
PAGING: dict[str, Callable[[Selecting], State]] = {  # libchewing's window
    "Down": _browse(Window.next_page),
    "Up": lambda state: state.cancel(),
    "j": _move_cursor(Editor.move_left),
    "k": _move_cursor(Editor.move_right),
    **dict.fromkeys(("Home", "End", "Delete"), _browse(lambda window: None)),
}
MARKING: dict[str, Callable[[Marking], State]] = {"Enter": Marking.save}
CYCLING: dict[str, Callable[[Cycling], State]] = {"Tab": Cycling.next}
SUGGESTING: dict[str, Callable[[Suggesting], State]] = {"Escape": State.close}


class Keymap(NamedTuple):
    """One session's bindings. A key that a state's table lacks is answered as `Composing` would answer it."""

    always: dict[str, Callable[[Composing], State]]
    composing: dict[str, Callable[[Composing], State]]
    chinese: dict[str, Callable[[Composing], State | None]]  # characters with a job; None leaves them as text
    after_spelling: Callable[[State], State]
    punctuation: dict[str, str]
    locked_case: Callable[[str], str]  # of a letter under Caps Lock
    selecting: dict[str, Callable[[Selecting], State]]
    picks: dict[str, int]  # each selection key's place on the page
    marking: dict[str, Callable[[Marking], State]] = MARKING
    cycling: dict[str, Callable[[Cycling], State]] = CYCLING
    suggesting: dict[str, Callable[[Suggesting], State]] = SUGGESTING
    keypad: dict[str, str] = KEYPAD
    association_keys: str = "!@#$%^&*("  # Shift with a digit, since plain digits are Zhuyin
    completion_key: str = "Tab"

    def is_text(self, key: str) -> bool:
        return (key.isprintable() or key == "　") if len(key) == 1 else key in self.punctuation or key in self.keypad


@lru_cache(32)  # `convert_keys` makes a session for each call
def keymap_for(options: Options) -> Keymap:
    layout = layout_named(options.layout, options.keyboard)
    always, composing = dict(ALWAYS), dict(COMPOSING)
    if not options.shift_switches:
        del always["Shift"]
    if options.caps_lock != "switch":
        always["CapsLock"] = Composing.toggle_caps_lock
    if options.finish_syllable:
        composing |= {key: _unless_open(action) for key, action in COMPOSING.items() if key not in _ERASING}
    if options.escape_clears:
        composing["Escape"] = _edit(Editor.clear)

    chinese = {key: _change_tone(key) for key in layout.tones if key != " "} | {MENU_KEY: open_menu}
    if options.space_opens:
        chinese[" "] = open_by_space
    if layout.is_pinyin:
        chinese["'"] = Composing.separate_syllables

    punctuation = {layout.key_at(key): mark for key, mark in PUNCTUATION.items()} | BRACES | CTRL_PUNCTUATION
    if options.shift_punctuation:
        punctuation |= SHIFT_PUNCTUATION
    if options.wide_signs:
        punctuation = WIDE_SIGNS | punctuation

    return Keymap(
        always,
        composing,
        chinese,
        open_characters if options.single_character else State.close,
        punctuation,
        {"switch": str.swapcase, "capitals": str.upper, "lowercase": str}[options.caps_lock],
        SELECTING | PAGING if options.window_keys == "paging" else SELECTING,
        {f"Keypad{digit}": at for at, digit in enumerate(PICK_KEYS)}
        | {key: at for at, key in enumerate(options.selection_keys)},
    )
