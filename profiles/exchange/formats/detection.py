"""Tells a user dictionary's format from its content, and reads it."""

from __future__ import annotations

import re
from pathlib import Path

from ....dicts.errors import FileError
from ....dicts.textfiles import decode, numbered_lines, read_bytes
from . import chewing, lists, native, rime, tables, vcard
from .rows import EXCLUDED, LISTED, MAX_ROWS, UserDictionary

_JSON = re.compile(r'\s*+\{\s*+["}]')
_ERASED_ROW = re.compile(b"\0\0\0\0+")  # vChewing overwrites a row with these. UTF-16 never has four together
_START = 20_000  # characters by which a format is told


def read_dictionary(path: Path) -> UserDictionary | native.Contents:
    """Another engine's rows, or our own export's contents. Raises FileError if it is neither."""
    if path.is_dir():
        if path.suffix == ".userdb":
            raise FileError(f"{path}: a folder; have Rime sync, and import the *.userdb.txt that it writes")
        raise FileError(f"{path}: a folder, not a file")
    data = read_bytes(path)
    # Most exclusion lists look like any other list, so their names must tell.
    excludes = "exclude" in path.name.lower() or "-deleted" in path.name.lower()
    try:
        if chewing.is_trie(data):
            return chewing.read_trie(data, excludes)
        if chewing.is_database(data):
            return chewing.read_database(path, excludes)
        if data.startswith(b"PK\3\4"):
            raise ValueError("it is a zip archive or a workbook; unpack it, or save it as CSV")
        return _read_text(decode(_ERASED_ROW.sub(b"", data), path), path, excludes)
    except (ValueError, RecursionError) as error:
        raise FileError(f"{path}: cannot be imported: {error}") from error


def _read_text(text: str, path: Path, excludes: bool) -> UserDictionary | native.Contents:
    if _JSON.match(text):
        if native.is_native(text):
            return native.read_native(numbered_lines(text, path))
        return chewing.read_json(text, excludes)
    start = text[:_START]
    if vcard.is_vcard(start):
        return vcard.read_vcard(text)
    lines, kind = numbered_lines(text, path, MAX_ROWS), EXCLUDED if excludes else LISTED
    if start.lstrip().startswith("# Gboard Dictionary"):
        return tables.read_gboard(lines)
    heading, has_readings = tables.heading_in(start), lists.has_readings(start)
    if heading and (heading.reading or not has_readings) and not start.startswith("# Rime"):
        return tables.read_table(text, heading, kind)
    if rime.is_rime(start):
        return rime.read_rime(lines, start)
    return lists.read_list(lines, start, excludes) if has_readings else tables.read_words(lines, kind)
