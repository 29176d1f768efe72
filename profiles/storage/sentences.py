"""The sentences that are kept for completion, tied to the index that is made of them."""

from __future__ import annotations

from .blobs import Blobs
from .counts import Counts

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .store import Store


class Sentences(Counts):
    """How often each was written. There may be megabytes of them, so they are not cached."""

    def __init__(self, topic: str, store: Store) -> None:
        super().__init__(topic, store, cached=False)
        self.index = Blobs("index", store)
        self._touched: dict[str, None] = {}  # in order, since completion prefers the latest

    def clear(self) -> None:
        super().clear()
        self.index.clear()

    def take_changes(self) -> dict[str, float | None]:
        """The count of each sentence that has been set since the last call, even if that was undone."""
        touched, self._touched = self._touched, {}
        stored = self._stored(touched.keys() - self._unsaved.keys()) if touched else {}
        return {text: self._unsaved[text][1] if text in self._unsaved else stored.get(text) for text in touched}

    def catch_up(self, erased: bool) -> None:
        self.index.catch_up(erased)  # its unsaved rows were made of other sentences than these
        super().catch_up(erased)

    def _change(self, name: str, known: float | None, value: float | None) -> None:
        self._touched[name] = None
        super()._change(name, known, value)
