"""What a terminal sends, as a pad's key names."""

from __future__ import annotations

import re
from collections import deque
from itertools import islice

from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys

from ...engine import CTRL_PUNCTUATION
from .pad import ACTIONS, SESSION_KEYS, SWITCHES

# By prompt_toolkit's names.
NAMES = {
    "c-m": "Enter",
    "c-j": "Enter",
    "c-h": "Backspace",
    "c-i": "Tab",
    "s-tab": "Shift+Tab",
    "s-left": "Shift+Left",
    "s-right": "Shift+Right",
    "c-delete": "Ctrl+Delete",
    "pageup": "PageUp",
    "pagedown": "PageDown",
    **{name.lower(): name for name in ("Escape", "Delete", "Left", "Right", "Up", "Down", "Home", "End")},
    **{name.replace("Ctrl+", "c-").lower(): name for name in (*SESSION_KEYS, *SWITCHES, *ACTIONS)},
}

# prompt_toolkit passes on a sequence that it does not know as Esc and its characters, which would be typed as Zhuyin.
_SEQUENCE = re.compile(r"\[[\d;:]+[~$^A-Za-z]|OM")
_LONGEST_SEQUENCE = 24
_SHIFT, _CTRL = 2, 5
_MODIFIED = {(_SHIFT, "\r"): "Enter", (_SHIFT, " "): "Shift+Space"} | {(_CTRL, k[-1]): k for k in CTRL_PUNCTUATION}
_SEQUENCE_NAMES = {
    "OM": "Enter",  # on the keypad
    **{f"[{ord(char)};{modifier}u": name for (modifier, char), name in _MODIFIED.items()},  # "CSI u"
    **{f"[27;{modifier};{ord(char)}~": name for (modifier, char), name in _MODIFIED.items()},  # xterm's form
}


def key_name(key: Keys | str, waiting: deque[KeyPress]) -> str | None:
    """None for a key that means nothing here. The rest of an escape sequence is taken out of `waiting`."""
    if key == Keys.Escape:
        following = "".join([press.data for press in islice(waiting, _LONGEST_SEQUENCE)])
        if sequence := _SEQUENCE.match(following):
            for _ in sequence[0]:
                waiting.popleft()
            return _SEQUENCE_NAMES.get(sequence[0])
    return NAMES.get(key.value) if isinstance(key, Keys) else key
