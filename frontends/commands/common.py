"""What the commands share: their flags, the engine that those describe, and messages.

`@engine_flags` and `@session_flags` add no parameters to a command's function. The flags may come before or after
the subcommand, and `open_engine` and `session_options` read them, with the settings file underneath.
"""

from __future__ import annotations

import os
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

import click

from ...engine import Engine, Options, ShunshouError
from ..i18n import _, translate
from ..settings import default_profile, read_settings, use_neural
from ..terminal import safe as safe

Function = TypeVar("Function", bound=Callable[..., Any])


def engine_flags(function: Function) -> Function:
    """Add --profile, --no-profile, --model, --neural and --settings to a command."""
    for flag in (
        _flag("--settings", metavar="FILE", help="Read this settings file instead of the usual one."),
        _flag("--neural/--no-neural", help="Let the neural model settle close calls; see `shunshou neural`."),
        _flag("--model", metavar="FOLDER", help="Use a model that `shunshou train` made."),
        _flag("--no-profile", is_flag=True, help="Read and write no profile."),
        _flag("--profile", metavar="FILE", help="Use this profile instead of the usual one."),
    ):
        function = flag(function)
    return function


def session_flags(function: Function) -> Function:
    """Add a flag for each field of `Options` to a command. The symbol groups are a table, so only a file gives them."""
    defaults = Options()._asdict()
    for name, (description, values) in reversed(Options.table().items()):
        word, default = name.replace("_", "-"), defaults[name]
        if name == "symbols":
            continue
        if values and isinstance(default, str):
            description += f" One of {', '.join(map(str, values))}."
        spelling = f"--{word}/--no-{word}" if isinstance(default, bool) else f"--{word}"
        function = _flag(spelling, type=type(default), help=description)(function)
    return function


def only_flags(*names: str) -> dict[str, Any]:
    """The shared flags that were given, for a command that heeds only these: it must not ignore another in silence."""
    if others := sorted(given_flags().keys() - {*names, "no_profile"}):
        command = click.get_current_context().info_name
        raise click.UsageError(f"--{others[0].replace('_', '-')} has no effect on `{command}`; leave it out")
    return given_flags()


def settings() -> dict[str, Any]:
    """The settings file's values, overridden by the flags."""
    meta, flags = click.get_current_context().meta, given_flags()
    if "shunshou.settings" not in meta:
        meta["shunshou.settings"] = read_settings(flags.get("settings"))
    return meta["shunshou.settings"] | flags


def session_options() -> dict[str, Any]:
    """The arguments for `Engine.session`."""
    options = {name: value for name, value in settings().items() if name in Options._fields}
    Options.checked(options)
    return options


def current_options() -> dict[str, Any]:
    """The same, from the settings file as it is now. A mistake in it leaves the last good settings in force."""
    with suppress(ShunshouError, OSError):
        click.get_current_context().meta["shunshou.settings"] = read_settings(given_flags().get("settings"))
    return session_options()


def profile_path() -> str | None:
    """Where the profile is or would be; None with --no-profile."""
    if given_flags().get("no_profile"):
        if "profile" in given_flags():
            raise click.UsageError("--profile and --no-profile cannot be used together")
        return None
    return os.path.expanduser(settings().get("profile") or default_profile())


def open_engine(*, read_only: bool = False, converts: bool = False) -> Engine:
    """The engine that the flags and settings describe. It is closed, and its warning shown, when the command ends.

    A `read_only` command creates no profile where there is none. Only one that `converts` waits for the neural model.
    """
    path = profile_path()
    if path and read_only and not os.path.exists(path):
        if "profile" in given_flags():
            warn(_("there is no profile at {path}").format(path=path))
        path = None
    engine = Engine(path, settings().get("model"))

    def close() -> None:
        engine.close()
        if engine.warning:
            warn(engine.warning)

    click.get_current_context().call_on_close(close)
    if converts and settings().get("neural") and (warning := use_neural(engine, True)):
        warn(warning)
    return engine


def report(message: str) -> None:
    """One line on standard error, in the user's language."""
    click.echo(f"shunshou: {safe(translate(message))}", err=True)


def warn(message: str) -> None:
    report(_("warning: {message}").format(message=translate(message)))


def _flag(spelling: str, **attributes: Any) -> Callable[[Any], Any]:
    def keep(_context: click.Context, flag: click.Parameter, value: object) -> None:
        if value is not None:
            given_flags()[str(flag.name)] = value

    return click.option(spelling, default=None, expose_value=False, callback=keep, **attributes)


def given_flags() -> dict[str, Any]:
    """The shared flags on the command line. A group's context and its subcommand's have one `meta`."""
    return click.get_current_context().meta.setdefault("shunshou.flags", {})
