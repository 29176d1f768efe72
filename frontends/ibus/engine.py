"""One IBus engine object: it turns the daemon's calls into calls on a field, and sends back what has changed."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from ..desktop import Delivery, Display, Field, FieldKind, Item, ItemType
from ..desktop.keysyms import key_event
from ..desktop.menu import walk
from ..live import LiveSettings
from . import signals, wire
from .hotkeys import Hotkeys
from .wire import Signal

_RELEASE = 1 << 30
_SECRET_PURPOSES = (8, 9)  # IBusInputPurpose: PASSWORD, PIN
# DIGITS, NUMBER, PHONE, EMAIL, DATE, TIME, DATETIME. Not URL: people search in Chinese there.
_LATIN_PURPOSES = (2, 3, 4, 6, 11, 12, 13)
_PRIVATE, _HIDDEN_TEXT, _LATIN = 1 << 11, 1 << 12, 1 << 13  # IBusInputHints, as in ibustypes.h of IBus 1.5.35
_MOVES = {"PageUp": "PageUp", "PageDown": "PageDown", "CursorUp": "Up", "CursorDown": "Down"}
# The client that IBus runs on compositors other than GNOME's. On sway and the like it drops the preedit with the focus.
_WAYLAND_CLIENT = "wayland"


class EngineObject:
    def __init__(self, settings: LiveSettings, emit: Callable[[Signal], None]) -> None:
        self.field, self._emit = Field(settings), emit
        self._hotkeys = Hotkeys()
        self._on_focus_loss = Delivery.HOST
        self._display = Display()
        self._menu: tuple[Item, ...] = self.field.menu

    def process_key(self, keysym: int, _code: int, state: int) -> bool:
        """Whether the key was ours. While an extension is open, IBus gives it the keys that we leave."""
        released = bool(state & _RELEASE)
        handled = not self._hotkeys.open and self.field.press(key_event(keysym, state, released))
        self._send_changes()
        if not handled and not released and (signal := self._hotkeys.toggle(keysym, state)):
            self._emit(signal)
            return True
        return handled

    def refine(self) -> None:
        self.field.refine()
        self._send_changes()

    def answer(self, method: str, arguments: list[Any]) -> bool:
        """Carry out a call that returns nothing. False if there is no such method."""
        field = self.field
        match method, arguments:
            case "FocusIn", ():
                self._focus("", "")
            case "FocusInId", (path, client):
                self._focus(path, client)
            case "FocusOut" | "FocusOutId" | "Disable", _:
                field.end(self._on_focus_loss)
            case "Reset", ():
                field.reset(self._on_focus_loss)
            case "Enable", ():
                self._emit(("RequireSurroundingText", "", ()))
            case "SetSurroundingText", (text, cursor, anchor):
                field.set_surroundings(wire.string_of(text)[: min(cursor, anchor)], cursor != anchor)
            case "Set", (_, "ContentType", content):
                field.set_kind(_kind_of(*content.value))
            case "CandidateClicked", (index, _, _):
                field.pick(index)
            case _ if method in _MOVES:
                field.move_in_candidates(_MOVES[method])
            case "PropertyActivate", (key, state):
                # A panel also reports the radio button that has just been unchecked.
                if state or not any(item.id == key and item.type is ItemType.RADIO for item in walk(self._menu)):
                    field.activate(key)
            case "PanelExtensionRegisterKeys", (keys,):
                self._hotkeys.register(keys)
            case "PanelExtensionReceived", (event,):
                self._hotkeys.receive(event)
            case _:
                return method in ("SetCursorLocation", "SetCapabilities", "PropertyShow", "PropertyHide")
        self._send_changes()
        return True

    def _focus(self, path: str, client: str) -> None:
        """The panel keeps nothing from one focus to the next, so the menu is sent anew."""
        self._on_focus_loss = Delivery.NOBODY if client == _WAYLAND_CLIENT else Delivery.HOST
        self.field.focus(path, self._on_focus_loss)
        self._menu = self.field.menu
        self._emit(signals.menu(self._menu))
        self._emit(("RequireSurroundingText", "", ()))

    def _send_changes(self) -> None:
        old, new = self._display, self.field.display
        if count := self.field.take_erase():
            self._emit(("DeleteSurroundingText", "iu", (-count, count)))
        if text := self.field.take_commit():
            self._emit(signals.commit(text))
        if new.preedit != old.preedit or text:
            self._emit(signals.preedit(new.preedit))
        if new.candidates != old.candidates:
            self._emit(signals.table(new.candidates))
        if new.message != old.message:
            self._emit(signals.message(new.message))
        if (new.candidates.texts or new.message) and not (old.candidates.texts or old.message):
            # IBus's own panel moves its window only while laying it out, and GTK can drop a move that is made as the
            # window appears. One more update lays it out again, in the right place.
            self._emit(signals.message(new.message))
        if (menu := self.field.menu) != self._menu:
            for item, was in zip(walk(menu), walk(self._menu), strict=True):
                if item != was and item.type is not ItemType.MENU:
                    self._emit(signals.menu_item(item))
        self._display, self._menu = new, menu


def _kind_of(purpose: int, hints: int) -> FieldKind:
    """GNOME Shell marks a PIN field by the hint alone."""
    return FieldKind(
        secret=purpose in _SECRET_PURPOSES or bool(hints & _HIDDEN_TEXT),
        private=bool(hints & _PRIVATE),
        latin=purpose in _LATIN_PURPOSES or bool(hints & _LATIN),
    )
