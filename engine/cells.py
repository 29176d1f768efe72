"""A path's text, cut into the parts that the cursor steps over."""

from __future__ import annotations

from .decoder import Edge
from .lattice import Path, Stem


class Cell:
    """What cannot be edited in parts: one character as a rule, but all of a shortcut's or an emoji's text."""

    __slots__ = ("edge", "end", "offset", "start", "step", "text")

    text: str
    start: int  # in strokes
    end: int
    offset: int  # where it starts, in characters
    step: Path  # the word that it is part of
    edge: Edge


def cells_of(steps: list[Path]) -> list[Cell]:
    cells: list[Cell] = []
    start = offset = 0
    for step in steps:
        for cell in cut(step.chunk.word.text, step.stem, start, offset):
            cell.step = step
            cells.append(cell)
        start, offset = start + step.stem.span, offset + len(step.chunk.word.text)
    return cells


def cut(text: str, stem: Stem, start: int, offset: int) -> list[Cell]:
    """The cells of one word, as yet without their step."""
    edges = stem.edges()
    if len(text) != len(edges):
        return [_cell(text, start, stem.span, offset, stem.edge)]
    cells: list[Cell] = []
    for at, edge in enumerate(edges):
        cells.append(_cell(text[at : at + 1], start, edge.span, offset + at, edge))
        start += edge.span
    return cells


def _cell(text: str, start: int, span: int, offset: int, edge: Edge) -> Cell:
    cell = Cell()
    cell.text, cell.start, cell.end, cell.offset, cell.edge = text, start, start + span, offset, edge
    return cell
