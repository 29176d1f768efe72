"""Completion in one text field: proposes while a sentence is typed, and stores the sentences that come again."""

from __future__ import annotations

from ...dicts.lexicon import Word
from ..conversion.lattice import Lattice
from ..conversion.nodes import Hypothesis
from ..options import Options
from .completer import Completer
from .sentences import EDGE, open_sentence
from .transcript import Transcript

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .phonetic import Prediction

_KEYS_OF_INITIALS = 1.5  # per character: with fewer, most syllables were cut down to one key
_PATIENCE = 4  # after so many commits in a row that ignore their proposals, it pauses for 1, 2, 4… commits
_LONGEST_PAUSE = 16
_TAIL = 8  # characters, which hold the longest cue and a syllable after it


class Suggester:
    def __init__(self, completer: Completer, options: Options) -> None:
        self._completer, self._index, self._options = completer, completer.index, options
        self.transcript = Transcript(completer.store)
        self.active = False  # whether keys are worth a search; checked once for each text, not for each key
        self.text = ""  # the proposal on show
        self.replaces = 0  # characters at the end of the preedit that accepting it replaces
        self._path: list[Hypothesis] | None = None  # what was last searched for
        self._found: list[Prediction] = []  # what that search found
        self._revision = -1  # of the index that it searched
        self._shown = False  # whether the preedit has had a proposal that was not accepted
        self._accepted = False  # whether it has had one that was
        self._ignored = 0  # commits in a row whose proposals were all ignored
        self._paused = 0  # commits to go without proposals
        self.wake()
        if self.active:  # reading megabytes of cues would make the first key pause
            self._index.cues()

    def configure(self, options: Options) -> None:
        """The session's options have changed."""
        self._options, self._path = options, None
        self.transcript.clear()
        self.wake()

    def wake(self) -> None:
        self.active = self._options.complete and not self._paused and self._completer.prepare()

    def propose(self, before: str, lattice: Lattice, syllable: str) -> None:
        """Set the proposal for a lattice and an open syllable. `before` is the text before them."""
        path = lattice.best_path()
        if path is not self._path:  # the keys inside a syllable leave the words as they were
            self._path, self._found, self.text = path, self._search(before, path), ""
        if self._found:
            from .phonetic import proposal

            if self._revision != self._index.revision or not self._index.is_current():  # it may have been forgotten
                self._found = []
            self.text, self.replaces = proposal(self._found, self._index, syllable)
            self._shown |= bool(self.text and (path or syllable))

    def withdraw(self) -> None:
        self.text = ""

    def accepted(self) -> None:
        self._accepted = True

    def committed(self, text: str, length: int) -> None:
        """`text` stands before the cursor, and its last `length` characters have just been committed."""
        self._back_off()
        if self._options.learn and self._options.complete:
            self.transcript.add(text, length)
        self.wake()

    def passed_on(self, text: str, length: int) -> None:
        """The same for characters that are no part of a stored sentence, such as those sent straight on."""
        self._back_off()
        self.transcript.skip(text, length)

    def _back_off(self) -> None:
        self._paused = max(0, self._paused - 1)
        if self._accepted:
            self._ignored = 0
        elif self._shown:
            self._ignored += 1
            if self._ignored >= _PATIENCE:
                self._paused = min(_LONGEST_PAUSE, 2 ** (self._ignored - _PATIENCE))
        self._shown = self._accepted = False

    def _search(self, before: str, path: list[Hypothesis]) -> list[Prediction]:
        tail, at = "", len(path)
        while at and len(tail) < _TAIL:
            at -= 1
            step = path[at]
            tail = step.chunk.word.text + tail
        if len(tail) < _TAIL:
            tail = EDGE + before[-_TAIL:] + tail
        toneless, cues = self._options.toneless, self._index.cues()
        initials = toneless and _ends_in_initials(path)
        # Without tones the last character may be a guess at an unfinished syllable.
        if not (initials or cues.ends_in_cue(tail, len(tail)) or (toneless and cues.ends_in_cue(tail, len(tail) - 1))):
            return []
        from .phonetic import predictions

        words: list[Word] = [step.chunk.word for step in path]
        typed = open_sentence(before + "".join([word.text for word in words]))
        with self._completer.lock:
            if not self._completer.prepare():
                return []
            self._revision = self._index.revision
            return predictions(self._index, typed, words, toneless, initials)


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
