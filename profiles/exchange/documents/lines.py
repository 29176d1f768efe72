"""Tidies lines, and joins those of text that was wrapped to a page's width."""

from __future__ import annotations

import re

_NARROWEST = 30  # columns. Shorter lines are verse, lists or headings
_FULL = 0.85  # of the widest line: a line that was wrapped stops at most a word or two short of it
_LIST_ITEM = re.compile(r"[-*•●○■◆]|\d+[.、)]|[(（]?[一二三四五六七八九十]+[、)）]")


def without_trailing_spaces(text: str) -> str:
    """Editors and mail programs leave them, and they would hide the lines by which a format is told."""
    return "\n".join([line.rstrip(" ") for line in text.split("\n")])


def unwrapped(lines: list[str]) -> list[str]:
    """Paragraphs. A line that fills the width goes on in the next, which in Chinese may be in the middle of a word."""
    lines = [line.strip() for line in lines]
    widths = [len(line.encode("cp950", "replace")) for line in lines]  # a Chinese character takes two columns
    # One line in twenty may be wider than the page's text, such as a link or a table's row.
    full = max(_NARROWEST, _FULL * sorted(widths, reverse=True)[len(widths) // 20]) if lines else 0
    paragraphs: list[list[str]] = []
    for at, line in enumerate(lines):
        if at and widths[at - 1] >= full and line and not _LIST_ITEM.match(line):
            between_words = lines[at - 1][-1].isascii() and line[0].isascii()
            paragraphs[-1].append(" " + line if between_words else line)
        else:
            paragraphs.append([line])
    return ["".join(parts) for parts in paragraphs if parts[0]]
