"""`shunshou simulate`"""

from __future__ import annotations

import os
from importlib import import_module
from pathlib import Path

import click

from ...benchmarks.clauses import read_clauses
from ...benchmarks.logs import Run, log_name, read_logs, write_log
from ...benchmarks.report import write_plots, write_report
from ...benchmarks.scores import score_runs
from ...benchmarks.simulation import KS, MAIN_K, RHOS, cut_as, settings_for, sweep
from ...benchmarks.summary import SAMPLE, simulation_summary
from ...benchmarks.tables import adaptation_tables, simulation_tables
from . import lab
from .common import only_flags

_FOLDER = click.Path(file_okay=False, path_type=Path)


@click.command()
@lab.text_file
@lab.engines_flag
@lab.model_flag
@lab.peers_flag
@click.option(
    "-k",
    "ks",
    multiple=True,
    type=click.IntRange(0),
    metavar="WORDS",
    help="Words before each commit; 0 is whole clauses. May be repeated. Default: 1 to 10.",
)
@click.option(
    "--rho",
    "percents",
    multiple=True,
    type=click.IntRange(0, 100),
    metavar="PERCENT",
    help="Share of errors corrected, besides 100. May be repeated. Default: 10, 20 … 90.",
)
@click.option("--adaptation/--no-adaptation", default=True, help="Score by what adaptation saw.")
@click.option("--seed", default=0, help="Decides which errors the typist corrects.")
@lab.first_flag
@click.option("--jobs", type=click.IntRange(1), default=os.cpu_count() or 1, help="Processes. Default: one a core.")
@click.option("--save", type=_FOLDER, help="Write each run's log into this folder.")
@click.option(
    "--log",
    "logs",
    multiple=True,
    type=click.Path(path_type=Path),
    help="Score this log or folder of logs: alone, or beside FILE's runs. May be repeated.",
)
@click.option("--tables", is_flag=True, help="Also print every metric. -k and --rho imply it.")
@lab.report_flag
@click.option("--plots", type=_FOLDER, help="Also write the plots into this folder, as SVG.")
@lab.json_flag
def command(
    file: Path | None,
    engines: tuple[str, ...],
    model: str | None,
    peers: bool,
    ks: tuple[int, ...],
    percents: tuple[int, ...],
    adaptation: bool,
    seed: int,
    first: int | None,
    jobs: int,
    save: Path | None,
    logs: tuple[Path, ...],
    tables: bool,
    page: Path | None,
    plots: Path | None,
    as_json: bool,
) -> None:
    """Measure what corrections cost and teach, with a simulated typist.

    FILE is Chinese text, or lines of text<TAB>syllables. Without it, a hard sample is used. Your profile is not.
    """
    model = only_flags("model").get("model", model)  # it may come before the subcommand
    lab.spare_input(page, file, *logs)
    if page or plots:
        import_module("...benchmarks.plots", __package__)  # without matplotlib, stop before the long part
    logged = read_logs(*logs) if logs else []
    runs: list[Run] = []
    tables, source = tables or bool(ks or percents), "as logged"
    if file or engines or model or peers or not logs:
        clauses, names = read_clauses(file, first), lab.chosen_engines(engines, peers, model)
        if logged:
            clauses = cut_as(logged[0], clauses)
        source = file.name if file else SAMPLE
        if tables or as_json or page or plots or save:
            settings = settings_for(ks or KS, [percent / 100 for percent in percents] or RHOS, adaptation)
        else:  # the summary needs only two runs of the 32
            settings = settings_for([MAIN_K], [], adaptation=False)
        for run in lab.progress(sweep(clauses, names, settings, seed, jobs), "Typing", len(names) * len(settings)):
            runs.append(run)
            if save:
                write_log(run, save / log_name(run))
        runs.sort(key=lambda run: names.index(run.engine))
    elif ks or percents or first or save:
        raise click.UsageError("-k, --rho, --first and --save are for new runs: give FILE too, or only --log")
    scores = score_runs(runs + logged)
    if page:
        write_report(page, scores, source=source)
    if plots:
        write_plots(plots, scores)
    if as_json:
        lab.print_json(scores)
        return
    lab.print_lines(simulation_summary(scores, source))
    if tables:
        lab.print_tables([*simulation_tables(scores), *adaptation_tables(scores)])
    else:
        click.echo("--tables prints every metric, and --report draws them.")
