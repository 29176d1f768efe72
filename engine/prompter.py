"""Keeps a session's sentence completion in step with its keys."""

from __future__ import annotations

from .buffer import Buffer
from .completion import Follower
from .options import Options


class Prompter:
    def __init__(self, follower: Follower, options: Options) -> None:
        self.follower, self._options = follower, options
        self.active = False  # whether keys are worth a search; checked once for each text, not for each key
        self.text = ""  # the proposal on show
        self.replaces = 0  # characters at the end of the buffer that it starts with

    def wake(self) -> None:
        self.active = self._options.complete and not self.follower.idle()

    def update(self, buffer: Buffer, syllable: str) -> None:
        words = [step.chunk.word for step in buffer.steps()]
        self.text, self.replaces = self.follower.propose(words, syllable, self._options.toneless) or ("", 0)

    def committed(self, text: str) -> None:
        self.follower.committed(text, self._options.learn and self._options.complete)
        self.wake()
