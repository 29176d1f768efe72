"""`shunshou read`: Chinese in, Zhuyin out."""

from __future__ import annotations

import click

from ...engine import Engine
from ..terminal import safe
from .common import engine_flags
from .filtering import input_flags, run_job


@click.command("read")
@click.argument("text", nargs=-1)
@input_flags
@engine_flags
def command(text: tuple[str, ...], files: tuple[str, ...], jobs: int | None) -> None:
    """Print the Zhuyin of Chinese text, chosen in context.

    With no TEXT, read standard input or files by line. What is not Chinese stays as it is.
    """
    run_job(read_line, text, files, jobs)


def read_line(engine: Engine, line: str) -> str:
    return safe(engine.read(line))
