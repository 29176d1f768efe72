"""The record of a typing session, which is all that the scorer reads. docs/evaluation.md has its file format."""

from __future__ import annotations

import json
import re
from collections.abc import Callable
from functools import cache, partial
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

from ..dicts.errors import FileError, ShunshouError
from ..dicts.textfiles import files_under, numbered_lines, read_text, write_private
from ..engine import Engine
from .clauses import Clause, clause_of
from .drivers.driver import Pick, keys_for

FORMAT = "shunshou log 1"
LEARNING = ("all", "half", "none")
MAX_ENTRY = 500  # characters
_MAX_LINE = 100_000  # characters


class Setting(NamedTuple):
    """How the typist behaved, and what the engine learned from."""

    k: int = 0  # words typed before each commit; 0 for whole clauses
    rho: float = 1.0  # the chance that an error is corrected
    learning: str = "all"  # or only from the first "half" of the text, or "none"


class Entry(NamedTuple):
    """What was typed between two commits."""

    wanted: Clause
    guess: str  # before any correction
    final: str
    keys: int  # but for those of the picks
    picks: tuple[Pick, ...] = ()


class Run(NamedTuple):
    """One engine typing one text under one setting."""

    engine: str
    setting: Setting
    entries: list[Entry]


def log_name(run: Run) -> str:
    """A file name that tells a run from the others of a sweep."""
    k, rho, learning = run.setting
    engine = re.sub(r"[:/\\]", ".", run.engine)
    return f"{engine}-k{k}-rho{round(100 * rho)}-{learning}.jsonl"


def write_log(run: Run, path: str | PathLike[str]) -> None:
    """As JSON Lines, which `read_logs` reads."""
    header = {"format": FORMAT, "engine": run.engine, **run.setting._asdict()}
    records = [
        {
            "text": wanted.text,
            "syllables": " ".join(wanted.syllables),
            "guess": guess,
            "final": final,
            "keys": keys,
            "picks": [pick._asdict() for pick in picks],
            "words": wanted.words,
        }
        for wanted, guess, final, keys, picks in run.entries
    ]
    write_file(path, "".join([json.dumps(record, ensure_ascii=False) + "\n" for record in [header, *records]]))


def write_file(path: str | PathLike[str], text: str) -> None:
    """Logs and reports quote the text that was typed, so they are private. A missing folder is made."""
    write_private(Path(path), [text.encode(errors="replace").decode().removesuffix("\n")], make_folder=True)


def read_logs(*paths: str | PathLike[str]) -> list[Run]:
    """The runs in log files, and in folders of them."""
    with Engine() as engine:
        # The runs of a sweep are of one text, so most of their lines are the same.
        entry_of = cache(partial(_entry, engine))
        runs = [run for path in files_under(map(Path, paths)) for run in _runs(entry_of, path)]
    if not runs:
        raise FileError(f"no logs in {', '.join(map(str, paths))}")
    return runs


def _runs(entry_of: Callable[[str], Entry], path: Path) -> list[Run]:
    runs: list[Run] = []
    for number, line in numbered_lines(read_text(path), path):
        try:
            if len(line) > _MAX_LINE:
                raise ValueError(f"longer than {_MAX_LINE:,} characters; a log has one JSON object on each line")
            if '"format"' in line and _field(record := json.loads(line), "format", str, ""):
                runs.append(_header(record))
                continue
            if not runs:
                runs.append(Run(path.stem, Setting(), []))
            runs[-1].entries.append(entry_of(line))
        except (json.JSONDecodeError, RecursionError) as error:
            raise FileError(f"{path}:{number}: a log has one JSON object on each line") from error
        except (ValueError, ShunshouError) as error:
            raise FileError(f"{path}:{number}: {error}") from error
    if not runs or not all(run.entries for run in runs):
        raise FileError(f"{path}: a run has no entries")
    return runs


def _header(record: Any) -> Run:
    if record["format"] != FORMAT:
        raise ValueError(f"the format is {record['format'][:40]!r}, and this release reads {FORMAT!r}")
    setting = Setting(
        _field(record, "k", int, 0), _field(record, "rho", float, 1.0), _field(record, "learning", str, "all")
    )
    if setting.rho > 1 or setting.learning not in LEARNING:
        raise ValueError(f"rho must be from 0 to 1, and learning one of {', '.join(LEARNING)}")
    return Run(_field(record, "engine", str), setting, [])


def _entry(engine: Engine, line: str) -> Entry:
    record = json.loads(line)
    text, guess = _field(record, "text", str), _field(record, "guess", str)
    wanted = clause_of(engine, text, _field(record, "syllables", str, "") or engine.read(text))
    words = _field(record, "words", list, wanted.words)
    if not all(isinstance(word, str) and word for word in words) or "".join(words) != text:
        raise ValueError("'words' must spell 'text'")
    keys = _field(record, "keys", int, len(keys_for(wanted.syllables)) + 1)
    picks = [Pick(*[_field(pick, name, int) for name in Pick._fields]) for pick in _field(record, "picks", list, [])]
    return Entry(Clause(tuple(words), wanted.syllables), guess, _field(record, "final", str, guess), keys, tuple(picks))


def _field(record: Any, name: str, kind: type, default: object = None) -> Any:
    value = record.get(name) if hasattr(record, "get") else None
    if value is None:
        if default is None:
            raise ValueError(f"expected an object with {name!r}")
        return default
    found = value.__class__  # unlike isinstance, this tells true from 1
    if kind is str and not (found is str and len(value) <= MAX_ENTRY * (5 if name == "syllables" else 1)):
        raise ValueError(f"{name!r} must be text, for at most {MAX_ENTRY} characters")
    if kind in (int, float) and not (found in (int, float) and 0 <= value < 1e9 and kind(value) == value):
        raise ValueError(f"{name!r} must be a {'whole ' * (kind is int)}number, 0 or more")
    if kind is list and found is not list:
        raise ValueError(f"{name!r} must be a list")
    return int(value) if kind is int else value
