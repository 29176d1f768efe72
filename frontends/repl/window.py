"""Puts a pad's rows on prompt_toolkit's screen.

The rows fit already, so this skips the wrapping and scrolling of a plain `Window`, which took a third of a key's time.
"""

from __future__ import annotations

from functools import lru_cache

from prompt_toolkit.data_structures import Point
from prompt_toolkit.layout import Window
from prompt_toolkit.layout.mouse_handlers import MouseHandlers
from prompt_toolkit.layout.screen import Char, Screen, WritePosition

from .pad import Pad
from .rows import CURSOR, width_of
from .screen import draw


class PadWindow(Window):
    """The application's one window, which fills the terminal."""

    def __init__(self, pad: Pad) -> None:
        super().__init__()
        self._pad = pad

    def write_to_screen(
        self,
        screen: Screen,
        mouse_handlers: MouseHandlers,
        write_position: WritePosition,
        parent_style: str,
        erase_bg: bool,
        z_index: int | None,
    ) -> None:
        screen.height = write_position.height
        for y, row in enumerate(draw(self._pad, write_position.width, write_position.height)):
            screen.data_buffer[y].update(_cells(tuple(row)))
            if CURSOR in row:
                screen.set_cursor_position(self, Point(width_of(row[: row.index(CURSOR)]), y))
                screen.show_cursor = True


@lru_cache(256)
def _cells(row: tuple[tuple[str, str], ...]) -> dict[int, Char]:
    """By the column where each starts."""
    cells: dict[int, Char] = {}
    last = column = 0
    for style, text in row:
        for char in text:
            cell = Char(char, style)
            if cell.width:
                cells[column], last, column = cell, column, column + cell.width
                cells |= dict.fromkeys(range(last + 1, column), Char(""))
            elif cells:  # an accent or a joiner shares the cell before it
                cells[last] = Char(cells[last].char + char, cells[last].style)
    return cells
