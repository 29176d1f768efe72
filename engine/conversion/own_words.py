"""Finds the user's own words in a text: those that the lexicon lacks, and those that were saved."""

from __future__ import annotations

from itertools import islice

from ...dicts.codes import length_of
from ...profiles.entry import BLOCKED, SAVED
from .dictionary import Dictionary
from .runs import Run, new_run

_LEAST_SCORE = -4.0


class OwnWords:
    def __init__(self, dictionary: Dictionary) -> None:
        self._dictionary = dictionary
        self._blocks: list[bytes] | None = None  # the profile's, as of the last refresh
        self._texts: dict[str, tuple[str, ...]] = {}
        self._indexed = 0  # how many of the texts are in `_longest`
        self._longest: dict[str, int] = {}  # the length of the longest text, by its first two characters
        self._runs: dict[str, Run | None] = {}

    def refresh(self) -> bool:
        """Follow the profile. Returns whether it has any phrase."""
        profile = self._dictionary.profile
        if profile.table.blocks is not self._blocks:
            with profile.lock:
                texts = profile.codes_by_text()
                longest, indexed = (self._longest, self._indexed) if texts is self._texts else ({}, 0)
                for text in islice(reversed(texts), len(texts) - indexed):
                    longest[text[:2]] = max(len(text), longest.get(text[:2], 0))
                self._texts, self._longest, self._indexed, self._runs = texts, longest, len(texts), {}
                self._blocks = profile.table.blocks
        return self._indexed > 0

    def starting_at(self, text: str, first: int, limit: int) -> list[Run]:
        """Those that start at an offset of a text, and end by another."""
        found: list[Run] = []
        longest: int = self._longest.get(text[first : first + 2], 1)
        for end in range(first + 1, min(limit, first + longest) + 1):
            part = text[first:end]
            if part in self._texts:
                runs = self._runs  # another thread's refresh must not be given what is found here
                if part not in runs:
                    runs[part] = self._run(part)
                run = runs[part]
                if run is not None:
                    found.append(run)
        return found

    def _run(self, text: str) -> Run | None:
        """The user's reading counts for a word that the lexicon lacks, or that was saved under another."""
        readings = self._dictionary.lexicon.readings(text)
        if readings and len(text) == 1:
            return None
        codes = [
            entry.code
            for entry in self._dictionary.profile.named(text)
            if length_of(entry.code) == len(text) and entry.state != BLOCKED and (not readings or entry.state == SAVED)
        ]
        if not codes:
            return None
        is_usual = len(readings) > 0 and readings[0].code in codes
        run = new_run(readings if is_usual else [self._dictionary.word(codes[0], text)], "")
        run.score, run.usual = max(_LEAST_SCORE, run.score), None if is_usual else run.word
        return run
