"""Keeps the indexes in step with the profile, without making a key wait."""

from __future__ import annotations

from _thread import allocate_lock

from ...profiles.forgetting import SENTENCES
from ...profiles.profile import Profile
from .store import counts_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .index import Index

_AT_ONCE = 5_000  # characters that are indexed in a few milliseconds


class Shelf:
    """One large index, which a thread builds, and a small one for what was added since."""

    def __init__(self, profile: Profile) -> None:
        self._profile = profile
        self.in_memory = False  # whether the sentences have been read from the file, which takes time
        self._busy = allocate_lock()
        self._ready: tuple[int | None, list[Index]] = (None, [])  # for which revision of the sentences
        self._large: tuple[dict[str, int], list[Index]] = ({}, [])  # of which counts

    def is_empty(self) -> bool:
        if not self.in_memory:
            if self._busy.locked() or SENTENCES in self._profile.topics():
                return False
            self.in_memory = True
        return not self._profile.notes(SENTENCES)

    def indexes(self, *, wait: bool) -> list[Index]:
        """Of the sentences as they are now, or else none: an old index could show what has been forgotten."""
        if self._ready[0] != self._profile.revision(SENTENCES) and self._busy.acquire(blocking=wait):
            if wait or self._is_small():
                self._update()
            else:
                from threading import Thread

                Thread(target=self._update, name="shunshou-completion", daemon=True).start()
        revision, indexes = self._ready
        return indexes if wait or revision == self._profile.revision(SENTENCES) else []

    def _is_small(self) -> bool:
        with self._profile.lock:
            stored = self._profile.notes(SENTENCES) if self.in_memory else None
            return stored is not None and len(stored) < _AT_ONCE and sum(map(len, stored)) < _AT_ONCE

    def _update(self) -> None:
        """Call with `_busy` held, which this releases."""
        try:
            from .predictor import index_of

            with self._profile.lock:
                revision = self._profile.revision(SENTENCES)
                if revision == self._ready[0]:
                    return
                counts, self.in_memory = counts_in(self._profile), True
            known, large = self._large
            added = {text: count - known.get(text, 0) for text, count in counts.items() if count > known.get(text, 0)}
            if not large or not known.keys() <= counts.keys() or sum(map(len, added)) > _AT_ONCE or self._is_small():
                self._ready, self._large = (None, []), ({}, [])  # frees their memory first
                large, added = [index_of(counts)] if counts else [], {}
                self._large = (counts, large)
            self._ready = (revision, [*large, index_of(added)] if added else large)
        finally:
            self._busy.release()
