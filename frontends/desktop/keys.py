"""A key as a desktop reports it, and its name in a session."""

from __future__ import annotations

from time import monotonic
from typing import NamedTuple

SHIFT, MODIFIER, OTHER = "Shift", "Modifier", "Other"
RECONVERT = "Reconvert"  # on Ctrl+Alt+R, since browsers have Ctrl+R and Ctrl+Shift+R
_LONGEST_TAP = 0.5  # seconds


class KeyEvent(NamedTuple):
    """`symbol` is a character, a session's name for a key, or one of the constants above."""

    symbol: str
    released: bool = False
    shift: bool = False
    control: bool = False
    shortcut: bool = False  # Alt, Super or the like is held
    caps_lock: bool = False  # the lamp, once this key has taken effect

    @property
    def name(self) -> str | None:
        """What to press in a session. None for a key that only the application can know."""
        # A session takes letters as if the lamp were off, and decides their case itself.
        symbol = self.symbol.swapcase() if self.caps_lock and len(self.symbol) == 1 else self.symbol
        if self.shortcut:
            return RECONVERT if self.control and symbol == "r" else None
        if symbol == OTHER:
            return None
        if self.control:
            return f"Ctrl+{symbol}"
        if self.shift and (len(symbol) > 1 or symbol == " ") and not symbol.startswith("Keypad"):
            return f"Shift+{symbol}"
        return symbol


class ShiftTap:
    """Tells a tap on Shift from Shift held for a capital or a click."""

    def __init__(self) -> None:
        self._since: float | None = None  # when Shift went down, if no key has come since

    def cancel(self) -> None:
        self._since = None

    def ends_with(self, event: KeyEvent) -> bool:
        released = event.symbol == SHIFT and event.released
        return released and self._since is not None and monotonic() - self._since < _LONGEST_TAP

    def follow(self, event: KeyEvent) -> None:
        if event.symbol == SHIFT and not (event.released or event.control or event.shortcut):
            self._since = self._since or monotonic()  # Windows repeats a Shift that is held
        elif event.symbol == SHIFT or not event.released:
            self.cancel()
