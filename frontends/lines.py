"""Reads a stream in blocks of whole lines, which come at once on a slow pipe, and does a job to each line."""

from __future__ import annotations

import codecs
import sys
from collections.abc import Callable, Iterator
from io import BufferedIOBase
from typing import NamedTuple

from ..engine import Engine, FileError, ShunshouError

Job = Callable[[Engine, str], str]  # one line in, one line out

BLOCK = 16 << 10  # bytes
MAX_PENDING_MB = 64  # one line, or a whole file in UTF-16


class Block(NamedTuple):
    """The lines that one read brought."""

    source: str
    first: int  # line number
    lines: list[str]


class Result(NamedTuple):
    text: str
    error: str | None  # why the text stops short


def blocks_of(file: BufferedIOBase, source: str) -> Iterator[Block]:
    from ..dicts.textfiles import decode

    number = 1
    for data in _whole_lines(file, source):
        lines = decode(data, source, number).removesuffix("\n").split("\n")
        yield Block(source, number, lines)
        number += len(lines)


def work_on(block: Block, job: Job, engine: Engine) -> Result:
    done: list[str] = []
    for number, line in enumerate(block.lines, block.first):
        try:
            done.append(job(engine, line) + "\n")
        except ShunshouError as error:
            return Result("".join(done), f"{block.source}, line {number}: {error}")
    return Result("".join(done), None)


def write(result: Result) -> None:
    sys.stdout.write(result.text)
    sys.stdout.flush()
    if result.error:
        raise ShunshouError(result.error)


def _whole_lines(file: BufferedIOBase, source: str) -> Iterator[bytes]:
    """UTF-8 and Big5 can be cut at any line feed. UTF-16 cannot, so it comes in one piece."""
    pending = bytearray()
    while data := file.read1(BLOCK):
        pending += data
        if b"\n" in data and not pending.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            end = pending.rindex(b"\n") + 1
            yield bytes(pending[:end])
            del pending[:end]
        if len(pending) > MAX_PENDING_MB << 20:
            raise FileError(f"{source}: a line, or a file in UTF-16, passes the limit of {MAX_PENDING_MB} MB")
    if pending:
        yield bytes(pending)
