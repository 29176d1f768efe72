"""Keeps the indexes in step with the profile, without making a key wait."""

from __future__ import annotations

from _thread import allocate_lock

from ...dicts.lexicon import Lexicon
from ...profiles.forgetting import SENTENCES
from ...profiles.profile import Profile

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .index import Index

_AT_ONCE = 5_000  # characters that are indexed in about a millisecond


class Shelf:
    """One large index, which a thread builds, and a small one for what was added since."""

    def __init__(self, profile: Profile, lexicon: Lexicon) -> None:
        self.profile, self.lexicon = profile, lexicon
        self._busy = allocate_lock()
        self._ready: tuple[int | None, list[Index]] = (None, [])  # for which revision of the sentences
        self._large: tuple[dict[str, int], list[Index]] = ({}, [])  # of which counts

    def indexes(self, *, wait: bool) -> list[Index]:
        """Of the sentences as they are now, or else none: an old index could show what has been forgotten."""
        if self._ready[0] != self.profile.revision(SENTENCES):
            if wait:
                with self._busy:
                    self._update()
            else:
                self.prepare()
        revision, indexes = self._ready
        return indexes if wait or revision == self.profile.revision(SENTENCES) else []

    def prepare(self) -> None:
        """Bring the indexes up to date: at once if they are small, else in a thread."""
        from threading import Thread

        def work() -> None:
            try:
                self._update()
            finally:
                self._busy.release()

        if self._busy.acquire(blocking=False):
            if self._ready[0] is not None and sum([len(index.text) for index in self._ready[1]]) < _AT_ONCE:
                work()
            else:
                Thread(target=work, name="shunshou-completion", daemon=True).start()

    def _update(self) -> None:
        from .predictor import index_of

        with self.profile.lock:
            revision = self.profile.revision(SENTENCES)
            if revision == self._ready[0]:
                return
            counts: dict[str, int] = dict(self.profile.notes(SENTENCES))
        indexed, large = self._large
        added = {text: count - indexed.get(text, 0) for text, count in counts.items() if count > indexed.get(text, 0)}
        if not indexed.keys() <= counts.keys() or sum(map(len, added)) > _AT_ONCE:
            self._ready, self._large = (None, []), ({}, [])
            large, added = [index_of(counts)] if counts else [], {}
            self._large = (counts, large)
        self._ready = (revision, [*large, index_of(added)] if added else large)
