"""Text that never reached its field, because the host let the field go before we could commit.

It is offered in the candidate window when the focus seems to be back, where no application can see it unasked.
"""

from __future__ import annotations


class Unsent:
    """Such hosts do not say which field has the focus, so a field is known by the text before its cursor."""

    def __init__(self) -> None:
        self._texts: dict[str, str] = {}  # by the text that each was to follow

    def keep(self, before: str | None, text: str) -> None:
        self._texts[before or ""] = self._texts.pop(before or "", "") + text

    def offer(self, before: str | None) -> str:
        return self._texts.get(self._place(before), "")

    def drop(self, before: str | None) -> None:
        del self._texts[self._place(before)]

    def drop_arrived(self, before: str) -> None:
        """Some applications do keep their preedit, and their next report shows it."""
        self._texts = {place: text for place, text in self._texts.items() if not before.endswith(place + text)}

    def _place(self, before: str | None) -> str:
        """A field that reports nothing could be any, so it is offered the latest text."""
        return next(reversed(self._texts), "") if before is None else before
