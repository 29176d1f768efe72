"""One IBus engine object: the text field that has the focus, and its session."""

from __future__ import annotations

from collections.abc import Callable
from time import monotonic
from typing import Any

from ...engine import CONTEXT_LENGTH as CONTEXT
from ...engine import CTRL_PUNCTUATION, PICK_KEYS, Engine, View
from ..sessions import successor
from . import display, keys, wire
from .wire import Signal, Variant

_SECRET_PURPOSES = (8, 9)  # IBUS_INPUT_PURPOSE_PASSWORD and _PIN
_PRIVATE_HINTS = 1 << 11 | 1 << 12  # IBUS_INPUT_HINT_PRIVATE and _HIDDEN_TEXT
_TAP = 0.5  # seconds; Shift held for longer was meant for something else, such as a click
_BUTTON_KEYS = {display.MODE: "Shift", display.WIDTH: "Shift+Space"}


class Field:
    """Its public methods answer IBus's calls, with their arguments. What is to be shown goes out through `emit`."""

    def __init__(self, engine: Engine, options: dict[str, Any], emit: Callable[[Signal], None]) -> None:
        self._engine, self._emit = engine, emit
        self._session = engine.session(**options)
        self._options = self._session.options
        self._view = self._session.view
        self._secret = self._caps_lock = False
        self._shift_since: float | None = None  # when Shift went down, if no key has come since
        self._before: str | None = None  # the text before the cursor, if the application reports it
        self._sent: dict[str, Signal] = {}

    def key(self, keysym: int, _code: int, state: int) -> bool:
        """Whether the key was ours."""
        if self._secret:
            return False
        if keysym in keys.SHIFT_KEYS:
            self._shift(state)
        elif not state & keys.RELEASE:
            self._shift_since = None
            self._follow_caps_lock(bool(state & keys.LOCK) != (keysym == keys.CAPS_LOCK))
            return not keys.is_modifier(keysym) and self._type(keysym, state)
        return False

    def click(self, index: int, _button: int, _state: int) -> None:
        """A click on a candidate, by its place on the page."""
        if self._view.page and index < len(self._view.page.items):
            self._press(PICK_KEYS[index])
        elif index < len(self._view.associations):
            self._press(f"Shift+{index + 1}")

    def move_in_table(self, key: str) -> None:
        """The panel's arrows and the mouse wheel."""
        if self._view.page:
            self._press(key)

    def activate(self, button: str, _state: int) -> None:
        """A click on one of the panel's mode buttons."""
        if button in _BUTTON_KEYS:
            self._press(_BUTTON_KEYS[button])

    def focus_in(self) -> None:
        """The panel keeps nothing from one focus to the next, so everything is sent anew."""
        self._sent = {}
        self._emit(("RegisterProperties", "v", (wire.properties(display.buttons(self._view)),)))
        self._emit(("RequireSurroundingText", "", ()))

    def focus_out(self) -> None:
        """IBus has committed the preedit already, so it is only learned here."""
        self._session.commit()
        self._session.reset()
        self._before = self._shift_since = None
        self._show(self._session.view)

    def reset(self) -> None:
        """The cursor may have moved. If the application reports its text, that will tell."""
        if self._before is None or self._view.preedit or self._view.page or self._view.associations:
            self.focus_out()

    def set_surrounding_text(self, text: Variant, cursor: int, anchor: int) -> None:
        """The application's text. What stands before the cursor or the selection becomes the context."""
        before = wire.string_of(text)[: min(cursor, anchor)][-2 * CONTEXT :]
        if self._secret or self._view.preedit:
            return
        # The echo of our own typing is no news, and the session would forget what Backspace can un-learn.
        if self._before is None or before[-CONTEXT:] != self._before[-CONTEXT:]:
            self._session.set_context(before)
            self._show(self._session.view)
        self._before = before

    def set_content_type(self, purpose: int, hints: int) -> None:
        """The kind of field: a secret one gets its keys untouched, and a private one teaches nothing."""
        secret = purpose in _SECRET_PURPOSES
        private = secret or bool(hints & _PRIVATE_HINTS)
        options = self._options._replace(learn=False, complete=False) if private else self._options
        if (secret, options) != (self._secret, self._session.options):
            unfinished = self._view.preedit  # kept, but not learned: it may be private already
            self._secret, self._before = secret, None
            self._session = successor(self._engine, self._session, options._asdict())
            self._show(self._session.view, unfinished)

    def _press(self, key: str) -> bool:
        view = self._session.press(key)
        self._show(view, view.commit)
        if not view.handled and self._before is not None and not view.preedit:
            self._before = self._before[:-1] if key == "Backspace" else self._before + key * (len(key) == 1)
        return view.handled

    def _shift(self, state: int) -> None:
        since, self._shift_since = self._shift_since, None
        if not state & (keys.RELEASE | keys.CONTROL | keys.SHORTCUT):
            self._shift_since = monotonic()
        elif state & keys.RELEASE and since is not None and monotonic() - since < _TAP:
            self._press("Shift")

    def _follow_caps_lock(self, locked: bool) -> None:
        """Going by the lock's state rather than its key keeps the mode in step with the lamp."""
        if locked != self._caps_lock and locked != self._view.english:
            self._press("CapsLock")
        self._caps_lock = locked

    def _type(self, keysym: int, state: int) -> bool:
        name = keys.key_name(keysym, state)
        if keysym in keys.KEYPAD_DIGITS and self._view.page:
            name = str(keys.KEYPAD_DIGITS.index(keysym))
        if name and len(name) == 1 and self._caps_lock and not self._view.english:
            name = name.swapcase()
        if name in CTRL_PUNCTUATION and self._view.english and not self._view.preedit:
            name = None  # editors need Ctrl+/ and Ctrl+[
        if name and self._press(name):
            return True
        if not name or self._view.preedit:  # the application acts on this key, so the text must get there first
            text = self._session.commit()
            self._session.reset()
            self._before = None
            self._show(self._session.view, text)
        return False

    def _show(self, view: View, commit: str = "") -> None:
        """Send only what has changed, and the commit before the preedit that follows it."""
        old, self._view, options = self._view, view, self._session.options
        if commit:
            self._emit(("CommitText", "v", (wire.text(commit),)))
            self._sent.pop("UpdatePreeditText", None)
            if self._before is not None:
                self._before = self._before[-CONTEXT:] + commit
        message = display.message(view, self._engine.warning, options.fuzzy or options.toneless)
        for signal in (display.preedit(view), display.table(view, options.page_size), message):
            if self._sent.get(signal[0]) != signal:
                self._sent[signal[0]] = signal
                self._emit(signal)
        if (old.english, old.full_width) != (view.english, view.full_width):
            for button in display.buttons(view):
                self._emit(("UpdateProperty", "v", (button,)))
