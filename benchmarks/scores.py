"""From runs to every figure of the talks, as plain values that JSON can hold."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import accumulate, pairwise
from statistics import StatisticsError, correlation, fmean
from typing import Any, TypeVar

from ..dicts.errors import ShunshouError
from ..engine import Engine
from . import metrics
from .adaptation import LEVELS, ClassScore, score_by_class, steps_at
from .effort import Efforts, efforts_of
from .logs import Entry, Run, Setting
from .simulation import BASELINE, SUPERVISED, UNSUPERVISED, main_k, unadapted

Scores = dict[str, Any]
T = TypeVar("T")

_REUSE_POINTS, _LEARNING_POINTS = 20, 10


def score_runs(runs: Iterable[Run]) -> Scores:
    """The engines' figures under "engines", with the first one's headline figures also at the top."""
    engines: dict[str, dict[Setting, list[Entry]]] = {}
    text: str | None = None
    for engine, setting, entries in runs:
        typed = "".join([entry.wanted.text for entry in entries])
        if typed != (text := text or typed):
            raise ShunshouError(
                f"a run of {engine} is of another text ({len(typed):,} characters, against {len(text):,}); "
                "only runs of one text can be scored together"
            )
        if setting in engines.setdefault(engine, {}):
            raise ShunshouError(f"there are two runs of {engine} at k = {setting.k} and ρ = {setting.rho:.0%}")
        engines[engine][setting] = entries
    if not text:
        raise ShunshouError("there are no runs to score")
    scored = {engine: _score_engine(settings) for engine, settings in engines.items()}
    first = next(iter(engines))
    words = [word for entry in next(iter(engines[first].values())) for word in entry.wanted.words]
    return {
        "engine": first,
        "characters": len(text),
        "words": len(words),
        **scored[first]["headline"],
        "reuse": reuse_curve(words),
        "engines": scored,
    }


def score_entries(entries: Sequence[Entry], baseline: Sequence[Entry] | None = None) -> Scores:
    """One run's figures. The error ratio needs the same engine's run without learning."""
    counts, wrong = metrics.counts_of(entries), metrics.wrong_characters(entries)
    picks = [pick for entry in entries for pick in entry.picks]
    scores: Scores = {
        "car": 1 - fmean(wrong),
        "unadapted_car": 1 - fmean(metrics.wrong_characters(baseline)) if baseline else None,
        "msd_error_rate": metrics.msd_error_rate([(entry.wanted.text, entry.final) for entry in entries]),
        "total_error_rate": counts.total_error_rate,
        "kspc": (sum([entry.keys for entry in entries]) + counts.fixing_keys) / len(wrong),
        "kspc_from_counts": counts.kspc,
        "selections_per_100": 100 * len(picks) / len(wrong),
        "ac": counts.amortized_cost,
        "ac_lower": counts.cost_bounds[0],
        "ac_upper": counts.cost_bounds[1],
        "hick_seconds": metrics.mean_hick_time(entries),
        "fitts_seconds": metrics.fitts_time(),
        "mac": metrics.maximally_amortized_cost(entries),
        "error_ratio": metrics.error_ratio(baseline, entries) if baseline else None,
    }
    for name, values in efforts_of(entries)._asdict().items():
        scores[f"{name}_mean"] = fmean(values) if values else None
        scores[f"{name}_max"] = max(values, default=None)
        scores[f"{name}_chunks"] = len(values)
    return scores


def reuse_curve(words: Sequence[str]) -> list[Scores]:
    """For each stretch of a text: where it ends, in KB of UTF-8, and the share of its words that came before."""
    firsts = {word: at for at, word in reversed(list(enumerate(words)))}
    offsets = list(accumulate([len(word.encode(errors="replace")) for word in words]))
    return [
        {"kb": offsets[part[-1]] / 1024, "share": fmean([firsts[words[at]] < at for at in part])}
        for part in _parts(range(len(words)), _REUSE_POINTS)
    ]


def _score_engine(runs: dict[Setting, list[Entry]]) -> Scores:
    learning = sorted([s for s in runs if s.learning == "all"] or runs)
    rho = max([setting.rho for setting in learning])
    k = main_k([setting.k for setting in learning if setting.rho == rho])
    rows = {s: {"k": s.k, "rho": s.rho, **score_entries(runs[s], runs.get(unadapted(s)))} for s in learning}
    main = next(setting for setting in learning if setting[:2] == (k, rho))
    by_rho = [row for row in rows.values() if row["k"] == k]
    return {
        "headline": rows[main],
        "by_k": [row for row in rows.values() if row["rho"] == rho],
        "by_rho": by_rho,
        "correlation_with_car": {name: _correlation(by_rho, f"{name}_mean") for name in Efforts._fields},
        "learning_curve": _learning_curve(runs[main]),
        "unadapted_curve": _learning_curve(runs.get(unadapted(main), [])),
        "adaptation": _adaptation(runs),
    }


def _correlation(rows: Sequence[Scores], name: str) -> float | None:
    known = [row for row in rows if row[name] is not None]
    try:
        return correlation([row[name] for row in known], [row["car"] for row in known]) if len(known) > 2 else None
    except StatisticsError:  # one of them never changes
        return None


def _learning_curve(entries: Sequence[Entry]) -> list[Scores]:
    wrong = metrics.wrong_characters(entries)
    return [
        {"characters": part[-1] + 1, "error_percent": 100 * fmean([wrong[at] for at in part])}
        for part in _parts(range(len(wrong)), _LEARNING_POINTS)
    ]


def _adaptation(runs: dict[Setting, list[Entry]]) -> Scores:
    """By kind of adaptation, level, system and class."""
    tables: Scores = {}
    with Engine() as engine:
        segment = cache(engine.segment)
        for kind, setting in (("unsupervised", UNSUPERVISED), ("supervised", SUPERVISED)):
            if setting not in runs or len(runs.get(BASELINE, ())) != len(runs[setting]):
                continue
            half = len(runs[setting]) // 2
            for level in LEVELS:
                seen = steps_at(level, runs[setting][:half], segment)
                tables.setdefault(kind, {})[level] = {
                    system: _plain(score_by_class(seen, steps_at(level, entries[half:], segment), kind == "supervised"))
                    for system, entries in (("baseline", runs[BASELINE]), ("adapted", runs[setting]))
                }
    return tables


def _plain(classes: dict[str, ClassScore]) -> Scores:
    return {name: {**score._asdict(), "wer": score.wer, "coverage": score.coverage} for name, score in classes.items()}


def _parts(items: Sequence[T], count: int) -> list[Sequence[T]]:
    ends = sorted({len(items) * part // count for part in range(count + 1)})
    return [items[start:end] for start, end in pairwise(ends)]
