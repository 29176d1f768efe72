"""Lines that start with a reading's code, searched with a code that may leave something open."""

from __future__ import annotations

from ...dicts.codes import covers, is_partial, known_part
from .blocks import starting_with


class ReadingIndex:
    def __init__(self) -> None:
        self.blocks: list[bytes] = []

    @property
    def size(self) -> int:
        """In blocks, so 0 if it is empty."""
        return len(self.blocks)

    def has(self, code: str) -> bool:
        """Whether any line matches."""
        return len(self.blocks) > 0 and len(self.matches(code)) > 0

    def matches(self, code: str) -> list[bytes]:
        lines = starting_with(self.blocks, known_part(code).encode())  # a code's space fixes its length
        if not lines or not is_partial(code):
            return lines
        return [line for line in lines if covers(code, line[: len(code)].decode())]
