"""`shunshou eval`"""

from __future__ import annotations

from functools import partial
from pathlib import Path

import click

from ...benchmarks.accuracy import evaluate
from ...benchmarks.clauses import read_clauses
from ...benchmarks.report import write_report
from ...benchmarks.summary import SAMPLE, accuracy_summary
from ...benchmarks.tables import accuracy_tables
from . import lab
from .common import only_flags


@click.command()
@lab.text_file
@lab.engines_flag
@lab.model_flag
@lab.peers_flag
@click.option("--toneless", is_flag=True, help="Type no tone keys.")
@lab.first_flag
@lab.report_flag
@lab.json_flag
def command(
    file: Path | None,
    engines: tuple[str, ...],
    model: str | None,
    peers: bool,
    toneless: bool,
    first: int | None,
    page: Path | None,
    as_json: bool,
) -> None:
    """Measure how often the first guess is right.

    FILE is Chinese text, or lines of text<TAB>syllables. Without it, a hard sample is used. Your profile is not.
    """
    before = only_flags("model", "toneless")  # those before the subcommand
    model, toneless = before.get("model", model), toneless or before.get("toneless", False)
    lab.spare_input(page, file)
    clauses = read_clauses(file, first)
    results = [
        evaluate(clauses, name, toneless, progress=partial(lab.progress, label=name))
        for name in lab.chosen_engines(engines, peers, model)
    ]
    source = file.name if file else SAMPLE
    if page:
        write_report(page, accuracy=results, source=source)
    if as_json:
        plain = [r._asdict() | {"confusions": [confusion._asdict() for confusion in r.confusions]} for r in results]
        lab.print_json(plain[0] | {"engines": {result["engine"]: result for result in plain}})
    else:
        lab.print_lines(accuracy_summary(results, source))
        lab.print_tables(accuracy_tables(results))
