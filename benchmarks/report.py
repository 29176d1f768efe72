"""One self-contained HTML page of tables and plots."""

from __future__ import annotations

from base64 import b64encode
from collections.abc import Iterable, Sequence
from html import escape
from os import PathLike
from pathlib import Path

from .accuracy import Accuracy
from .logs import write_file
from .scores import Scores
from .summary import accuracy_summary, simulation_summary
from .tables import Table, accuracy_tables, adaptation_tables, simulation_tables

_HEAD = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<title>Input method evaluation</title>
<style>
body { font: 15px/1.45 system-ui, "Noto Sans CJK TC", "PingFang TC", "Microsoft JhengHei", sans-serif;
       max-width: 88rem; margin: 2rem auto; padding: 0 1rem; color: #222; background: #fff }
section { display: flex; flex-wrap: wrap; gap: 1.5rem 2.5rem; align-items: start }
p { white-space: pre-wrap }
figure { margin: 0; max-width: 100%; overflow-x: auto }
img { width: 27rem; max-width: 100% }
table { border-collapse: collapse; font-variant-numeric: tabular-nums }
caption { font-weight: 600; text-align: left; white-space: nowrap }
th, td { padding: .15rem .6rem; text-align: right; border-bottom: 1px solid #ddd; white-space: nowrap }
tr > :first-child { text-align: left; padding-left: 0 }
figcaption { color: #666; font-size: 13px }
</style>
<h1>Input method evaluation</h1>
"""


def write_report(
    path: str | PathLike[str], scores: Scores | None = None, accuracy: Sequence[Accuracy] = (), source: str = "as given"
) -> None:
    """Of what `score_runs` gave, of what `evaluate` gave, or of both. `source` names the text."""
    page = _HEAD
    if accuracy:
        page += _paragraph(accuracy_summary(accuracy, source))
        page += _section("Accuracy", map(_table, accuracy_tables(accuracy)))
    if scores:
        from .plots import PLOTS, draw

        page += _paragraph(simulation_summary(scores, source))
        page += _section("Plots", [_image(draw(scores, plot), plot.title) for plot in PLOTS.values()])
        page += _section("Cost and effort", map(_table, simulation_tables(scores)))
        page += _section("By what adaptation saw", map(_table, adaptation_tables(scores)))
    write_file(path, page)


def write_plots(folder: str | PathLike[str], scores: Scores) -> None:
    """Write the plots of what `score_runs` gave, one SVG file each."""
    from .plots import PLOTS, draw

    for name, plot in PLOTS.items():
        write_file(Path(folder) / f"{name}.svg", draw(scores, plot))


def _paragraph(lines: Iterable[str]) -> str:
    return "<p>" + "\n".join(map(escape, lines)) + "</p>\n"


def _section(title: str, parts: Iterable[str]) -> str:
    body = "\n".join(parts)
    return f"<h2>{title}</h2>\n<section>\n{body}\n</section>\n" if body else ""


def _image(svg: str, title: str) -> str:
    return f'<img alt="{escape(title)}" src="data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}">'


def _table(table: Table) -> str:
    rows = [_row("th", table.header), *[_row("td", row) for row in table.rows]]
    return (
        f"<figure><table><caption>{escape(table.title)}</caption>{''.join(rows)}</table>"
        f"<figcaption>{escape(table.note)}</figcaption></figure>"
    )


def _row(tag: str, cells: Sequence[str]) -> str:
    return "<tr>" + "".join([f"<{tag}>{escape(cell)}</{tag}>" for cell in cells]) + "</tr>"
