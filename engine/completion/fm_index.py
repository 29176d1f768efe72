"""Counts how often any run of characters stands in some sentences: a weighted FM-index.

A *row* is a place in the text. Rows are sorted by what stands before them, read backwards, so the places that
follow a context are one range of rows, and one binary search takes a range to that of the context plus a character.
"""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]

EDGE = "\n"  # stands before and after each sentence
DEPTH = 16  # the longest context that can be counted
VOTE = 4  # the last weight of a sentence that was written once
_MAX_RUNS = 200  # more are sampled
_SHIFT = 32  # a key is a character's code point above a row's number


class Index:
    def __init__(self, sentences: list[str], weights: Ints) -> None:
        """`weights` has a line for each sentence, and a column for each way of counting it."""
        self.text = EDGE + "".join([sentence + EDGE for sentence in sentences])
        self.codes = np.frombuffer(self.text.encode("utf-32-le", "replace"), np.uint32)
        places = _sorted_backwards(self.codes)
        self.places = places.astype(np.int32) + 1  # where the text goes on after each row
        following = np.roll(self.codes, -1)[places].astype(np.int64)
        self._keys = np.sort(following << _SHIFT | np.arange(len(places)))
        owners = np.cumsum(self.codes == ord(EDGE), dtype=np.int32)[places] - 1
        self._sums = np.zeros((len(places) + 1, weights.shape[1]), np.uint32)
        np.cumsum(weights.astype(np.uint32).take(owners, axis=0, mode="wrap"), axis=0, out=self._sums[1:])

    def ranges(self, text: str, before: Ints | None = None) -> Ints:
        """[i, k] is the range of rows that follow the last k characters of text[:i]. It goes on from an earlier [i]."""
        ranges = np.zeros((len(text) + 1, DEPTH + 1, 2), np.int64)
        ranges[:, 0, 1] = len(self._keys)
        if before is not None:
            ranges[0] = before
        search = self._keys.searchsorted
        for at, char in enumerate(text):
            ranges[at + 1, 1:] = search(ranges[at, :-1] + (ord(char) << _SHIFT))
        return ranges

    def weigh(self, ranges: Ints) -> NDArray[np.uint32]:
        """The summed weights of each range."""
        sums = self._sums.take(ranges, axis=0)
        return sums[..., 1, :] - sums[..., 0, :]

    def tallies(self) -> Iterator[NDArray[np.float32]]:
        """For k = 1, 2…: at each character of the text, the last weight of the k characters that end with it."""
        places, sums = self.places - 1, self._sums[:, -1]
        starts = np.zeros(len(places) + 1, np.bool_)  # of ranges of rows
        starts[[0, -1]] = True
        for back in range(DEPTH):
            codes = self.codes.take(places - back, mode="wrap")
            starts[1:-1] |= codes[1:] != codes[:-1]
            bounds = np.flatnonzero(starts)
            tally = np.empty(len(places), np.float32)
            tally[places] = np.repeat(np.diff(sums[bounds]).astype(np.float32), np.diff(bounds))
            yield tally

    def sample(self, first: int, last: int, most: int, length: int) -> list[tuple[str, int]]:
        """How the text goes on after some rows, evenly spread over a range, each with its last weight."""
        step = -((first - last) // most)
        sums = self._sums[:, -1]
        weights: list[int] = (sums[first + 1 : last + 1 : step] - sums[first:last:step]).tolist()
        places: list[int] = self.places[first:last:step].tolist()
        return [(self.text[place : place + length], weight) for place, weight in zip(places, weights, strict=True)]

    def runs(self, context: str, allowed: list[NDArray[np.bool_]]) -> tuple[list[tuple[str, int]], int]:
        """The runs after a context in which each character is allowed, with their last weights, and that of all runs.

        Each of `allowed` is a table by code point, whose last entry stands for all higher ones.
        """
        first, last = self.ranges(context)[-1, len(context)].tolist()
        rows: Ints = self._rows_after(first, last, allowed[0])
        places = self.places[rows] - 1
        for at, table in enumerate(allowed[1:], 1):
            kept = np.flatnonzero(table.take(self.codes.take(places + at, mode="clip"), mode="clip"))
            places, rows = places[kept], rows[kept]
        step, sums = len(rows) // _MAX_RUNS + 1, self._sums[:, -1]
        starts: list[int] = places[::step].tolist()
        weights: list[int] = (step * (sums[rows[::step] + 1] - sums[rows[::step]])).tolist()
        runs = [self.text[start : start + len(allowed)] for start in starts]
        return list(zip(runs, weights, strict=True)), int(sums[last]) - int(sums[first])

    def _rows_after(self, first: int, last: int, allowed: NDArray[np.bool_]) -> Ints:
        """The rows one allowed character further on than those of a range."""
        codes = np.flatnonzero(allowed).astype(np.int64) << _SHIFT
        starts, ends = self._keys.searchsorted(np.stack([codes + first, codes + last]))
        sizes = ends - starts
        return np.arange(sizes.sum(), dtype=np.int64) + np.repeat(ends - np.cumsum(sizes), sizes)


def _sorted_backwards(codes: NDArray[np.uint32]) -> Ints:
    """The places of a text, in the order of the DEPTH characters that end at each. By prefix doubling."""
    keys, known = codes.astype(np.int64), 1
    while True:
        # The text is a ring here, as it is for `following`.
        keys = keys * (int(keys.max()) + 1) + np.roll(keys, known)
        known *= 2
        order = np.argsort(keys)
        if known >= DEPTH:
            return order
        ordered = keys[order]
        keys[order] = np.cumsum(np.concatenate([[False], ordered[1:] != ordered[:-1]]))
