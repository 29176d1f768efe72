"""Our own lossless export: JSON Lines, a header and then one memory or note to a line."""

from __future__ import annotations

import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from ...dicts.codes import key_of, reading_of
from ...dicts.errors import ShunshouError
from ...dicts.syllables import parse_reading
from ..memory import BLOCKED, LEARNED, SAVED, Context, Evidence, Memory
from .rows import check_row

NAME, VERSION = "shunshou", 1
Notes = dict[str, dict[str, Any]]  # by topic and name
_LARGEST = 1e15  # of any number
_encode = json.JSONEncoder(ensure_ascii=False).encode


@dataclass
class Contents:
    memories: list[Memory] = field(default_factory=list[Memory])
    notes: Notes = field(default_factory=Notes)


def is_native(text: str) -> bool:
    return f'"{NAME}":' in text[:200].lstrip().partition("\n")[0]


def native_lines(contents: Contents) -> Iterator[str]:
    yield _encode({NAME: VERSION, "rows": len(contents.memories) + sum(map(len, contents.notes.values()))})
    for key, text, state, evidence in contents.memories:
        rows = [context + found for context, found in evidence.items()]
        yield _encode({"text": text, "reading": " ".join(reading_of(key)), "state": state, "evidence": rows})
    for topic, notes in contents.notes.items():
        for name, value in sorted(notes.items()):
            yield _encode({"topic": topic, "name": name, "value": value})


def read_native(text: str) -> tuple[Contents, list[str]]:
    """The contents, and a remark on each bad line. Raises ValueError for a bad header."""
    (_, first), *lines = [(number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
    header = json.loads(first)
    if header.get(NAME) != VERSION:
        raise ValueError(f"its header does not say format {VERSION}; if a newer release wrote it, upgrade Shunshou")
    contents, skipped = Contents(), list[str]()
    for number, line in lines:
        try:
            _add(contents, json.loads(line))
        except ShunshouError as error:
            skipped.append(f"line {number}: {error}")
        except (ValueError, TypeError, LookupError, AttributeError, RecursionError):
            skipped.append(f"line {number}: neither a memory nor a note")
    if isinstance(rows := header.get("rows"), int) and rows > len(lines):
        skipped.append(f"the end: {rows - len(lines):,} of the {rows:,} rows that were exported are missing")
    return contents, skipped


def _add(contents: Contents, row: Any) -> None:
    if "topic" in row:
        topic, name, value = _text(row["topic"]), _text(row["name"]), row["value"]
        if not topic:
            raise ValueError
        # The engine does sums with every note but a salt.
        contents.notes.setdefault(topic, {})[name] = _text(value) if name == "salt" else _number(value)
        return
    text, reading = _text(row["text"]), parse_reading(row["reading"])
    check_row(text, reading)
    if row["state"] not in (LEARNED, SAVED, BLOCKED):
        raise ValueError
    evidence: dict[Context, Evidence] = {
        (_text(left), _text(right)): Evidence(_number(weight), abs(_number(uses)), int(_number(clock)))
        for left, right, weight, uses, clock in row["evidence"]
    }
    contents.memories.append(Memory(key_of(reading), text, row["state"], evidence))


def _text(value: Any) -> str:
    """Raises unless it is a string that SQLite can store."""
    return value.encode().decode()


def _number(value: Any) -> Any:
    if not abs(value) < _LARGEST:  # which also holds for NaN
        raise ValueError
    return value
