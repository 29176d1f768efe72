"""Follows one text field: proposes while a sentence is typed, and keeps those that come again."""

from __future__ import annotations

from typing import NamedTuple

from ...dicts.lexicon import Word
from ...profiles.forgetting import SENTENCES
from ...profiles.profile import Profile
from .sentences import open_sentence
from .shelf import Shelf
from .transcript import Transcript


class Proposal(NamedTuple):
    """Accepting deletes the open syllable and the last `replaces` characters of the buffer, then inserts `text`."""

    text: str
    replaces: int


class Follower:
    def __init__(self, profile: Profile, shelf: Shelf) -> None:
        self._profile, self._shelf = profile, shelf
        self._transcript = Transcript(profile)
        self._before = ""  # the sentence so far, before the buffer

    def idle(self) -> bool:
        """Whether there is no sentence to propose from."""
        return not self._profile.notes(SENTENCES)

    def propose(self, words: list[Word], syllable: str, vague: bool = False) -> Proposal | None:
        fragment = open_sentence(self._before + "".join([word.text for word in words]))
        if syllable or not fragment or self.idle() or not (indexes := self._shelf.indexes(wait=False)):
            return None
        from .predictor import predict

        found = predict(indexes, fragment)
        return Proposal(found[0][0], 0) if found else None

    def accepted(self) -> None:
        pass

    def committed(self, text: str, learn: bool) -> None:
        self._before = open_sentence(self._before + text)
        if learn:
            self._transcript.add(text)

    def erased(self) -> None:
        """Backspace went to the application."""
        self._before = self._before[:-1]
        self._transcript.erase()

    def restart(self, context: str) -> None:
        """The text before the cursor is now this. It is never stored."""
        self._transcript.check(context)
        context = open_sentence(context)
        if not (context and self._before.endswith(context)):
            self._before = context
