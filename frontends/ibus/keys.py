"""X keysyms and modifier masks, as a session's key names."""

from __future__ import annotations

SHIFT, LOCK, CONTROL, RELEASE = 1, 1 << 1, 1 << 2, 1 << 30
SHORTCUT = 1 << 3 | 1 << 6 | 1 << 26 | 1 << 27 | 1 << 28  # Alt, Mod4, Super, Hyper, Meta
SHIFT_KEYS, CAPS_LOCK = (0xFFE1, 0xFFE2), 0xFFE5
KEYPAD_DIGITS = range(0xFFB0, 0xFFBA)

_MOVES = ("Home", "Left", "Up", "Right", "Down", "PageUp", "PageDown", "End")
_NAMES = {
    0xFF08: "Backspace",
    0xFF09: "Tab",
    0xFE20: "Tab",  # ISO_Left_Tab, which comes with Shift
    0xFF0D: "Enter",
    0xFF8D: "Enter",
    0xFF1B: "Escape",
    0xFFFF: "Delete",
    0xFF9F: "Delete",
    **dict(enumerate(_MOVES, 0xFF50)),
    **dict(enumerate(_MOVES, 0xFF95)),  # on the keypad
}


def is_modifier(keysym: int) -> bool:
    """Shift, Ctrl, Alt, Super, AltGr, a group switch or a lock, which alone types nothing."""
    return 0xFFE1 <= keysym <= 0xFFEE or 0xFE01 <= keysym <= 0xFE0F or keysym in (0xFF7E, 0xFF7F)


def key_name(keysym: int, state: int) -> str | None:
    """None for a key that no session knows."""
    name = chr(keysym) if 0x20 <= keysym < 0x7F else _NAMES.get(keysym)
    if name is None or state & SHORTCUT:
        return None
    if state & CONTROL:
        return f"Ctrl+{name}"
    return f"Shift+{name}" if state & SHIFT and (len(name) > 1 or name == " ") else name
