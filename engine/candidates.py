"""Ranks every word of the lattice that covers a character.

The word now shown comes first, then longer words before shorter ones. Words for the same strokes
are ordered by how well they fit between their neighbours; the rare ones follow by frequency.
"""

from __future__ import annotations

from collections.abc import Callable

from ..dicts.emoji import emoji_named
from ..lm.scorer import BOUNDARY, Scorer
from ..profiles.memory import MAX_SYLLABLES
from .buffer import Buffer, Cell, pieces
from .composer import extend, final_score
from .dictionary import Chunk
from .lattice import Path, Pin, Stem
from .symbols import alternatives
from .view import Candidate

RANKED = 5  # words of one reading that are tried in context
NAMED = 3  # and those that bring their emoji


class Offer:
    """Texts for the strokes `first` to `last`, which are characters `start` to `end` now."""

    __slots__ = ("end", "first", "last", "start", "stem", "texts")

    def __init__(self, first: int, last: int, start: int, end: int, stem: Stem | None, texts: list[str]) -> None:
        self.first, self.last, self.start, self.end = first, last, start, end
        self.stem = stem  # None if the texts are no words, such as emoji
        self.texts = texts

    def pins(self, text: str) -> list[Pin]:
        if self.stem is None and text.isascii() and len(text) == self.last - self.first:  # the keys themselves
            return [Pin(key, 1, 0) for key in text]
        if self.stem is None:
            return [Pin(text, self.last - self.first, 0)]
        return [Pin(piece, span, len(text)) for piece, span, _ in pieces(text, self.stem)]


def offers(buffer: Buffer, position: int) -> list[Offer]:
    """In order of rank. A text may come again, for the same characters, in a later offer."""
    cells = buffer.cells()
    owner: list[Cell] = []  # by stroke
    starts: list[int] = []  # by stroke: where its cell starts in the text
    target, length = None, 0
    for cell in cells:
        for _ in range(cell.end - cell.start):
            owner.append(cell)
            starts.append(length)
        if length <= position:
            target = cell
        length += len(cell.text)
    if target is None or position >= length:
        return []

    word = [cell for cell in cells if cell.step is target.step]
    shown = _offer(word[0].start, word[-1].end, owner, starts, target.step.stem, [target.step.chunk.word.text])
    exact: list[Offer] = []
    doubtful: list[tuple[int, float, int, Offer]] = []
    tails: list[Offer] = []
    reach = MAX_SYLLABLES * (buffer.decoder.longest if buffer.decoder.by_key else 1)
    for last in range(target.start + 1, min(len(owner), target.start + reach) + 1):
        column = buffer.columns[last]
        for stem in column.stems:
            first = last - stem.span
            if first < 0 or first > target.start or not stem.edge.code or not stem.entry.chunks:
                continue
            if owner[first].start != first or (stem.cost < 0 and owner[last - 1].end != last):
                continue
            ranked = _ranked(buffer, stem, first, owner[first], owner[last] if last < len(owner) else None)
            rest = [chunk.word.text for chunk in stem.entry.chunks[RANKED:]] + buffer.dictionary.other_texts(stem.entry)
            if stem.cost == 0:
                exact.append(_offer(first, last, owner, starts, stem, [text for _, text in ranked] + rest))
            else:
                for loss, text in ranked:
                    doubtful.append((-stem.span, loss, len(doubtful), _offer(first, last, owner, starts, stem, [text])))
                tails.append(_offer(first, last, owner, starts, stem, rest))
    if len(exact) > 1:
        exact.sort(key=_longest_first)
    doubtful.sort()
    result = [shown]
    for offer in exact:
        result.append(offer)
        symbols = list(dict.fromkeys([symbol for text in offer.texts[:NAMED] for symbol in emoji_named(text)]))
        if symbols:
            result.append(_offer(offer.first, offer.last, owner, starts, None, symbols))
    marks = "" if target.step.chunk.word.key else alternatives(target.text)
    if marks:
        result.append(_offer(target.start, target.end, owner, starts, None, list(marks)))
    if buffer.decoder.mixed:
        for first, last in (_run_of_keys(buffer, cells, target), (shown.first, shown.last)):
            keys = [other.stroke.keys for other in buffer.columns[first + 1 : last + 1]]
            if all(keys) and first < last:
                result.insert(min(2, len(result)), _offer(first, last, owner, starts, None, ["".join(keys)]))
    return result + [ranking[3] for ranking in doubtful] + tails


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
        earlier = seen.setdefault((offer.start, offer.end), set())
        for text in texts:
            if text not in earlier:
                candidate = Candidate.__new__(Candidate)  # a third of the constructor's time
                candidate.text, candidate.start, candidate.end = text, offer.start, offer.end
                candidates.append(candidate)
        # Only symbols follow the last words, which as a rule are hundreds of characters.
        if offer is not last_words or len(texts) == 1:
            earlier.update(texts)
    return candidates


def _offer(first: int, last: int, owner: list[Cell], starts: list[int], stem: Stem | None, texts: list[str]) -> Offer:
    return Offer(first, last, starts[first], starts[last - 1] + len(owner[last - 1].text), stem, texts)


def _run_of_keys(buffer: Buffer, cells: list[Cell], cell: Cell) -> tuple[int, int]:
    """The strokes around a cell, as far as a mark or other text that was put in as it is."""
    first, last = cell.start, cell.end
    for other in reversed(cells):
        if other.end == first and buffer.columns[first].stroke.keys:
            first = other.start
    for other in cells:
        if other.start == last and buffer.columns[other.end].stroke.keys:
            last = other.end
    return first, last


def _longest_first(offer: Offer) -> tuple[int, int]:
    return -len(offer.texts[0]), offer.first - offer.last


def _ranked(buffer: Buffer, stem: Stem, first: int, cell: Cell, following: Cell | None) -> list[tuple[float, str]]:
    """The likeliest of a stem's words, each with its loss (the score, negated), best first."""
    chunks = stem.entry.chunks[:RANKED]
    if len(chunks) == 1 and stem.cost == 0:
        chunk = chunks[0]
        return [(0.0, chunk.word.text)]
    column = buffer.columns[first]
    before = column.paths[0] if column.paths else buffer.context
    for path in column.paths:
        if path is cell.step.back:
            before = path
    scorer = buffer.dictionary.scorer
    ranked = [(-_fit(scorer, before, chunk, following) - stem.cost, chunk.word.text) for chunk in chunks]
    ranked.sort()
    return ranked


def _fit(scorer: Scorer, before: Path, chunk: Chunk, following: Cell | None) -> float:
    path = extend(scorer, before, chunk)
    if following is None or following.step.chunk.group == BOUNDARY:
        return final_score(scorer, path) - before.score
    return path.score + scorer.lead_in(path, following.text[0], following.step.chunk.group) - before.score
