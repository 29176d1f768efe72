"""X's key symbols and modifier masks, which IBus and fcitx5 both use, on Wayland too."""

from __future__ import annotations

from .keys import MODIFIER, OTHER, SHIFT, KeyEvent

SHIFT_MASK, LOCK_MASK, CONTROL_MASK, ALT_MASK, MOD4_MASK, SUPER_MASK = 1, 1 << 1, 1 << 2, 1 << 3, 1 << 6, 1 << 26
_SHORTCUT_MASK = ALT_MASK | MOD4_MASK | SUPER_MASK | 1 << 27 | 1 << 28  # the last two are Hyper and Meta
_CAPS_LOCK = 0xFFE5

_MOVES = ("Home", "Left", "Up", "Right", "Down", "PageUp", "PageDown", "End")
_SYMBOLS = {
    **{code: chr(code) for code in range(0x20, 0x7F)},
    # Ctrl, Alt, Super, AltGr, the group switches and the locks
    **dict.fromkeys([*range(0xFFE3, 0xFFEF), *range(0xFE01, 0xFE10), 0xFF7E, 0xFF7F], MODIFIER),
    0xFFE1: SHIFT,
    0xFFE2: SHIFT,
    0xFF08: "Backspace",
    0xFF09: "Tab",
    0xFE20: "Tab",  # ISO_Left_Tab, which comes with Shift
    0xFF0D: "Enter",
    0xFF1B: "Escape",
    0xFFFF: "Delete",
    **dict(enumerate(_MOVES, 0xFF50)),
    # The keypad, without and with Num Lock
    0xFF9F: "Delete",
    **dict(enumerate(_MOVES, 0xFF95)),
    0xFF8D: "KeypadEnter",
    **{0xFF80 + ord(character): f"Keypad{character}" for character in "0123456789.+-*/"},
}


def key_event(keysym: int, state: int, released: bool) -> KeyEvent:
    """`state` holds the modifiers as they were before the key."""
    return KeyEvent(
        _SYMBOLS.get(keysym, OTHER),
        released,
        shift=bool(state & SHIFT_MASK),
        control=bool(state & CONTROL_MASK),
        shortcut=bool(state & _SHORTCUT_MASK),
        caps_lock=bool(state & LOCK_MASK) != (keysym == _CAPS_LOCK),
    )
