"""The settings file, and where it and the profile are kept.

It is TOML. Its keys are the fields of `Options`, and the paths `profile` and `model`.
"""

from __future__ import annotations

import os
from typing import Any

import platformdirs

from ..engine import FileError, OptionError, Options
from ..engine.options import checked_options

PATHS = ("profile", "model")


def default_profile() -> str:
    return os.path.join(platformdirs.user_data_dir("shunshou", appauthor=False), "profile.sqlite3")


def default_settings() -> str:
    return os.path.join(platformdirs.user_config_dir("shunshou", appauthor=False), "settings.toml")


def read_settings(path: str | None = None) -> dict[str, Any]:
    """The values in a settings file, or in the usual one if there is one. Its paths are relative to its folder."""
    if path is None and not os.path.exists(path := default_settings()):
        return {}
    import tomllib
    from pathlib import Path

    from ..dicts.textfiles import read_text

    text = read_text(Path(path).expanduser(), limit_mb=1)
    try:
        table = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise FileError(f"{path}: not valid TOML: {error}") from error
    values: dict[str, Any] = {}
    for key, value in table.items():
        name = key.replace("-", "_")  # as the flags spell it
        try:
            if name in values:
                raise OptionError(f"{name} is set twice")
            values[name] = _checked(name, value, os.path.dirname(os.path.expanduser(path)))
        except OptionError as error:
            raise OptionError(f"{path}, line {_line_of(key, text)}: {error}") from error
    return values


def _checked(name: str, value: object, folder: str) -> object:
    if name in Options._fields:
        checked_options({name: value})
        return value
    if name not in PATHS:
        raise OptionError(f"unknown setting {name!r}; the settings are {', '.join(PATHS + Options._fields)}")
    if not isinstance(value, str) or not value or not value.isprintable():
        raise OptionError(f"{name} must be a path in single quotes, not {value!r}")
    return os.path.join(folder, os.path.expanduser(value))


def _line_of(key: str, text: str) -> int:
    """tomllib keeps no positions, so look for the line that starts with the key."""
    import re

    found = re.search(rf"""^[ \t\["']*{re.escape(key)}["' \t]*[=.\]]""", text, re.MULTILINE)
    return text.count("\n", 0, found.start() if found else 0) + 1
