"""Keeps the garbage collector out of jobs that make many objects and no cycle."""

from __future__ import annotations

import gc
from contextlib import contextmanager

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator


@contextmanager
def collector_paused() -> Generator[None]:
    """It would walk the growing results again and again, for up to a third of the time."""
    if was_enabled := gc.isenabled():  # or another thread's pause could end just now, and this one would never end
        gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()
