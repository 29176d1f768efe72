"""One topic of named numbers in a profile, such as how often each sentence was written.

A topic may be large, so it is read only when all of it is asked for, and after that it is patched.
"""

from __future__ import annotations

from .rebase import rebased_count
from .recovery import Recovery

TYPE_CHECKING = False
if TYPE_CHECKING:
    from _thread import RLock

    from .database import Changed


class Counts:
    """Change it only inside `Profile.changing`."""

    def __init__(self, topic: str, file: Recovery, lock: RLock) -> None:
        self.topic, self._file, self._lock = topic, file, lock
        self.revision = 0  # grows with each change, here or (as of the last refresh) in another process
        self.unsaved: dict[str, tuple[float | None, float | None]] = {}  # the value in the file, and the value here
        self._loaded: dict[str, float] | None = None

    def all(self) -> dict[str, float]:
        """`set` changes this dict in place. Another process's change replaces it."""
        loaded = self._loaded
        if loaded is None:
            with self._lock:
                loaded = self._file.read(lambda database: database.counts(self.topic), {})
                for name, (_, value) in self.unsaved.items():
                    _assign(loaded, name, value)
                self._loaded = loaded
        return loaded

    def exists(self) -> bool:
        """Whether it may hold anything. This is quick, however large it is."""
        with self._lock:
            return bool(self.unsaved) or self.topic in self._file.read(lambda database: database.topics(), [])

    def get(self, name: str) -> float | None:
        """One value, without reading the whole topic."""
        with self._lock:
            if self._loaded is not None:
                return self._loaded.get(name)
            return self.unsaved[name][1] if name in self.unsaved else self._stored(name)

    def set(self, name: str, value: float | None) -> None:
        """None deletes."""
        if not _storable(name):
            return
        base = self.unsaved[name][0] if name in self.unsaved else self.get(name)
        if value == base:
            self.unsaved.pop(name, None)
        else:
            self.unsaved[name] = base, value
        if self._loaded is not None:
            _assign(self._loaded, name, value)
        self.revision += 1

    def clear(self) -> None:
        for name in list(self.all()):
            self.set(name, None)

    def catch_up(self, log: list[Changed] | None) -> None:
        """Take in other processes' commits. Without their log, anything may have changed."""
        for name, (base, ours) in self.unsaved.items():
            theirs = self._stored(name)
            self.unsaved[name] = theirs, rebased_count(base, ours, theirs)
        changed = [None] if log is None else [commit[self.topic] for commit in log if self.topic in commit]
        if not changed:
            return
        self.revision += 1
        loaded, self._loaded = self._loaded, None
        if loaded is not None and None not in changed:
            loaded = dict(loaded)  # other threads may be reading the old one
            for name in {name for names in changed for name in names or ()}:
                _assign(loaded, name, self.get(name))
            self._loaded = loaded

    def _stored(self, name: str) -> float | None:
        return self._file.read(lambda database: database.count(self.topic, name), None) if _storable(name) else None


def _assign(counts: dict[str, float], name: str, value: float | None) -> None:
    if value is None:
        counts.pop(name, None)
    else:
        counts[name] = value


def _storable(name: str) -> bool:
    """SQLite refuses lone surrogates."""
    return name.encode(errors="replace").decode() == name
