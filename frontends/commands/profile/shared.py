"""What the subcommands of `profile` share."""

from __future__ import annotations

import shlex
from collections.abc import Generator
from contextlib import contextmanager

import click

from ....engine import Engine, ShunshouError
from ...i18n import _
from ..common import open_engine, profile_path, report, safe


def required_path() -> str:
    """Where the profile is or would be."""
    if (file := profile_path()) is None:
        raise click.UsageError("this command needs a profile, so it cannot go with --no-profile")
    return file


def writable_engine() -> Engine:
    """An engine whose changes go to a file."""
    required_path()
    return open_engine()


@contextmanager
def saving(engine: Engine) -> Generator[None]:
    """Around one change. It says what became of the change if it is interrupted or cannot be written."""
    revision = engine.profile.revision
    try:
        yield
    except (KeyboardInterrupt, SystemExit):
        if engine.profile.revision == revision:
            report(_("interrupted, so nothing of this change was kept"))
        else:
            report(_("interrupted, but only after all of this change was made"))
        raise
    if engine.warning:  # which is shown as the command ends
        raise ShunshouError("the change could not be saved in full")


def quoted(text: str) -> str:
    """For a command that the user may paste."""
    return text if text.isalnum() else shlex.quote(text)


def counted(number: int, noun: str) -> str:
    """Such as "1 use" or "1,200 uses"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def say(*lines: str) -> None:
    """Print lines that may hold the user's text."""
    for line in lines:
        click.echo(safe(line))
