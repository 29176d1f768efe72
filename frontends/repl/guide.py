"""What the REPL shows a newcomer: a chart of the layout, and the keys."""

from __future__ import annotations

from functools import lru_cache

from ...engine import layout_named
from ..i18n import _
from .rows import Row, flowed, width_of, wrapped


def _hints() -> dict[str, dict[str, str]]:
    commit = {"Enter": _("commit"), "Down": _("candidates")}
    return {
        "text": {"^E": _("English, 123"), "^X": _("mixed"), "^L": _("layout"), "^R": _("reconvert"), "^K": _("chart")},
        "preedit": commit | {"Tab": _("next"), "Shift+Left": _("mark")},
        "completion": {"Tab": _("accept")} | commit,
        "window": {"Enter": _("pick"), "Space": _("next page"), "Esc": _("close"), "^U": _("forget")},
        "mark": {"Enter": _("save the phrase"), "Esc": _("cancel")},
    }


def _help() -> dict[str, str]:
    return {
        "Space 6 3 4 7": _("tones (Daqian)"),
        "Enter": _("commit; new line"),
        "Down, Space": _("candidates"),
        "Tab": _("complete; next candidate"),
        "Esc": _("close; drop the syllable"),
        "Shift+Left": _("mark; Enter saves it"),
        "< > ? ! : [ ]": "，。？！：「」",
        "`": _("symbols and shortcuts"),
        "^O , . ; '": "，。；、",
        "^U": _("forget the candidate"),
        "^R": _("reconvert"),
        "Shift+digit": _("pick an association"),
        "^E": _("English and digits"),
        "^W": _("half or full width"),
        "^L": _("next layout"),
        "^K": _("chart"),
        "^T": _("toneless"),
        "^F": _("fuzzy"),
        "^X": _("mixed with English"),
        "^S": _("simplified"),
        "^B": _("by character"),
        "^N": _("associations"),
        "^P": _("learning"),
        "^Z": _("suspend"),
        "^D, ^C": _("quit and print the text"),
    }


@lru_cache(16)
def chart(layout_name: str, width: int, keyboard: str = "qwerty") -> list[Row]:
    """The keyboard with each key's symbols, or a list where there is no room or no such picture."""
    layout = layout_named(layout_name, keyboard)
    pairs = [(keys, symbol) for symbol, keys in (layout.keys_of | layout.tone_keys).items() if keys != " "]
    if layout.is_pinyin:
        return flowed((_entry(keys, symbol) for keys, symbol in pairs), width, " ")
    rows = [
        [_entry(key, symbols) for key in row if (symbols := "".join([s for keys, s in pairs if keys[0] == key]))]
        for row in layout.rows
    ]
    size = max(width_of(cell) for row in rows for cell in row) + 1
    drawn = [
        [("", " " * indent), *(part for cell in row for part in _padded(cell, size))]
        for indent, row in enumerate(filter(None, rows))
    ]
    if max(map(width_of, drawn)) <= width + 1:
        return drawn
    return flowed((cell for row in rows for cell in row), width, " ")


@lru_cache(16)
def hints(state: str, width: int) -> list[Row]:
    """One row, with as many of the keys that matter now as fit."""
    keys = {"^G": _("help"), "^D": _("quit")} | _hints()[state]
    return flowed((_entry(key + " ", meaning, "class:dim") for key, meaning in keys.items()), width)[:1]


def help_page(width: int) -> list[Row]:
    """Every key, in as many columns as fit."""
    entries = [_padded(_entry(key.ljust(14), meaning), min(38, width - 1)) for key, meaning in _help().items()]
    return wrapped([("class:dim", _("^ is Ctrl. Down scrolls; Esc goes back."))], width) + flowed(entries, width)


def _entry(key: str, meaning: str, style: str = "") -> Row:
    return [("class:key", key), (style, meaning)]


def _padded(row: Row, size: int) -> Row:
    return [*row, ("", " " * (size - width_of(row)))]
