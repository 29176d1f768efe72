"""`shunshou profile`: see and change what has been learned."""

import click

from ..common import engine_flags
from .editing import add, clear, forget, unblock
from .explaining import why
from .files import export, import_, learn
from .shortcuts import shortcut
from .viewing import list_, path, search, stats


@click.group(
    "profile", commands=[path, stats, list_, search, why, add, shortcut, forget, unblock, clear, learn, import_, export]
)
@engine_flags
def command() -> None:
    """See, change, import and export what has been learned."""
