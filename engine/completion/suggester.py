"""Completion in one text field: proposes while a sentence is typed, and stores the sentences that come again."""

from __future__ import annotations

from ...dicts.lexicon import Word
from ..conversion.dictionary import Dictionary
from ..conversion.lattice import Lattice
from ..conversion.nodes import Hypothesis
from ..options import Options
from .indexer import Indexer
from .sentences import open_sentence
from .transcript import Transcript

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .phonetic import Lead

_KEYS_OF_INITIALS = 1.5  # per character: with fewer, most syllables were cut down to one key
_PATIENCE = 4  # after so many commits in a row that ignore their proposals, it rests for 1, 2, 4… commits
_LONGEST_REST = 16


class Suggester:
    def __init__(self, indexer: Indexer, dictionary: Dictionary, options: Options) -> None:
        self._indexer, self._lexicon, self._options = indexer, dictionary.lexicon, options
        self.transcript = Transcript(dictionary.profile)
        self.active = False  # whether keys are worth a search; checked once for each text, not for each key
        self.text = ""  # the proposal on show
        self.replaces = 0  # characters at the end of the preedit that accepting it replaces
        self._path: list[Hypothesis] | None = None  # what was last searched for
        self._leads: list[Lead] = []  # what that search found
        self._revision: int | None = None  # of the sentences that it searched
        self._shown = False  # whether the preedit has had a proposal that was not accepted
        self._ignored = 0  # commits in a row that had one
        self._resting = 0  # commits to go without proposals

    def configure(self, options: Options) -> None:
        """The session's options have changed."""
        self._options, self._path = options, None
        self.transcript.check("")
        self.wake()

    def wake(self) -> None:
        self.active = self._options.complete and not self._resting and not self._indexer.is_empty()

    def propose(self, before: str, lattice: Lattice, syllable: str) -> None:
        """Set the proposal for a lattice and an open syllable. `before` is the text before them."""
        path = lattice.best_path()
        if path is not self._path:  # the keys inside a syllable leave the words as they were
            self._path, self._leads, self.text = path, self._search(before, path), ""
        if self._leads:
            from .phonetic import proposal

            current = self._leads if self._indexer.is_at(self._revision) else []  # they may have been forgotten since
            self.text, self.replaces = proposal(current, self._lexicon, syllable)
            self._shown |= bool(self.text and (path or syllable))

    def withdraw(self) -> None:
        self.text = ""

    def accepted(self) -> None:
        self._shown, self._ignored = False, -1  # the commit that holds it was not ignored, whatever follows

    def committed(self, text: str) -> None:
        self._back_off()
        if self._options.learn and self._options.complete:
            self.transcript.add(text)
        self.wake()

    def passed_on(self) -> None:
        """A character went straight to the application, so it is no part of a stored sentence."""
        self._back_off()
        self.transcript.check("")

    def _back_off(self) -> None:
        self._resting = max(0, self._resting - 1)
        self._ignored = max(0, self._ignored + self._shown)
        if self._shown and self._ignored >= _PATIENCE:
            self._resting = min(_LONGEST_REST, 2 ** (self._ignored - _PATIENCE))
        self._shown = False

    def _search(self, before: str, path: list[Hypothesis]) -> list[Lead]:
        words: list[Word] = [step.chunk.word for step in path]
        text = "\n" + open_sentence(before)
        for word in words:
            text += word.text
        toneless = self._options.toneless
        initials = toneless and _ends_in_initials(path)
        indexes, self._revision = self._indexer.for_key(text), self._indexer.revision
        for index in indexes:
            if initials or index.written.end(text) or index.sounds_like_cue(text, toneless):
                from .phonetic import leads

                return leads(indexes, self._lexicon, open_sentence(text), words, toneless, initials)
        return []


def _ends_in_initials(path: list[Hypothesis]) -> bool:
    """Whether the last clause is two syllables or more, typed by their initials."""
    keys = characters = 0
    for step in reversed(path):
        word = step.chunk.word
        if not word.code:
            break
        keys += step.prefix.span
        characters += len(word.text)
    return characters > 1 and keys < _KEYS_OF_INITIALS * characters
