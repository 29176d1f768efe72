"""The menu in a desktop's panel. It is built from `Options`, so a new option appears in it by itself."""

from __future__ import annotations

from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from ...engine import Options
from ..i18n import _
from ..titles import title

# GNOME's top bar shows the symbol of the IBus property that is called InputMode.
LANGUAGE, WIDTH, SETUP = "InputMode", "Width", "setup"


class ItemType(Enum):
    BUTTON = auto()
    TOGGLE = auto()
    RADIO = auto()
    MENU = auto()


class Item(NamedTuple):
    id: str  # a constant above, an option's name, or `name=value`
    type: ItemType
    label: str
    checked: bool = False
    children: tuple[Item, ...] = ()
    symbol: str = ""  # one character that can stand for it in a panel
    icon: str = ""  # the stem of its file's name


@lru_cache(maxsize=16)
def menu_of(options: Options, english: bool, full_width: bool) -> tuple[Item, ...]:
    values = options._asdict()
    choices = [_choice(name, values[name]) for name in ("layout", "keys")]
    modes = tuple(
        Item(name, ItemType.TOGGLE, title(name), values[name])
        for name, default in Options()._asdict().items()
        if isinstance(default, bool)
    )
    return (
        _button(LANGUAGE, _("English"), "英", "english")
        if english
        else _button(LANGUAGE, _("Chinese"), "中", "chinese"),
        _button(WIDTH, _("Full width"), "全", "full") if full_width else _button(WIDTH, _("Half width"), "半", "half"),
        *choices,
        Item("modes", ItemType.MENU, _("Modes"), children=modes),
        Item(SETUP, ItemType.BUTTON, _("Settings and phrases…")),
    )


def walk(items: tuple[Item, ...]) -> list[Item]:
    """Every item, each menu before its children."""
    return [found for item in items for found in (item, *walk(item.children))]


def _button(name: str, label: str, symbol: str, icon: str) -> Item:
    return Item(name, ItemType.BUTTON, label, symbol=symbol, icon=icon)


def _choice(name: str, current: object) -> Item:
    values = Options.table()[name].values
    radios = [Item(f"{name}={value}", ItemType.RADIO, title(name, value), value == current) for value in values]
    return Item(name, ItemType.MENU, title(name), children=tuple(radios))
