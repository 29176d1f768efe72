"""`shunshou profile`: see and change what has been learned."""

import click

from ..common import engine_flags
from .editing import add, clear, forget, unblock
from .explaining import why
from .files import backup, export, import_, learn, restore
from .shortcuts import shortcut
from .viewing import list_, path, search, stats

_VIEWING = [path, stats, list_, search, why]
_EDITING = [add, shortcut, forget, unblock, clear]
_FILES = [learn, import_, export, backup, restore]


@click.group("profile", commands=[*_VIEWING, *_EDITING, *_FILES])
@engine_flags
def command() -> None:
    """See, change, import and export what has been learned."""
