"""TOML files that users write: settings and recipes."""

import re
import tomllib
from pathlib import Path
from typing import Any

from .errors import FileError
from .textfiles import read_text

MAX_TOML_MB = 1
# tomllib takes time by the square of a dotted name's parts.
_DEEP_NAME = re.compile(r"""^[ \t\[]*+(?:[\w"' \t-]++\.){20}""", re.MULTILINE)
_ESCAPE_IN_DOUBLE_QUOTES = re.compile(r'"[^"\n]*\\')


class TomlFile:
    """A file's `text`, and the `table` that it spells."""

    def __init__(self, path: Path) -> None:
        self._path, self.text = path, read_text(path, MAX_TOML_MB)
        if deep := _DEEP_NAME.search(self.text):
            raise FileError(f"{path}: the name {deep[0].strip()[:40]!r} has too many parts")
        try:
            self.table: dict[str, Any] = tomllib.loads(self.text)
        except (ValueError, RecursionError) as error:
            if _ESCAPE_IN_DOUBLE_QUOTES.search(self.text):
                raise FileError(f"{path}: not valid TOML: {error}; a path with \\ needs single quotes") from error
            raise FileError(f"{path}: not valid TOML: {error}") from error

    def place_of(self, name: str) -> str:
        """The file and one of its top-level names, to begin an error with."""
        return f"{self._path}, at {name[:40]!r}"


def is_path(value: object) -> bool:
    """In double quotes, the \\t and \\n of a Windows path have become control characters."""
    return isinstance(value, str) and value.replace("\u3000", " ").isprintable() and value != ""
