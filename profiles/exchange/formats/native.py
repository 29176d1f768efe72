"""Our own lossless export: JSON Lines, a header and then one entry or note to a line."""

from __future__ import annotations

import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from ....dicts.codes import code_of, reading_of
from ....dicts.errors import ShunshouError
from ...entry import BLOCKED, LEARNED, SALT, SAVED, Context, Evidence, UserEntry
from .rows import Lines, check_row, reading_in

NAME, VERSION = "shunshou", 1
BIASES, FORGOTTEN, SENTENCES = "character", "forgotten", "sentence"  # topics
Notes = dict[str, dict[str, Any]]  # by topic and name
_LARGEST = 1e15  # of any number
_MAX_LINE = 1_000_000  # characters
_MAX_SALTS = 100  # a merge hashes every text with each
_encode = json.JSONEncoder(ensure_ascii=False).encode


@dataclass
class Contents:
    """What a profile holds."""

    entries: list[UserEntry] = field(default_factory=list[UserEntry])
    notes: Notes = field(default_factory=Notes)
    skipped: list[str] = field(default_factory=list[str])  # a remark on each bad line of its file


def is_native(text: str) -> bool:
    """Whether JSON starts with our header."""
    return f'"{NAME}":' in text[:200].lstrip().partition("\n")[0]


def native_lines(contents: Contents) -> Iterator[str]:
    """The lines of an export."""
    yield _encode({NAME: VERSION, "rows": len(contents.entries) + sum(map(len, contents.notes.values()))})
    for code, text, state, evidence in contents.entries:
        rows = [context + found for context, found in evidence.items()]
        yield _encode({"text": text, "reading": " ".join(reading_of(code)), "state": state, "evidence": rows})
    for topic, notes in contents.notes.items():
        for name, value in sorted(notes.items()):
            yield _encode({"topic": topic, "name": name, "value": value})


def read_native(lines: Lines) -> Contents:
    """Raises ValueError for a bad header, or past a limit."""
    (_, first), *rest = lines
    try:
        header = _parsed(first)
    except ShunshouError as error:
        raise ValueError(f"its header is {error}") from error
    if header.get(NAME) != VERSION:
        raise ValueError(f"its header does not say format {VERSION}; if a newer release wrote it, upgrade Shunshou")
    contents = Contents()
    for number, line in rest:
        try:
            _add(contents, _parsed(line))
        except ShunshouError as error:
            contents.skipped.append(f"line {number}: {error}")
        except (ValueError, TypeError, LookupError, AttributeError, RecursionError):
            contents.skipped.append(f"line {number}: neither an entry nor a note")
    if len({mark.partition(":")[0] for mark in contents.notes.get(FORGOTTEN, ())}) > _MAX_SALTS:
        raise ValueError(f"it holds the forgotten phrases of more than {_MAX_SALTS} profiles")
    if isinstance(rows := header.get("rows"), int) and rows > len(rest):
        contents.skipped.append(f"the end: {rows - len(rest):,} of the {rows:,} rows that were exported are missing")
    return contents


def _parsed(line: str) -> Any:
    if len(line) > _MAX_LINE:
        raise ShunshouError(f"longer than {_MAX_LINE:,} characters")
    return json.loads(line)


def _add(contents: Contents, row: Any) -> None:
    if "topic" in row:
        topic, name, value = _text(row["topic"]), _text(row["name"]), row["value"]
        if not topic:
            raise ValueError
        contents.notes.setdefault(topic, {})[name] = _text(value) if (topic, name) == SALT else _number(value)
        return
    text, reading = _text(row["text"]), reading_in(row["reading"])
    check_row(text, reading)
    if row["state"] not in (LEARNED, SAVED, BLOCKED):
        raise ValueError
    evidence: dict[Context, Evidence] = {
        (_text(left), _text(right)): Evidence(_number(weight), abs(_number(uses)), int(_number(clock)))
        for left, right, weight, uses, clock in row["evidence"]
    }
    contents.entries.append(UserEntry(code_of(reading), text, row["state"], evidence))


def _text(value: Any) -> str:
    """Raises unless it is a string that SQLite can store."""
    return value.encode().decode()


def _number(value: Any) -> Any:
    if not abs(value) < _LARGEST:  # which also holds for NaN
        raise ValueError
    return value
