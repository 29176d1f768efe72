"""What every desktop front end needs, written once. The `ibus`, `fcitx5` and `pime` packages only speak protocols.

A front end turns its host's event into a `KeyEvent` or a call on a `Field`. It then sends the host the field's
`take_commit()`, its `display` and its `menu`. The fields of a process share one `LiveSettings`, which holds the engine
and follows the settings file.
"""

from .display import Display
from .field import PAUSE, Delivery, Field, FieldKind
from .keys import KeyEvent
from .menu import Item, ItemType
from .resources import COMMAND, icon

__all__ = [
    "COMMAND",
    "PAUSE",
    "Delivery",
    "Display",
    "Field",
    "FieldKind",
    "Item",
    "ItemType",
    "KeyEvent",
    "icon",
]
