"""libchewing's own files: chewing.dat, chewing.sqlite3 and chewing-editor's JSON."""

from __future__ import annotations

import json
import sqlite3
import struct
from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import islice
from pathlib import Path
from typing import Any

from ....dicts.errors import ShunshouError
from ....dicts.syllables import INITIALS, MEDIALS, RIMES
from ...entry import MAX_SYLLABLES
from .rows import EXCLUDED, MAX_ROWS, TOO_MANY_ROWS, USED, Row, UserDictionary

Phrase = tuple[Any, Any]  # text and syllable codes, as found
_SEQUENCE, _OCTETS, _STRING = 0x30, 0x04, 0x0C
_RECORD = struct.Struct(">IHH")
_EXCLUDE_LIST = b"\5"  # as the usage, which follows the five strings of a dictionary's info
_MAX_VALUE = 100_000  # bytes in a cell or a table's definition


def is_trie(data: bytes) -> bool:
    """Whether it starts as chewing.dat does."""
    return data[:1] == b"\x30" and b"\x0c\x04CHEW" in data[:16]


def is_database(data: bytes) -> bool:
    """Whether it is SQLite's. Only `read_database` can tell whose."""
    return data.startswith(b"SQLite format 3\0")


def read_trie(data: bytes, excludes: bool) -> UserDictionary:
    """Raises ValueError if the file is damaged."""
    _, body = next(_elements(memoryview(data)))
    if len(parts := list(islice(_elements(body), 5))) < 5:
        raise ValueError("it is damaged")
    _, (_, version), (_, info), (index_tag, index), (phrases_tag, phrases) = parts
    if bytes(version) != b"\0" or (index_tag, phrases_tag) != (_OCTETS, _SEQUENCE):
        raise ValueError("an unknown version of chewing.dat")
    usages = [bytes(usage[-1:]) for _, usage in islice(_elements(info), 5, 6)]
    return _dictionary("libchewing", _walk(index, phrases), excludes or _EXCLUDE_LIST in usages)


def read_database(path: Path, excludes: bool) -> UserDictionary:
    """Raises ValueError if the file is damaged or is some other program's."""
    mode = "ro" if Path(f"{path}-wal").exists() else "ro&immutable=1"  # leaves no journals beside it
    try:
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode={mode}", uri=True)) as database:
            database.text_factory = bytes
            database.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, _MAX_VALUE)
            return _dictionary("libchewing SQLite", _phrases(database), excludes)
    except sqlite3.Error as error:
        raise ValueError(error) from error


def read_json(text: str, excludes: bool) -> UserDictionary:
    """Raises ValueError unless the text is chewing-editor's JSON."""

    def row(item: object) -> Row:
        match item:
            case {"phrase": str(phrase), "bopomofo": str(reading)}:
                return Row(phrase, reading, EXCLUDED if excludes else USED)
            case _:
                raise ShunshouError('it needs a "phrase" and a "bopomofo", both strings')

    if text.count(",") > 4 * MAX_ROWS:  # a row has two; parsing them first would take gigabytes
        raise ValueError(TOO_MANY_ROWS)
    items: list[object] = json.loads(text).get("userphrase")
    if type(items) is not list:
        raise ValueError('JSON without a "userphrase" list')
    return UserDictionary("chewing-editor", "entry").read(enumerate(items, 1), row)


def _dictionary(name: str, phrases: Iterable[Phrase], excludes: bool) -> UserDictionary:
    kind = EXCLUDED if excludes else USED

    def row(phrase: Phrase) -> Row:
        try:
            return Row(phrase[0].decode(), " ".join([_syllable(code) for code in phrase[1] if code]), kind)
        except (AttributeError, LookupError, TypeError, ValueError):
            raise ShunshouError("its text or syllables are damaged") from None

    return UserDictionary(name, "entry").read(enumerate(phrases, 1), row)


def _syllable(code: int) -> str:
    initial, medial, rime = ("", *INITIALS)[code >> 9], ("", *MEDIALS)[code >> 7 & 3], ("", *RIMES)[code >> 3 & 15]
    return initial + medial + rime + ("ˉ", "˙", "ˊ", "ˇ", "ˋ", "ˉ")[code & 7]


def _phrases(database: sqlite3.Connection) -> Iterator[Phrase]:
    tables = {name for (name,) in database.execute("SELECT name FROM sqlite_master WHERE type = 'table'")}
    if not tables & {b"userphrase_v1", b"dictionary_v1"}:
        raise ValueError("a database, but not libchewing's (to merge a Shunshou profile, export it first)")
    if b"dictionary_v1" in tables:
        for text, blob in database.execute("SELECT phrase, CAST(syllables AS BLOB) FROM dictionary_v1"):
            yield text, struct.unpack(f"<{len(blob) // 2}H", blob) if blob and len(blob) % 2 == 0 else None
    done = database.execute("SELECT * FROM migration_v1") if b"migration_v1" in tables else ()
    if b"userphrase_v1" in tables and not any(b"migrate_from_userphrase_v1" in row for row in done):
        phones = ", ".join(f"phone_{at}" for at in range(11))
        for text, *codes in database.execute(f"SELECT phrase, {phones} FROM userphrase_v1"):
            yield text, codes


def _elements(data: memoryview) -> Iterator[tuple[int, memoryview]]:
    """The tags and contents of a run of DER values."""
    at = 0
    while at < len(data):
        if at + 2 > len(data):
            raise ValueError("it is cut short")
        tag, size = data[at : at + 2]
        at += 2
        if size & 0x80:
            at, size = at + (size & 0x7F), int.from_bytes(data[at : at + (size & 0x7F)])
        if at + size > len(data):
            raise ValueError("it is cut short")
        yield tag, data[at : at + size]
        at += size


def _walk(index: memoryview, phrases: memoryview) -> Iterator[Phrase]:
    """In a sound file each record and each phrase is reached once, which bounds the work on a damaged one."""
    records, unread = len(index) // _RECORD.size, len(phrases)
    unvisited = records - 1
    stack: list[tuple[int, tuple[int, ...]]] = [(0, ())] if records else []
    while stack:
        number, codes = stack.pop()
        start, size, code = _RECORD.unpack_from(index, number * _RECORD.size)
        if code or not number:
            unvisited -= size
            if unvisited < 0 or (size and start + size > records) or len(codes) > 4 * MAX_SYLLABLES:
                raise ValueError("its index is damaged")
            codes = (*codes, code)
            stack += [(child, codes) for child in reversed(range(start, start + size))]
            continue
        unread -= size
        if unread < 0 or start + size > len(phrases):
            raise ValueError("its index is damaged")
        for _, phrase in _elements(phrases[start : start + size]):
            tag, text = next(_elements(phrase), (0, b""))
            yield bytes(text) if tag == _STRING else None, codes
