"""The settings screen. Its rows come from `Options.table`, so a new option appears by itself."""

from __future__ import annotations

import os
from typing import Any, NamedTuple

from flask import Blueprint, render_template

from ...engine import Engine, OptionError, Options
from ..i18n import _, translatable
from ..settings import PATHS, SETTINGS, default_profile, default_settings, update_settings
from ..titles import title
from .keyboard import keyboard_rows
from .replies import field, live

blueprint = Blueprint("settings", __name__)

_UNSET = {"neural": False, "profile": "", "model": "", "symbols": ""}  # as the form shows them
_GROUPS = {
    translatable("Keyboard"): ("layout", "keys", "keyboard"),
    translatable("Typing"): ("toneless", "fuzzy", "mixed", "simplified", "single_character", "neural"),
    translatable("Candidates"): ("page_size", "selection_keys", "associations", "symbols"),
    translatable("Learning"): ("learn", "complete"),
    translatable("Each habit by itself"): (),  # all the others
    translatable("Files"): PATHS,
}
# What a typist needs to know beyond an option's own description, and all that is said of the other settings.
_NOTES = {
    "keys": translatable("It sets Space, Esc, Shift, Caps Lock and punctuation. Each can be changed further down."),
    "toneless": translatable("ㄋㄧㄏㄠ gives 你好."),
    "fuzzy": translatable("For example ㄣ for ㄥ, or ㄗ for ㄓ."),
    "learn": translatable("What it learns stays on this computer."),
    "complete": translatable("Tab accepts it. Your sentences are stored for this."),
    "symbols": translatable("Write one group on a line: its name, then its symbols, with spaces between."),
    "neural": translatable(
        "Settles close calls between homophones, and takes more memory. Run `shunshou neural install` first."
    ),
    "profile": translatable("The file that holds your phrases and all that was learned."),
    "model": translatable("A folder that `shunshou train` made. Leave it empty for the built-in model."),
}


class Row(NamedTuple):
    name: str
    description: str
    value: Any
    choices: tuple[object, ...]  # empty for a text field
    placeholder: str
    is_default: bool
    is_flag: bool  # the command line overrides the file


@blueprint.get("/")
def screen() -> str:
    return render_template("settings.html", **_shown())


@blueprint.post("/settings")
def change() -> str:
    name = field("name")
    if name not in SETTINGS:
        raise OptionError(f"unknown setting {name!r}; the settings are {', '.join(SETTINGS)}")
    value = None if field("reset") else _parsed(name, field("value").strip())
    if value and name in PATHS:
        _check_path(name, value)
    if value is True and name == "neural":
        live().engine.neural = True  # refuses a model that is not installed
    if _follows_preset(name, value):
        value = None
    update_settings({name: value}, _file())
    live().refresh()
    message = _("Saved: {setting}.").format(setting=title(name))
    return render_template("settings_changed.html", message=message, failed=False, **_shown())


def _file() -> str:
    return os.path.expanduser(live().flags.get("settings") or default_settings())


def _shown() -> dict[str, Any]:
    options, table = live().options, Options.table()
    values = _UNSET | live().values | options._asdict()
    values["symbols"] = "\n".join(_symbol_lines(options))
    defaults = Options.checked({"keys": options.keys})._asdict() | _UNSET | {"keys": Options().keys}

    def row(name: str) -> Row:
        sentences = [table[name].description if name in table else "", _NOTES.get(name, "")]
        return Row(
            name,
            " ".join(_(sentence) for sentence in sentences if sentence),
            values[name],
            _choices(name),
            default_profile() if name == "profile" else "",
            values[name] == defaults[name],
            name in live().flags or f"no_{name}" in live().flags,
        )

    others = [name for name in SETTINGS if not any(name in names for names in _GROUPS.values())]
    return {
        "groups": {_(heading): list(map(row, names or others)) for heading, names in _GROUPS.items()},
        "keyboard": keyboard_rows(options),
        "file": _file(),
    }


def _choices(name: str) -> tuple[object, ...]:
    if name in PATHS:
        return ()
    return (False, True) if name == "neural" else Options.table()[name].values


def _parsed(name: str, text: str) -> Any:
    """A form's text as the setting's value. An empty text field gives None, which is the default."""
    if choices := _choices(name):
        return next((choice for choice in choices if str(choice) == (text or "False")), text)
    if name != "symbols":
        return text or None
    # A line that was not touched keeps its symbols, which in the file may have spaces inside them.
    known = dict(zip(_symbol_lines(live().options), live().options.symbols, strict=True))
    lines = filter(None, map(str.strip, text.splitlines()))
    groups = [known.get(line) or (line.split()[0], line.split()[1:]) for line in lines]
    merged: dict[str, list[str]] = {}
    for group, symbols in groups:
        merged.setdefault(group, []).extend(symbols)
    return merged or None


def _follows_preset(name: str, value: object) -> bool:
    """A habit that is set back to its preset's value leaves the file, or it would override the next preset."""
    if name == "keys" or name not in Options._fields:
        return False
    by_preset = {keys: getattr(Options.checked({"keys": keys}), name) for keys in _choices("keys")}
    return len(set(by_preset.values())) > 1 and value == by_preset[live().options.keys]


def _symbol_lines(options: Options) -> list[str]:
    return [" ".join([group, *symbols]) for group, symbols in options.symbols]


def _check_path(name: str, path: str) -> None:
    """Running engines follow the file at once, so a path that cannot be opened must not get into it."""
    folder = os.path.dirname(_file())
    path = os.path.join(folder, os.path.expanduser(path))
    Engine(path if name == "profile" else None, path if name == "model" else None).close()
