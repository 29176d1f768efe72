"""`shunshou fcitx5`: the input method for Linux desktops that run fcitx5."""

from __future__ import annotations

import click

from ..i18n import _
from .desktops import open_settings, require_linux


@click.group("fcitx5", invoke_without_command=True)
@click.option("--launched", is_flag=True, hidden=True)  # by the addon, with its socket as standard input
@click.pass_context
def command(context: click.Context, launched: bool) -> None:
    """Type in Linux applications, through fcitx5."""
    require_linux("fcitx5")
    if launched:
        from socket import socket

        from ..fcitx5.child import serve

        serve(open_settings(), context.with_resource(socket(fileno=0)))
    elif context.invoked_subcommand is None:
        raise click.exceptions.NoArgsIsHelpError(context)


@command.command()
def install() -> None:
    """Build the addon and register it for the current user. It needs no root."""
    from ..fcitx5 import addon

    print(_("Wrote {path}.").format(path=addon.install()))
    print(_("Restart fcitx5 with `fcitx5 -rd`, then add Shunshou (順手) in `fcitx5-configtool`."))


@command.command()
def uninstall() -> None:
    """Remove the addon. The profile and settings stay."""
    from ..fcitx5 import addon

    if addon.uninstall():
        print(_("Removed the addon. Restart fcitx5 with `fcitx5 -rd` to finish."))
    else:
        print(_("Shunshou was not registered."))
