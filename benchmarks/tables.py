"""Figures laid out as tables of text, for the terminal and the report alike."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from .accuracy import Accuracy
    from .scores import Scores
    from .speed.figures import Figure


class Table(NamedTuple):
    """Cells of plain text. Whoever shows them must escape them."""

    title: str
    header: list[str]
    rows: list[list[str]]
    note: str = ""


# Label, key and format.
_HEADLINE = (
    ("Context length k (0: whole clauses)", "k", "d"),
    ("Correction rate ρ", "rho", ".0%"),
    ("Character accuracy (CAR)", "car", ".2%"),
    ("CAR without learning", "unadapted_car", ".2%"),
    ("MSD error rate", "msd_error_rate", ".2%"),
    ("Total error rate", "total_error_rate", ".2%"),
    ("Keys per character (KSPC)", "kspc", ".3f"),
    ("KSPC from counts", "kspc_from_counts", ".3f"),
    ("Selections per 100 characters", "selections_per_100", ".2f"),
    ("Amortized cost (AC)", "ac", ".4f"),
    ("AC, lower bound", "ac_lower", ".4f"),
    ("AC, upper bound", "ac_upper", ".4f"),
    ("Hick's time, s", "hick_seconds", ".2f"),
    ("Fitts' time, s", "fitts_seconds", ".2f"),
    ("Maximally amortized cost (MAC)", "mac", ".4f"),
    ("Error ratio", "error_ratio", ".2f"),
    ("Futile effort, mean", "futile_effort_mean", ".2f"),
    ("Beneficial effort, mean", "beneficial_effort_mean", ".2f"),
    ("Utility, mean", "utility_mean", ".2f"),
)
_BY_RHO = (
    ("ρ", "rho", ".0%"),
    ("CAR", "car", ".2%"),
    ("MSD", "msd_error_rate", ".2%"),
    ("AC", "ac", ".3f"),
    ("Ef max", "futile_effort_max", "d"),
    ("Ef mean", "futile_effort_mean", ".2f"),
    ("Eb max", "beneficial_effort_max", "d"),
    ("Eb mean", "beneficial_effort_mean", ".2f"),
    ("U max", "utility_max", "d"),
    ("U mean", "utility_mean", ".2f"),
)
_ACCURACY = (
    ("Characters wrong, %", "error_percent", ".2f"),
    ("Character accuracy, %", "character_accuracy_percent", ".2f"),
    ("Clause accuracy, %", "clauses_right_percent", ".1f"),
    ("Rank of the right candidate, mean", "rank_mean", ".2f"),
    ("Rank of the right candidate, median", "rank_median", "g"),
    ("Right candidate among the first nine, %", "first_page_percent", ".1f"),
    ("Characters that could not be corrected", "not_corrected", "d"),
)
_CLASS_COLUMNS = {
    "Ins": "insertions",
    "F.P.": "false_positives",
    "Corr": "correct",
    "Del": "deletions",
    "Sub": "substitutions",
    "WER": "wer",
    "Cover": "coverage",
}


def speed_table(group: str, figures: Sequence[Figure]) -> Table:
    """One group of `measure_speed`'s figures."""

    def number(value: float | None) -> str:
        return "" if value is None else format(value, ",.2f" if abs(value) < 10 else ",.1f")

    rows = [[f.name, f.unit, *map(number, f[2:5]), "" if f.p50 is None else f"{f.samples:,}"] for f in figures]
    if all(figure.p50 is None for figure in figures):
        return Table(group, ["", "unit", "value"], [row[:3] for row in rows])
    return Table(group, ["", "unit", "mean", "p50", "p99", "samples"], rows)


def accuracy_tables(results: Sequence[Accuracy]) -> Iterator[Table]:
    """What `evaluate` gave, with the engines side by side."""
    yield Table(
        f"First guesses: {results[0].clauses:,} clauses, {results[0].characters:,} characters",
        ["", *[result.engine for result in results]],
        [[label, *[_cell(getattr(result, key), form) for result in results]] for label, key, form in _ACCURACY],
        "Ranks are taken at errors, in the engine's own window.",
    )
    for result in results:
        if result.confusions:
            rows = [list(map(str, confusion)) for confusion in result.confusions]
            yield Table(f"Commonest confusions: {result.engine}", ["wanted", "guessed", "times", "example"], rows)


def simulation_tables(scores: Scores) -> Iterator[Table]:
    """The costs and efforts in what `score_runs` gave."""
    engines: Scores = scores["engines"]
    yield Table(
        f"Simulated typing: {scores['words']:,} words, {scores['characters']:,} characters",
        ["", *engines],
        [[label, *[_cell(e["headline"][key], form) for e in engines.values()]] for label, key, form in _HEADLINE],
    )
    ks = sorted({row["k"] for engine in engines.values() for row in engine["by_k"]})
    for title, key, form in (("MAC over k", "mac", ".4f"), ("Error ratio over k", "error_ratio", ".2f")):
        columns = [{row["k"]: row[key] for row in engine["by_k"]} for engine in engines.values()]
        yield Table(title, ["k", *engines], [[str(k), *[_cell(c.get(k), form) for c in columns]] for k in ks])
    for name, engine in engines.items():
        yield Table(
            f"Effort over ρ: {name}",
            [label for label, _, _ in _BY_RHO],
            [[_cell(row[key], form) for _, key, form in _BY_RHO] for row in engine["by_rho"]],
            "Ef: futile effort. Eb: beneficial effort. U: utility.",
        )
    yield Table(
        "Correlation with CAR across ρ",
        ["", "Ef mean", "Eb mean", "U mean"],
        [[name, *[_cell(r, ".2f") for r in e["correlation_with_car"].values()]] for name, e in engines.items()],
    )
    rows = [[f"{point['kb']:.1f}", f"{point['share']:.0%}"] for point in scores["reuse"][::-3]]
    yield Table("Vocabulary reuse", ["offset, KB", "words seen before"], rows[::-1])


def adaptation_tables(scores: Scores) -> Iterator[Table]:
    """The scores by what adaptation saw, for each engine, kind of adaptation and level."""
    for name, engine in scores["engines"].items():
        for kind, levels in engine["adaptation"].items():
            for level, systems in levels.items():
                rows = [
                    [seen, system, *[f"{classes[seen][key]:.2f}" for key in _CLASS_COLUMNS.values()]]
                    for seen in systems["baseline"]
                    for system, classes in systems.items()
                ]
                title = f"{kind.capitalize()} adaptation, by {level}: {name}"
                yield Table(title, ["", "", *_CLASS_COLUMNS], rows, f"In percent of the second half's {level}s.")


def _cell(value: Any, form: str) -> str:
    return "–" if value is None else format(value, form)
