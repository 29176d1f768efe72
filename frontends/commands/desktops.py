"""What the commands `ibus`, `fcitx5` and `pime` share."""

from __future__ import annotations

import sys
from contextlib import closing

import click

from ...engine import ShunshouError
from ..live import LiveSettings
from .common import given_flags, warn


def open_settings() -> LiveSettings:
    """The engine and options that the flags and the settings file describe. They close with the command."""
    settings = click.get_current_context().with_resource(closing(LiveSettings(given_flags())))
    if settings.warning:
        warn(settings.warning)
    return settings


def require_linux(host: str) -> None:
    if sys.platform in ("win32", "darwin"):
        raise ShunshouError(f"{host} is for Linux desktops")
