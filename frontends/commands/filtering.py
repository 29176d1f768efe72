"""What `convert` and `read` share: a job done to the arguments, or to each line of files or standard input."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterator, Sequence
from io import BufferedIOBase
from typing import cast

import click

from ...engine import Engine, FileError, ShunshouError
from ..lines import BLOCK, Block, Job, blocks_of, work_on, write
from .common import Function, open_engine, settings

_NEURAL_JOBS = 4  # by default, since each process holds its own copy of the neural model


def input_flags(function: Function) -> Function:
    """Add the parameters `files` and `jobs`."""
    jobs = click.option("--jobs", type=click.IntRange(1, 60), help="Processes for a large input. [default: every core]")
    files = click.option("--file", "files", metavar="FILE", multiple=True, help="Take lines from this file.")
    return files(jobs(function))


def run_job(job: Job, words: Sequence[str], files: Sequence[str], jobs: int | None, converts: bool = False) -> None:
    if words and files:
        raise click.UsageError("give either text or --file, not both")
    engine = open_engine(read_only=True, converts=converts)
    if not words:
        _transform(_blocks(files or ["-"]), job, engine, jobs or _cores(engine))
        return
    try:
        print(job(engine, " ".join(words)))
    except ShunshouError as error:
        if os.path.isfile(words[0]):
            raise FileError(f"{words[0]} was taken as text; to read that file, put --file before it") from error
        raise


def _transform(blocks: Iterator[Block], job: Job, engine: Engine, cores: int) -> None:
    """Write the job's result for each line, in order, and stop at the first line that it refuses."""
    size = 0
    for block in blocks:
        write(work_on(block, job, engine))
        characters = sum(map(len, block.lines))
        size += characters if characters > BLOCK // 8 else 0  # a trickle never needs more cores
        if cores > 1 and size > 4 * BLOCK:  # about the work that starting the other processes takes
            from ..workers import EngineArguments, transform_in_parallel

            arguments = EngineArguments(engine.profile.path, settings().get("model"), engine.neural)
            transform_in_parallel(blocks, job, arguments, cores)


def _blocks(names: Sequence[str]) -> Iterator[Block]:
    for name in names:
        if name != "-":
            with open(name, "rb") as file:
                yield from blocks_of(file, name)
        elif sys.stdin:
            yield from blocks_of(cast(BufferedIOBase, sys.stdin.buffer), "standard input")


def _cores(engine: Engine) -> int:
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else min(os.cpu_count() or 1, 60)
    return min(cores, _NEURAL_JOBS) if engine.neural else cores
