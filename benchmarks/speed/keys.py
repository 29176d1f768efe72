"""The time that a session takes to answer."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from statistics import fmean
from time import perf_counter_ns

from ...engine import LAYOUTS, Session
from ..clauses import Clause
from ..drivers.driver import keys_for
from ..typist import BUFFER
from .figures import Figure, spread, timed
from .workbench import Workbench

_MODES = ("toneless", "fuzzy", "mixed", "simplified")


def press_all(session: Session, keys: Sequence[str]) -> list[int]:
    """The time of each key, up to reading its preedit."""
    times: list[int] = []
    for key in keys:
        began = perf_counter_ns()
        _ = session.press(key).preedit
        times.append(perf_counter_ns() - began)
    return times


def type_clauses(session: Session, clauses: Sequence[Clause]) -> list[int]:
    times: list[int] = []
    for clause in clauses:
        times += press_all(session, keys_for(clause.syllables, session.options.toneless, session.options.layout))
        session.reset()
    return times


def ranking(bench: Workbench) -> Iterator[Figure]:
    yield _keys(bench, "key")
    with bench.engine() as engine:
        session, lists = engine.session(), list[int]()
        for clause in bench.clauses:
            press_all(session, keys_for(clause.syllables[:BUFFER]))
            lists.append(timed(session.candidates, 0))
            session.reset()
    yield spread("candidate list", lists)
    with bench.engine() as engine:
        yield spread("sentence", [timed(engine.convert, " ".join(clause.syllables)) for clause in bench.clauses])


def modes(bench: Workbench) -> Iterator[Figure]:
    for mode in _MODES:
        yield _keys(bench, f"key, {mode}", **{mode: True})
    yield _keys(bench, "key, toneless and fuzzy", toneless=True, fuzzy=True)
    with bench.engine() as engine:
        session, times = engine.session(toneless=True), list[int]()
        for clause in bench.clauses:
            times += press_all(session, [keys_for([syllable])[0] for syllable in clause.syllables])
            session.reset()
    yield spread("key, initials only", times)


def layouts(bench: Workbench) -> Iterator[Figure]:
    for layout in LAYOUTS:
        yield _keys(bench, f"key, {layout}", layout=layout)


def editing(bench: Workbench) -> Iterator[Figure]:
    syllables = [syllable for clause in bench.clauses for syllable in clause.syllables]
    syllables *= -(-BUFFER // len(syllables))  # a tiny text must still fill one buffer
    rows: dict[str, list[int]] = {}

    def record(name: str, keys: Sequence[str]) -> None:
        rows.setdefault(name, []).extend(press_all(session, keys))

    with bench.engine() as engine:
        session = engine.session()
        for start in range(0, len(syllables) - BUFFER + 1, BUFFER):
            *first, extra = syllables[start : start + BUFFER]
            record("key, first half of a buffer", keys_for(first[: BUFFER // 2]))
            record("key, second half of a buffer", keys_for(first[BUFFER // 2 :]))
            record("cursor step", ["Left"] * (BUFFER // 2))
            *symbols, tone = keys_for([extra])
            press_all(session, symbols)
            record("insert a syllable mid-buffer", tone)
            record("delete mid-buffer", ["Backspace"])
            record("open the window mid-buffer", ["Down"])
            press_all(session, ["Down"])
            record("choose mid-buffer", ["Enter"])
            session.reset()
        session = engine.session(toneless=True)
        for start in range(0, len(syllables) - BUFFER + 1, 4 * BUFFER):
            *first, extra = syllables[start : start + BUFFER]
            press_all(session, [*keys_for(first, True), *["Left"] * (BUFFER // 2)])
            record("toneless key mid-buffer", keys_for([extra], True))
            session.reset()
    for _ in range(bench.size(20)):
        with bench.engine() as engine:
            session = engine.session()
            press_all(session, keys_for(["ㄧˋ"]))
            record("open the list of ㄧˋ, first time", ["Down"])
            record("turn its page", ["PageDown"])
            press_all(session, ["Escape"])
            record("open the list of ㄧˋ again", ["Down"])
    yield from (spread(name, times) for name, times in rows.items())
    edits = rows["insert a syllable mid-buffer"] + rows["delete mid-buffer"]
    yield Figure(
        "an edit mid-buffer, over a key at the end", "×", fmean(edits) / fmean(rows["key, second half of a buffer"])
    )


def commits(bench: Workbench) -> Iterator[Figure]:
    for name, learn, correct in (
        ("commit, learning off", False, False),
        ("commit", True, False),
        ("commit with a correction", True, True),
    ):
        with bench.engine() as engine:
            keys, times = commit_clauses(engine.session(learn=learn), bench.clauses, correct)
        yield spread(name, times)
        if learn and not correct:
            yield spread("key, between commits", keys)


def commit_clauses(session: Session, clauses: Sequence[Clause], correct: bool = False) -> tuple[list[int], list[int]]:
    """The times of the keys and of the commits. A correction picks the best candidate that changes the text."""
    keys: list[int] = []
    times: list[int] = []
    for clause in clauses:
        keys += press_all(session, keys_for(clause.syllables))
        if correct:
            guess = session.view.preedit
            others = [c for c in session.candidates(len(guess) // 2) if c.text != guess[c.start : c.end]]
            if others:
                session.choose(others[0])
        times += press_all(session, ["Enter"])
    return keys, times


def _keys(bench: Workbench, name: str, **options: object) -> Figure:
    with bench.engine() as engine:
        return spread(name, type_clauses(engine.session(**options), bench.clauses))
