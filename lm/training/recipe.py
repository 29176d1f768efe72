"""What to train on, and how: given in code, or read from a TOML file."""

import os
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any

from ...dicts.errors import FileError
from ...dicts.tomlfiles import TomlFile, is_path


@dataclass(frozen=True)
class Text:
    """Running text to train on."""

    path: str | Path  # a file or a folder
    weight: float = 1.0  # what one occurrence counts for


@dataclass(frozen=True)
class WordList:
    """A file of words, with or without readings and counts."""

    path: str | Path
    trust: float = 1.0  # in its readings and its forms, from 0 to 1
    weight: float = 0.0  # of its counts, among the lists'
    least_count: float = 0.0  # rows below it are left out
    unlisted_count: float = 0.0  # for rows that give none
    convert: str = ""  # an OpenCC configuration, such as t2tw
    standard: float = 1.0  # the weight of its vote on which readings are standard; 0 for a list of variants


@dataclass(frozen=True)
class Recipe:
    """Every input and setting of a training. docs/training.md explains each."""

    texts: list[Text]
    lists: list[WordList] = field(default_factory=list[WordList])
    shipped_lexicon: bool = True  # start from its words, readings and frequencies
    spellings: dict[str, str] = field(default_factory=lambda: {"臺": "台", "瞭解": "了解"})  # written: typed
    rare_forms: str = ""  # characters among the written forms that should be offered late
    word_order: int = 2
    word_ngrams: int = 0  # beside the network they earn nothing
    character_order: int = 4
    character_ngrams: int = 11_600_000
    classes: int = 1024
    bits: int = 5  # of each stored probability
    reduce: bool = True
    surnames: list[WordList] = field(default_factory=list[WordList])
    given_names: list[WordList] = field(default_factory=list[WordList])
    titles: list[Text] = field(default_factory=list[Text])  # no running text, so only the character model counts them
    tuning: list[Text] = field(default_factory=list[Text])  # clauses with readings, to fit the scorer's weights on
    network_words: int = 40_000  # that get a row of their own
    network_width: int = 128
    network_passes: float = 1.75  # over the texts


_ENTRIES = {
    "texts": Text,
    "lists": WordList,
    "surnames": WordList,
    "given_names": WordList,
    "titles": Text,
    "tuning": Text,
}
_RANGES = {
    "word_order": (2, 6),
    "character_order": (2, 6),
    "word_ngrams": (0, 10**9),
    "character_ngrams": (1, 10**9),
    "classes": (8, 2048),
    "network_words": (0, 500_000),
    "network_width": (2, 512),
    "network_passes": (0, 100),
    "bits": (4, 16),
    "trust": (0.001, 1),
}


def read_recipe(path: Path, sources: Path | None = None) -> Recipe:
    """Paths that start with ./ are beside the recipe; others are under `sources`, if it is given."""
    file = TomlFile(path)

    def entry(kind: type[Text | WordList], table: Any, number: int) -> Text | WordList:
        try:
            if not hasattr(table, "keys") or not is_path(name := table.get("path")):
                raise ValueError("it needs a path, in single quotes if that has a \\")
            for setting in table:
                _check(kind, setting, table[setting])
        except ValueError as error:
            raise ValueError(f"entry {number}: {error}") from error
        folder = path.parent if name.startswith("./") or not sources else sources
        return kind(**table | {"path": folder / os.path.expanduser(name)})

    settings: dict[str, Any] = {"texts": []}
    for name, value in file.table.items():
        try:
            _check(Recipe, name, value)
            kind = _ENTRIES.get(name)
            settings[name] = [entry(kind, table, number) for number, table in enumerate(value, 1)] if kind else value
        except ValueError as error:
            raise FileError(f"{file.place_of(name)}: {error}") from error
    return Recipe(**settings)


def _check(kind: type[Text | WordList | Recipe], name: str, value: Any) -> None:
    types = {setting.name: setting.type for setting in fields(kind)}
    if name not in types:
        raise ValueError(f"unknown setting {name!r}; choose from {', '.join(types)}")
    if name in _ENTRIES:
        wanted, valid = "a list such as [{ path = 'my.txt' }]", type(value) is list
    elif name == "spellings":
        wanted = "a table of written and typed forms of equal length"
        valid = hasattr(value, "items") and all(
            isinstance(typed, str) and len(typed) == len(written) > 0 for written, typed in value.items()
        )
    elif types[name] in (int, float):
        least, most = _RANGES.get(name, (0, 10**9))
        wanted = f"a {'whole ' * (types[name] is int)}number from {least:,} to {most:,}"
        valid = value.__class__ in (int, types[name]) and least <= value <= most
    elif types[name] is bool:
        wanted, valid = "true or false", isinstance(value, bool)
    else:
        wanted, valid = "text", isinstance(value, str)
    if not valid:
        raise ValueError(f"{name} cannot be {value!r:.80}; give {wanted}")
