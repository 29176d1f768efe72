"""Tells a user dictionary's format from its content, and reads it."""

from __future__ import annotations

import re
from pathlib import Path

from ....dicts.errors import FileError
from ....dicts.textfiles import decode, numbered_lines, read_bytes
from . import chewing, lists, native, rime
from .rows import MAX_ROWS, Kind, Knowledge, Sheet

_JSON = re.compile(r'\s*+\{\s*+["}]')


def read_dictionary(path: Path, knowledge: Knowledge) -> Sheet | native.Contents:
    """Another engine's rows, or our own export's contents. Raises FileError if it is neither."""
    if path.is_dir():
        advice = "; have Rime sync, and import the *.userdb.txt that it writes" * (path.suffix == ".userdb")
        raise FileError(f"{path}: a folder, not a file{advice}")
    try:
        found = _read(path, knowledge)
    except (ValueError, RecursionError) as error:
        raise FileError(f"{path}: cannot be imported: {error}") from error
    if isinstance(found, Sheet) and found.skipped and not found.rows:
        raise FileError(f"{path}: no row of a user dictionary was found in it ({found.skipped[0]})")
    return found


def _read(path: Path, knowledge: Knowledge) -> Sheet | native.Contents:
    data = read_bytes(path)
    # An exclusion list looks like any other, so only its name tells.
    excludes = "exclude" in path.name.lower() or "-deleted" in path.name.lower()
    used, saved = (Kind.EXCLUDED, Kind.EXCLUDED) if excludes else (Kind.USED, Kind.SAVED)
    if chewing.is_trie(data):
        return chewing.read_trie(data, used)
    if chewing.is_database(data):
        return chewing.read_database(path, used)
    text = decode(data, path)
    del data
    if _JSON.match(text):
        if native.is_native(text):
            return native.read_native(numbered_lines(text, path))
        return chewing.read_json(text, used)
    lines, start = numbered_lines(text, path, MAX_ROWS), text[:20_000]
    return rime.read_rime(lines, start, knowledge) if rime.is_rime(start) else lists.read_list(lines, start, saved)
