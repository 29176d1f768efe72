"""Ranks every word of the lattice that covers a character.

The word now shown comes first, then longer words before shorter ones. Words for the same strokes
are ordered by how well they fit between their neighbours; the rare ones follow by frequency.
"""

from __future__ import annotations

from collections.abc import Callable
from operator import attrgetter

from ..lm.scorer import BOUNDARY, Scorer
from ..profiles.memory import MAX_SYLLABLES
from .buffer import Buffer
from .cells import Cell, cut
from .composer import extend, final_score
from .dictionary import RANKED
from .entries import Chunk
from .lattice import Path, Pin, Stem
from .symbols import alternatives
from .view import Candidate

NAMED = 3  # words of one reading that bring their emoji
_LOSS = attrgetter("loss")


class Offer:
    """Texts for the strokes `first` to `last`, which are characters `start` to `end` now."""

    __slots__ = ("end", "first", "last", "loss", "start", "stem", "texts")

    first: int
    last: int
    start: int
    end: int
    stem: Stem | None  # None if the texts are no words, such as emoji
    texts: list[str]
    loss: tuple[float, float]  # what it is sorted by

    def pins(self, text: str) -> list[Pin]:
        if self.stem is None and text.isascii() and len(text) == self.last - self.first:  # the keys themselves
            return [Pin(key, 1, 0) for key in text]
        if self.stem is None:
            return [Pin(text, self.last - self.first, 0)]
        return [Pin(cell.text, cell.end - cell.start, len(text)) for cell in cut(text, self.stem, 0, 0)]


def offers(buffer: Buffer, position: int) -> list[Offer]:
    """In order of rank. A text may come again, for the same characters, in a later offer."""
    owners: list[Cell] = []
    target = None
    for cell in buffer.cells():
        for _ in range(cell.end - cell.start):
            owners.append(cell)
        if cell.offset <= position < cell.offset + len(cell.text):
            target = cell
    return Survey(buffer, owners, target).offers() if target is not None else []


def candidates_of(ranked: list[Offer], shown: Callable[[str], str] | None) -> list[Candidate]:
    """Each text once for its characters, after any change of script."""
    candidates: list[Candidate] = []
    seen: dict[tuple[int, int], set[str]] = {}
    last_words = None
    for offer in ranked:
        if offer.stem is not None:
            last_words = offer
    for offer in ranked:
        texts = offer.texts if shown is None else list(dict.fromkeys([shown(text) for text in offer.texts]))
        earlier = seen.get((offer.start, offer.end))
        if earlier is None:
            earlier = seen[offer.start, offer.end] = set()
        for text in texts:
            if text not in earlier:
                candidate = Candidate.__new__(Candidate)  # a third of the constructor's time
                candidate.text, candidate.start, candidate.end = text, offer.start, offer.end
                candidates.append(candidate)
                # Only symbols follow the last words, which as a rule are hundreds of characters.
                if offer is not last_words or len(texts) == 1:
                    earlier.add(text)
    return candidates


class Survey:
    """Gathers the offers for one cell of a buffer."""

    def __init__(self, buffer: Buffer, owners: list[Cell], target: Cell) -> None:
        self._buffer, self._target = buffer, target
        self._owners = owners  # the cell of each stroke

    def offers(self) -> list[Offer]:
        exact: list[Offer] = []
        doubtful: list[Offer] = []  # words that assume a slip, or a syllable cut short: each is ranked by itself
        rare: list[Offer] = []
        for offer in self._readings():
            stem = offer.stem
            assert stem is not None
            ranked = self._ranked(stem, offer.first, offer.last)
            rest = self._buffer.dictionary.unranked(stem.entry)
            if stem.cost == 0:
                offer.texts = [text for _, text in ranked] + rest
                offer.loss = -len(offer.texts[0]), -stem.span
                exact.append(offer)
                continue
            for loss, text in ranked:
                single = self._offer(offer.first, offer.last, stem, [text])
                single.loss = -stem.span, loss
                doubtful.append(single)
            offer.texts = rest
            rare.append(offer)
        if len(exact) > 1:
            exact.sort(key=_LOSS)
        if doubtful:
            doubtful.sort(key=_LOSS)

        shown = self._shown()
        result = [shown]
        for offer in exact:
            result.append(offer)
            symbols = _emoji(self._buffer.dictionary.emoji, offer.texts)
            if symbols:
                result.append(self._offer(offer.first, offer.last, None, symbols))
        target = self._target
        if not target.step.chunk.word.code and (marks := alternatives(target.text)):
            result.append(self._offer(target.start, target.end, None, list(marks)))
        if self._buffer.decoder.mixed:
            self._add_keys(result, *self._run_of_keys())
            self._add_keys(result, shown.first, shown.last)
        return result + doubtful + rare

    def _shown(self) -> Offer:
        step, first = self._target.step, self._target.start
        while first and self._owner(first - 1).step is step:
            first -= 1
        return self._offer(first, first + step.stem.span, step.stem, [step.chunk.word.text])

    def _readings(self) -> list[Offer]:
        """An offer, as yet empty, for each stem with words that covers the target and tears no cell before it."""
        decoder, start = self._buffer.decoder, self._target.start
        reach = MAX_SYLLABLES * (decoder.longest if decoder.by_key else 1)
        found: list[Offer] = []
        for last in range(start + 1, min(len(self._owners), start + reach) + 1):
            column = self._buffer.columns[last]
            for stem in column.stems:
                first = last - stem.span
                if first < 0 or first > start or not stem.edge.code or not stem.entry.chunks:
                    continue
                if self._owner(first).start == first and (stem.cost >= 0 or self._owner(last - 1).end == last):
                    found.append(self._offer(first, last, stem, []))
        return found

    def _ranked(self, stem: Stem, first: int, last: int) -> list[tuple[float, str]]:
        """The likeliest of a stem's words, each with its loss (the score, negated), best first."""
        chunks = stem.entry.chunks[:RANKED]
        if len(chunks) == 1 and stem.cost == 0:
            chunk = chunks[0]
            return [(0.0, chunk.word.text)]
        column = self._buffer.columns[first]
        before = column.paths[0] if column.paths else self._buffer.context
        for path in column.paths:
            if path is self._owner(first).step.back:
                before = path
        scorer, following = self._buffer.dictionary.scorer, self._owners[last] if last < len(self._owners) else None
        ranked = [(-_fit(scorer, before, chunk, following) - stem.cost, chunk.word.text) for chunk in chunks]
        ranked.sort()
        return ranked

    def _add_keys(self, result: list[Offer], first: int, last: int) -> None:
        """Some strokes as the Latin text that their keys are."""
        keys = [column.stroke.keys for column in self._buffer.columns[first + 1 : last + 1]]
        if keys and all(keys):
            result.insert(2, self._offer(first, last, None, ["".join(keys)]))

    def _run_of_keys(self) -> tuple[int, int]:
        """The strokes around the target, as far as a mark or other text that was put in as it is."""
        columns, owners, first, last = self._buffer.columns, self._owners, self._target.start, self._target.end
        while first and columns[first].stroke.keys:
            first = owners[first - 1].start
        while last < len(owners) and columns[owners[last].end].stroke.keys:
            last = owners[last].end
        return first, last

    def _offer(self, first: int, last: int, stem: Stem | None, texts: list[str]) -> Offer:
        offer, end = Offer(), self._owner(last - 1)
        offer.first, offer.last, offer.stem, offer.texts = first, last, stem, texts
        offer.start, offer.end = self._owner(first).offset, end.offset + len(end.text)
        return offer

    def _owner(self, stroke: int) -> Cell:
        return self._owners[stroke]


def _emoji(table: dict[str, str], texts: list[str]) -> list[str]:
    symbols = ""
    for text in texts[:NAMED]:
        if text in table:
            symbols += table[text] + " "
    return list(dict.fromkeys(symbols.split())) if symbols else []


def _fit(scorer: Scorer, before: Path, chunk: Chunk, following: Cell | None) -> float:
    path = extend(scorer, before, chunk)
    if following is None or following.step.chunk.word_class == BOUNDARY:
        return final_score(scorer, path) - before.score
    return path.score + scorer.preview(path, following.text[0], following.step.chunk.word_class) - before.score
