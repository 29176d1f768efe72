"""TOML files that users write: settings and recipes."""

import re
import tomllib
from pathlib import Path
from typing import Any

from .errors import FileError
from .textfiles import read_text

MAX_TOML_MB = 1


class TomlFile:
    """A file's `table`, and where its keys stand."""

    def __init__(self, path: Path) -> None:
        self._path, self._text = path, read_text(path, MAX_TOML_MB)
        # tomllib takes time by the square of a key's parts.
        if deep := re.search(r"""^[ \t\[]*+(?:[\w"' \t-]++\.){20}""", self._text, re.MULTILINE):
            raise FileError(f"{self._place_at(deep.start())}: a key with too many parts")
        try:
            self.table: dict[str, Any] = tomllib.loads(self._text)
        except (ValueError, RecursionError) as error:
            advice = "; a path with \\ needs single quotes" * bool(re.search(r'"[^"\n]*\\', self._text))
            raise FileError(f"{path}: not valid TOML: {error}{advice}") from error

    def place_of(self, key: str) -> str:
        """The file and line of a top-level key, for an error. tomllib keeps no positions, so this looks for it."""
        found = re.search(rf"""^[ \t\["']*+{re.escape(key[:100])}["' \t]*[=.\]]""", self._text, re.MULTILINE)
        return self._place_at(found.start()) if found else str(self._path)

    def _place_at(self, position: int) -> str:
        line = self._text.count("\n", 0, position) + 1
        return f"{self._path}, line {line}"


def is_path(value: object) -> bool:
    """In double quotes, the \\t and \\n of a Windows path have become control characters."""
    return isinstance(value, str) and value.replace("\u3000", " ").isprintable() and value != ""
