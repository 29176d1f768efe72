"""Ranks every word of the lattice that covers a character.

The word now shown comes first, then longer words before shorter ones. Words for the same strokes are ordered by how
well they fit between their neighbours; the infrequent ones follow by frequency, and rare forms come last.
"""

from __future__ import annotations

from collections.abc import Callable
from operator import attrgetter

from ...dicts.codes import length_of, reading_of
from ...dicts.syllables import Reading
from ...lm.scorer import BOUNDARY, Scorer
from ...profiles.entry import MAX_SYLLABLES
from ..view import NO_SCORE, Candidate
from .chunks import Chunk
from .composer import extend, final_score
from .dictionary import RANKED, Dictionary
from .lattice import Lattice
from .nodes import Hypothesis, Pin, Prefix
from .segments import Segment, cut

Script = Callable[[str, Callable[[str], Reading]], str]  # as `scripts.simplified`

FAR_BEHIND = 1.5  # a word so much less likely than its likeliest homophone keeps its place, unscored
UNLIKELY = "unlikely"  # a kind of group
_LOSS = attrgetter("loss")


class CandidateGroup:
    """Texts for the strokes `first` to `last`, which are characters `start` to `end` now."""

    __slots__ = (
        "before",
        "dictionary",
        "end",
        "first",
        "following",
        "kind",
        "last",
        "loss",
        "place",
        "prefix",
        "start",
        "texts",
    )

    first: int
    last: int
    start: int
    end: int
    prefix: Prefix | None  # None if the texts are no words, such as emoji
    texts: list[str]
    kind: str  # "" for most
    place: int  # where in the list its texts go; 0 for wherever the groups before it end
    loss: tuple[float, float]  # what it is sorted by
    dictionary: Dictionary
    before: Hypothesis  # its neighbours
    following: Segment | None

    def reading(self, text: str) -> Reading:
        chunk = self._chunk(text)
        return () if chunk is None else reading_of(chunk.word.code)

    def score(self, text: str) -> float:
        chunk = self._chunk(text)
        if chunk is None or self.prefix is None:
            return NO_SCORE
        return _fit(self.dictionary.scorer, self.before, chunk, self.following) + self.prefix.cost

    def _chunk(self, text: str) -> Chunk | None:
        if self.prefix is None or not self.prefix.edge.code:
            return None
        return self.dictionary.all_chunks(self.prefix.matches).get(text)

    def pins(self, text: str) -> list[Pin]:
        if self.prefix is None and text.isascii() and len(text) == self.last - self.first:  # the keys themselves
            return [Pin(key, 1, 0) for key in text]
        if self.prefix is None:
            return [Pin(text, self.last - self.first, 0)]
        return [Pin(segment.text, segment.end - segment.start, len(text)) for segment in cut(text, self.prefix, 0, 0)]


def groups_at(lattice: Lattice, position: int) -> list[CandidateGroup]:
    """The words, in order of rank. A text may come again, for the same characters, in a later group."""
    collector = collector_at(lattice, position)
    return [] if collector is None else collector.ranked_groups()


def collector_at(lattice: Lattice, position: int) -> CandidateCollector | None:
    collector = CandidateCollector()
    collector.lattice, collector.owners = lattice, []
    found = False
    for segment in lattice.segments():
        for _ in range(segment.end - segment.start):
            collector.owners.append(segment)
        if segment.offset <= position < segment.offset + len(segment.text):
            collector.target, found = segment, True
    return collector if found else None


def candidates_of(groups: list[CandidateGroup], script: Script | None) -> list[Candidate]:
    """Each text once for its characters, after any change of script."""
    candidates: list[Candidate] = []
    placed: list[tuple[int, int, Candidate]] = []
    seen: dict[tuple[int, int], set[str]] = {}
    for group in groups:
        earlier = seen.get((group.start, group.end))
        if earlier is None:
            earlier = seen[group.start, group.end] = set()
        may_repeat = script is not None or group is groups[0] or _has_rival(group, groups)
        for original in group.texts:
            text = original if script is None else script(original, group.reading)
            if text not in earlier:
                candidate = Candidate.__new__(Candidate)  # a third of the constructor's time
                candidate.text, candidate.start, candidate.end = text, group.start, group.end
                candidate.group, candidate.original = group, original
                if group.place:
                    placed.append((group.place, len(placed), candidate))
                else:
                    candidates.append(candidate)
                if may_repeat:
                    earlier.add(text)
    at = 0
    for place, _, candidate in sorted(placed):
        at = max(at + 1, place)
        candidates.insert(at, candidate)
    return candidates


class CandidateCollector:
    """Gathers the groups for one segment of a lattice."""

    __slots__ = ("lattice", "owners", "target")

    lattice: Lattice
    target: Segment
    owners: list[Segment]  # the segment of each stroke

    def ranked_groups(self) -> list[CandidateGroup]:
        exact: list[CandidateGroup] = []
        doubtful: list[CandidateGroup] = []  # words that assume a typo or a shortened syllable, each ranked by itself
        unlikely: list[CandidateGroup] = []
        rare: list[CandidateGroup] = []
        for group in self._readings():
            prefix, first, last = group.prefix, group.first, group.last
            assert prefix is not None
            ranked, rest = _ranked(group), self.lattice.dictionary.unranked(prefix.matches)
            if forms := _rare_forms(prefix):
                listed = len(prefix.matches.chunks)
                ranked = [each for each in ranked if each[1] not in forms]
                rest = [text for text in rest[:listed] if text not in forms] + rest[listed:]
                rare.append(self.group(first, last, prefix, forms, UNLIKELY))
            if prefix.cost == 0:
                group.texts, group.loss = [text for _, text in ranked], (-length_of(prefix.matches.code), first - last)
                exact.append(group)
                if self.lattice.decoder.layout.one_key_each or prefix.parent is not None:
                    group.texts += rest
                else:  # its keys may spell another syllable too, whose likely characters go first
                    unlikely.insert(0, self.group(first, last, prefix, rest, UNLIKELY))
                continue
            for loss, text in ranked:
                single = self.group(first, last, prefix, [text], "")
                single.loss = -prefix.span, loss
                doubtful.append(single)
            unlikely.append(self.group(first, last, prefix, rest, UNLIKELY))
        if len(exact) > 1:
            exact.sort(key=_LOSS)
        if doubtful:
            doubtful.sort(key=_LOSS)
        return [self._shown(), *exact, *doubtful, *unlikely, *rare]

    def fixed_groups(self) -> list[CandidateGroup]:
        """The target's characters in the lexicon's own order, which neither learning nor the context changes."""
        groups = [group for group in self._readings() if group.last - group.first == 1]
        for group in groups:
            assert group.prefix is not None
            matches, dictionary = group.prefix.matches, self.lattice.dictionary
            listed, offered = dictionary.lexicon.find(matches.code).texts(), dictionary.all_chunks(matches)
            group.texts = [text for text in listed if text in offered] + sorted(offered.keys() - set(listed))
        return groups or [self._shown()]

    def group(self, first: int, last: int, prefix: Prefix | None, texts: list[str], kind: str) -> CandidateGroup:
        group, start, end = CandidateGroup(), self._owner(first), self._owner(last - 1)
        group.first, group.last, group.prefix, group.texts, group.kind = first, last, prefix, texts, kind
        group.start, group.end, group.place = start.offset, end.offset + len(end.text), 0
        if prefix is not None:
            column = self.lattice.columns[first]
            group.before = column.hypotheses[0] if column.hypotheses else self.lattice.context
            for hypothesis in column.hypotheses:
                if hypothesis is start.step.back:
                    group.before = hypothesis
            group.following = self.owners[last] if last < len(self.owners) else None
            group.dictionary = self.lattice.dictionary
        return group

    def _shown(self) -> CandidateGroup:
        step, first = self.target.step, self.target.start
        while first and self._owner(first - 1).step is step:
            first -= 1
        return self.group(first, first + step.prefix.span, step.prefix, [step.chunk.word.text], "")

    def _readings(self) -> list[CandidateGroup]:
        """An empty group for each prefix that has words, covers the target, and starts where a segment does."""
        decoder, start = self.lattice.decoder, self.target.start
        reach = MAX_SYLLABLES * (decoder.longest if decoder.by_key else 1)
        found: list[CandidateGroup] = []
        for last in range(start + 1, min(len(self.owners), start + reach) + 1):
            column = self.lattice.columns[last]
            for prefix in column.prefixes:
                first = last - prefix.span
                if first < 0 or first > start or not prefix.edge.code or not prefix.matches.chunks:
                    continue
                if self._owner(first).start == first and (prefix.cost >= 0 or self._owner(last - 1).end == last):
                    found.append(self.group(first, last, prefix, [], ""))
        return found

    def _owner(self, stroke: int) -> Segment:
        return self.owners[stroke]


def _has_rival(group: CandidateGroup, groups: list[CandidateGroup]) -> bool:
    """Whether its texts may come again. If not, as with most syllables' hundreds of characters, none need be noted."""
    if group.prefix is None:
        return True
    for other in groups:
        is_other_reading = other.prefix is not None and other.prefix is not group.prefix
        if is_other_reading and other.start == group.start and other.end == group.end:
            return True
    return False


def _ranked(group: CandidateGroup) -> list[tuple[float, str]]:
    """The likeliest of a group's words, each with its loss (the score, negated), best first."""
    prefix = group.prefix
    assert prefix is not None
    chunks = prefix.matches.chunks[:RANKED]
    scored = len(chunks)
    if prefix.cost == 0:  # then no other group is sorted among these, so only their order matters
        chunk = chunks[0]
        floor, scored = chunk.upper_bound - FAR_BEHIND, 0
        for chunk in chunks:
            if chunk.upper_bound >= floor:
                scored += 1
        if scored == 1:
            scored = 0
    scorer, before, following = group.dictionary.scorer, group.before, group.following
    ranked = [(-_fit(scorer, before, chunk, following) - prefix.cost, chunk.word.text) for chunk in chunks[:scored]]
    ranked.sort()
    return ranked + [(0.0, chunk.word.text) for chunk in chunks[scored:]]


def _rare_forms(prefix: Prefix) -> list[str]:
    """Those on a prefix's shortlist that the user has no use for. The lexicon keeps the others last by itself."""
    return [chunk.word.text for chunk in prefix.matches.chunks if chunk.word.rare and chunk.preference is None]


def _fit(scorer: Scorer, before: Hypothesis, chunk: Chunk, following: Segment | None) -> float:
    hypothesis = extend(scorer, before, chunk)
    if following is None or following.step.chunk.word_class == BOUNDARY:
        return final_score(scorer, hypothesis) - before.score
    return (
        hypothesis.score + scorer.preview(hypothesis, following.text[0], following.step.chunk.word_class) - before.score
    )
