"""Opening a profile's file safely. Apart from `store`, whose SQLite libraries take 100 ms to import."""

import os

from ..dicts.errors import ProfileError


class StoreTrouble(Exception):  # noqa: N818
    """The file cannot be read or written just now. Typing goes on."""

    def __init__(self, cause: object, *, damaged: bool = False) -> None:
        super().__init__(f"the profile is damaged ({cause})" if damaged else cause)
        self.damaged = damaged


def create_private(path: str) -> None:
    """An empty file for its owner alone, unless one is there. SQLite gives its journals the same mode."""
    try:
        os.makedirs(os.path.dirname(path), 0o700, exist_ok=True)
        os.close(os.open(path, os.O_CREAT | os.O_EXCL | os.O_WRONLY, 0o600))
    except OSError as error:
        if os.path.isdir(path):
            raise ProfileError(f"{path}: a folder, not a Shunshou profile") from None
        if not os.path.exists(path):
            raise StoreTrouble(error.strerror) from error
