"""Opens a profile's file: refuses a stranger's, creates the tables in an empty one, and migrates format 1."""

from __future__ import annotations

import os
from contextlib import closing

from ...dicts.errors import ProfileError
from .database import APPLICATION_ID, FORMAT_VERSION, Database
from .file import StorageError, create_private, make_private, remove, start_of
from .journal import SIGNATURE, uses_wal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

_SIGNATURES = (b"Shunshou learns here", SIGNATURE.encode())  # of formats 1 and 2, past the file's first page
_EMPTY = 0  # stands as the format of a file with no tables


def open_database(path: str, patience: float, trouble: StorageError | None) -> Database | None:
    """It can only be read if there is some `trouble`, given or found. None if there is nothing to read then.

    Raises ProfileError for what is not ours.
    """
    try:
        if trouble is None:
            try:
                return _for_writing(path, patience)
            except StorageError as error:
                if (database := _for_reading(path, 0.0, error)) is None:
                    raise
                return database
        return _for_reading(path, patience, trouble)
    except StorageError as error:
        if error.damaged and not _was_ours(start_of(path)):
            raise ProfileError(f"{path}: not a Shunshou profile") from None
        raise


def save_copy(path: str, fill: Callable[[Database], None]) -> None:
    """Make a new profile, and put it in the place of `path` once it is whole."""
    draft = f"{path}.{os.getpid()}.tmp"
    try:
        remove(draft)
        create_private(draft)
        with closing(_for_writing(draft, 0.0)) as copy:
            copy.begin(durable=True)
            fill(copy)
            copy.commit()
        os.replace(draft, path)
    except (StorageError, OSError) as error:
        raise ProfileError(f"{path}: not written: {getattr(error, 'strerror', error)}") from error
    finally:
        remove(draft)


def _for_writing(path: str, patience: float) -> Database:
    if os.path.exists(path + "-wal"):  # look first, or closing would move a stranger's journal into its file
        with closing(Database(path, "ro", patience)) as database:
            _format_of(database)
    database = Database(path, "rw", patience)
    try:
        version = _format_of(database)
        make_private(path)
        database.configure()
        if version == 1:
            database.check()  # a damaged file is left as it is
        if database.run("PRAGMA journal_mode") == [("wal",)]:
            database.run("PRAGMA journal_mode = DELETE")
        if version != FORMAT_VERSION:
            _bring_up_to_date(database, version)
    except BaseException:
        database.close()
        raise
    return database


def _bring_up_to_date(database: Database, version: int) -> None:
    database.set_durable(version != _EMPTY)
    database.run("PRAGMA auto_vacuum = FULL")  # the file keeps no free pages
    if version != _EMPTY:
        database.run("VACUUM")  # for that to take effect
    database.run("BEGIN IMMEDIATE")
    version = _format_of(database)  # another process may have got there first
    if version == _EMPTY:
        database.create_tables()
    elif version == 1:
        from .migration import migrate

        if trouble := migrate(database, database):
            raise trouble
    database.run("COMMIT")


def _for_reading(path: str, patience: float, trouble: StorageError) -> Database | None:
    # In WAL mode, only `immutable` keeps SQLite from making a journal, which it may not be able to.
    frozen = uses_wal(path) and not os.path.exists(path + "-wal")
    database = source = Database(path, "ro&immutable=1" if frozen else "ro", patience)
    try:
        version = _format_of(source)
        if version == 1:
            from .migration import migrate

            database = Database("", "memory", 0.0)
            trouble = migrate(source, database) or trouble
    except BaseException:
        source.close()
        raise
    if version != FORMAT_VERSION:
        source.close()
    database.trouble = trouble
    return None if version == _EMPTY else database


def _format_of(database: Database) -> int:
    """Refuses what is not ours, before anything is written."""
    query = "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
    application, version, tables = database.run(query)[0]
    if (application, version, tables) == (0, 0, 0):
        if os.path.getsize(database.path) == 1:  # which SQLite takes for empty
            raise StorageError("it was cut short", damaged=True)
        return _EMPTY
    if application != APPLICATION_ID or version < 1:
        if not _was_ours(start_of(database.path)):
            raise ProfileError(f"{database.path}: some other program's database, not a Shunshou profile")
        raise StorageError("its header is wrong", damaged=True)
    if version > FORMAT_VERSION:
        raise ProfileError(f"{database.path}: a newer release wrote this profile (format {version}); upgrade Shunshou")
    return version


def _was_ours(start: bytes) -> bool:
    """Whether a file that starts so is a profile that was cut short or overwritten in places."""
    if len(start) < 72:
        return b"SQLite format 3\0".startswith(start[:16])
    return int.from_bytes(start[68:72]) == APPLICATION_ID or any(signature in start for signature in _SIGNATURES)
