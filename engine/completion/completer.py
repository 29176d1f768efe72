"""Completes sentences from those in a profile."""

from __future__ import annotations

from ...dicts.records import NamedTuple
from ..conversion.reverse import ReverseConverter
from ..conversion.tokens import tokens_of
from .index import Index
from .sentences import open_sentence, with_single_gaps
from .store import Limits, SentenceStore

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .retrieval import Retriever, Terms

COMPLETION_METHODS = ("partial", "retrieval", "clustering")


class Completion(NamedTuple):
    """A proposal from `Engine.complete`."""

    text: str  # how the sentence goes on
    confidence: float  # the chance that all of it is what the writer wants; for retrieval and clustering, a cosine


class Cluster(NamedTuple):
    """Some stored sentences that are alike."""

    sentence: str  # the most characteristic of them
    size: int  # counting repeats


class Completer:
    def __init__(self, reverse: ReverseConverter) -> None:
        self._reverse = reverse
        self._profile = profile = reverse.dictionary.profile
        self.lock = profile.lock
        self.index = Index(profile, reverse.dictionary.lexicon)
        self.store = SentenceStore(profile, self.index, Limits())
        self._prepared = -1  # the revision of the index that was last found whole
        self._retrievers: dict[str, Retriever] = {}  # by method
        self._retrievers_revision = -1  # of the index that they were made from

    def prepare(self) -> bool:
        """Catch up with the profile, and say whether it has sentences. One that lacks its index gets it now."""
        if self._prepared != self._profile.index.revision:
            with self.lock:
                if not self.index.load() and self._profile.sentences.exists():
                    with self._profile.changing():
                        self.index.update({}, erasing=False)
                self._prepared = self.index.revision
        return self.index.header.sentences > 0

    def complete(self, text: str, method: str) -> list[Completion]:
        """How the last sentence of a text may go on: the best proposal first, then a longer and less sure one."""
        from .predictor import predict

        with self.lock:
            fragment = open_sentence(text)
            if not (fragment and self.prepare()):
                return []
            if method == "partial":
                return [Completion(*found) for found in predict(self.index, fragment)]
            rest, similarity = self._retriever(method).complete(self._terms(fragment))
            return [Completion(rest, similarity)] if rest else []

    def clusters(self) -> list[Cluster]:
        """Largest first."""
        from .clustering import leaves_of

        with self.lock:
            self.prepare()
            return [Cluster("".join(leaf.sentence), leaf.size) for leaf in leaves_of(self._by_terms())]

    def _retriever(self, method: str) -> Retriever:
        from .clustering import characteristic
        from .retrieval import Retriever

        if self._retrievers_revision != self.index.revision:
            self._retrievers, self._retrievers_revision = {}, self.index.revision
        if method not in self._retrievers:
            counts = self._by_terms()
            self._retrievers[method] = Retriever(characteristic(counts) if method == "clustering" else counts)
        return self._retrievers[method]

    def _by_terms(self) -> dict[Terms, int]:
        counts: dict[Terms, int] = {}
        for text, count in self.index.stored(range(self.index.header.next_number)).values():
            terms = self._terms(with_single_gaps(self.index.shown(text)))
            counts[terms] = counts.get(terms, 0) + count
        return counts

    def _terms(self, text: str) -> Terms:
        return tuple([token.text for token in tokens_of(self._reverse.cut(text))])
