"""The other cores' part in a job on many lines. Each process has its own engine, on the one mapped model."""

from __future__ import annotations

import multiprocessing
import os
import signal
from collections import deque
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from functools import cache
from threading import Thread
from typing import NamedTuple

from ..engine import Engine, ShunshouError
from .lines import Block, Job, Result, work_on, write

_LINES = 1000  # at most, in one task
_engine = cache(Engine)


class EngineArguments(NamedTuple):
    profile: str | None
    model: str | None
    neural: bool


def transform_in_parallel(blocks: Iterator[Block], job: Job, arguments: EngineArguments, cores: int) -> None:
    """A thread writes the results, so they appear even while this one waits for more input."""
    spawn = multiprocessing.get_context("spawn")  # SQLite connections do not survive a fork
    writes: deque[Future[None]] = deque()
    with ThreadPoolExecutor(1) as writer, ProcessPoolExecutor(cores, spawn, _follow_parent) as pool:
        try:
            for source, first, lines in blocks:
                for at in range(0, len(lines), _LINES):
                    result = pool.submit(_work, Block(source, first + at, lines[at : at + _LINES]), job, arguments)
                    writes.append(writer.submit(_write_after, writes[-1] if writes else None, result))
                    while writes and (len(writes) > 3 * cores or writes[0].done()):
                        writes.popleft().result()
            for written in writes:
                written.result()
        except BrokenExecutor as error:
            raise ShunshouError("a worker process was killed; try --jobs 1") from error


def _write_after(previous: Future[None] | None, result: Future[Result]) -> None:
    if previous is not None:
        previous.result()  # nothing is written after an error
    write(result.result())


def _work(block: Block, job: Job, arguments: EngineArguments) -> Result:
    return work_on(block, job, _engine(*arguments))


def _follow_parent() -> None:
    """Leave Ctrl+C to the parent, and end when it does, however that comes about."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=watch, daemon=True).start()
