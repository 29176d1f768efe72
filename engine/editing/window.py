"""A list to pick from, a page at a time. Moving past either end wraps."""

from __future__ import annotations

from ..view import Page


class Window:
    def __init__(self, items: list[str], labels: str) -> None:
        """`labels` are the keys that pick from a full page."""
        self.items, self._labels, self.page_size = items, labels, len(labels)
        self.highlight = 0
        self._pages = -(-len(items) // self.page_size)

    def next_item(self) -> None:
        self.highlight = (self.highlight + 1) % len(self.items)

    def previous_item(self) -> None:
        self.highlight = (self.highlight - 1) % len(self.items)

    def next_page(self) -> None:
        self.highlight = (self.highlight // self.page_size + 1) % self._pages * self.page_size

    def previous_page(self) -> None:
        self.highlight = (self.highlight // self.page_size - 1) % self._pages * self.page_size

    def point_at(self, slot: int) -> bool:
        """Highlight an item of this page, if it has so many."""
        wanted = self.highlight - self.highlight % self.page_size + slot
        if not 0 <= slot < self.page_size or wanted >= len(self.items):
            return False
        self.highlight = wanted
        return True

    def page(self) -> Page:
        number, slot = divmod(self.highlight, self.page_size)
        first = number * self.page_size
        items = tuple(self.items[first : first + self.page_size])
        return Page(items, slot, number, self._pages, tuple(self._labels[: len(items)]))
