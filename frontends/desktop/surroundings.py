"""The text before the cursor, pieced together from the application's reports and our own typing."""

from __future__ import annotations

from ...engine import CONTEXT_LENGTH

# More than a session uses, so that the text is still known after some Backspaces.
_KEPT = 4 * CONTEXT_LENGTH


class Surroundings:
    def __init__(self) -> None:
        self.before: str | None = None  # as the session knows it; None if the application reports nothing
        self._field = ""  # the host's name for the field that has the focus
        self._report: tuple[str, str] | None = None  # the last one, and the field that made it
        self._selected = False

    @property
    def context(self) -> str | None:
        return None if self.before is None else self.before[-CONTEXT_LENGTH:]

    @property
    def can_erase(self) -> bool:
        """Only text that the application has confirmed may be deleted, and not with a selection in the way."""
        text, field = self._report or ("", None)
        return field == self._field and text[-CONTEXT_LENGTH:] == self.context and not self._selected

    def report(self, text: str | None, selected: bool = False) -> bool:
        """Take the application's word, and return whether it has changed."""
        self._selected = selected
        old, self._report = self._report, None if text is None else (text[-_KEPT:], self._field)
        return self._report != old

    def focus(self, field: str) -> None:
        self._field = field

    def catch_up(self) -> bool:
        """Go by the last report, and return whether it differs from what the session knows.

        A host does not repeat a report, so that one still holds when the focus comes back to its field.
        """
        context = self.context
        self.before = self._report[0] if self._report and self._report[1] == self._field else None
        return context != self.context

    def typed(self, text: str) -> None:
        if self.before is not None:
            self.before = (self.before + text)[-_KEPT:]

    def erased(self, count: int) -> None:
        if self.before is not None:
            self.before = self.before[: max(0, len(self.before) - count)]
