"""How good the first guess is, with nothing learned."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from statistics import fmean, median
from typing import NamedTuple

from .alignment import wrong_places
from .clauses import Clause
from .drivers import OURS
from .drivers.driver import Driver
from .logs import Entry, Setting
from .typist import Progress, type_text

_PAGE = 9

_Typed = tuple[str, str, str]  # a clause's text, the first guess at it, and what was committed


class Confusion(NamedTuple):
    """A run of wrong characters, and how often it came."""

    wanted: str
    guess: str
    times: int
    example: str


class Accuracy(NamedTuple):
    """One engine's figures on one text."""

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
    """Type each clause whole and correct it, learning nothing. `confusions` is how many of the commonest to keep."""
    run = type_text(engine, clauses, Setting(0, 1.0, "none"), toneless=toneless, progress=progress)
    typed = list(_by_clause(clauses, run.entries))
    errors = [len(wrong_places(guess, text)) for text, guess, _ in typed]
    characters = sum([len(clause.syllables) for clause in clauses])
    ranks = [pick.rank for entry in run.entries for pick in entry.picks]
    return Accuracy(
        run.engine,
        len(clauses),
        characters,
        round(100 * sum(errors) / characters, 2),
        round(100 - 100 * sum(errors) / characters, 2),
        round(100 * errors.count(0) / len(clauses), 1),
        round(fmean(ranks), 2) if ranks else None,
        median(ranks) if ranks else None,
        round(100 * fmean([rank <= _PAGE for rank in ranks]), 1) if ranks else None,
        sum([len(wrong_places(final, text)) for text, _, final in typed]),
        _confusions(typed, confusions),
    )


def _by_clause(clauses: Sequence[Clause], entries: Sequence[Entry]) -> Iterator[_Typed]:
    """A clause longer than the buffer is several entries."""
    remaining = iter(entries)
    for clause in clauses:
        text = guess = final = ""
        while len(text) < len(clause.syllables):
            entry = next(remaining)
            text, guess, final = text + entry.wanted.text, guess + entry.guess, final + entry.final
        yield text, guess, final


def _confusions(typed: Sequence[_Typed], most: int) -> list[Confusion]:
    times, examples = Counter[tuple[str, str]](), dict[tuple[str, str], str]()
    for text, guess, _ in typed:
        wrong = wrong_places(guess, text) if len(guess) == len(text) else set[int]()
        for start in sorted(at for at in wrong if at - 1 not in wrong):
            end = next(at for at in range(start, len(text) + 1) if at not in wrong)
            pair = text[start:end], guess[start:end]
            times[pair] += 1
            examples.setdefault(pair, text[max(0, start - 6) : end + 6])
    return [Confusion(*pair, count, examples[pair]) for pair, count in times.most_common(most)]
