"""All the runs behind the talks' tables, on as many cores as asked."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor, as_completed
from multiprocessing import get_context

from ..dicts.errors import ShunshouError
from .clauses import Clause
from .logs import Run, Setting
from .typist import type_text

KS = tuple(range(1, 11))
RHOS = tuple(tenths / 10 for tenths in range(1, 11))
MAIN_K = 6  # where the talk compares engines; ρ is swept here

BASELINE, UNSUPERVISED, SUPERVISED = Setting(0, 0.0, "none"), Setting(0, 0.0, "half"), Setting(0, 1.0, "half")


def unadapted(setting: Setting) -> Setting:
    """What the error ratio compares a run with."""
    return Setting(setting.k, 0.0, "none")


def main_k(ks: Sequence[int]) -> int:
    """The k that gives the headline figures."""
    return min(ks, key=lambda k: abs(k - MAIN_K))


def settings_for(ks: Sequence[int] = KS, rhos: Sequence[float] = RHOS, adaptation: bool = True) -> list[Setting]:
    """Each k at ρ = 100%, each ρ at the main k, and the runs that scoring by what adaptation saw needs."""
    top = [Setting(k, 1.0) for k in sorted(ks, key=lambda k: k != main_k(ks))]
    settings = [one for setting in top for one in (setting, unadapted(setting))]
    settings += [Setting(main_k(ks), rho) for rho in rhos]
    return list(dict.fromkeys(settings + [BASELINE, UNSUPERVISED, SUPERVISED] * adaptation))


def sweep(
    clauses: Sequence[Clause],
    engines: Sequence[str] = ("shunshou",),
    settings: Sequence[Setting] | None = None,
    seed: int = 0,
    jobs: int = 1,
) -> Iterator[Run]:
    """The runs, as they finish."""
    work = [(engine, clauses, setting, seed) for engine in engines for setting in settings or settings_for()]
    if jobs == 1:
        yield from (type_text(*job) for job in work)
        return
    pool = ProcessPoolExecutor(min(jobs, len(work)), get_context("spawn"))  # forking is unsafe beside a progress bar
    try:
        yield from (future.result() for future in as_completed([pool.submit(type_text, *job) for job in work]))
    finally:
        pool.shutdown(cancel_futures=True)


def cut_as(run: Run, clauses: Sequence[Clause]) -> list[Clause]:
    """The clauses in the words of a run over the same text, which another release may have cut otherwise."""
    words = iter([word for entry in run.entries for word in entry.wanted.words])
    recut: list[Clause] = []
    for clause in clauses:
        taken: list[str] = []
        while len("".join(taken)) < len(clause.syllables) and (word := next(words, "")):
            taken.append(word)
        if "".join(taken) != clause.text:
            raise ShunshouError(f"the log of {run.engine} is of another text: it lacks {clause.text[:40]!r}")
        recut.append(Clause(tuple(taken), clause.syllables))
    return recut
