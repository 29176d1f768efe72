"""A sentence's text, cut into the parts that the cursor steps over."""

from __future__ import annotations

from ..input.decoder import Edge
from .nodes import Hypothesis, Prefix


class Segment:
    """What cannot be edited in parts: one character as a rule, but all of a shortcut's or an emoji's text."""

    __slots__ = ("edge", "end", "offset", "start", "step", "text")

    text: str
    start: int  # in strokes
    end: int
    offset: int  # where it starts, in characters
    step: Hypothesis  # the word that it is part of
    edge: Edge


def segments_of(steps: list[Hypothesis]) -> list[Segment]:
    segments: list[Segment] = []
    start = offset = 0
    for step in steps:
        for segment in cut(step.chunk.word.text, step.prefix, start, offset):
            segment.step = step
            segments.append(segment)
        start, offset = start + step.prefix.span, offset + len(step.chunk.word.text)
    return segments


def segment_at(steps: list[Hypothesis], stroke: int) -> Segment | None:
    """The segment that holds a stroke. Only its own word is cut."""
    start = offset = 0
    for step in steps:
        if start <= stroke < start + step.prefix.span:
            for segment in cut(step.chunk.word.text, step.prefix, start, offset):
                if stroke < segment.end:
                    segment.step = step
                    return segment
        start, offset = start + step.prefix.span, offset + len(step.chunk.word.text)
    return None


def cut(text: str, prefix: Prefix, start: int, offset: int) -> list[Segment]:
    """The segments of one word, as yet without their step."""
    edges = prefix.edges()
    if len(text) == prefix.span > len(edges) and not prefix.edge.code and text.isascii():  # keys, as they were typed
        return [_segment(key, start + at, 1, offset + at, prefix.edge) for at, key in enumerate(text)]
    if len(text) != len(edges):
        return [_segment(text, start, prefix.span, offset, prefix.edge)]
    segments: list[Segment] = []
    for at, edge in enumerate(edges):
        segments.append(_segment(text[at : at + 1], start, edge.span, offset + at, edge))
        start += edge.span
    return segments


def _segment(text: str, start: int, span: int, offset: int, edge: Edge) -> Segment:
    segment = Segment.__new__(Segment)
    segment.text, segment.start, segment.end, segment.offset, segment.edge = text, start, start + span, offset, edge
    return segment
