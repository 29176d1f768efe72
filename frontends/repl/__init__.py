"""The terminal front end. `app` turns the terminal's keys into a `Pad`'s, and `screen` draws the pad."""

from .app import run

__all__ = ["run"]
