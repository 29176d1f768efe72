"""`shunshou ibus`: the input method for GNOME and other desktops that run IBus."""

from __future__ import annotations

import click

from ..i18n import _
from .common import engine_flags, session_flags
from .desktops import open_settings, require_linux


@click.group("ibus", invoke_without_command=True)
@click.option("--launched", is_flag=True, hidden=True)  # by ibus-daemon, from the component file
@engine_flags
@session_flags
@click.pass_context
def command(context: click.Context, launched: bool) -> None:
    """Type in Linux applications, through IBus.

    With no command, serve the running IBus until stopped; `ibus engine shunshou` then selects the engine.
    """
    require_linux("IBus")
    if context.invoked_subcommand is None:
        from ..ibus.service import serve

        serve(open_settings(), launched)


@command.command()
def install() -> None:
    """Register the engine, so that IBus starts it when it is chosen."""
    from ..ibus import component

    print(_("Wrote {path}.").format(path=component.install()))
    print(_("Run `ibus restart`, then add 順手 Shunshou, under Chinese (Taiwan), to your input sources."))


@command.command()
def uninstall() -> None:
    """Unregister the engine. The profile and settings stay."""
    from ..ibus import component

    if path := component.uninstall():
        print(_("Removed {path}. Run `ibus restart` to finish.").format(path=path))
    else:
        print(_("Shunshou was not registered."))
