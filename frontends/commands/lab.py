"""What `bench`, `eval` and `simulate` share: flags, tables and progress bars."""

from __future__ import annotations

import json
from collections.abc import Iterable
from pathlib import Path
from typing import TypeVar

import click
from rich import box
from rich.console import Console
from rich.progress import track
from rich.table import Column
from rich.table import Table as Grid

from ...benchmarks.drivers import OURS, PEERS, WITH_MODEL, installed_peers, open_driver
from ...benchmarks.tables import Table
from .common import report, safe

T = TypeVar("T")

text_file = click.argument("file", required=False, type=click.Path(path_type=Path))
first_flag = click.option("--first", type=click.IntRange(1), metavar="N", help="Use only the first N clauses.")
json_flag = click.option("--json", "as_json", is_flag=True, help="Print one JSON object instead of tables.")
peers_flag = click.option("--peers", is_flag=True, help="Also measure the other engines that are installed.")
engines_flag = click.option(
    "--engine",
    "engines",
    multiple=True,
    metavar="NAME",
    help=f"Measure this engine: {OURS} (the default), {WITH_MODEL}MODEL-FOLDER, {', '.join(PEERS)} or module:Class. "
    "May be repeated.",
)
model_flag = click.option("--model", metavar="FOLDER", help="Measure a model that `shunshou train` made.")
report_flag = click.option(
    "--report", "page", type=click.Path(dir_okay=False, path_type=Path), help="Also write a self-contained HTML page."
)


def chosen_engines(engines: tuple[str, ...], peers: bool, model: str | None) -> list[str]:
    """The engines that the flags name, each once."""
    names = list(engines or [OURS]) if model is None else [WITH_MODEL + model, *engines]
    for name in names:
        with open_driver(name):  # a missing one is refused before any long run
            pass
    return list(dict.fromkeys([*names, *(available_peers() if peers else [])]))


def available_peers() -> list[str]:
    """The peers that start. Each of the others is reported."""
    names, notes = installed_peers()
    for note in notes:
        report(note)
    return names


def spare_input(page: Path | None, *inputs: Path | None) -> None:
    """Refuse a report that would overwrite an input."""
    if page and page.exists() and any(path and path.exists() and path.samefile(page) for path in inputs):
        raise click.UsageError(f"--report would overwrite {page}, which is the input")


def progress(work: Iterable[T], label: str, total: int | None = None) -> Iterable[T]:
    """Go through the work, with a bar if standard error is a terminal."""
    console = Console(stderr=True)
    return track(work, label, total, console=console, transient=True, disable=not console.is_terminal)


def print_json(value: object) -> None:
    click.echo(json.dumps(value, ensure_ascii=False, indent=1))


def print_lines(lines: Iterable[str]) -> None:
    for line in lines:
        click.echo(safe(line))
    click.echo()


def print_tables(tables: Iterable[Table]) -> None:
    console = Console(markup=False, emoji=False, highlight=False)
    for title, header, rows, note in tables:
        numeric = [all(cell.isascii() or cell == "–" for cell in column) for column in zip(*rows, strict=True)]
        columns = [
            Column(safe(name), justify="right" if at and numeric[at] else "left", overflow="fold")
            for at, name in enumerate(header)
        ]
        grid = Grid(*columns, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
        for row in rows:
            grid.add_row(*map(safe, row))
        console.print(safe(title), style="bold")
        console.print(grid)
        console.print(note + "\n" if note else "", style="dim")
