"""Follows one text field: proposes while a sentence is typed, and keeps those that come again."""

from __future__ import annotations

from typing import NamedTuple

from ...dicts.lexicon import Lexicon, Word
from ...profiles.profile import Profile
from .sentences import open_sentence
from .shelf import Shelf
from .transcript import Transcript

_PATIENCE = 4  # commits in a row that ignore their proposals; then it rests for 1, 2, 4… commits
_LONGEST_REST = 16


class Proposal(NamedTuple):
    """Accepting deletes the open syllable and the last `replaces` characters of the buffer, then inserts `text`."""

    text: str
    replaces: int


class Follower:
    def __init__(self, profile: Profile, shelf: Shelf, lexicon: Lexicon) -> None:
        self._shelf, self._lexicon = shelf, lexicon
        self._transcript = Transcript(profile)
        self._before = ""  # the sentence so far, before the buffer
        self._shown = False  # whether the text in the buffer has had a proposal that was not accepted
        self._ignored = 0  # commits in a row that had one
        self._resting = 0  # commits to go without proposals

    def idle(self) -> bool:
        """Whether `propose` has nothing to say until the next commit: no sentence is stored, or it is backing off."""
        return self._resting > 0 or self._shelf.is_empty()

    def propose(self, words: list[Word], syllable: str, vague: bool = False) -> Proposal | None:
        """For the buffer's words and the open syllable. With `vague`, only the words' initials are certain."""
        if self.idle() or not (indexes := self._shelf.indexes(wait=False)):
            return None
        from .search import search

        found = search(indexes, self._lexicon, self._before, words, syllable, vague)
        if found is None:
            return None
        self._shown |= bool(words or syllable)
        return Proposal(*found)

    def accepted(self) -> None:
        self._shown, self._ignored = False, -1  # the commit that holds it was not ignored, whatever follows

    def committed(self, text: str, learn: bool) -> None:
        self._before = open_sentence(self._before + text)
        self._resting = max(0, self._resting - 1)
        self._ignored, shown, self._shown = max(0, self._ignored + self._shown), self._shown, False
        if shown and self._ignored >= _PATIENCE:
            self._resting = min(_LONGEST_REST, 2 ** (self._ignored - _PATIENCE))
        if learn:
            self._transcript.add(text)
        else:
            self._transcript.check("")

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
