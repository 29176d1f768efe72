"""What a profile's tables hold. `Link` opens the store for `Profile`; docs/profiles.md gives the schema."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable
from typing import Any, Literal, TypeVar

from ..dicts.codes import prefixes_of, reading_of
from .connection import Connection
from .memory import SALT, Evidence, Memory, Name
from .trouble import StoreTrouble

T = TypeVar("T")
Changed = dict[str, list[str] | None]  # by topic, the names that changed, or None for too many to list

PHRASES = ""  # stands as a topic in the log of changes, where its names are keys
_LOGGED_COMMITS = 256
_LOGGED_NAMES = 200  # of one topic in one commit


class Store(Connection):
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
        """The rows of `starts`, for a KeySet."""
        return self._rows(f"SELECT CAST(start AS TEXT), CAST({column} AS TEXT) FROM starts WHERE {column} != ''")

    def names(self) -> list[Name]:
        return self._rows("SELECT key || '', text || '' FROM phrases WHERE key || text NOT NULL")

    def memories(self, key: str) -> list[Memory]:
        return self._memories("key = ?", key)

    def memories_near(self, phrase: str) -> list[Memory]:
        """At least those that are part of a phrase or hold it, even across their neighbours. All for ""."""
        first = phrase[:1]
        where = "instr(?, text) OR instr(text, ?) OR instr(evidence, ?)"
        return self._memories(where, phrase, first, _encode(first)[1:-1])

    def topics(self) -> list[str]:
        rows = self._rows("SELECT DISTINCT topic FROM notes")
        return _decoded(lambda: [topic + "" for (topic,) in rows])

    def notes(self, topic: str) -> dict[str, Any]:
        return self._notes(topic, "")

    def note(self, topic: str, name: str) -> Any:
        return self._notes(topic, "AND name = ?", name).get(name)

    def commit(
        self, memories: dict[Name, Memory | None], notes: dict[Name, Any], new_keys: Iterable[str], *, log: bool
    ) -> int:
        """Write and end the transaction. None deletes. Without `log`, the log is emptied. Returns the serial."""
        gone = [name for name, memory in memories.items() if not memory]
        self._many(
            "INSERT INTO phrases VALUES (?, ?, ?, ?)"
            " ON CONFLICT (key, text) DO UPDATE SET state = excluded.state, evidence = excluded.evidence",
            [(memory.code, memory.text, memory.state, _packed(memory)) for memory in memories.values() if memory],
        )
        self._many("DELETE FROM phrases WHERE key = ? AND text = ?", gone)
        self._index(new_keys, {key[:2] for key, _ in gone})
        self._many(
            "INSERT INTO notes VALUES (?, ?, ?) ON CONFLICT (topic, name) DO UPDATE SET value = excluded.value",
            [(*name, value) for name, value in notes.items() if value is not None],
        )
        self._many("DELETE FROM notes WHERE topic = ? AND name = ?", [n for n, v in notes.items() if v is None])
        changed: dict[str, list[str]] = {PHRASES: sorted({key for key, _ in memories})} if memories else {}
        for topic, name in notes:
            changed.setdefault(topic, []).append(name)
        entry = {topic: names if log and len(names) <= _LOGGED_NAMES else None for topic, names in changed.items()}
        serial = self.serial() + 1
        self._rows("INSERT INTO changes VALUES (?, ?)", serial, _encode(entry))
        if not log or serial % _LOGGED_COMMITS == 0:
            self._rows("DELETE FROM changes WHERE serial <= ?", serial - (_LOGGED_COMMITS if log else 1))
        self._rows("COMMIT")
        return serial

    def _index(self, new_keys: Iterable[str], shrunk: set[str]) -> None:
        """Keep `starts` in step with `phrases`. Its few long rows load four times faster than a row for each key."""
        added: dict[str, list[str]] = {start: [] for start in shrunk}
        for key in new_keys:
            added.setdefault(key[:2], []).append(key)
        for start, keys in added.items():
            known = [] if start in shrunk else self._rows("SELECT keys, stems FROM starts WHERE start = ?", start)
            if start in shrunk:
                keys = [
                    key
                    for (key,) in self._rows("SELECT key FROM phrases WHERE key BETWEEN ? AND ?", start, start + "~")
                ]
            old_keys, old_stems = [str(column).splitlines() for column in (known[0] if known else ("", ""))]
            stems = dict.fromkeys(sorted(old_stems + [stem for key in keys for stem in prefixes_of(key)]))
            if keys:
                self._rows(
                    "REPLACE INTO starts VALUES (?, ?, ?)", start, "\n".join(sorted(old_keys + keys)), "\n".join(stems)
                )
            else:
                self._rows("DELETE FROM starts WHERE start = ?", start)

    def _memories(self, where: str, *values: str) -> list[Memory]:
        rows = self._rows(f"SELECT * FROM phrases WHERE {where}", *values)
        return _decoded(lambda: [_unpacked(*row) for row in rows])

    def _notes(self, topic: str, where: str, *values: str) -> dict[str, Any]:
        rows = self._rows(f"SELECT name, value FROM notes WHERE topic = ? {where}", topic, *values)
        return _decoded(lambda: {name + "": value + ("" if (topic, name) == SALT else 0) for name, value in rows})


_encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


def _packed(memory: Memory) -> str:
    return _encode([context + evidence for context, evidence in memory.evidence.items()])


def _unpacked(key: str, text: str, state: str, packed: str) -> Memory:
    reading_of(key)  # fails on a damaged key
    evidence = {(a + "", b + ""): Evidence(w + 0.0, abs(u), t + 0) for a, b, w, u, t in json.loads(packed)}
    return Memory(key, text[0] + text[1:], state, evidence)


def _decoded(decode: Callable[[], T]) -> T:
    """Adding "" or 0 to each value makes a damaged row fail here, not later in the middle of typing."""
    try:
        return decode()
    except (ValueError, TypeError, LookupError) as error:
        raise StoreTrouble("a row cannot be read", damaged=True) from error
