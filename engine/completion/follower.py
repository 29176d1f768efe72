"""Follows one text field: proposes while a sentence is typed, and keeps those that come again."""

from __future__ import annotations

from ...dicts.lexicon import Lexicon, Word
from ...profiles.profile import Profile
from .sentences import open_sentence
from .shelf import Shelf
from .transcript import Transcript

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .search import Lead

_PATIENCE = 4  # commits in a row that ignore their proposals; then it rests for 1, 2, 4… commits
_LONGEST_REST = 16


class Follower:
    def __init__(self, profile: Profile, shelf: Shelf, lexicon: Lexicon) -> None:
        self._shelf, self._lexicon = shelf, lexicon
        self._transcript = Transcript(profile)
        self._before = ""  # the sentence so far, before the buffer
        self._shown = False  # whether the text in the buffer has had a proposal that was not accepted
        self._ignored = 0  # commits in a row that had one
        self._resting = 0  # commits to go without proposals
        self._leads: list[Lead] = []  # what the last search found
        self._revision: int | None = None  # in which sentences
        self._typing = False  # whether the buffer had words then

    def idle(self) -> bool:
        """Whether there is nothing to propose until the next commit: no sentence is stored, or it is backing off."""
        return self._resting > 0 or self._shelf.is_empty()

    def look(self, words: list[Word], vague: bool, initials: bool) -> bool:
        """Search for the buffer's words, and say whether `propose` may have an answer.

        With `vague`, their tones are unknown and their last syllable may be unfinished; with `initials`, all may be.
        """
        text = "\n" + self._before
        for word in words:
            text += word.text
        indexes, self._revision = self._shelf.for_key(text), self._shelf.revision
        for index in indexes:
            if initials or index.written.end(text) or index.sounds_like_cue(text, vague):
                break
        else:
            return False
        from .search import leads

        self._leads = leads(indexes, self._lexicon, open_sentence(text), words, vague, initials)
        self._typing = bool(words)
        return bool(self._leads)

    def propose(self, syllable: str) -> tuple[str, int]:
        """Text and a count. Accepting deletes the open syllable and so many characters, then inserts the text."""
        if not self._shelf.is_at(self._revision):  # it may have been forgotten since
            return "", 0
        from .search import proposal

        text, replaces = proposal(self._leads, self._lexicon, syllable)
        self._shown |= bool(text and (self._typing or syllable))
        return text, replaces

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
