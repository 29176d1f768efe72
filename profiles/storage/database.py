"""What a profile's tables hold. `Recovery` opens the store for `Profile`; docs/profiles.md gives the schema."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable
from typing import Any, Literal, TypeVar

from ...dicts.codes import prefixes_of, reading_of
from ..entry import SALT, Evidence, Name, UserEntry
from .connection import Connection
from .file import StorageError

T = TypeVar("T")
Changed = dict[str, list[str] | None]  # by topic, the names that changed, or None for too many to list

PHRASES = ""  # stands as a topic in the log of changes, where its names are codes
_LOGGED_COMMITS = 256
_LOGGED_NAMES = 200  # of one topic in one commit


class Database(Connection):
    def serial(self) -> int:
        """The number of the last commit by anyone."""
        return self._rows("SELECT max(serial) FROM changes")[0][0] or 0

    def changed_since(self, serial: int) -> list[Changed] | None:
        """None if the log no longer reaches back so far."""
        rows = self._rows("SELECT * FROM changes WHERE serial > ? ORDER BY serial", serial)
        if not rows or rows[0][0] != serial + 1:
            return None
        return _decoded(lambda: [json.loads(changed) | {} for _, changed in rows])

    def groups(self, column: Literal["keys", "stems"]) -> list[tuple[str, str]]:
        """The rows of `starts`, for a ReadingIndex."""
        return self._rows(f"SELECT CAST(start AS TEXT), CAST({column} AS TEXT) FROM starts WHERE {column} != ''")

    def names(self) -> list[Name]:
        return self._rows("SELECT key || '', text || '' FROM phrases WHERE key || text NOT NULL")

    def entries(self, code: str) -> list[UserEntry]:
        return self._entries("key = ?", code)

    def entries_near(self, phrase: str) -> list[UserEntry]:
        """At least those that are part of a phrase or hold it, even across their neighbours. All for ""."""
        first = phrase[:1]
        where = "instr(?, text) OR instr(text, ?) OR instr(evidence, ?)"
        return self._entries(where, phrase, first, _encode(first)[1:-1])

    def topics(self) -> list[str]:
        rows = self._rows("SELECT DISTINCT topic FROM notes")
        return _decoded(lambda: [topic + "" for (topic,) in rows])

    def counts(self, topic: str) -> dict[str, Any]:
        return self._notes(topic, "")

    def count(self, topic: str, name: str) -> Any:
        return self._notes(topic, "AND name = ?", name).get(name)

    def commit(
        self, entries: dict[Name, UserEntry | None], notes: dict[Name, Any], new_codes: Iterable[str], *, log: bool
    ) -> int:
        """Write and end the transaction. None deletes. Without `log`, the log is emptied. Returns the serial."""
        gone = [name for name, entry in entries.items() if not entry]
        self._many(
            "INSERT INTO phrases VALUES (?, ?, ?, ?)"
            " ON CONFLICT (key, text) DO UPDATE SET state = excluded.state, evidence = excluded.evidence",
            [(entry.code, entry.text, entry.state, _packed(entry)) for entry in entries.values() if entry],
        )
        self._many("DELETE FROM phrases WHERE key = ? AND text = ?", gone)
        self._index(new_codes, {code[:2] for code, _ in gone})
        self._many(
            "INSERT INTO notes VALUES (?, ?, ?) ON CONFLICT (topic, name) DO UPDATE SET value = excluded.value",
            [(*name, value) for name, value in notes.items() if value is not None],
        )
        self._many("DELETE FROM notes WHERE topic = ? AND name = ?", [n for n, v in notes.items() if v is None])
        changed: dict[str, list[str]] = {PHRASES: sorted({code for code, _ in entries})} if entries else {}
        for topic, name in notes:
            changed.setdefault(topic, []).append(name)
        entry = {topic: names if log and len(names) <= _LOGGED_NAMES else None for topic, names in changed.items()}
        serial = self.serial() + 1
        self._rows("INSERT INTO changes VALUES (?, ?)", serial, _encode(entry))
        if not log or serial % _LOGGED_COMMITS == 0:
            self._rows("DELETE FROM changes WHERE serial <= ?", serial - (_LOGGED_COMMITS if log else 1))
        self._rows("COMMIT")
        return serial

    def _index(self, new_codes: Iterable[str], shrunk: set[str]) -> None:
        """Keep `starts` in step with `phrases`. Its few long rows load four times faster than a row for each code."""
        added: dict[str, list[str]] = {start: [] for start in shrunk}
        for code in new_codes:
            added.setdefault(code[:2], []).append(code)
        for start, codes in added.items():
            known = [] if start in shrunk else self._rows("SELECT keys, stems FROM starts WHERE start = ?", start)
            if start in shrunk:
                codes = [
                    code
                    for (code,) in self._rows("SELECT key FROM phrases WHERE key BETWEEN ? AND ?", start, start + "~")
                ]
            old_codes, old_prefixes = [str(column).splitlines() for column in (known[0] if known else ("", ""))]
            prefixes = dict.fromkeys(sorted(old_prefixes + [prefix for code in codes for prefix in prefixes_of(code)]))
            if codes:
                self._rows(
                    "REPLACE INTO starts VALUES (?, ?, ?)",
                    start,
                    "\n".join(sorted(old_codes + codes)),
                    "\n".join(prefixes),
                )
            else:
                self._rows("DELETE FROM starts WHERE start = ?", start)

    def _entries(self, where: str, *values: str) -> list[UserEntry]:
        rows = self._rows(f"SELECT * FROM phrases WHERE {where}", *values)
        return _decoded(lambda: [_unpacked(*row) for row in rows])

    def _notes(self, topic: str, where: str, *values: str) -> dict[str, Any]:
        rows = self._rows(f"SELECT name, value FROM notes WHERE topic = ? {where}", topic, *values)
        return _decoded(lambda: {name + "": value + ("" if (topic, name) == SALT else 0) for name, value in rows})


_encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


def _packed(entry: UserEntry) -> str:
    return _encode([context + evidence for context, evidence in entry.evidence.items()])


def _unpacked(code: str, text: str, state: str, packed: str) -> UserEntry:
    reading_of(code)  # fails on a damaged code
    evidence = {(a + "", b + ""): Evidence(w + 0.0, abs(u), t + 0) for a, b, w, u, t in json.loads(packed)}
    return UserEntry(code, text[0] + text[1:], state, evidence)


def _decoded(decode: Callable[[], T]) -> T:
    """Adding "" or 0 to each value makes a damaged row fail here, not later in the middle of typing."""
    try:
        return decode()
    except (ValueError, TypeError, LookupError) as error:
        raise StorageError("a row cannot be read", damaged=True) from error
