"""The terminal front end.

A key goes: app (→ keys) → pad → session, and `screen` draws the pad, with `guide` and `rows`.
"""

from .app import run

__all__ = ["run"]
