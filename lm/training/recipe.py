"""What to train on, and how: given in code, or read from a TOML file."""

import tomllib
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any

from ...dicts.errors import FileError
from ...dicts.textfiles import read_text


@dataclass(frozen=True)
class Text:
    path: str | Path  # a file or a folder
    weight: float = 1.0  # what one occurrence counts for


@dataclass(frozen=True)
class WordList:
    path: str | Path
    trust: float = 1.0  # in its readings and its forms, from 0 to 1
    weight: float = 0.0  # of its counts, among the lists'
    least_count: float = 0.0  # rows below it are left out
    unlisted_count: float = 0.0  # for rows that give none
    convert: str = ""  # an OpenCC configuration, such as t2tw


@dataclass(frozen=True)
class Recipe:
    texts: list[Text]
    lists: list[WordList] = field(default_factory=list[WordList])
    shipped_lexicon: bool = True  # start from its words, readings and frequencies
    spellings: dict[str, str] = field(default_factory=lambda: {"臺": "台", "瞭解": "了解"})  # written: typed
    word_order: int = 2
    word_ngrams: int = 500_000
    character_order: int = 4
    character_ngrams: int = 10_400_000
    classes: int = 1024
    bits: int = 6  # of each stored probability
    reduce: bool = True


_RANGES = {
    "word_order": (2, 6),
    "character_order": (2, 6),
    "word_ngrams": (1, 10**9),
    "character_ngrams": (1, 10**9),
    "classes": (8, 2048),
    "bits": (4, 16),
    "trust": (0.001, 1),
}


def read_recipe(path: Path, sources: Path | None = None) -> Recipe:
    """Paths that start with ./ are beside the recipe; others are under `sources`, if it is given."""

    def located(table: Any) -> dict[str, Any]:
        if not (name := table["path"]):
            raise KeyError("path")
        return {**table, "path": (path.parent if name.startswith("./") or not sources else sources) / name}

    try:
        table = tomllib.loads(read_text(path, limit_mb=1))
        texts = [_checked(Text, located(text)) for text in table.pop("texts", [])]
        lists = [_checked(WordList, located(words)) for words in table.pop("lists", [])]
        return _checked(Recipe, {**table, "texts": texts, "lists": lists})
    except (KeyError, TypeError, AttributeError) as error:
        raise FileError(f"{path}: each of texts and lists needs a path") from error
    except ValueError as error:
        raise FileError(f"{path}: {error}") from error


def _checked(kind: type[Any], table: dict[str, Any]) -> Any:
    types = {setting.name: setting.type for setting in fields(kind)}
    for name, value in table.items():
        if name not in types:
            raise ValueError(f"unknown setting {name!r}")
        if name == "spellings":
            wanted = "a table of written and typed forms of equal length"
            valid = isinstance(value, dict) and all(
                isinstance(typed, str) and len(typed) == len(written) > 0 for written, typed in table[name].items()
            )
        elif types[name] in (int, float):
            least, most = _RANGES.get(name, (0, 10**9))
            wanted = f"a {'whole ' * (types[name] is int)}number from {least:,} to {most:,}"
            valid = type(value) in (int, types[name]) and least <= value <= most
        else:
            wanted = "true or false" if types[name] is bool else "text"
            valid = types[name] not in (bool, str) or type(value) is types[name]
        if not valid:
            raise ValueError(f"{name} cannot be {value!r}; give {wanted}")
    return kind(**table)
