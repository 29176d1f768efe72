"""A buffer with a cursor, and its text as last composed."""

from __future__ import annotations

from .buffer import Buffer
from .cells import Cell
from .decoder import Stroke
from .lattice import Path, Pin


class Line:
    def __init__(self, buffer: Buffer) -> None:
        self.buffer = buffer
        self.at = 0  # the cursor, in strokes
        self.text = ""
        self.cursor = 0  # in characters
        self.reading = ""

    def insert(self, stroke: Stroke, fenced: bool) -> None:
        self.buffer.insert(self.at, stroke, fenced)
        self.at += 1
        self.refresh()

    def delete(self, start: int, end: int) -> None:
        self.buffer.delete(start, end)
        self.at = start
        self.refresh()

    def pin(self, start: int, pins: list[Pin]) -> None:
        self.buffer.pin(start, pins)
        self.refresh()

    def hold(self, length: int) -> None:
        """Keep only the first characters, pinned as they stand."""
        self.buffer = self.buffer.start_of(length)
        self.move(self.buffer.size())

    def move(self, at: int) -> None:
        self.at = at
        self.refresh()

    def cell_before(self) -> Cell | None:
        for cell in self.buffer.cells():
            if cell.start < self.at <= cell.end:
                return cell
        return None

    def cell_after(self) -> Cell | None:
        return self._cell_from(self.at)

    def offset(self, at: int) -> int:
        """A position in strokes as one in characters; inside a cell, the end of it."""
        cell = self._cell_from(at)
        return cell.offset if cell is not None else len(self.buffer.text())

    def refresh(self) -> None:
        self.show(self.buffer.steps())
        if self.at < self.buffer.size():
            self.cursor = self.offset(self.at)

    def show(self, steps: list[Path]) -> None:
        self.text = "".join([step.chunk.word.text for step in steps])
        self.reading = " ".join([step.chunk.reading() for step in steps])
        self.cursor = len(self.text)

    def _cell_from(self, at: int) -> Cell | None:
        for cell in self.buffer.cells():
            if cell.start >= at:
                return cell
        return None
