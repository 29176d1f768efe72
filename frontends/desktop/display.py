"""A view, reduced to what every desktop can draw: a preedit, one page of candidates and a line of text."""

from __future__ import annotations

from typing import NamedTuple

from ...engine import View
from ..i18n import _, translate

_LONGEST = 30  # characters of a candidate. A shortcut's whole letter would push the others off the screen.


class Preedit(NamedTuple):
    text: str = ""
    cursor: int = 0
    mark: tuple[int, int] | None = None


class Candidates(NamedTuple):
    texts: tuple[str, ...] = ()
    labels: tuple[str, ...] = ()  # the key that picks each
    highlight: int | None = None
    has_previous: bool = False  # page
    has_next: bool = False


class Display(NamedTuple):
    preedit: Preedit = Preedit()
    candidates: Candidates = Candidates()
    message: str = ""


def display_of(view: View, warning: str | None, with_reading: bool) -> Display:
    """A completion goes in the message and not in the preedit, where losing focus would commit it."""
    parts = (
        f"{view.completion} ⇥" if view.completion else "",
        view.reading if with_reading and view.preedit else "",
        translate(view.notice),
        translate(warning) if warning and view.preedit else "",
    )
    return Display(Preedit(view.preedit, view.cursor, view.mark), _candidates(view), "  ".join(filter(None, parts)))


def unsent_display(text: str) -> Display:
    """The offer of text that a field never received. It is not a preedit, so no application sees it unasked."""
    message = _("Not sent before the focus moved. Tab inserts it, Esc discards it.")
    return Display(candidates=Candidates((_one_line(text),), ("⇥",)), message=message)


def _candidates(view: View) -> Candidates:
    if page := view.page:
        texts = tuple(map(_one_line, page.items))
        labels = tuple(page.labels[: len(texts)])
        return Candidates(texts, labels, page.highlight, page.number > 0, page.number + 1 < page.total)
    return Candidates(view.associations, tuple(f"⇧{number + 1}" for number in range(len(view.associations))))


def _one_line(text: str) -> str:
    text = text.replace("\n", "⏎")
    return text if len(text) <= _LONGEST else text[: _LONGEST - 1] + "…"
