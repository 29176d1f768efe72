"""What the REPL shows a newcomer: a chart of the layout, and the keys."""

from __future__ import annotations

from functools import lru_cache

from ...engine import KEY_ROWS, layout_named
from .rows import Row, flowed, width_of, wrapped

_HINTS = {
    "text": {"^E": "English, 123", "^L": "layout", "^R": "reconvert", "^K": "chart"},
    "preedit": {"Enter": "commit", "Down": "candidates", "Tab": "next", "Shift+Left": "mark"},
    "completion": {"Tab": "accept", "Enter": "commit", "Down": "candidates"},
    "window": {"Digit": "pick", "Space": "next page", "Esc": "close", "^U": "forget"},
    "mark": {"Enter": "save the phrase", "Esc": "cancel"},
}
_HELP = {
    "Space 6 3 4 7": "tones (Daqian)",
    "Enter": "commit; new line",
    "Down, Space": "candidates",
    "Tab": "complete; next candidate",
    "Esc": "close; drop the syllable",
    "Shift+Left": "mark; Enter saves it",
    "< > ? ! : [ ]": "，。？！：「」",
    "`": "symbols",
    "^O , . ; '": "，。；、",
    "^U": "forget the candidate",
    "^R": "reconvert",
    "Shift+digit": "pick an association",
    "^E": "English and digits",
    "^W": "half or full width",
    "^L": "next layout",
    "^K": "chart",
    "^T": "toneless",
    "^F": "fuzzy",
    "^X": "mixed with English",
    "^S": "simplified",
    "^N": "associations",
    "^P": "learning",
    "^Z": "suspend",
    "^D, ^C": "quit and print the text",
}


@lru_cache(16)
def chart(layout_name: str, width: int) -> list[Row]:
    """The keyboard with each key's symbols, or a list where there is no room or no such picture."""
    layout = layout_named(layout_name)
    pairs = [(keys, symbol) for symbol, keys in (layout.keys_of | layout.tone_keys).items() if keys != " "]
    if layout.is_pinyin:
        return flowed((_entry(keys, symbol) for keys, symbol in pairs), width, " ")
    rows = [
        [_entry(key, symbols) for key in row if (symbols := "".join([s for keys, s in pairs if keys[0] == key]))]
        for row in KEY_ROWS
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
    keys = {"^G": "help", "^D": "quit"} | _HINTS[state]
    return flowed((_entry(key + " ", meaning, "class:dim") for key, meaning in keys.items()), width)[:1]


def help_page(width: int) -> list[Row]:
    """Every key, in as many columns as fit."""
    entries = [_padded(_entry(key.ljust(14), meaning), min(38, width - 1)) for key, meaning in _HELP.items()]
    return wrapped([("class:dim", "^ is Ctrl. Down scrolls; Esc goes back.")], width) + flowed(entries, width)


def _entry(key: str, meaning: str, style: str = "") -> Row:
    return [("class:key", key), (style, meaning)]


def _padded(row: Row, size: int) -> Row:
    return [*row, ("", " " * (size - width_of(row)))]
