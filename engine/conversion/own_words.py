"""Finds the user's own words in a text: those that the lexicon lacks, and those that were saved.

Nearly every place in a text starts none, so a table of hashes is asked before any part of the text is cut out.
"""

from __future__ import annotations

from itertools import islice

from ...dicts.codes import length_of
from ...dicts.collector import collector_paused
from ...profiles.entry import BLOCKED, SAVED
from .dictionary import Dictionary
from .runs import Run, new_run

_LEAST_SCORE = -4.0  # log10: a word of the user's counts as a fairly common one
_SLOTS = 1 << 20  # so many that 100,000 phrases leave most of them empty
_PREFIX, _WHOLE = 1, 2  # flags for a hash: some phrase starts with such a text; some phrase is one


class OwnWords:
    def __init__(self, dictionary: Dictionary) -> None:
        self._dictionary = dictionary
        self._blocks: list[bytes] | None = None  # the profile's, as of the last refresh
        self._texts: dict[str, tuple[str, ...]] = {}
        self._flags = bytearray()
        self._flagged = 0  # how many of the texts
        self._runs: dict[str, Run | None] = {}
        self.saved: set[str] = set()

    def refresh(self) -> bool:
        """Follow the profile. Returns whether it has any phrase."""
        profile = self._dictionary.profile
        if profile.table.blocks is not self._blocks:
            with profile.lock, collector_paused():
                texts = profile.codes_by_text()
                if texts and (texts is not self._texts or not self._flags):
                    self._flags, self._flagged = bytearray(_SLOTS), 0
                for text in islice(reversed(texts), max(0, len(texts) - self._flagged)):
                    self._flag(text)
                self._texts, self._flagged, self._runs = texts, len(texts), {}
                self.saved, self._blocks = profile.table.texts_in_state(SAVED), profile.table.blocks
        return self._flagged > 0

    def lengths_at(self, text: str, first: int, limit: int) -> int:
        """A mask with bit n set if a phrase of n characters may start at an offset of a text, and end by another."""
        lengths = hashed = 0
        for at in range(first, limit):
            hashed = _extended(hashed, ord(text[at]))
            flags = self._flags[hashed]
            if flags & _WHOLE:
                lengths |= 1 << at + 1 - first
            if not flags & _PREFIX:
                break
        return lengths

    def run_of(self, text: str) -> Run | None:
        runs = self._runs  # another thread's refresh must not be given what is found here
        if text not in runs and text in self._texts:
            runs[text] = self._look_up(text)
        return runs.get(text)

    def _flag(self, text: str) -> None:
        hashed = 0
        for at in range(len(text)):
            hashed = _extended(hashed, ord(text[at]))
            self._flags[hashed] |= _PREFIX if at + 1 < len(text) else _WHOLE

    def _look_up(self, text: str) -> Run | None:
        """The user's reading counts for a word that the lexicon lacks, or that was saved under another."""
        readings = self._dictionary.lexicon.readings(text)
        codes = [
            entry.code
            for entry in self._dictionary.profile.named(text)
            if length_of(entry.code) == len(text) and entry.state != BLOCKED and (not readings or entry.state == SAVED)
        ]
        if not codes or (readings and len(text) == 1):
            return None
        is_usual = len(readings) > 0 and readings[0].code in codes
        run = new_run(readings if is_usual else [self._dictionary.word(codes[0], text)], "")
        run.score, run.usual = max(_LEAST_SCORE, run.score), None if is_usual else run.word
        return run


def _extended(hashed: int, code_point: int) -> int:
    return (1021 * hashed + code_point) % _SLOTS
