"""The picture of a layout."""

from __future__ import annotations

from typing import NamedTuple

from ...engine import Options, layout_named


class Cap(NamedTuple):
    keys: str
    symbols: str


def keyboard_rows(options: Options) -> list[list[Cap]]:
    """The keyboard with each key's symbols. Pinyin has no such picture, so it gets rows of spellings."""
    layout = layout_named(options.layout, options.keyboard)
    caps = [Cap(keys, symbol) for symbol, keys in (layout.keys_of | layout.tone_keys).items()]
    if layout.is_pinyin:
        return [caps[start : start + 11] for start in range(0, len(caps), 11)]
    return [
        [Cap(key, "".join(cap.symbols for cap in caps if cap.keys[0] == key)) for key in row] for row in layout.rows
    ]
