"""`shunshou setup`"""

from __future__ import annotations

import threading
import webbrowser

import click

from ..i18n import _
from .common import engine_flags
from .desktops import open_settings


@click.command()
@click.option("--browser/--no-browser", default=True, help="Open the page, or only print its link.")
@click.option(
    "--idle",
    type=click.FloatRange(0, 1440, min_open=True),
    default=30,
    metavar="MINUTES",
    help="Exit when the page has not been used for so long. Default: 30.",
)
@engine_flags
def command(browser: bool, idle: float) -> None:
    """Open the settings and your phrases in the browser."""
    from ..setup.app import create_app
    from ..setup.server import Server

    server = Server(create_app(open_settings()))
    click.echo(server.link)
    click.echo(_("This link is yours alone. Press Ctrl+C to close the page."), err=True)
    if browser:  # some browsers do not return until they are closed
        threading.Thread(target=webbrowser.open, args=[server.single_use_link], daemon=True).start()
    server.serve(60 * idle)
