"""IBus's objects as D-Bus variants, field by field as libibus serialises them."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from dbus_fast import Variant

Attribute = tuple[int, int, int, int]  # type, value, start, end
Signal = tuple[str, str, tuple[Any, ...]]  # name, signature, arguments

UNDERLINE, FOREGROUND, BACKGROUND = 1, 2, 3  # IBusAttrType
_SYSTEM_ORIENTATION = 2


def serialised(kind: str, signature: str, *fields: object) -> Variant:
    """An IBusSerializable: its type's name, no attachments, then its own fields."""
    return Variant(f"(sa{{sv}}{signature})", (kind, {}, *fields), verify=False)  # sending checks it


def text(string: str, attributes: Iterable[Attribute] = ()) -> Variant:
    """An IBusText."""
    styles = [serialised("IBusAttribute", "uuuu", *attribute) for attribute in attributes]
    return serialised("IBusText", "sv", string, serialised("IBusAttrList", "av", styles))


def string_of(ibus_text: Variant) -> str:
    """The string in an IBusText."""
    return ibus_text.value[2]


def lookup_table(items: Iterable[str], labels: list[str], cursor: int, shows_cursor: bool) -> Variant:
    """There is a label for each place on a page. Paging wraps round."""
    texts = [text(item) for item in items], [text(label) for label in labels]
    return serialised(
        "IBusLookupTable", "uubbiavav", len(labels), cursor, shows_cursor, True, _SYSTEM_ORIENTATION, *texts
    )


def panel_property(key: str, kind: int, label: str, checked: bool, children: list[Variant], symbol: str) -> Variant:
    """An IBusProperty: sensitive, visible and with no icon. Its label is its tooltip too."""
    fields = key, kind, text(label), "", text(label), True, True, int(checked), properties(children), text(symbol)
    return serialised("IBusProperty", "suvsvbbuvv", *fields)


def properties(members: list[Variant]) -> Variant:
    """An IBusPropList."""
    return serialised("IBusPropList", "av", members)
