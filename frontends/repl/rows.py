"""Breaks styled text into rows of a width, in the terminal's columns: Chinese characters take two."""

from __future__ import annotations

from collections.abc import Iterable

from prompt_toolkit.utils import get_cwidth

from ..terminal import safe

Row = list[tuple[str, str]]  # of style and text
CURSOR = ("cursor", "")  # marks its place in a row


def width_of(row: Row) -> int:
    """In columns."""
    return sum([get_cwidth(text) for _, text in row])


def wrapped(parts: Row, width: int) -> list[Row]:
    """Rows broken at any character. One column is kept free, where the cursor can stand."""
    rows: list[Row] = [[]]
    used = 0
    for style, text in parts:
        if not text:
            rows[-1].append((style, text))
        for char in text:
            shown = " " if char == "\t" else safe(char)
            size = get_cwidth(shown)
            if char == "\n" or (used and used + size >= width):
                rows.append([])
                used = 0
            if char != "\n":
                rows[-1].append((style, shown))
                used += size
    return rows


def flowed(items: Iterable[Row], width: int, gap: str = "  ") -> list[Row]:
    """Rows broken between items, and inside only those that are wider than a row."""
    rows: list[Row] = []
    used = width
    for item in items:
        size = width_of(item)
        if used + len(gap) + size < width:
            rows[-1] += [("", gap), *item]
            used += len(gap) + size
        else:
            rows += [list(item)] if size < width else wrapped(item, width)
            used = size
    return rows
