"""What the benchmarks work with: text, and engines that have met none of it."""

from __future__ import annotations

import gc
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import accumulate, count
from pathlib import Path
from random import Random

from ...dicts.codes import code_of, reading_of
from ...engine import Engine
from ...lm.model import load_model
from ..clauses import Clause


class Workbench:
    def __init__(self, clauses: Sequence[Clause], folder: Path, scale: float) -> None:
        self.clauses, self.folder, self.scale = clauses, folder, scale
        self._numbers = count()
        self._random = Random(0)

    def size(self, full: int) -> int:
        return max(1, round(full * self.scale))

    def path(self, suffix: str = ".sqlite3") -> Path:
        return self.folder / f"{next(self._numbers)}{suffix}"

    def file(self, text: str) -> Path:
        path = self.path(".txt")
        path.write_text(text, "utf-8")
        return path

    def engine(self, profile: Path | None = None) -> Engine:
        """With empty caches and a profile file, as in real use."""
        gc.collect()  # or the last engine's garbage is charged to this one
        return Engine(profile or self.path())

    def drawn(self, syllables: int, most_words: int = 8) -> Iterator[Clause]:
        """Clauses of words drawn by their frequency: endless text that, unlike a repeated sample, stays fresh."""
        words, weights = _vocabulary()
        while syllables > 0:
            picked = self._random.choices(words, cum_weights=weights, k=self._random.randint(2, most_words))
            reading = tuple([syllable for _, code in picked for syllable in reading_of(code)])
            syllables -= len(reading)
            yield Clause(tuple([text for text, _ in picked]), reading)


@cache
def _vocabulary() -> tuple[list[tuple[str, str]], list[float]]:
    lexicon = load_model().lexicon

    @cache
    def is_typeable(syllable: str) -> bool:
        """Only if some character has it. The first syllable of 假掰 is no character's."""
        return bool(lexicon.find(code_of((syllable,))).texts())

    words = [found[0] for found in lexicon.starting_with("") if is_typeable(reading_of(found[0].code)[0])]
    # Plain tuples of strings, which the garbage collector does not walk during a timing.
    return [(word.text, word.code) for word in words], list(accumulate([10**word.frequency for word in words]))
