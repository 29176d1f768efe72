"""Shunshou's public names. docs/architecture.md shows how the packages below fit together."""

from ..dicts.errors import FileError, ModelError, OptionError, ProfileError, ReadingError, ShunshouError
from ..profiles.exchange import EXPORT_FORMATS
from ..profiles.shortcuts import Shortcut
from .completion.completer import COMPLETION_METHODS, Cluster, Completion
from .completion.store import Learned
from .conversion.batch import Sentence
from .conversion.tokens import Token
from .editing.keymap import CTRL_PUNCTUATION, PICK_KEYS
from .editing.session import Session
from .engine import Engine
from .input.layouts import KEY_ROWS, layout_named
from .learning.explain import Explanation, Homophone, Reason
from .learning.history import Week
from .learning.listing import Phrase, Stats
from .options import CONTEXT_LENGTH, LAYOUTS, Options
from .view import Candidate, Page, View

__all__ = [
    "COMPLETION_METHODS",
    "CONTEXT_LENGTH",
    "CTRL_PUNCTUATION",
    "EXPORT_FORMATS",
    "KEY_ROWS",
    "LAYOUTS",
    "PICK_KEYS",
    "Candidate",
    "Cluster",
    "Completion",
    "Engine",
    "Explanation",
    "FileError",
    "Homophone",
    "Learned",
    "ModelError",
    "OptionError",
    "Options",
    "Page",
    "Phrase",
    "ProfileError",
    "ReadingError",
    "Reason",
    "Sentence",
    "Session",
    "Shortcut",
    "ShunshouError",
    "Stats",
    "Token",
    "View",
    "Week",
    "layout_named",
]
