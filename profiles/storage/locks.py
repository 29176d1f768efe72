"""One lock for each profile file in the process, and no connection across a fork."""

from __future__ import annotations

import os
from _thread import RLock
from weakref import WeakKeyDictionary, WeakValueDictionary

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .store import Store

_registry = RLock()
_by_path: WeakValueDictionary[str, RLock] = WeakValueDictionary()
_stores: WeakKeyDictionary[Store, RLock] = WeakKeyDictionary()
_held: list[RLock] = []  # during a fork


def lock_for(store: Store) -> RLock:
    """Stores of one file share their lock, since the system's locks on a file belong to the whole process."""
    with _registry:
        lock = _stores[store] = _by_path.setdefault(store.path, RLock()) if store.path else RLock()
    return lock


def _before_fork() -> None:
    """Wait for other threads' transactions, and close every connection. Each side opens its own when it needs one."""
    _registry.acquire()
    _held.append(_registry)
    for store, lock in list(_stores.items()):
        lock.acquire()
        _held.append(lock)
        store.disconnect()


def _after_fork() -> None:
    while _held:
        _held.pop().release()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=_before_fork, after_in_parent=_after_fork, after_in_child=_after_fork)
