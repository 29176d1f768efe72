"""Changing options while someone types."""

from __future__ import annotations

from typing import Any

from ..engine import Engine, Session


def successor(engine: Engine, session: Session, changes: dict[str, Any]) -> Session:
    """A session's options are fixed, so a new, empty one takes over, in the same language and width."""
    new, view = engine.session(**session.options._asdict() | changes), session.view
    for key in ["Shift"] * view.english + ["Shift+Space"] * view.full_width:
        new.press(key)
    return new
