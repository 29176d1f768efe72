"""The terminal front end.

A key goes: app (→ keys) → pad → session, and the pad is drawn through screen (→ guide, rows) → window.
"""

from .app import run

__all__ = ["run"]
