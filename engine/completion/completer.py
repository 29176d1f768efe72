"""Completes sentences from those in a profile."""

from __future__ import annotations

from ...dicts.lexicon import Lexicon
from ...dicts.records import NamedTuple
from ...profiles.profile import Profile
from .indexer import Indexer
from .sentences import open_sentence
from .store import Learned, add_document


class Completion(NamedTuple):
    """A proposal from `Engine.complete`."""

    text: str  # how the sentence goes on
    confidence: float  # the chance that all of it is what the writer wants


class Completer:
    def __init__(self, profile: Profile, lexicon: Lexicon) -> None:
        self._profile = profile
        self.indexer = Indexer(profile, lexicon)

    def complete(self, text: str) -> list[Completion]:
        """How the last sentence of a text may go on: the best proposal first, then longer and less sure ones."""
        fragment = open_sentence(text)
        if not fragment or self.indexer.is_empty():
            return []
        from .predictor import predict

        return [Completion(*found) for found in predict(self.indexer.indexes(), fragment)]

    def learn_document(self, text: str) -> Learned:
        learned = add_document(self._profile, text)
        self.indexer.learned()
        return learned
