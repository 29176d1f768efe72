"""One topic of named bytes, each a row of the file. They are read when asked for, and never cached."""

from __future__ import annotations

from .topic import Topic

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection, Mapping

    from .database import Database
    from .store import Store


class Blobs(Topic):
    """For what can be made again, such as an index: when two processes' changes meet, all of it is dropped."""

    def __init__(self, topic: str, store: Store) -> None:
        super().__init__(topic, store)
        self._unsaved: dict[str, bytes | None] = {}

    def get(self, name: str) -> bytes | None:
        return self.get_many([name]).get(name)

    def get_many(self, names: Collection[str]) -> dict[str, bytes]:
        """Those that exist."""
        with self._store.lock:
            unsaved = self._unsaved
            found = {name: value for name in names if (value := unsaved.get(name)) is not None}
            wanted = {_encoded(name): name for name in names if name not in unsaved}
            if wanted and not self._cleared:
                stored = self._store.read(lambda database: database.get(self.topic, list(wanted))) or {}
                found |= {wanted[name]: value for name, value in stored.items()}
            return found

    def set(self, name: str, value: bytes | None) -> None:
        """None deletes."""
        self.set_many({name: value})

    def set_many(self, values: Mapping[str, bytes | None]) -> None:
        unsaved, names = self._unsaved, list(values)
        before = {name: unsaved[name] for name in names if name in unsaved}

        def undo() -> None:
            for name in names:
                unsaved.pop(name, None)
            unsaved.update(before)
            self.revision += 1

        self._store.undo[undo] = undo
        unsaved.update(values)
        self.revision += 1

    def clear(self) -> None:
        unsaved, cleared = self._unsaved, self._cleared

        def undo() -> None:
            self._unsaved, self._cleared = unsaved, cleared
            self.revision += 1

        self._store.undo.setdefault(self.topic, undo)
        self._drop()

    def is_unsaved(self) -> bool:
        return self._cleared or bool(self._unsaved)

    def write(self, database: Database) -> None:
        if self._cleared:
            database.clear(self.topic)
        database.write(self.topic, {_encoded(name): value for name, value in self._unsaved.items()})

    def mark_saved(self) -> None:
        self._unsaved, self._cleared = {}, False

    def catch_up(self, erased: bool) -> None:
        if self._unsaved:
            self._drop()
        self.revision += 1

    def _drop(self) -> None:
        self._unsaved, self._cleared = {}, True
        self.revision += 1


def _encoded(name: str) -> bytes:
    return name.encode("utf-8", "surrogatepass")
