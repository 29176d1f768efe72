"""`shunshou pime`: the input method for Windows, as a back end of PIME."""

from __future__ import annotations

import sys
from pathlib import Path

import click

from ..i18n import _
from .common import engine_flags, session_flags
from .desktops import open_settings

_root_flag = click.option(
    "--root", type=click.Path(path_type=Path), metavar="FOLDER", help="PIME's folder, if not in Program Files (x86)."
)


@click.group("pime", invoke_without_command=True)
@engine_flags
@session_flags
@click.pass_context
def command(context: click.Context) -> None:
    """Type in Windows applications, through PIME (experimental).

    With no command, serve PIME's back-end protocol on the standard streams, as its launcher expects.
    """
    if context.invoked_subcommand is None:
        from ..pime.server import serve

        serve(open_settings(), sys.stdin.buffer, sys.stdout.buffer)


@command.command()
@_root_flag
def install(root: Path | None) -> None:
    """Register Shunshou with an installed PIME. Run it as administrator."""
    from ..pime import registration

    print(_("Wrote {path}.").format(path=registration.install(root)))
    print(_("Sign out and in again, then add 順手 to the keyboards of Chinese (Traditional, Taiwan)."))


@command.command()
@_root_flag
def uninstall(root: Path | None) -> None:
    """Remove Shunshou from PIME. The profile and settings stay. Run it as administrator."""
    from ..pime import registration

    if registration.uninstall(root):
        print(_("Removed Shunshou from PIME. Sign out and in again to finish."))
    else:
        print(_("Shunshou was not registered."))
