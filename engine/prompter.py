"""Keeps a session's sentence completion in step with its keys."""

from __future__ import annotations

from .buffer import Buffer
from .completion import Follower
from .lattice import Path
from .options import Options

_KEYS_OF_INITIALS = 1.5  # per character: with fewer, most syllables were cut down to one key


class Prompter:
    def __init__(self, follower: Follower, options: Options) -> None:
        self.follower, self._options = follower, options
        self.active = False  # whether keys are worth a search; checked once for each text, not for each key
        self.text = ""  # the proposal on show
        self.replaces = 0  # characters at the end of the buffer that it starts with
        self._steps: list[Path] | None = None  # the buffer's, when it was last searched for
        self._found = False

    def wake(self) -> None:
        self.active = self._options.complete and not self.follower.idle()

    def update(self, buffer: Buffer, syllable: str) -> None:
        steps = buffer.steps()
        if steps is not self._steps:  # the keys inside a syllable leave the words as they were
            self._steps, vague = steps, self._options.toneless
            words = [step.chunk.word for step in steps]
            self._found = self.follower.look(words, vague, vague and _ends_in_initials(steps))
            self.text = ""
        if self._found:
            self.text, self.replaces = self.follower.propose(syllable)

    def committed(self, text: str) -> None:
        self.follower.committed(text, self._options.learn and self._options.complete)
        self.wake()


def _ends_in_initials(steps: list[Path]) -> bool:
    """Whether the last clause is two syllables or more, typed by their initials."""
    keys = characters = 0
    for step in reversed(steps):
        word = step.chunk.word
        if not word.code:
            break
        keys += step.stem.span
        characters += len(word.text)
    return characters > 1 and keys < _KEYS_OF_INITIALS * characters
