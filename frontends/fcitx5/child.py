"""The addon's child process. Its standard input is a socket, on which each request gets one reply.

A packet is a row of UTF-8 strings, each ended by a NUL. The child first sends `ready`. After that:

    request   VERB CAPABILITIES CARET BEFORE ARGUMENT…
    reply     these sections in order, all but the first optional:
              handled, or passed
              refine MILLISECONDS
              erase CHARACTERS
              commit TEXT
              display BEFORE_MARK MARKED AFTER_MARK CURSOR MESSAGE HIGHLIGHT PREVIOUS NEXT COUNT (LABEL TEXT)…
              menu SYMBOL ICON COUNT (ID PARENT LABEL ICON CHECKABLE CHECKED)…

Every request describes the field, so that a new child needs to be told nothing else. CARET is `cursor`, `selection` or
`unknown`, and BEFORE is the text before it. CURSOR counts bytes.
"""

from __future__ import annotations

import socket
from collections.abc import Iterator
from contextlib import suppress

from ..desktop import PAUSE, Delivery, Display, Field, FieldKind, Item, ItemType
from ..desktop.keysyms import key_event
from ..live import LiveSettings

_LONGEST_REQUEST = 4096  # bytes. The addon sends only the end of the text before the cursor.
# fcitx::CapabilityFlag
_PASSWORD, _SENSITIVE = 1 << 3, 1 << 36
_LATIN = (
    1 << 7 | 1 << 8 | 1 << 13 | 1 << 14 | 1 << 21 | 1 << 33 | 1 << 34
)  # Email Digit Dialable Number Alpha Date Time


def serve(settings: LiveSettings, addon: socket.socket) -> None:
    """Run until the addon closes its end."""
    child = _Child(Field(settings))
    with suppress(ConnectionError):
        addon.send(b"ready\0")
        while request := addon.recv(_LONGEST_REQUEST):
            reply = child.answer(request.decode(errors="replace").split("\0")[:-1])
            addon.send("".join([str(part).replace("\0", "") + "\0" for part in reply]).encode(errors="replace"))


class _Child:
    def __init__(self, field: Field) -> None:
        self._field = field
        self._display: Display | None = None
        self._menu: tuple[Item, ...] = ()

    def answer(self, request: list[str]) -> Iterator[str | int]:
        verb, capabilities, caret, before, *arguments = request
        self._field.set_kind(_kind_of(int(capabilities)))
        self._field.set_surroundings(None if caret == "unknown" else before, caret == "selection")
        yield "handled" if self._carry_out(verb, arguments) else "passed"
        if self._field.can_refine:
            yield from ("refine", round(1000 * PAUSE))
        if count := self._field.take_erase():
            yield from ("erase", count)
        if text := self._field.take_commit():
            yield from ("commit", text)
        if (display := self._field.display) != self._display or text:
            self._display = display
            yield from _display_section(display)
        if (menu := self._field.menu) != self._menu:
            self._menu = menu
            yield from _menu_section(menu)

    def _carry_out(self, verb: str, arguments: list[str]) -> bool:
        field = self._field
        match verb, arguments:
            case "key", [keysym, state, released]:
                return field.press(key_event(int(keysym), int(state), released == "1"))
            case "focus", [on_loss]:
                field.focus(on_loss=Delivery[on_loss])
                self._menu = ()  # fcitx5 empties the status area at each change of focus
            case "end", [delivery]:
                field.end(Delivery[delivery])
            case "reset", [delivery]:
                field.reset(Delivery[delivery])
            case "pick", [index]:
                field.pick(int(index))
            case "move", [key]:
                field.move_in_candidates(key)
            case "activate", [item]:
                field.activate(item)
            case "refine", []:
                field.refine()
            case _:  # such as "update", which only describes the field
                pass
        return False


def _kind_of(capabilities: int) -> FieldKind:
    return FieldKind(*(bool(capabilities & flags) for flags in (_PASSWORD, _SENSITIVE, _LATIN)))


def _display_section(display: Display) -> Iterator[str | int]:
    text, cursor, mark = display.preedit
    start, end = mark or (0, 0)
    yield from ("display", text[:start], text[start:end], text[end:], len(text[:cursor].encode()), display.message)
    texts, labels, highlight, has_previous, has_next = display.candidates
    yield from (-1 if highlight is None else highlight, int(has_previous), int(has_next), len(texts))
    for label, candidate in zip(labels, texts, strict=True):
        yield from (f"{label} ", candidate)


def _menu_section(menu: tuple[Item, ...]) -> Iterator[str | int]:
    rows = [(item, "") for item in menu] + [(child, item.id) for item in menu for child in item.children]
    yield from ("menu", menu[0].symbol, _icon_name(menu[0]), len(rows))
    for item, parent in rows:
        checkable = item.type in (ItemType.TOGGLE, ItemType.RADIO)
        yield from (item.id, parent, item.label, _icon_name(item), int(checkable), int(item.checked))


def _icon_name(item: Item) -> str:
    return f"shunshou-{item.icon}" if item.icon else ""
