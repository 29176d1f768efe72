"""The settings file, and where it and the profile are kept.

It is TOML. Its keys are the fields of `Options`, and the paths `profile` and `model`.
"""

from __future__ import annotations

import os
from typing import Any

import platformdirs

from ..engine import OptionError, Options

PATHS = ("profile", "model")


def default_profile() -> str:
    """Where the profile is unless a flag or a setting says otherwise."""
    return os.path.join(platformdirs.user_data_dir("shunshou", appauthor=False), "profile.sqlite3")


def default_settings() -> str:
    """Where the settings file is unless a flag says otherwise."""
    return os.path.join(platformdirs.user_config_dir("shunshou", appauthor=False), "settings.toml")


def read_settings(path: str | None = None) -> dict[str, Any]:
    """The values in a settings file, or in the usual one if there is one. Its paths are relative to its folder."""
    if path is None and not os.path.exists(path := default_settings()):
        return {}
    from pathlib import Path

    from ..dicts.tomlfiles import TomlFile

    file = TomlFile(Path(path := os.path.expanduser(path)))
    values: dict[str, Any] = {}
    for key, value in file.table.items():
        name = key.replace("-", "_")  # as the flags spell it
        try:
            if name in values:
                raise OptionError(f"{name} is set twice")
            values[name] = _checked(name, value, os.path.dirname(path))
        except OptionError as error:
            raise OptionError(f"{file.place_of(key)}: {error}") from error
    return values


def _checked(name: str, value: object, folder: str) -> object:
    from ..dicts.tomlfiles import is_path

    if name in Options._fields:
        Options.checked({name: value})
        return value
    if name not in PATHS:
        raise OptionError(f"unknown setting {name!r}; the settings are {', '.join(PATHS + Options._fields)}")
    if not is_path(value):
        raise OptionError(f"{name} must be a path in single quotes, not {value!r}")
    return os.path.join(folder, os.path.expanduser(str(value)))
