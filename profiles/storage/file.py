"""A profile's file as the system sees it. An unused profile needs no more than this, and never imports SQLite."""

from __future__ import annotations

import os
from _thread import start_new_thread
from contextlib import suppress

from ...dicts.errors import ProfileError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from _thread import RLock

JOURNALS = ("-journal", "-wal", "-shm")  # SQLite's files beside the profile. Only format 1 used the last two.
Status = tuple[int, int, int, int]  # inode, size, and the times of modification and of change


class StorageError(Exception):
    """The file cannot be read or written just now. Typing goes on."""

    def __init__(self, cause: object, *, damaged: bool = False) -> None:
        super().__init__(f"the profile is damaged ({cause})" if damaged else cause)
        self.damaged = damaged


def create_private(path: str) -> None:
    """An empty file for its owner alone, unless one is there. SQLite gives its journal the same mode."""
    try:
        os.makedirs(os.path.dirname(path), 0o700, exist_ok=True)
        os.close(os.open(path, os.O_CREAT | os.O_EXCL | os.O_WRONLY, 0o600))
    except OSError as error:
        if not os.path.exists(path):
            raise StorageError(f"the profile cannot be created ({error.strerror})") from error
        if not os.path.isfile(path):
            raise ProfileError(f"{path}: a folder or a device, not a Shunshou profile") from None


def make_private(path: str) -> None:
    """For a profile that was copied, or made by `touch`."""
    with suppress(OSError):
        if (mode := os.stat(path).st_mode) & 0o077:
            os.chmod(path, mode & 0o700)


def is_writable(path: str) -> bool:
    """The journal needs the folder too. The owner's mode bit binds even root, who could ignore it."""
    effective = os.access in os.supports_effective_ids
    allowed = all(os.access(name, os.W_OK, effective_ids=effective) for name in (path, os.path.dirname(path)))
    try:
        return allowed and bool(os.stat(path).st_mode & 0o200)
    except OSError:
        return False


def status_of(path: str) -> Status | None:
    """None if the file is missing or empty."""
    try:
        found = os.stat(path)
    except OSError:
        return None
    return (found.st_ino, found.st_size, found.st_mtime_ns, found.st_ctime_ns) if found.st_size else None


def is_settled(status: Status | None, now_ns: int) -> bool:
    """Whether the next write is sure to change a file's status. File times tick every few ms, or on FAT every 2 s."""
    changed = max(status[2:]) if status else 0
    return now_ns - changed > (5e7 if changed % 10**7 else 2e9)


def start_of(path: str) -> bytes:
    """A file's first pages. Closing a file drops the process's locks on it, so none of its transactions may be open."""
    try:
        with open(path, "rb", buffering=0) as file:
            return file.read(1 << 14)
    except OSError:
        return b""


def remove(*paths: str) -> None:
    for path in paths:
        with suppress(OSError):
            os.remove(path)


def flush_in_background(path: str, lock: RLock) -> None:
    """Have the disk keep what was written. That can take 50 ms, which a typist should not wait for."""

    def flush() -> None:
        with suppress(OSError):
            descriptor = os.open(path, os.O_RDWR)
            try:
                os.fsync(descriptor)
            finally:
                with lock:  # see `start_of`
                    os.close(descriptor)

    if os.name != "nt":  # Windows flushes every second anyway, and could not replace the file while it is open
        with suppress(RuntimeError):  # no thread can start, so the system flushes in its own time
            start_new_thread(flush, ())
