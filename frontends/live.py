"""An engine and its options, kept in step with the settings file while a front end runs."""

from __future__ import annotations

import os
from collections.abc import Callable
from threading import Lock, Thread
from typing import Any

from ..engine import Engine, ModelError, Options, ShunshouError
from .settings import default_profile, default_settings, read_settings, update_settings, use_neural


class LiveSettings:
    """Nothing in the settings can stop someone from typing: what is wrong with them becomes a warning."""

    def __init__(self, flags: dict[str, Any]) -> None:
        """`flags` are the command line's. They override the file."""
        self.followers: list[Callable[[], None]] = []  # called when the engine or the options have changed
        self.flags = dict(flags)
        self._path = os.path.expanduser(flags.get("settings") or default_settings())
        self._stamp = self._file_stamp()
        # Until the file has been read once, nobody knows which profile it names, or whether it allows learning.
        self.values: dict[str, Any] = {"no_profile": True} | flags
        self._settings_warning = self._engine_warning = ""
        self._neural_warning: str | None = None
        self._neural_lock = Lock()
        self._read()
        self.engine = self._open()
        self._follow_neural()

    @property
    def warning(self) -> str | None:
        return self._settings_warning or self._engine_warning or self.engine.warning or self._neural_warning

    def close(self) -> None:
        self.engine.close()

    def refresh(self) -> None:
        """Follow the settings file, if it has changed. This is one `stat`, so every key can afford it."""
        if (stamp := self._file_stamp()) != self._stamp:
            self._stamp = stamp
            self._reload()

    def change(self, name: str, value: object) -> None:
        """Set an option from a menu. It is saved, or else it lasts as long as the process."""
        try:
            update_settings({name: value}, self._path)
            self.flags.pop(name, None)
        except (ShunshouError, OSError):
            self.flags[name] = value
        self._stamp = self._file_stamp()
        self._reload()

    def _file_stamp(self) -> tuple[int, ...] | None:
        try:
            status = os.stat(self._path)
        except OSError:
            return None
        return status.st_mtime_ns, status.st_size, status.st_ino

    def _read(self) -> None:
        """A file with a mistake in it leaves the last good settings in force."""
        try:
            self.values, self._settings_warning = read_settings(self.flags.get("settings")) | self.flags, ""
        except (ShunshouError, OSError) as error:
            self._settings_warning = str(error)
            self.values |= self.flags
        self.options = Options.checked({k: v for k, v in self.values.items() if k in Options._fields})

    def _reload(self) -> None:
        old, paths = self.engine, self._paths()
        self._read()
        if self._engine_warning or self._paths() != paths:
            self.engine = self._open()
        self._follow_neural()
        for follow in self.followers:
            follow()
        if old is not self.engine:
            old.close()

    def _paths(self) -> dict[str, Any]:
        profile = os.path.expanduser(self.values.get("profile") or default_profile())
        return {"profile": None if self.values.get("no_profile") else profile, "model": self.values.get("model")}

    def _open(self) -> Engine:
        """A model that cannot be loaded is left out, and so is a profile that cannot be opened."""
        paths, self._engine_warning = self._paths(), ""
        while True:
            try:
                return Engine(**paths)
            except ShunshouError as error:
                if not paths.pop("model" if isinstance(error, ModelError) else "profile", None):
                    raise
                self._engine_warning = str(error)

    def _follow_neural(self) -> None:
        """On a thread, because a cold disk can take longer over that model than a host waits for a reply."""

        def follow() -> None:
            with self._neural_lock:
                self._neural_warning = use_neural(self.engine, bool(self.values.get("neural")))

        if self.values.get("neural") or self.engine.neural or self._neural_warning or self._neural_lock.locked():
            Thread(target=follow, daemon=True).start()
