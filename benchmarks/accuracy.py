"""How good the first guess is, with nothing learned."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from statistics import fmean, median
from typing import NamedTuple

from .alignment import wrong_places
from .clauses import Clause
from .drivers import OURS
from .drivers.driver import Driver
from .logs import Setting
from .typist import Progress, type_text

_PAGE = 9


class Confusion(NamedTuple):
    wanted: str
    guess: str
    times: int
    example: str


class Accuracy(NamedTuple):
    engine: str
    clauses: int
    characters: int
    error_percent: float
    character_accuracy_percent: float
    clauses_right_percent: float
    rank_mean: float | None  # of the first right candidate, in the window opened at an error
    rank_median: float | None
    first_page_percent: float | None  # of those ranks
    not_corrected: int  # characters that the window could not put right
    confusions: list[Confusion]


def evaluate(
    clauses: Sequence[Clause],
    engine: str | type[Driver] = OURS,
    toneless: bool = False,
    confusions: int = 10,
    progress: Progress = iter,
) -> Accuracy:
    run = type_text(engine, clauses, Setting(0, 1.0, "none"), toneless=toneless, progress=progress)
    mixed_up, examples = Counter[tuple[str, str]](), dict[tuple[str, str], str]()
    errors = left = right_clauses = 0
    entries = iter(run.entries)
    for clause in clauses:
        text, guess, final, typed = clause.text, "", "", 0
        while typed < len(text):  # a clause longer than the buffer is several entries
            entry = next(entries)
            guess, final, typed = guess + entry.guess, final + entry.final, typed + len(entry.wanted.text)
        wrong = wrong_places(guess, text)
        errors, left = errors + len(wrong), left + len(wrong_places(final, text))
        right_clauses += not wrong
        for start in sorted(wrong) if len(guess) == len(text) else ():
            if start - 1 not in wrong:
                end = next(at for at in range(start, len(text) + 1) if at not in wrong)
                pair = text[start:end], guess[start:end]
                mixed_up[pair] += 1
                examples.setdefault(pair, text[max(0, start - 6) : end + 6])
    characters = sum([len(clause.syllables) for clause in clauses])
    ranks = [pick.rank for entry in run.entries for pick in entry.picks]
    return Accuracy(
        run.engine,
        len(clauses),
        characters,
        round(100 * errors / characters, 2),
        round(100 - 100 * errors / characters, 2),
        round(100 * right_clauses / len(clauses), 1),
        round(fmean(ranks), 2) if ranks else None,
        median(ranks) if ranks else None,
        round(100 * fmean([rank <= _PAGE for rank in ranks]), 1) if ranks else None,
        left,
        [Confusion(*pair, times, examples[pair]) for pair, times in mixed_up.most_common(confusions)],
    )
