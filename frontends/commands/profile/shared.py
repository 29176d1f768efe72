"""What the subcommands of `profile` share."""

from __future__ import annotations

import shlex

import click

from ....dicts.errors import ShunshouError
from ....engine import Engine
from ..common import open_engine, profile_path, safe


def required_path() -> str:
    """Where the profile is or would be."""
    if (file := profile_path()) is None:
        raise click.UsageError("this command needs a profile, so it cannot go with --no-profile")
    return file


def writable_engine() -> Engine:
    """An engine whose changes go to a file."""
    required_path()
    return open_engine()


def check_saved(engine: Engine) -> None:
    """What stays in memory ends with this process. The warning itself is shown as the command ends."""
    if engine.warning:
        raise ShunshouError("the change could not be saved in full")


def quoted(text: str) -> str:
    """For a command that the user may paste."""
    return text if text.isalnum() else shlex.quote(text)


def counted(number: int, noun: str) -> str:
    """Such as "1 file" or "1,200 files"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def say(*lines: str) -> None:
    """Print lines that may hold the user's text."""
    for line in lines:
        click.echo(safe(line))
