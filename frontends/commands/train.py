"""`shunshou train`: texts and word lists in, a model folder out."""

from __future__ import annotations

import shlex
from pathlib import Path

import click

from ..terminal import safe
from .common import only_flags, report

_PATH = click.Path(exists=True, path_type=Path)
_LIST_WEIGHT = 0.02  # of a user's list, beside 1 for the shipped lexicon
_SKIPS_SHOWN = 20


@click.command("train")
@click.argument("texts", nargs=-1, type=_PATH)
@click.option(
    "-o", "--output", required=True, type=click.Path(file_okay=False, path_type=Path), help="The model folder."
)
@click.option("--words", multiple=True, type=_PATH, help="A list of words to add, with or without readings and counts.")
@click.option("--recipe", type=_PATH, help="A TOML file that names the texts, lists and settings instead.")
@click.option("--sources", type=_PATH, help="The folder that the recipe's paths are under.")
@click.option("--verbose", is_flag=True, help=f"Name everything that is skipped, not only the first {_SKIPS_SHOWN}.")
def command(
    texts: tuple[Path, ...],
    output: Path,
    words: tuple[Path, ...],
    recipe: Path | None,
    sources: Path | None,
    verbose: bool,
) -> None:
    """Train a model on text files and folders. Use it with --model."""
    only_flags()
    if recipe and (texts or words):
        raise click.UsageError("a recipe names its own texts and word lists; give one or the other")
    if not recipe and not texts:
        raise click.UsageError("give text files or folders to train on, or --recipe")
    if sources and not recipe:
        raise click.UsageError("--sources goes with --recipe")
    from rich.console import Console
    from rich.progress import Progress, TimeElapsedColumn

    from ...lm.training import STEPS, Recipe, Text, WordList, read_recipe, train

    lists = [WordList(path, weight=_LIST_WEIGHT, unlisted_count=1) for path in words]
    plan = read_recipe(recipe, sources) if recipe else Recipe([Text(path) for path in texts], lists)
    console, skipped, begun = Console(stderr=True), list[str](), iter(range(STEPS))
    columns = (*Progress.get_default_columns()[:-1], TimeElapsedColumn())
    try:
        with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as progress:
            task = progress.add_task("", total=STEPS)

            def step(name: str) -> None:
                progress.update(task, description=name, completed=next(begun, STEPS))

            train(plan, output, step=step, skip=skipped.append)
    finally:  # what was skipped may be why it failed
        _report_skipped(skipped, len(skipped) if verbose else _SKIPS_SHOWN)
    _report_form(output, plan.word_ngrams > 0)
    print(f"Trained. Use it with: shunshou --model {safe(shlex.quote(str(output)))}")


def _report_skipped(skipped: list[str], limit: int) -> None:
    for cause in skipped[:limit]:
        report(f"skipped {cause}")
    if len(skipped) > limit:
        report(f"skipped {len(skipped) - limit:,} more; --verbose names them all")


def _report_form(folder: Path, has_words: bool) -> None:
    from ...lm.model import CHARACTERS, WORDS

    arpa: list[str] = []
    for name in (WORDS, CHARACTERS) if has_words else (CHARACTERS,):
        with (folder / name).open("rb") as file:
            if file.read(6) == b"\\data\\":
                arpa.append(name)
    if arpa:
        report(
            f"KenLM's build_binary is not on PATH, so ARPA form was kept for {' and '.join(arpa)}: "
            "it works, but is larger and slower to load"
        )
