"""The talks' plots, as SVG. This is the one module that needs matplotlib."""

# pyright: reportUnknownMemberType=false, reportUnknownVariableType=false

from __future__ import annotations

import warnings
from io import StringIO
from typing import Any, NamedTuple

from ..dicts.errors import ShunshouError
from .scores import Scores

try:
    from matplotlib import rc_context
    from matplotlib.figure import Figure
    from matplotlib.ticker import MaxNLocator, PercentFormatter
except ImportError as error:
    raise ShunshouError("plots need matplotlib: install shunshou[plots]") from error


class Plot(NamedTuple):
    """Which rows of the scores to draw, and which two of their keys."""

    title: str
    series: str  # in an engine's scores
    x: str
    y: str


PLOTS = {
    "mac": Plot("Maximally amortized cost", "by_k", "k", "mac"),
    "error-ratio": Plot("Errors introduced per error removed", "by_k", "k", "error_ratio"),
    "beneficial-effort": Plot("Beneficial effort, mean", "by_rho", "rho", "beneficial_effort_mean"),
    "futile-effort": Plot("Futile effort, mean", "by_rho", "rho", "futile_effort_mean"),
    "utility": Plot("Utility, mean", "by_rho", "rho", "utility_mean"),
    "learning": Plot("Characters wrong, % (dotted: without learning)", "learning_curve", "characters", "error_percent"),
    "reuse": Plot("Words seen before", "reuse", "kb", "share"),
}
_AXES = {
    "k": "context length k, words",
    "rho": "correction rate ρ",
    "characters": "characters typed",
    "kb": "offset, KB",
    "threshold": "threshold of similarity or confidence",
    "words": "fragment length, words",
}
_STYLE: Any = {
    "svg.fonttype": "none",  # the browser draws the text, so any script renders
    "svg.hashsalt": "shunshou",  # the same figures give the same file
    "text.parse_math": False,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.grid": True,
    "grid.alpha": 0.3,
}
_MARKERS = "os^Dv<>"


def draw(scores: Scores, plot: Plot) -> str:
    """One plot, with a line for each engine, as the text of an SVG file."""
    with rc_context(_STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph")
        figure = Figure((5, 3.4), layout="constrained")
        axes = figure.subplots()
        axes.set(title=plot.title, xlabel=_AXES[plot.x])
        sources: Scores = {"": scores} if plot.series == "reuse" else scores["engines"]
        for number, source in enumerate(sources.values()):
            marker = _MARKERS[number % len(_MARKERS)]
            axes.plot(*_points(source[plot.series], plot), color=f"C{number}", marker=marker, markersize=4)
        if plot.series != "reuse":
            names = ["".join(filter(str.isprintable, name))[:24] for name in sources]
            figure.legend(list(axes.lines), names, loc="outside lower center", ncols=4, frameon=False)
        if plot.series == "learning_curve":
            for number, source in enumerate(sources.values()):
                axes.plot(*_points(source["unadapted_curve"], plot), color=f"C{number}", linestyle=":")
        axes.set_ylim(bottom=0)
        if plot.x == "k":
            axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
        if plot.x == "rho":
            axes.xaxis.set_major_formatter(PercentFormatter(1, 0))
        if plot.y == "share":
            axes.yaxis.set_major_formatter(PercentFormatter(1, 0))
        svg = StringIO()
        figure.savefig(svg, format="svg", metadata={"Date": None, "Creator": None})
    return svg.getvalue()


def _points(rows: list[Scores], plot: Plot) -> tuple[list[float], list[float]]:
    known = [row for row in rows if row[plot.y] is not None]
    return [row[plot.x] for row in known], [row[plot.y] for row in known]
