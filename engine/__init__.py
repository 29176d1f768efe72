"""Shunshou's public names.

A key goes: session → keyboard → editor → speller → buffer (decoder → lattice → composer) → view.
A commit goes on: desk → teacher → profiles.adapter → profile.
"""

from ..dicts.errors import FileError, ModelError, OptionError, ProfileError, ReadingError, ShunshouError
from .completion import Completion
from .engine import Engine
from .options import Options
from .session import Session
from .view import Candidate, Page, View

__all__ = [
    "Candidate",
    "Completion",
    "Engine",
    "FileError",
    "ModelError",
    "OptionError",
    "Options",
    "Page",
    "ProfileError",
    "ReadingError",
    "Session",
    "ShunshouError",
    "View",
]
