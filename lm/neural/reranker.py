"""Says how much likelier a text is with each of several changes, in one run of the network.

A span's probability is that of its first character with the whole span masked, times that of its second with the
rest masked, and so on. Each factor is one *query*. To run the whole text for each would take too long, so the text
runs once, and a query copies only the masks and their nearest neighbours. The copies attend to each other and to the
rest of the text. That makes as few errors as separate runs do, for a third of the time on a long clause.
"""

from __future__ import annotations

from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np

from .network import END, MASK, START, UNKNOWN, Network

NEIGHBOURS = 2  # copied on each side of a query's masks
MAX_TOKENS = 112  # in one run, which bounds its time
UNKNOWN_SHARE = -3.0  # log10 of the part of [UNK]'s probability that one rare character has
_CLOSING = "，"  # BERT has seldom seen a text end without a mark, and makes a tenth more errors on one


class Change(NamedTuple):
    """Other text in place of the characters from `start` to `end`."""

    start: int
    end: int
    text: str


class Query(NamedTuple):
    """Asks for the first masked character, with `known` and then `masks` masks in place of a span."""

    start: int
    end: int
    known: str
    masks: int


class Batch:
    """The network's input: a text's tokens, then those of each query."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.tokens = [START, *text, *(_CLOSING if text[-1].isalnum() else ""), END]
        self.positions = list(range(len(self.tokens)))
        self.shared = len(self.tokens)
        self.rows: dict[Query, int] = {}  # of the network's output
        self.asked: list[int] = []
        self._copies: list[tuple[slice, slice]] = []  # each query's tokens, and those of the text that they replace

    def add(self, queries: list[Query]) -> bool:
        """Add all of the queries, or none if they do not fit."""
        new = {query: self._copy(query) for query in queries if query not in self.rows}
        if len(self.tokens) + sum(len(tokens) for tokens, _ in new.values()) > MAX_TOKENS:
            return False
        for query, (tokens, replaced) in new.items():
            self.rows[query] = len(self.asked)
            self.asked.append(len(self.tokens) + tokens.index(MASK))
            self._copies.append((slice(len(self.tokens), len(self.tokens) + len(tokens)), replaced))
            self.tokens += tokens
            self.positions += range(replaced.start, replaced.start + len(tokens))
        return True

    def visible(self) -> np.typing.NDArray[np.bool_]:
        visible = np.zeros((len(self.tokens), len(self.tokens)), np.bool_)
        visible[:, : self.shared] = True
        for copy, replaced in self._copies:
            visible[copy, replaced] = False
            visible[copy, copy] = True
        return visible

    def _copy(self, query: Query) -> tuple[list[str], slice]:
        first, last = max(0, query.start - NEIGHBOURS), min(len(self.text), query.end + NEIGHBOURS)
        before, after = self.text[first : query.start], self.text[query.end : last]
        return [*before, *query.known, *[MASK] * query.masks, *after], slice(first + 1, last + 1)


class Reranker:
    def __init__(self, network: Network) -> None:
        # A clause comes round again when a key is typed and erased.
        self.gains = lru_cache(64)(partial(_gains, network))


def _gains(network: Network, text: str, changes: tuple[Change, ...]) -> dict[Change, float]:
    """For each change, log10 of how much likelier it makes the text. Later ones are left out if time is short."""
    batch = Batch(text)
    factors: dict[Change, tuple[dict[Query, str], dict[Query, str]]] = {}
    for change in changes:
        new, old = _factors(text, change), _factors(text, change._replace(text=text[change.start : change.end]))
        if batch.add([*new, *old]):
            factors[change] = new, old
    if not factors:
        return {}
    predicted = network.predict(batch.tokens, batch.positions, batch.visible(), batch.asked)

    def score(query: Query, char: str) -> float:
        token = network.id_of(char)
        share = UNKNOWN_SHARE if token == network.ids[UNKNOWN] else 0.0
        return float(predicted[batch.rows[query], token]) + share

    return {
        change: sum(map(score, new, new.values())) - sum(map(score, old, old.values()))
        for change, (new, old) in factors.items()
    }


def _factors(text: str, change: Change) -> dict[Query, str]:
    """The queries for a span's probability, each with the character that it asks about."""
    factors: dict[Query, str] = {}
    for at, char in enumerate(change.text):
        start, known = change.start, change.text[:at]
        while known and start < change.end and known[0] == text[start]:  # so that equal queries look alike
            start, known = start + 1, known[1:]
        factors[Query(start, change.end, known, len(change.text) - at)] = char
    return factors
