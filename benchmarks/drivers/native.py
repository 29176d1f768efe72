"""Finding and calling the peers' C libraries."""

from __future__ import annotations

from ctypes import CDLL
from pathlib import Path
from typing import Any

from .driver import MissingEngineError

INSTALLER = Path(__file__).parents[1] / "data" / "install-peers.sh"


def missing(name: str) -> MissingEngineError:
    """The error for a peer that is not installed, which says how to install it."""
    return MissingEngineError(f"{name} is not installed; on Debian 12, run as root: bash {INSTALLER}")


def load(name: str, path: str | Path, **returns: Any) -> CDLL:
    """Open a library, naming the functions that return something other than int."""
    try:
        library = CDLL(str(path))
        for function, kind in returns.items():
            getattr(library, function).restype = kind
    except (OSError, AttributeError) as error:
        raise missing(name) from error
    return library


def find(name: str, pattern: str, *roots: Path) -> Path:
    """The first path that matches, under the first root that has one."""
    for root in roots:
        for path in root.glob(pattern):
            return path
    raise missing(name)
