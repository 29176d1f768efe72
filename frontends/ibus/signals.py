"""The parts of a display and of a menu, as the signals that make IBus show them."""

from __future__ import annotations

from dbus_fast import Variant

from ..desktop import Item, ItemType
from ..desktop.display import Candidates, Preedit
from . import wire
from .wire import Signal

_COMMIT_ON_FOCUS_LOSS = 1  # IBUS_ENGINE_PREEDIT_COMMIT
# IBus 1.5.33 knows a selection by these colours. For any other it logs a warning, with the preedit's text in it.
_MARK_FOREGROUND, _MARK_BACKGROUND = 0x000000, 0xC8C8F0
_PROPERTY_TYPES = {ItemType.BUTTON: 0, ItemType.TOGGLE: 1, ItemType.RADIO: 2, ItemType.MENU: 3}


def commit(text: str) -> Signal:
    return "CommitText", "v", (wire.text(text),)


def preedit(shown: Preedit) -> Signal:
    """When focus goes, IBus itself commits this text; a commit of ours would arrive too late, in the next field."""
    styles = [(wire.UNDERLINE, 1, 0, len(shown.text))]
    if shown.mark:
        styles += [(wire.FOREGROUND, _MARK_FOREGROUND, *shown.mark), (wire.BACKGROUND, _MARK_BACKGROUND, *shown.mark)]
    text = wire.text(shown.text, styles)
    return "UpdatePreeditText", "vubu", (text, shown.cursor, bool(shown.text), _COMMIT_ON_FOCUS_LOSS)


def table(shown: Candidates) -> Signal:
    """A panel offers paging only if the table has more than one page, so blanks stand for the neighbours."""
    before = [""] * len(shown.texts) if shown.has_previous else []
    after = [""] if shown.has_next else []
    cursor = len(before) + (shown.highlight or 0)
    labels = list(shown.labels or [""])  # their number is the page's size, which must not be 0
    lookup = wire.lookup_table([*before, *shown.texts, *after], labels, cursor, shown.highlight is not None)
    return "UpdateLookupTable", "vb", (lookup, bool(shown.texts))


def message(text: str) -> Signal:
    return "UpdateAuxiliaryText", "vb", (wire.text(text), bool(text))


def menu(items: tuple[Item, ...]) -> Signal:
    return "RegisterProperties", "v", (wire.properties([_property(item) for item in items]),)


def menu_item(item: Item) -> Signal:
    return "UpdateProperty", "v", (_property(item),)


def panel_extension(name: str, enabled: bool) -> Signal:
    return "PanelExtension", "v", (wire.serialised("IBusExtensionEvent", "usbbs", 1, name, enabled, False, ""),)


def _property(item: Item) -> Variant:
    children = [_property(child) for child in item.children]
    return wire.panel_property(item.id, _PROPERTY_TYPES[item.type], item.label, item.checked, children, item.symbol)
