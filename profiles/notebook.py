"""A profile's notes: named values by topic. A topic may be large, so it is read late and then only patched.

`Profile` calls this under its lock.
"""

from __future__ import annotations

from .link import Link
from .rebasing import rebased_note

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .memory import Name
    from .store import Changed


class Notebook:
    def __init__(self, link: Link) -> None:
        self._link = link
        self.loaded: dict[str, dict[str, Any]] = {}
        self.unsaved: dict[Name, tuple[Any, Any]] = {}  # the value that the store held, and the value here
        self._revisions: dict[str, int] = {}
        self._rereads = 0

    def topics(self) -> list[str]:
        return sorted({*self._link.read(lambda store: store.topics(), []), *[topic for topic, _ in self.unsaved]})

    def revision(self, topic: str) -> int:
        return self._rereads + self._revisions.get(topic, 0)

    def load(self, topic: str) -> dict[str, Any]:
        if topic not in self.loaded:
            notes = self._link.read(lambda store: store.notes(topic), {})
            for (of, name), (_, value) in self.unsaved.items():
                if of == topic:
                    _assign(notes, name, value)
            self.loaded[topic] = notes
        return self.loaded[topic]

    def get(self, topic: str, name: str) -> Any:
        if topic in self.loaded:
            return self.loaded[topic].get(name)
        return self.unsaved[topic, name][1] if (topic, name) in self.unsaved else self._stored(topic, name)

    def set(self, topic: str, name: str, value: Any) -> None:
        if not _storable(name):
            return
        base = self.unsaved[topic, name][0] if (topic, name) in self.unsaved else self.get(topic, name)
        if value == base:
            self.unsaved.pop((topic, name), None)
        else:
            self.unsaved[topic, name] = base, value
        if topic in self.loaded:
            _assign(self.loaded[topic], name, value)
        self._revisions[topic] = self._revisions.get(topic, 0) + 1

    def changes(self) -> dict[Name, Any]:
        return {name: value for name, (_, value) in self.unsaved.items()}

    def catch_up(self, log: list[Changed] | None) -> None:
        """Take in other processes' commits. Without their log, anything may have changed."""
        for name, (base, ours) in self.unsaved.items():
            theirs = self._stored(*name)
            self.unsaved[name] = theirs, rebased_note(base, ours, theirs)
        if log is None:
            self.loaded, self._rereads = {}, self._rereads + 1
            return
        for topic in {topic for entry in log for topic in entry}:
            self._revisions[topic] = self._revisions.get(topic, 0) + 1
            changed = [entry[topic] for entry in log if topic in entry]
            notes = self.loaded.pop(topic, None)
            if notes is not None and None not in changed:
                notes = dict(notes)  # other threads may be reading the old one
                for name in {name for names in changed for name in names or ()}:
                    _assign(notes, name, self.get(topic, name))
                self.loaded[topic] = notes

    def _stored(self, topic: str, name: str) -> Any:
        return self._link.read(lambda store: store.note(topic, name), None) if _storable(name) else None


def _assign(notes: dict[str, Any], name: str, value: Any) -> None:
    if value is None:
        notes.pop(name, None)
    else:
        notes[name] = value


def _storable(name: str) -> bool:
    """SQLite refuses lone surrogates."""
    return name.encode(errors="replace").decode() == name
