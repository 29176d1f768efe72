"""A profile's file as the system sees it. Apart from `store`, which an unused profile never imports."""

import os
from _thread import allocate_lock
from contextlib import suppress

from ...dicts.errors import ProfileError

JOURNALS = ("-wal", "-shm", "-journal")
# Closing a file drops every lock that the process holds on it, so no thread may connect while another creates it.
_creating = allocate_lock()


class StorageError(Exception):
    """The file cannot be read or written just now. Typing goes on."""

    def __init__(self, cause: object, *, damaged: bool = False) -> None:
        super().__init__(f"the profile is damaged ({cause})" if damaged else cause)
        self.damaged = damaged


def create_private(path: str) -> None:
    """An empty file for its owner alone, unless one is there. SQLite gives its journals the same mode."""
    try:
        with _creating:
            os.makedirs(os.path.dirname(path), 0o700, exist_ok=True)
            os.close(os.open(path, os.O_CREAT | os.O_EXCL | os.O_WRONLY, 0o600))
    except OSError as error:
        if not os.path.exists(path):
            raise StorageError(f"the profile cannot be created ({error.strerror})") from error
        if not os.path.isfile(path):
            raise ProfileError(f"{path}: a folder or a device, not a Shunshou profile") from None


def make_private(path: str) -> None:
    """For a profile that was copied, or made by `touch`."""
    for name in (path, *[path + journal for journal in JOURNALS]):
        with suppress(OSError):
            if (mode := os.stat(name).st_mode) & 0o077:
                os.chmod(name, mode & 0o700)


def is_writable(path: str) -> bool:
    """The journals need the folder too. The owner's mode bit binds even root, who could ignore it."""
    status = status_of(path)
    effective = os.access in os.supports_effective_ids
    return bool(status and status.st_mode & 0o200) and all(
        os.access(name, os.W_OK, effective_ids=effective) for name in (path, os.path.dirname(path))
    )


def status_of(path: str) -> os.stat_result | None:
    try:
        return os.stat(path)
    except OSError:
        return None
