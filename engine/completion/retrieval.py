"""Whole-sentence completion after Grabski and Scheffer: the sentence that starts most like the fragment."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from math import hypot, log
from typing import NamedTuple

from .sentences import GAP

Terms = tuple[str, ...]
_DIGITS = 9  # similarities that agree this far are a tie, however they were summed


class Retrieved(NamedTuple):
    sentence: Terms
    similarity: float


class Weighting:
    """TF-IDF over some sentences."""

    def __init__(self, counts: Mapping[Terms, int]) -> None:
        holding = Counter([term for sentence in counts for term in set(sentence)])
        self.idf = {term: log(1 + len(counts) / number) for term, number in sorted(holding.items())}
        self._unknown = log(2 + len(counts))

    def vector(self, terms: Terms) -> dict[str, float]:
        """Of length 1."""
        weights = {term: times * self.idf.get(term, self._unknown) for term, times in Counter(terms).items()}
        length = hypot(*weights.values())
        return {term: weight / length for term, weight in weights.items()}


class Retriever:
    def __init__(self, counts: Mapping[Terms, int]) -> None:
        self._weighting = Weighting(counts)
        # Commonest first, then alphabetically. Postings keep this order, and it settles ties.
        self._sentences = sorted(counts, key=lambda sentence: (-counts[sentence], sentence))
        self._postings: dict[str, list[tuple[int, int]]] = {}  # a sentence's number, and the term's first place in it
        self.compared = 0  # cosines computed so far
        for number, sentence in enumerate(self._sentences):
            for term in set(sentence):
                self._postings.setdefault(term, []).append((number, sentence.index(term)))

    def complete(self, fragment: Terms) -> tuple[str, float]:
        """The rest of the best sentence up to any gap, and its similarity."""
        match = self.best(fragment)
        return ("".join(match.sentence[len(fragment) :]).partition(GAP)[0], match.similarity) if match else ("", 0.0)

    def best(self, fragment: Terms) -> Retrieved | None:
        """Of the longer sentences, the one whose first terms have the highest cosine with a fragment, if above 0."""
        query = self._weighting.vector(fragment)
        terms = sorted(query, key=query.__getitem__, reverse=True)
        best, read = (0.0, 0), set[int]()
        for at, term in enumerate(terms):
            # A sentence not yet read has none of the earlier terms, so the later ones bound its cosine.
            bound = round(hypot(*[query[later] for later in terms[at:]]), _DIGITS)
            for number, place in self._postings.get(term, ()):
                if (bound, -number) < best:
                    break
                if place < len(fragment) and number not in read:
                    read.add(number)
                    best = max(best, self._rank(query, len(fragment), number))
        return self._match(best)

    def scan(self, fragment: Terms) -> Retrieved | None:
        """What `best` finds, by reading every sentence."""
        query = self._weighting.vector(fragment)
        ranks = [self._rank(query, len(fragment), number) for number in range(len(self._sentences))]
        return self._match(max(ranks, default=(0.0, 0)))

    def _rank(self, query: dict[str, float], length: int, number: int) -> tuple[float, int]:
        sentence = self._sentences[number]
        start = self._weighting.vector(sentence[:length]) if len(sentence) > length else {}
        self.compared += 1
        return round(sum([weight * query.get(term, 0.0) for term, weight in start.items()]), _DIGITS), -number

    def _match(self, rank: tuple[float, int]) -> Retrieved | None:
        return Retrieved(self._sentences[-rank[1]], rank[0]) if rank[0] else None
