"""Some sentences, indexed and with their cues."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from .cues import Cues, cue_lengths, sound_lengths
from .fm_index import VOTE, Index

_MAX_COUNT = 500  # so that the index's sums fit 32 bits


class Collection(Index):
    def __init__(self, counts: dict[str, int], sound_of: Callable[[str], int] = ord) -> None:
        """Each sentence weighs 1, its count, and something in between, which is its vote."""
        repeats = np.clip(np.fromiter(counts.values(), np.int64, len(counts)), 1, _MAX_COUNT)
        votes = np.rint(VOTE * repeats**0.7).astype(np.int64)
        super().__init__(list(counts), np.stack([np.ones_like(repeats), repeats, votes], axis=1))
        lengths = cue_lengths(self)
        self.written = Cues(self, lengths, ord)
        self._heard = Cues(self, sound_lengths(self, lengths), sound_of)

    def sounds_like_cue(self, text: str, vague: bool) -> bool:
        """With `vague`, the last character may be a guess at an unfinished syllable."""
        return self._heard.end(text) or (vague and self._heard.end(text[:-1]))
