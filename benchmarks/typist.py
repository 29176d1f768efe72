"""The simulated typist: enters a text k words at a time, and corrects each error with probability ρ."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from random import Random
from typing import Any

from .alignment import wrong_places
from .clauses import Clause
from .drivers import open_driver
from .drivers.driver import Driver, Pick
from .logs import Entry, Run, Setting

BUFFER = 39  # characters that every engine can edit at once
_TRIES = 2  # at one character: a later pick can undo an earlier one

Progress = Callable[[Sequence[Any]], Iterable[Any]]  # goes through the work, and may show how far it is


def type_text(
    engine: str | type[Driver],
    clauses: Sequence[Clause],
    setting: Setting,
    seed: int = 0,
    toneless: bool = False,
    progress: Progress = iter,
) -> Run:
    """One pass over a text, by an engine that starts out knowing nothing of it."""
    random = Random(seed)
    pieces = [(at == 0, piece) for clause in clauses for at, piece in enumerate(_pieces(clause, setting.k))]
    learned = {"all": len(pieces), "half": len(pieces) // 2, "none": 0}[setting.learning]
    entries: list[Entry] = []
    with open_driver(engine, toneless) as driver:
        for opens_clause, piece in progress(pieces):
            if len(entries) == learned:
                driver.freeze()
            if opens_clause:
                driver.reset()
            # One draw for each character, right or wrong, so that every engine meets the same typist.
            noticed = {at for at in range(len(piece.syllables)) if random.random() < setting.rho}
            entries.append(_enter(driver, piece, noticed))
    return Run(engine if isinstance(engine, str) else engine.__name__, setting, entries)


def _pieces(clause: Clause, k: int) -> Iterator[Clause]:
    words: list[str] = []
    start = end = 0
    for word in clause.words:
        if words and (len(words) == k or end + len(word) - start > BUFFER):
            yield Clause(tuple(words), clause.syllables[start:end])
            words, start = [], end
        words.append(word)
        end += len(word)
    yield Clause(tuple(words), clause.syllables[start:])


def _enter(driver: Driver, piece: Clause, noticed: set[int]) -> Entry:
    wanted = piece.text
    guess = text = driver.type(piece.syllables)
    picks: list[Pick] = []
    tried: list[int] = []
    # With characters dropped or added, a place in the text is no longer a place in the window.
    while len(text) == len(wanted):
        errors = [at for at in wrong_places(text, wanted) & noticed if tried.count(at) < _TRIES]
        if not errors:
            break
        tried.append(min(errors))
        if pick := driver.fix(min(errors), wanted):
            picks.append(pick)
        text = driver.text()
    driver.finish()
    return Entry(piece, guess, text, len(driver.keys(piece.syllables)) + 1, tuple(picks))
