"""Keeps the indexes in step with the profile, without making a key wait."""

from __future__ import annotations

from _thread import allocate_lock
from functools import partial

from ...dicts.lexicon import Lexicon
from ...profiles.profile import Profile
from .store import usable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .collection import Collection

_AT_ONCE = 5_000  # characters that are indexed in a few milliseconds


class Indexer:
    """One large index, which a thread builds, and a small one for what was added since."""

    def __init__(self, profile: Profile, lexicon: Lexicon) -> None:
        self._profile, self._lexicon = profile, lexicon
        self._in_memory = False  # whether the sentences have been read from the file, which takes time
        self._busy = allocate_lock()
        self._warm = False  # whether the modules that index are loaded, which takes a tenth of a second
        self._ready: list[Collection] = []
        self.revision: int | None = None  # of the sentences that are ready
        self._large: tuple[dict[str, int], list[Collection]] = ({}, [])  # of which counts

    def is_empty(self) -> bool:
        if not self._in_memory:
            if self._busy.locked() or self._profile.sentences.exists():
                return False
            self._in_memory = True
        return not self._profile.sentences.all()

    def is_at(self, revision: int | None) -> bool:
        return revision == self._profile.sentences.revision

    def indexes(self) -> list[Collection]:
        """Of the sentences as they are now, however long that takes."""
        if not self.is_at(self.revision):
            self._busy.acquire()
            self._update()
        return self._ready

    def for_key(self, text: str) -> list[Collection]:
        """The same, or none if they are not ready: an old index could show what has been forgotten.

        A few sentences are waited for if that is quick, or if the text is in one: only a program types that soon.
        """
        if self.revision == self._profile.sentences.revision:
            return self._ready
        if self._is_small() and (self._warm or self._holds(text[-3:])):
            return self.indexes()
        if self._busy.acquire(blocking=False):
            from threading import Thread

            Thread(target=self._update, name="shunshou-completion", daemon=True).start()
        return []

    def learned(self) -> None:
        """A document has been read. A few sentences are indexed now, so that the next key finds them."""
        self._in_memory = True
        if self._is_small() and not self.is_empty():
            self.indexes()

    def _holds(self, text: str) -> bool:
        return len(text) > 2 and text in "\n".join(["", *self._profile.sentences.all()])

    def _is_small(self) -> bool:
        """Takes no lock, which the thread may hold for long."""
        stored = self._profile.sentences.all() if self._in_memory else None
        return stored is not None and len(stored) < _AT_ONCE and sum(map(len, list(stored))) < _AT_ONCE

    def _update(self) -> None:
        """Call with `_busy` held, which this releases."""
        try:
            with self._profile.lock:
                revision = self._profile.sentences.revision
                if revision == self.revision:
                    return
                stored, self._in_memory = dict(self._profile.sentences.all()), True
            counts = usable(stored)  # without the lock, for which a key may be waiting
            known, large = self._large
            added = {text: count - known.get(text, 0) for text, count in counts.items() if count > known.get(text, 0)}
            if not large or not known.keys() <= counts.keys() or sum(map(len, added)) > _AT_ONCE or self._is_small():
                self._ready, self._large = [], ({}, [])  # frees their memory first
                large, added = [self._index(counts)] if counts else [], {}
                self._large = (counts, large)
            self._ready = [*large, self._index(added)] if added else large
            self.revision = revision
        finally:
            self._busy.release()

    def _index(self, counts: dict[str, int]) -> Collection:
        from .collection import Collection
        from .confidence import shipped
        from .phonetic import sound_number

        shipped()  # now, and not at the first proposal
        self._warm = True
        return Collection(counts, partial(sound_number, self._lexicon))
