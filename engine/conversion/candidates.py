"""Ranks every word of the lattice that covers a character.

The word now shown comes first, then longer words before shorter ones. Words for the same strokes
are ordered by how well they fit between their neighbours; the rare ones follow by frequency.
"""

from __future__ import annotations

from collections.abc import Callable
from operator import attrgetter

from ...dicts.errors import ShunshouError
from ...lm.scorer import BOUNDARY, Scorer
from ...profiles.entry import MAX_SYLLABLES
from ..input.symbols import alternatives
from ..view import Candidate
from .chunks import Chunk
from .composer import extend, final_score
from .dictionary import RANKED
from .lattice import Lattice
from .nodes import Hypothesis, Pin, Prefix
from .segments import Segment, cut

NAMED = 3  # words of one reading that bring their emoji
_LOSS = attrgetter("loss")


class CandidateGroup:
    """Texts for the strokes `first` to `last`, which are characters `start` to `end` now."""

    __slots__ = ("end", "first", "last", "loss", "prefix", "start", "texts")

    first: int
    last: int
    start: int
    end: int
    prefix: Prefix | None  # None if the texts are no words, such as emoji
    texts: list[str]
    loss: tuple[float, float]  # what it is sorted by

    def pins(self, text: str) -> list[Pin]:
        if self.prefix is None and text.isascii() and len(text) == self.last - self.first:  # the keys themselves
            return [Pin(key, 1, 0) for key in text]
        if self.prefix is None:
            return [Pin(text, self.last - self.first, 0)]
        return [Pin(segment.text, segment.end - segment.start, len(text)) for segment in cut(text, self.prefix, 0, 0)]


def groups_at(lattice: Lattice, position: int) -> list[CandidateGroup]:
    """In order of rank. A text may come again, for the same characters, in a later group."""
    owners: list[Segment] = []
    target = None
    for segment in lattice.segments():
        for _ in range(segment.end - segment.start):
            owners.append(segment)
        if segment.offset <= position < segment.offset + len(segment.text):
            target = segment
    return CandidateCollector(lattice, owners, target).groups() if target is not None else []


def candidates_of(ranked: list[CandidateGroup], shown: Callable[[str], str] | None) -> list[Candidate]:
    """Each text once for its characters, after any change of script."""
    candidates: list[Candidate] = []
    seen: dict[tuple[int, int], set[str]] = {}
    last_words = None
    for group in ranked:
        if group.prefix is not None:
            last_words = group
    for group in ranked:
        texts = group.texts if shown is None else list(dict.fromkeys([shown(text) for text in group.texts]))
        earlier = seen.get((group.start, group.end))
        if earlier is None:
            earlier = seen[group.start, group.end] = set()
        for text in texts:
            if text not in earlier:
                candidate = Candidate.__new__(Candidate)  # a third of the constructor's time
                candidate.text, candidate.start, candidate.end = text, group.start, group.end
                candidates.append(candidate)
                # Only symbols follow the last words, which as a rule are hundreds of characters.
                if group is not last_words or len(texts) == 1:
                    earlier.add(text)
    return candidates


def source_of(lattice: Lattice, candidate: Candidate, shown: Callable[[str], str] | None) -> tuple[CandidateGroup, str]:
    """The group that a candidate came from, and its text before any change of script."""
    wanted, start, end = candidate.text, candidate.start, candidate.end
    for position in range(start, min(end, start + 2 * MAX_SYLLABLES)):
        for group in groups_at(lattice, position):
            if (group.start, group.end) == (start, end):
                for text in group.texts:
                    if (text if shown is None else shown(text)) == wanted:
                        return group, text
    raise ShunshouError(f"{wanted!r} is not a candidate for characters {start} to {end} now")


class CandidateCollector:
    """Gathers the groups for one segment of a lattice."""

    def __init__(self, lattice: Lattice, owners: list[Segment], target: Segment) -> None:
        self._lattice, self._target = lattice, target
        self._owners = owners  # the segment of each stroke

    def groups(self) -> list[CandidateGroup]:
        exact: list[CandidateGroup] = []
        doubtful: list[CandidateGroup] = []  # words that assume a typo or a shortened syllable, each ranked by itself
        rare: list[CandidateGroup] = []
        for group in self._readings():
            prefix = group.prefix
            assert prefix is not None
            ranked = self._ranked(prefix, group.first, group.last)
            rest = self._lattice.dictionary.unranked(prefix.matches)
            if prefix.cost == 0:
                group.texts = [text for _, text in ranked] + rest
                group.loss = -len(group.texts[0]), -prefix.span
                exact.append(group)
                continue
            for loss, text in ranked:
                single = self._group(group.first, group.last, prefix, [text])
                single.loss = -prefix.span, loss
                doubtful.append(single)
            group.texts = rest
            rare.append(group)
        if len(exact) > 1:
            exact.sort(key=_LOSS)
        if doubtful:
            doubtful.sort(key=_LOSS)

        shown = self._shown()
        result = [shown]
        for group in exact:
            result.append(group)
            symbols = _emoji(self._lattice.dictionary.emoji, group.texts)
            if symbols:
                result.append(self._group(group.first, group.last, None, symbols))
        target = self._target
        if not target.step.chunk.word.code and (marks := alternatives(target.text)):
            result.append(self._group(target.start, target.end, None, list(marks)))
        if self._lattice.decoder.mixed:
            self._add_keys(result, *self._run_of_keys())
            self._add_keys(result, shown.first, shown.last)
        return result + doubtful + rare

    def _shown(self) -> CandidateGroup:
        step, first = self._target.step, self._target.start
        while first and self._owner(first - 1).step is step:
            first -= 1
        return self._group(first, first + step.prefix.span, step.prefix, [step.chunk.word.text])

    def _readings(self) -> list[CandidateGroup]:
        """An empty group for each prefix that has words, covers the target, and starts where a segment does."""
        decoder, start = self._lattice.decoder, self._target.start
        reach = MAX_SYLLABLES * (decoder.longest if decoder.by_key else 1)
        found: list[CandidateGroup] = []
        for last in range(start + 1, min(len(self._owners), start + reach) + 1):
            column = self._lattice.columns[last]
            for prefix in column.prefixes:
                first = last - prefix.span
                if first < 0 or first > start or not prefix.edge.code or not prefix.matches.chunks:
                    continue
                if self._owner(first).start == first and (prefix.cost >= 0 or self._owner(last - 1).end == last):
                    found.append(self._group(first, last, prefix, []))
        return found

    def _ranked(self, prefix: Prefix, first: int, last: int) -> list[tuple[float, str]]:
        """The likeliest of a prefix's words, each with its loss (the score, negated), best first."""
        chunks = prefix.matches.chunks[:RANKED]
        if len(chunks) == 1 and prefix.cost == 0:
            chunk = chunks[0]
            return [(0.0, chunk.word.text)]
        column = self._lattice.columns[first]
        before = column.hypotheses[0] if column.hypotheses else self._lattice.context
        for hypothesis in column.hypotheses:
            if hypothesis is self._owner(first).step.back:
                before = hypothesis
        scorer, following = self._lattice.dictionary.scorer, self._owners[last] if last < len(self._owners) else None
        ranked = [(-_fit(scorer, before, chunk, following) - prefix.cost, chunk.word.text) for chunk in chunks]
        ranked.sort()
        return ranked

    def _add_keys(self, result: list[CandidateGroup], first: int, last: int) -> None:
        """Some strokes as the Latin text that their keys are."""
        keys = [column.stroke.keys for column in self._lattice.columns[first + 1 : last + 1]]
        if keys and all(keys):
            result.insert(2, self._group(first, last, None, ["".join(keys)]))

    def _run_of_keys(self) -> tuple[int, int]:
        """The strokes around the target, as far as a mark or other text that was put in as it is."""
        columns, owners, first, last = self._lattice.columns, self._owners, self._target.start, self._target.end
        while first and columns[first].stroke.keys:
            first = owners[first - 1].start
        while last < len(owners) and columns[owners[last].end].stroke.keys:
            last = owners[last].end
        return first, last

    def _group(self, first: int, last: int, prefix: Prefix | None, texts: list[str]) -> CandidateGroup:
        group, end = CandidateGroup(), self._owner(last - 1)
        group.first, group.last, group.prefix, group.texts = first, last, prefix, texts
        group.start, group.end = self._owner(first).offset, end.offset + len(end.text)
        return group

    def _owner(self, stroke: int) -> Segment:
        return self._owners[stroke]


def _emoji(table: dict[str, str], texts: list[str]) -> list[str]:
    symbols = ""
    for text in texts[:NAMED]:
        if text in table:
            symbols += table[text] + " "
    return list(dict.fromkeys(symbols.split())) if symbols else []


def _fit(scorer: Scorer, before: Hypothesis, chunk: Chunk, following: Segment | None) -> float:
    hypothesis = extend(scorer, before, chunk)
    if following is None or following.step.chunk.word_class == BOUNDARY:
        return final_score(scorer, hypothesis) - before.score
    return (
        hypothesis.score + scorer.preview(hypothesis, following.text[0], following.step.chunk.word_class) - before.score
    )
