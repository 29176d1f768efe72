"""`shunshou complete`"""

from __future__ import annotations

import sys
from collections.abc import Callable
from io import BufferedIOBase
from pathlib import Path
from typing import cast

import click

from ...dicts.errors import FileError, ShunshouError
from ...dicts.textfiles import MAX_DOCUMENT_MB, read_text
from ...engine import Engine
from ...engine.completion.retrieval import Retriever, by_terms
from ...engine.completion.sentences import open_sentence
from ..lines import blocks_of
from .common import engine_flags, open_engine, report, safe, settings

_METHODS = ("partial", "retrieval", "clustering")
_SIMILARITY = 0.7


@click.command()
@click.argument("text", required=False)
@click.option(
    "--method",
    type=click.Choice(_METHODS),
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
        _list_clusters(_engine_with_sentences(), clusters)
    elif text is not None:
        found = _completer(_engine_with_sentences(), method, similarity)(text)
        for rest, score in found:
            click.echo(f"{safe(rest)}\t{score:.2f}")
        if not found:
            report("nothing is likely enough to propose")
    elif not sys.stdin or sys.stdin.isatty():
        raise click.UsageError("give the start of a sentence, such as: shunshou complete 感謝您的")
    else:
        complete = _completer(_engine_with_sentences(), method, similarity)
        for block in blocks_of(cast(BufferedIOBase, sys.stdin.buffer), "standard input"):
            for line in block.lines:
                click.echo("".join([f"{safe(rest)}\t{score:.2f}" for rest, score in complete(line)[:1]]))


def _engine_with_sentences() -> Engine:
    engine = open_engine(read_only=True)
    if not engine.sentences():
        report("no sentences are stored yet; teach some with: shunshou profile learn FILE")
    return engine


def _completer(engine: Engine, method: str, least: float) -> Callable[[str], list[tuple[str, float]]]:
    if method == "partial":
        return lambda text: list(engine.complete(text))
    from ...engine.completion.clustering import characteristic

    collection = by_terms(engine.sentences(), engine.segment)
    retriever = Retriever(characteristic(collection) if method == "clustering" else collection)

    def complete(text: str) -> list[tuple[str, float]]:
        rest, similarity = retriever.complete(tuple(engine.segment(open_sentence(text))))
        return [(rest, similarity)] if rest and similarity >= least else []

    return complete


def _list_clusters(engine: Engine, most: int) -> None:
    from ...engine.completion.clustering import clusters

    for cluster in clusters(by_terms(engine.sentences(), engine.segment))[:most]:
        click.echo(f"{cluster.size}\t{safe(''.join(cluster.sentence))}")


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
