"""What `convert` and `read` share: a job done to the arguments, or to each line of files or standard input."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterator, Sequence
from io import BufferedIOBase
from typing import cast

import click

from ...engine import FileError, ShunshouError
from ..lines import Block, Job, blocks_of, transform
from .common import Function, open_engine, settings


def input_flags(function: Function) -> Function:
    """Add the parameters `files` and `jobs`."""
    jobs = click.option("--jobs", type=click.IntRange(1, 60), help="Processes for a large input. [default: every core]")
    files = click.option("--file", "files", metavar="FILE", multiple=True, help="Take lines from this file.")
    return files(jobs(function))


def run_job(job: Job, words: Sequence[str], files: Sequence[str], jobs: int | None) -> None:
    if words and files:
        raise click.UsageError("give either text or --file, not both")
    engine = open_engine(read_only=True)
    if not words:
        transform(_blocks(files or ["-"]), job, engine, settings().get("model"), jobs or _cores())
        return
    try:
        print(job(engine, " ".join(words)))
    except ShunshouError as error:
        if os.path.isfile(words[0]):
            raise FileError(f"{words[0]} was taken as text; to read that file, put --file before it") from error
        raise


def _blocks(names: Sequence[str]) -> Iterator[Block]:
    for name in names:
        if name != "-":
            with open(name, "rb") as file:
                yield from blocks_of(file, name)
        elif sys.stdin:
            yield from blocks_of(cast(BufferedIOBase, sys.stdin.buffer), "standard input")


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else min(os.cpu_count() or 1, 60)
