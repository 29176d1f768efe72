"""A display and a menu, as the fields of PIME's replies."""

from __future__ import annotations

from typing import Any

from ..desktop import Display, Item, ItemType, icon
from ..desktop.menu import SETUP, walk
from ..i18n import _

MODE_ICON, MENU_BUTTON = "windows-mode-icon", "menu"  # the first is PIME's name for the taskbar's indicator
CUSTOM_UI = {"candFontName": "Microsoft JhengHei", "candFontSize": 16, "candPerRow": 1, "candUseCursor": True}
_MESSAGE_SECONDS = 60  # we take a message down ourselves, but PIME wants a limit
# PIME labels a candidate with one character, so Shift+1 is shown as what it types.
_SHIFTED = {f"⇧{digit}": sign for digit, sign in zip("123456789", "!@#$%^&*(", strict=True)}


def display_fields(new: Display, old: Display, commit: str) -> dict[str, Any]:
    fields: dict[str, Any] = {"showCandidates": bool(new.candidates.texts)}
    if new.candidates.texts:
        fields["setSelKeys"] = "".join([_SHIFTED.get(label, label) for label in new.candidates.labels])
        fields["candidateList"] = new.candidates.texts
        fields["candidateCursor"] = new.candidates.highlight or 0
    if commit:
        fields["commitString"] = commit
    fields |= {"compositionString": new.preedit.text, "compositionCursor": new.preedit.cursor}
    if message := _message(new):
        fields["showMessage"] = {"message": message, "duration": _MESSAGE_SECONDS}
    elif _message(old):
        fields["hideMessage"] = True
    return fields


def buttons(menu: tuple[Item, ...]) -> list[dict[str, Any]]:
    """The taskbar's indicator, then the language bar's buttons."""
    modes = [
        {"id": item.id, "icon": icon(f"{item.icon}.ico"), "tooltip": item.label, "commandId": _number(item, menu)}
        for item in menu
        if item.icon
    ]
    more = {"id": MENU_BUTTON, "icon": icon("shunshou.ico"), "tooltip": _("Modes"), "type": "menu"}
    return [modes[0] | {"id": MODE_ICON}, *modes, more]


def menu_entries(items: tuple[Item, ...], menu: tuple[Item, ...]) -> list[dict[str, Any]]:
    entries: list[dict[str, Any]] = []
    for item in items:
        if item.id == SETUP:
            entries.append({})  # a separator
        entry = {"id": _number(item, menu), "text": item.label, "checked": item.checked}
        entries.append(entry | {"submenu": menu_entries(item.children, menu)} if item.type is ItemType.MENU else entry)
    return entries


def item_numbered(number: int, menu: tuple[Item, ...]) -> Item | None:
    return dict(enumerate(walk(menu), 1)).get(number)


def _number(item: Item, menu: tuple[Item, ...]) -> int:
    """PIME's commands are numbers, and 0 means none."""
    return walk(menu).index(item) + 1


def _message(display: Display) -> str:
    """PIME draws a preedit in one style, so the marked range is shown here."""
    text, _, mark = display.preedit
    return display.message or (f"[{text[mark[0] : mark[1]]}]" if mark else "")
