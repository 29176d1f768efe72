"""Windows's virtual keys, as PIME reports them."""

from __future__ import annotations

from typing import Any

from ..desktop.keys import MODIFIER, OTHER, SHIFT, KeyEvent

_SHIFT, _CONTROL, _ALT, _CAPS_LOCK, _WINDOWS = 0x10, 0x11, 0x12, 0x14, (0x5B, 0x5C)
_ENTER, _NUM_LOCK = 0x0D, 0x90
_DOWN, _TOGGLED = 0x80, 0x01
_SYMBOLS = {
    **dict.fromkeys([_SHIFT, 0xA0, 0xA1], SHIFT),
    **dict.fromkeys([_CONTROL, _ALT, _CAPS_LOCK, _NUM_LOCK, *_WINDOWS, *range(0xA2, 0xA6)], MODIFIER),
    0x08: "Backspace",
    0x09: "Tab",
    _ENTER: "Enter",
    0x1B: "Escape",
    0x20: " ",
    0x2E: "Delete",
    **dict(enumerate(("PageUp", "PageDown", "End", "Home", "Left", "Up", "Right", "Down"), 0x21)),
    **{code: f"Keypad{character}" for code, character in enumerate("0123456789*+", 0x60)},
    **{code: f"Keypad{character}" for code, character in enumerate("-./", 0x6D)},
}


def key_event(request: dict[str, Any], released: bool) -> KeyEvent:
    code, character, states = request["keyCode"], request["charCode"], request["keyStates"]
    symbol = _SYMBOLS.get(code) or (chr(character) if 0x20 < character < 0x7F else OTHER)
    return KeyEvent(
        "KeypadEnter" if code == _ENTER and request.get("isExtended") else symbol,
        released,
        shift=bool(states[_SHIFT] & _DOWN),
        control=bool(states[_CONTROL] & _DOWN),
        shortcut=any([states[key] & _DOWN for key in (_ALT, *_WINDOWS)]),
        caps_lock=bool(states[_CAPS_LOCK] & _TOGGLED),
    )
