"""Our own lossless export: JSON Lines, with a header and then one entry or note to a line."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from ....dicts.codes import code_of, reading_of
from ....dicts.errors import ShunshouError
from ....dicts.wordlists import syllables_in
from ... import shortcuts
from ...entry import (
    BLOCKED,
    IMPORTED,
    LEARNED,
    SAVED,
    Context,
    Evidence,
    Name,
    UserEntry,
    check_phrase,
    is_shortcut,
    migrated,
)
from .rows import Lines

NAME, VERSION = "shunshou", 2
BIASES, FORGOTTEN, SENTENCES, SHORTCUTS = "character", "forgotten", "sentence", "shortcut"  # topics
_SEEN = "sentence seen"  # format 1 exported these hashes, which mean nothing in another profile
Notes = dict[str, dict[str, float]]  # by topic and name
_LARGEST = 1e15  # of any number
_MAX_LINE = 1_000_000  # characters
_MAX_SALTS = 100  # a merge hashes every text with each
_SURROGATE = re.compile("[\ud800-\udfff]")
_encode = json.JSONEncoder(ensure_ascii=False).encode


@dataclass
class Contents:
    """What a file brings to a profile."""

    entries: list[UserEntry] = field(default_factory=list[UserEntry])
    shortcuts: list[tuple[str, str]] = field(default_factory=list[tuple[str, str]])  # triggers and their texts
    notes: Notes = field(default_factory=Notes)
    deleted: list[Name] = field(default_factory=list[Name])  # phrases that another engine's user removed
    skipped: list[str] = field(default_factory=list[str])  # a remark on each bad line of an export


def is_native(text: str) -> bool:
    """Whether JSON starts with our header."""
    return f'"{NAME}":' in text[:200].lstrip().partition("\n")[0]


def native_lines(entries: list[UserEntry], notes: Notes) -> Iterator[str]:
    """The lines of an export."""
    yield _encode({NAME: VERSION, "rows": len(entries) + sum(map(len, notes.values()))})
    for code, text, state, evidence in entries:
        rows = [context + found for context, found in evidence.items()]
        yield _encode({"text": text, "reading": " ".join(reading_of(code)), "state": state, "evidence": rows})
    for topic, values in notes.items():
        for name, value in sorted(values.items()):
            yield _encode({"topic": topic, "name": name, "value": value})


def read_native(lines: Lines) -> Contents:
    """Raises ValueError for a bad header, or past a limit."""
    (_, first), *rest = lines
    try:
        header = _parsed(first)
    except ShunshouError as error:
        raise ValueError(f"its header is {error}") from error
    if header.get(NAME) not in range(1, VERSION + 1):
        raise ValueError(f"its header names no format up to {VERSION}; if a newer release wrote it, upgrade Shunshou")
    contents = Contents()
    for number, line in rest:
        try:
            row = _parsed(line)
            if "topic" in row:
                _add_note(contents, row)
            else:
                _add_entry(contents, row)
        except ShunshouError as error:
            contents.skipped.append(f"line {number}: {error}")
        except (ValueError, TypeError, LookupError, AttributeError, RecursionError):
            contents.skipped.append(f"line {number}: neither an entry nor a note")
    if header[NAME] == 1:
        contents.entries = [migrated(entry) for entry in contents.entries]
    if len({mark.partition(":")[0] for mark in contents.notes.get(FORGOTTEN, ())}) > _MAX_SALTS:
        raise ValueError(f"it holds the forgotten phrases of more than {_MAX_SALTS} profiles")
    if isinstance(rows := header.get("rows"), int) and rows > len(rest):
        contents.skipped.append(f"the end: {rows - len(rest):,} of the {rows:,} rows that were exported are missing")
    return contents


def _parsed(line: str) -> Any:
    if len(line) > _MAX_LINE:
        raise ShunshouError(f"longer than {_MAX_LINE:,} characters")
    return json.loads(line)


def _add_note(contents: Contents, row: Any) -> None:
    topic, name, value = _text(row["topic"]), _text(row["name"]), row["value"]
    if not topic:
        raise ValueError
    if topic == SHORTCUTS:
        trigger, _, text = name.partition("\t")
        contents.shortcuts.append(shortcuts.checked(trigger, text))
    elif topic != _SEEN:
        contents.notes.setdefault(topic, {})[name] = _number(value)


def _add_entry(contents: Contents, row: Any) -> None:
    text = _text(row["text"])
    reading = syllables_in(_text(row["reading"]), len(text))
    check_phrase(text, reading)
    if not reading or row["state"] not in (LEARNED, SAVED, IMPORTED, BLOCKED):
        raise ValueError
    evidence: dict[Context, Evidence] = {
        (_text(left), _text(right)): Evidence(_number(weight), abs(_number(uses)), int(_number(clock)))
        for left, right, weight, uses, clock in row["evidence"]
    }
    if row["state"] != BLOCKED and is_shortcut(text, reading):  # format 1 kept these among the phrases
        contents.shortcuts.append(shortcuts.checked(" ".join(reading), text))
    else:
        contents.entries.append(UserEntry(code_of(reading), text, row["state"], evidence))


def _text(value: Any) -> str:
    """Raises ValueError unless it is a string that SQLite can store, which half of a surrogate pair is not."""
    if not isinstance(value, str) or _SURROGATE.search(value):
        raise ValueError
    return value


def _number(value: Any) -> Any:
    if not abs(value) < _LARGEST:  # written so that NaN fails too
        raise ValueError
    return value
