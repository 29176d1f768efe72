"""`shunshou ibus`: the input method for Linux desktops."""

from __future__ import annotations

import sys

import click

from ...engine import ShunshouError
from .common import engine_flags, open_engine, session_flags, session_options


@click.group("ibus", invoke_without_command=True)
@click.option("--launched", is_flag=True, hidden=True)  # by ibus-daemon, from the component file
@engine_flags
@session_flags
@click.pass_context
def command(context: click.Context, launched: bool) -> None:
    """Type in desktop applications, through IBus.

    With no command, serve the running IBus until stopped; `ibus engine shunshou` then selects the engine.
    """
    if sys.platform in ("win32", "darwin"):
        raise ShunshouError("IBus is for Linux desktops")
    if context.invoked_subcommand is None:
        from ..ibus.service import serve

        serve(open_engine(), session_options(), launched)


@command.command()
def install() -> None:
    """Register the engine, so that IBus starts it when it is chosen."""
    from ..ibus import component

    print(f"Wrote {component.install()}.")
    print("Run `ibus restart`, then add 順手 Shunshou, under Chinese (Taiwan), to your input sources.")


@command.command()
def uninstall() -> None:
    """Unregister the engine. The profile and settings stay."""
    from ..ibus import component

    path = component.uninstall()
    print(f"Removed {path}. Run `ibus restart` to finish." if path else "The engine was not registered.")
