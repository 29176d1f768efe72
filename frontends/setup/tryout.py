"""Try it: a text box that types through a real session, and the picture of the layout."""

from __future__ import annotations

from typing import Any

from flask import Blueprint, current_app, render_template, request

from ...engine import Session
from ..live import LiveSettings
from .keyboard import keyboard_rows
from .replies import field, live

blueprint = Blueprint("tryout", __name__)

_MAX_SESSIONS = 16  # one for each open tab


class Sessions:
    """A session for each text box. They follow the settings."""

    def __init__(self, settings: LiveSettings) -> None:
        self._settings = settings
        self._by_box: dict[str, Session] = {}
        settings.followers.append(self._by_box.clear)  # a box commits when it loses the cursor, so nothing is lost

    def of(self, box: str) -> Session:
        session = self._by_box.pop(box, None) or self._settings.engine.session(**self._settings.options._asdict())
        self._by_box[box] = session  # the most recently used comes last
        if len(self._by_box) > _MAX_SESSIONS:
            del self._by_box[next(iter(self._by_box))]
        return session


@blueprint.get("/try")
def screen() -> str:
    return render_template("tryout.html", keyboard=keyboard_rows(live().options))


@blueprint.post("/try")
def act() -> dict[str, Any]:
    """Press a `key`, `pick` a candidate, set `caps_lock`, `refine`, or else commit as the box loses the cursor."""
    session: Session = current_app.extensions["sessions"].of(field("box"))
    if "context" in request.form:
        session.set_context(field("context"))
    if field("key"):
        view = session.press(field("key"))
    elif (index := request.form.get("pick", type=int)) is not None:
        view = session.pick(index)
    elif field("caps_lock"):
        view = session.set_mode(caps_lock=field("caps_lock") == "true")
    elif field("refine"):
        view = session.refine()
    else:
        committed = session.commit()
        session.reset()
        view = session.view._replace(commit=committed)
    return view._asdict() | {
        "refines": live().engine.neural,
        "parts": render_template("candidates.html", view=view),
    }
