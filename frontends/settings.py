"""The settings file, and where it and the profile are kept.

It is TOML. It sets the fields of `Options`, the switch `neural`, and the paths `profile` and `model`.
"""

from __future__ import annotations

import os
from typing import Any

import platformdirs

from ..engine import Engine, ModelError, OptionError, Options
from .i18n import _, translate

PATHS = ("profile", "model")
SETTINGS = (*Options._fields, "neural", *PATHS)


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

    path = os.path.expanduser(path)
    values: dict[str, Any] = {}
    for spelling, value in TomlFile(Path(path)).table.items():
        name = _name(spelling)
        try:
            if name in values:
                raise OptionError(f"{name} is set twice")
            values[name] = _checked(name, value, os.path.dirname(path))
        except OptionError as error:
            raise OptionError(f"{path}: {error}") from error
    return values


def update_settings(changes: dict[str, Any], path: str | None = None) -> None:
    """Set values in a settings file, or remove those given as None. Its other lines and its comments stay."""
    from pathlib import Path

    import tomlkit
    from tomlkit.items import Item

    from ..dicts.textfiles import write_private
    from ..dicts.tomlfiles import TomlFile

    file = Path(os.path.expanduser(path or default_settings()))
    document = tomlkit.parse(TomlFile(file).text if file.exists() else "")
    spellings = {_name(spelling): spelling for spelling in document.unwrap()}
    for name, value in changes.items():
        spelling = spellings.get(name, name)
        if value is not None:
            _checked(name, value, str(file.parent))
            document[spelling] = value
        elif name in spellings:
            if isinstance(item := document.item(spelling), Item) and item.trivia.comment:
                document.add(tomlkit.comment(item.trivia.comment.lstrip("# ")))
            document.remove(spelling)
    write_private(file, [document.as_string().removesuffix("\n")], make_folder=True)


def use_neural(engine: Engine, wanted: bool) -> str | None:
    """Follow the `neural` setting. If the model cannot be loaded, typing goes on, and this returns a warning."""
    try:
        engine.neural = wanted
    except ModelError as error:
        return _("typing without the neural model: {cause}").format(cause=translate(str(error)))
    return None


def _name(spelling: str) -> str:
    """A file may spell a name as its flag does: page-size."""
    return spelling.replace("-", "_")


def _checked(name: str, value: object, folder: str) -> object:
    from ..dicts.tomlfiles import is_path

    if name in Options._fields:
        Options.checked({name: value})
    elif name == "neural":
        if not isinstance(value, bool):
            raise OptionError(f"{name} must be true or false, not {value!r}")
    elif name in PATHS:
        if not is_path(value):
            raise OptionError(f"{name} must be a path in single quotes, not {value!r}")
        return os.path.join(folder, os.path.expanduser(str(value)))
    else:
        raise OptionError(f"unknown setting {name!r}; the settings are {', '.join(SETTINGS)}")
    return value
