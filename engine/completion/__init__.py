"""Sentence completion from the user's own writing."""

from .completer import Completer, Completion
from .follower import Follower
from .store import Learned

__all__ = ["Completer", "Completion", "Follower", "Learned"]
