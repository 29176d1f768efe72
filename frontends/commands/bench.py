"""`shunshou bench`"""

from __future__ import annotations

import os
import platform
from pathlib import Path

import click

from ...benchmarks.clauses import read_clauses
from ...benchmarks.speed import GROUPS, QUICK, measure_speed
from ...benchmarks.tables import speed_table
from .common import only_flags
from .lab import available_peers, first_flag, json_flag, peers_flag, print_json, print_tables, text_file


@click.command()
@text_file
@click.option("--group", "groups", multiple=True, type=click.Choice(list(GROUPS)), help="Time this. May be repeated.")
@click.option("--all", "everything", is_flag=True, help="Time every group but the peers. It takes minutes.")
@peers_flag
@first_flag
@click.option("--scale", type=click.FloatRange(0.001, 10), default=1.0, help="Multiply the large inputs' sizes.")
@json_flag
def command(
    file: Path | None,
    groups: tuple[str, ...],
    everything: bool,
    peers: bool,
    first: int | None,
    scale: float,
    as_json: bool,
) -> None:
    """Time candidate ranking, start-up and more.

    FILE is Chinese text, or lines of text<TAB>syllables. Without it, a sample is used. Your profile is not.
    """
    only_flags()
    names = [name for name in GROUPS if name != "peers"] if everything else list(groups or QUICK)
    if peers or "peers" in groups:
        available_peers()  # to name those that are missing
        names.append("peers")
    clauses = read_clauses(file, first)
    results = measure_speed(list(dict.fromkeys(names)), clauses, scale)
    machine = f"Python {platform.python_version()}, {platform.system()} {platform.machine()}, {os.cpu_count()} cores"
    syllables = sum([len(clause.syllables) for clause in clauses])
    if as_json:
        figures = {group: {figure.name: figure.plain() for figure in found} for group, found in results}
        print_json({"machine": machine, "clauses": len(clauses), "syllables": syllables, **figures})
    else:
        click.echo(f"{len(clauses):,} clauses, {syllables:,} syllables; {machine}\n")
        print_tables(speed_table(group, found) for group, found in results)
