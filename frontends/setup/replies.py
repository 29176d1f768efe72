"""What the screens share: the engine, and the ways to answer a form."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from flask import current_app, render_template, request

from ...engine import ShunshouError
from ..i18n import _, translate
from ..live import LiveSettings

PAGE_SIZE = 50


class NotConfirmedError(Exception):
    """The page shows the question, and sends the form again with `confirmed` if the user agrees."""

    def __init__(self, heading: str, detail: str, action: str) -> None:
        self.heading, self.detail, self.action = heading, detail, action


class Rows(NamedTuple):
    """One page of a list."""

    items: Sequence[Any]
    total: int
    start: int

    @property
    def previous(self) -> int | None:
        return self.start - PAGE_SIZE if self.start else None

    @property
    def next(self) -> int | None:
        return self.start + PAGE_SIZE if self.start + PAGE_SIZE < self.total else None


def live() -> LiveSettings:
    return current_app.extensions["live"]


def field(name: str) -> str:
    return request.form.get(name, "")


def confirm(heading: str, detail: str, action: str) -> None:
    """Go on only if the user has agreed. `action` labels the button."""
    if not field("confirmed"):
        raise NotConfirmedError(heading, detail, action)


def page_of(items: Sequence[Any]) -> Rows:
    """The page that the form asks for, or the last if the list has shrunk."""
    last = max(0, len(items) - 1) // PAGE_SIZE * PAGE_SIZE
    start = min(max(0, request.form.get("start", 0, int)), last)
    return Rows(items[start : start + PAGE_SIZE], len(items), start)


def done(message: str) -> str:
    """Report a change to the profile, unless it could not be saved."""
    if trouble := live().engine.warning:
        raise ShunshouError(trouble)
    return render_template("message.html", message=message, failed=False)


def warning() -> str:
    """What every screen shows at its top."""
    notes = [translate(live().warning or "")]
    if live().engine.profile.path is None:
        notes.append(_("No profile is open, so phrases that you add here are not kept."))
    return " ".join(filter(None, notes))
