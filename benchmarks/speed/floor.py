"""How much of a key's time is KenLM's own: its calls are recorded, then replayed with nothing between them."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from copy import copy
from itertools import starmap
from multiprocessing import get_context
from operator import call
from statistics import fmean
from typing import Any

from ...engine import Engine
from ...lm import ngrams
from ..clauses import Clause
from .figures import Figure, single, timed
from .keys import type_clauses
from .workbench import Workbench


def floor(bench: Workbench) -> Iterator[Figure]:
    with ProcessPoolExecutor(1, get_context("spawn")) as apart:  # recording must not touch this process's model
        recorded = apart.submit(_record_and_replay, bench.clauses).result()
    syllables = sum([len(clause.syllables) for clause in bench.clauses])
    for toneless, (calls, nanoseconds) in zip((False, True), recorded, strict=True):
        mode = "toneless" if toneless else "with tones"
        with bench.engine() as engine:
            times = type_clauses(engine.session(toneless=toneless), bench.clauses)
        yield Figure(f"KenLM calls per syllable, {mode}", "", calls / syllables)
        yield single(f"KenLM's time per key, {mode}", nanoseconds / len(times), "µs")
        yield Figure(f"our key over that, {mode}", "×", fmean(times) * len(times) / nanoseconds)


def _record_and_replay(clauses: Sequence[Clause]) -> list[tuple[int, int]]:
    kenlm: Any = vars(ngrams)["kenlm"]
    real: Any = kenlm.Model
    calls: list[tuple[Any, ...]] = []

    class Recorder(real):
        def BaseScore(self, state: Any, token: str, after: Any) -> float:  # noqa: N802
            calls.append((real.BaseScore, self, copy(state), token, after))
            return real.BaseScore(self, state, token, after)

    kenlm.Model = Recorder
    results: list[tuple[int, int]] = []
    for toneless in (False, True):
        with Engine() as engine:
            calls.clear()
            type_clauses(engine.session(toneless=toneless), clauses)
        results.append((len(calls), timed(deque, starmap(call, calls), 0)))
    return results
