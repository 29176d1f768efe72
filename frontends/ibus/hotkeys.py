"""The hotkeys of IBus's panel extensions, such as Super+. for emoji. IBus leaves it to each engine to detect them."""

from __future__ import annotations

from dbus_fast import Variant

from ..desktop.keysyms import ALT_MASK, CONTROL_MASK, MOD4_MASK, SHIFT_MASK, SUPER_MASK
from . import signals
from .wire import Signal


class Hotkeys:
    def __init__(self) -> None:
        self.open = ""  # the extension that has the keyboard, if any
        self._names: dict[tuple[int, int], str] = {}  # by keysym and modifiers

    def register(self, argument: Variant) -> None:
        """It holds each extension's keys by name, each a keysym, a keycode and modifiers."""
        extensions = argument.value[0].value
        self._names = {(key.value[0], key.value[2]): name for name, keys in extensions.items() for key in keys.value}

    def receive(self, event: Variant) -> None:
        """The panel has opened or closed an extension."""
        _, _, _, name, enabled, *_ = event.value
        self.open = name if enabled else ""

    def toggle(self, keysym: int, state: int) -> Signal | None:
        """The signal that opens or closes an extension, if this is its key."""
        if state & SUPER_MASK:  # toolkits report Super as either or both
            state |= MOD4_MASK
        if ord("A") <= keysym <= ord("Z"):
            keysym = ord(chr(keysym).lower())
        name = self._names.get((keysym, state & (SHIFT_MASK | CONTROL_MASK | ALT_MASK | MOD4_MASK)))
        if name is None:
            return None
        self.open = "" if name == self.open else name
        return signals.panel_extension(name, bool(self.open))
