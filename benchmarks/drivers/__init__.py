"""Input methods behind one protocol, `Driver`, so that they can be measured on the same text."""

from __future__ import annotations

import os
from collections.abc import Generator
from contextlib import contextmanager
from pathlib import Path
from pkgutil import resolve_name
from tempfile import TemporaryDirectory

from .driver import Driver, MissingEngineError

OURS = "shunshou"
WITH_MODEL = OURS + "="  # and then a trained model's folder
PEERS = ("chewing", "rime", "zhuyin")
_CLASSES = {OURS: "ours:Shunshou", "chewing": "chewing:Chewing", "rime": "rime:Rime", "zhuyin": "zhuyin:Zhuyin"}


def driver_class(name: str) -> type[Driver]:
    """One of ours by its name, or anyone's as `module:Class`."""
    if name.startswith(WITH_MODEL):
        return type(name, (driver_class(OURS),), {"model": os.path.expanduser(name.removeprefix(WITH_MODEL))})
    if name not in _CLASSES and ":" not in name:
        raise MissingEngineError(f"unknown engine {name!r}; give one of {', '.join(_CLASSES)}, or module:Class")
    try:
        found = resolve_name(f"{__name__}.{_CLASSES[name]}" if name in _CLASSES else name)
    except (ImportError, AttributeError, ValueError) as error:
        raise MissingEngineError(f"cannot load the engine {name!r}: {error}") from error
    if not (isinstance(found, type) and issubclass(found, Driver)):
        raise MissingEngineError(f"{name} is not a subclass of shunshou.benchmarks.Driver")
    return found


@contextmanager
def open_driver(engine: str | type[Driver], toneless: bool = False) -> Generator[Driver]:
    """An engine as a new user finds it. What it learns is thrown away afterwards."""
    kind = driver_class(engine) if isinstance(engine, str) else engine
    with TemporaryDirectory(prefix="shunshou-") as folder:
        driver = kind(Path(folder), toneless)
        try:
            yield driver
        finally:
            driver.close()


def installed_peers() -> tuple[list[str], list[str]]:
    """The peers that start, and for each of the others a line on how to install it."""
    names: list[str] = []
    notes: list[str] = []
    for name in PEERS:
        try:
            with open_driver(name):
                names.append(name)
        except MissingEngineError as error:
            notes.append(str(error))
    return names, notes
