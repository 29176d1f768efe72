"""`shunshou complete`"""

from __future__ import annotations

import sys
from io import BufferedIOBase
from pathlib import Path
from typing import cast

import click

from ...dicts.errors import FileError, ShunshouError
from ...dicts.textfiles import MAX_DOCUMENT_MB, read_text
from ...engine import COMPLETION_METHODS, Completion, Engine
from ..lines import blocks_of
from .common import engine_flags, open_engine, report, safe, settings

_SIMILARITY = 0.7


@click.command()
@click.argument("text", required=False)
@click.option(
    "--method",
    type=click.Choice(COMPLETION_METHODS),
    default="partial",
    help="partial (the default) goes as far as is likely. The others give the rest of the most similar sentence, "
    "among all or among the clusters' characteristic ones.",
)
@click.option(
    "--similarity",
    type=click.FloatRange(0, 1),
    default=_SIMILARITY,
    help=f"The least cosine for retrieval and clustering. Default: {_SIMILARITY}.",
)
@click.option("--clusters", type=click.IntRange(1), metavar="N", help="List the N largest clusters of your sentences.")
@click.option("--forget", metavar="SENTENCE", help="Erase one stored sentence.")
@click.option("--forget-all", is_flag=True, help="Erase every stored sentence. Learned phrases stay.")
@click.option(
    "--evaluate",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="Learn three quarters of a text and measure on the rest. Your profile is not used.",
)
@click.option("--plots", type=click.Path(file_okay=False, path_type=Path), help="With --evaluate: a folder for SVGs.")
@click.option("--json", "as_json", is_flag=True, help="With --evaluate: print JSON instead of tables.")
@engine_flags
def command(
    text: str | None,
    method: str,
    similarity: float,
    clusters: int | None,
    forget: str | None,
    forget_all: bool,
    evaluate: Path | None,
    plots: Path | None,
    as_json: bool,
) -> None:
    """Finish a sentence from your own writing, which `shunshou profile learn` teaches.

    Prints each continuation of TEXT with its confidence. Without TEXT, prints the best for each line of standard input.
    """
    if sum([text is not None, bool(clusters), forget is not None, forget_all, bool(evaluate)]) > 1:
        raise click.UsageError("give only one of TEXT, --clusters, --forget, --forget-all and --evaluate")
    if (plots or as_json) and not evaluate:
        raise click.UsageError("--plots and --json go with --evaluate")
    if evaluate:
        _evaluate(evaluate, plots, as_json)
    elif forget is not None or forget_all:
        _forget(open_engine(read_only=True), forget)
    elif clusters:
        for sentence, size in _engine_with_sentences().clusters()[:clusters]:
            click.echo(f"{size}\t{safe(sentence)}")
    elif text is not None:
        found = _proposals(_engine_with_sentences(), text, method, similarity)
        for completion in found:
            click.echo(_line(completion))
        if not found:
            report("nothing is likely enough to propose")
    elif not sys.stdin or sys.stdin.isatty():
        raise click.UsageError("give the start of a sentence, such as: shunshou complete 感謝您的")
    else:
        engine = _engine_with_sentences()
        for block in blocks_of(cast(BufferedIOBase, sys.stdin.buffer), "standard input"):
            for line in block.lines:
                found = _proposals(engine, line, method, similarity)
                click.echo(_line(found[0]) if found else "")


def _engine_with_sentences() -> Engine:
    engine = open_engine(read_only=True)
    if not engine.sentences():
        report("no sentences are stored yet; teach some with: shunshou profile learn FILE")
    return engine


def _proposals(engine: Engine, text: str, method: str, similarity: float) -> list[Completion]:
    return [found for found in engine.complete(text, method) if method == "partial" or found.confidence >= similarity]


def _line(completion: Completion) -> str:
    return f"{safe(completion.text)}\t{completion.confidence:.2f}"


def _forget(engine: Engine, sentence: str | None) -> None:
    if sentence is None:
        engine.forget_sentences()
    else:
        engine.forget_sentence(sentence)
    if engine.warning:
        raise ShunshouError(f"not erased: {engine.warning}")
    click.echo("Erased every sentence." if sentence is None else "Erased the sentence.")


def _evaluate(file: Path, plots: Path | None, as_json: bool) -> None:
    from importlib import import_module

    from ...benchmarks import completion
    from . import lab

    if plots:
        import_module("...benchmarks.plots", __package__)  # without matplotlib, stop before the long part
    with Engine(model=settings().get("model")) as engine:
        scores = completion.evaluate(engine, read_text(file, MAX_DOCUMENT_MB))
    if as_json:
        lab.print_json(scores)
    else:
        lab.print_tables(completion.tables(scores))
    if plots:
        try:
            plots.mkdir(parents=True, exist_ok=True)
            for name, svg in completion.drawings(scores).items():
                (plots / f"{name}.svg").write_text(svg, "utf-8")
        except OSError as error:
            raise FileError(f"{error.filename}: {error.strerror}") from error
