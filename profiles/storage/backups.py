"""Makes a copy of a profile, and puts one back, while other processes go on using it."""

from __future__ import annotations

import os
from contextlib import closing

from ...dicts.errors import ProfileError
from .database import Database
from .file import StorageError, is_writable, status_of
from .opening import open_database, save_copy
from .store import ERASURE, Store
from .topic import Topic


def back_up(store: Store, topics: list[Topic], path: str) -> None:
    """The copy has the unsaved changes too."""

    def fill(copy: Database) -> None:
        copy.stamp([topic.topic for topic in topics])
        rows = store.read(Database.rows)
        if not store.is_whole():
            raise StorageError("only part of the profile can be read; export that to a new file")
        copy.replace_rows(rows or [])
        for topic in topics:
            topic.write(copy)

    save_copy(path, fill)


def restore(store: Store, topics: list[Topic], path: str) -> None:
    """The profile is replaced rather than rewritten, which mends a damaged one too."""
    if not store.path:
        raise ProfileError("this engine has no profile file to restore")
    if os.path.exists(store.path) and not is_writable(store.path):
        raise ProfileError(f"{store.path}: the profile is read-only")
    try:
        source = open_database(path, store.patience, StorageError("it is only read")) if status_of(path) else None
        if source is None:
            raise ProfileError(f"{path}: not a Shunshou profile")
        with closing(source):
            if source.trouble and source.trouble.damaged:
                raise source.trouble
            rows = source.rows()
    except StorageError as error:
        raise ProfileError(f"{path}: not restored: {error}") from error

    def fill(copy: Database) -> None:
        copy.stamp([ERASURE, *[topic.topic for topic in topics]])
        copy.replace_rows(rows)

    store.disconnect()
    save_copy(store.path, fill)
