"""Turns format 1, which release 0.2 wrote, into format 2.

Format 1 has a row for each entry in `phrases` and for each count in `notes`. Its other tables are an index, a log of
changes and a signature, none of which holds anything of its own.
"""

from __future__ import annotations

import json
from _thread import RLock
from collections import defaultdict
from collections.abc import Callable
from typing import Any, TypeVar

import sqlite_utils

from ...dicts.codes import reading_of
from ..entry import BLOCKED, Evidence, UserEntry, is_shortcut, migrated
from .blocks import changed_rows, updated
from .counts import lines_for
from .database import Database
from .entries import PHRASES
from .entry_table import EntryTable
from .file import StorageError

T = TypeVar("T")

_SEEN = "sentence seen"  # dated hashes of the sentences that were typed once, against which a guess could be tested


def migrate(source: Database, target: Database) -> StorageError | None:
    """The target is empty, or the source itself inside a transaction. Returns the damage, if some rows were lost."""
    old = source.patiently(lambda: sqlite_utils.Database(source.sqlite, execute_plugins=False))
    entries, lost_entries = _read(source, old, "phrases", _entry)
    notes, lost_notes = _read(source, old, "notes", _note)
    counts: dict[str, dict[str, float | None]] = defaultdict(dict)
    for topic, name, value in filter(None, notes):
        counts[topic][name] = value
    phrases: list[UserEntry] = []
    for entry in entries:
        reading = reading_of(entry.code)
        if entry.state != BLOCKED and is_shortcut(entry.text, reading):
            counts["shortcut"][f"{' '.join(reading)}\t{entry.text}"] = 1
        else:
            phrases.append(migrated(entry))
    table = EntryTable(RLock())
    table.change(phrases, [])
    blocks = {topic: updated([], lines_for(values)) for topic, values in counts.items()}
    blocks[PHRASES] = table.blocks

    if target is source:
        for (name,) in source.run("SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'"):
            source.patiently(old.table(name).drop)
    target.create_tables()
    target.stamp(blocks)
    for topic, found in blocks.items():
        target.write(topic, changed_rows([], found))
    return lost_entries or lost_notes


def _read(
    source: Database, old: sqlite_utils.Database, table: str, decode: Callable[[dict[str, Any]], T]
) -> tuple[list[T], StorageError | None]:
    """The rows that can be read, and why the others cannot."""
    rows: list[dict[str, Any]] = []
    trouble = None
    try:
        source.patiently(lambda: rows.extend(old.table(table).rows))
    except StorageError as error:
        if not error.damaged:
            raise
        trouble = error
    found: list[T] = []
    for row in rows:
        try:
            found.append(decode(row))
        except (ValueError, TypeError, LookupError):
            trouble = StorageError("a row cannot be read", damaged=True)
    return found, trouble


def _entry(row: dict[str, Any]) -> UserEntry:
    reading_of(row["key"])  # raises for a damaged code
    evidence = {
        (str(left), str(right)): Evidence(float(weight), abs(float(uses)), int(clock))
        for left, right, weight, uses, clock in json.loads(row["evidence"])
    }
    return UserEntry(_text(row["key"]), _text(row["text"]), _text(row["state"]), evidence)


def _note(row: dict[str, Any]) -> tuple[str, str, float] | None:
    if row["topic"] == _SEEN:
        return None
    if not isinstance(row["value"], int | float):
        raise TypeError("not a number")
    return _text(row["topic"]), _text(row["name"]), row["value"]


def _text(value: object) -> str:
    if not isinstance(value, str) or not value:
        raise TypeError("not text")
    return value
