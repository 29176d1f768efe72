"""One of PIME's clients, which is a thread of an application."""

from __future__ import annotations

from typing import Any

from ..desktop import Delivery, Display, Field, Item, KeyEvent
from ..live import LiveSettings
from . import replies
from .keys import key_event

_LEFT_CLICK, _MENU_CHOICE = 0, 2


class Client:
    def __init__(self, settings: LiveSettings) -> None:
        self._field = Field(settings)
        self._display = Display()
        self._menu: tuple[Item, ...] = self._field.menu
        self._passed: KeyEvent | None = None  # the key that is down, if it went to the application

    def close(self) -> None:
        self._end()
        self._field.close()

    def answer(self, request: dict[str, Any]) -> dict[str, Any]:
        reply = {"success": True} | self._carry_out(request)
        if (menu := self._field.menu) != self._menu:
            self._menu = menu
            reply["changeButton"] = replies.buttons(menu)
        return reply

    def _carry_out(self, request: dict[str, Any]) -> dict[str, Any]:
        match request["method"]:
            case "filterKeyDown":
                return {"return": self._filter(key_event(request, False))}
            case "filterKeyUp":
                return {"return": self._filter(key_event(request, True)) or self._field.can_refine}
            case "onKeyDown":
                return self._press(key_event(request, False))
            case "onKeyUp":
                if self._field.can_refine:  # nothing can be pushed at a pause, so this is the moment
                    self._field.refine()
                return self._press(key_event(request, True))
            case "onActivate":
                self._field.focus()
                self._menu = self._field.menu
                return {
                    "addButton": replies.buttons(self._menu),
                    "customizeUI": replies.CUSTOM_UI,
                    "openKeyboard": True,
                }
            case "onDeactivate":
                return self._end() | {"removeButton": [button["id"] for button in replies.buttons(self._menu)]}
            # Unforced, this follows each commit, even one whose reply began a new preedit.
            case "onCompositionTerminated" if request["forced"]:
                return self._end()
            case "onKeyboardStatusChanged" if not request["opened"]:
                return self._end()
            case "onCommand" if request.get("type", _LEFT_CLICK) in (_LEFT_CLICK, _MENU_CHOICE):
                if item := replies.item_numbered(request["id"], self._menu):
                    self._field.activate(item.id)
            case "onMenu":
                self._field.focus()
                return {"return": replies.menu_entries(self._field.menu, self._field.menu)}
            case "onPreservedKey":
                return {"return": False}
            case "init" | "onCompositionTerminated" | "onKeyboardStatusChanged" | "onCommand" | "onCompartmentChanged":
                pass
            case _:
                return {"success": False}
        return {}

    def _filter(self, event: KeyEvent) -> bool:
        """A key that we decline is not sent again, so the field hears of it now: once, however often PIME asks."""
        # What a menu or a change of settings did to the display can only be shown in the reply to a key.
        if self._field.wants(event) or (self._field.display != self._display and not event.released):
            self._passed = None
            return True
        if event != self._passed:
            self._field.press(event)
        self._passed = event
        return False

    def _press(self, event: KeyEvent) -> dict[str, Any]:
        """Only these replies can change what is shown, so each carries all of it."""
        handled = self._field.press(event)
        old, self._display = self._display, self._field.display
        return {"return": handled} | replies.display_fields(self._display, old, self._field.take_commit())

    def _end(self) -> dict[str, Any]:
        """PIME leaves the preedit in the application as ordinary text."""
        self._field.end(Delivery.HOST)
        self._display = Display()
        return {"hideMessage": True}
