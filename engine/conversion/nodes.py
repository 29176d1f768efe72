"""The parts of a lattice. Each stroke has a column, with the prefixes and the hypotheses that end there."""

from __future__ import annotations

from ...dicts.codes import extended
from ...lm.scorer import History
from ...profiles.user_model import UserModel
from ..input.decoder import Edge, Stroke
from .chunks import Chunk, Matches
from .dictionary import Dictionary

HELD = -1  # as `Pin.picked`: the text was only kept as it stood
REFINED = -2  # or the neural reranker chose it


class Prefix:
    """A run of edges that spells a word or the start of one, with the words that match it."""

    __slots__ = ("cost", "edge", "has_typo", "matches", "parent", "span")

    parent: Prefix | None
    edge: Edge  # the last
    matches: Matches
    span: int
    cost: float
    has_typo: bool  # whether an edge assumes a typo

    def edges(self) -> list[Edge]:
        edges = self.parent.edges() if self.parent is not None else []
        edges.append(self.edge)
        return edges


class Hypothesis(History):
    """One way to write everything up to a column, as a linked list of chunks."""

    __slots__ = (
        "back",
        "base_score",
        "checksum",
        "chunk",
        "left",
        "optimistic_score",
        "prefix",
        "pronoun",
        "score",
        "user_model",
    )

    back: Hypothesis | None
    chunk: Chunk
    prefix: Prefix
    user_model: UserModel
    score: float
    base_score: float  # the score without the profile
    optimistic_score: float  # the score, plus what the profile may yet add when the next word comes
    left: str  # the name of the chunk before this one
    pronoun: str  # the last 他, 她 or 它
    checksum: int  # of its whole text, however that is cut into words; only an n-best search keeps it


class Pin:
    """The typist's choice of text for the `span` strokes up to a column."""

    __slots__ = ("picked", "span", "text")

    def __init__(self, text: str, span: int, picked: int) -> None:
        self.text, self.span = text, span
        self.picked = picked  # the length of the candidate that it was part of


class Column:
    __slots__ = ("hypotheses", "pin", "prefixes", "refined", "stale", "starts_syllable", "stroke")

    def __init__(self, stroke: Stroke) -> None:
        self.stroke = stroke
        self.starts_syllable = stroke.starts_syllable  # an edit just before it makes this true as well
        self.pin: Pin | None = None  # the same object in every column that it covers
        self.prefixes: list[Prefix] = []
        self.hypotheses: list[Hypothesis] = []  # best first
        self.refined = False  # whether the neural reranker has seen it since it was last composed
        self.stale = True  # whether its stroke, its pin or the stroke before it has changed since then


def new_prefix(parent: Prefix | None, edge: Edge, matches: Matches, cost: float) -> Prefix:
    """A function, since a compiled constructor would box each number."""
    prefix = Prefix.__new__(Prefix)
    prefix.parent, prefix.edge, prefix.matches = parent, edge, matches
    prefix.span, prefix.cost, prefix.has_typo = edge.span, cost, len(edge.typo) > 0
    if parent is not None:
        prefix.span += parent.span
        prefix.cost += parent.cost
        prefix.has_typo = prefix.has_typo or parent.has_typo
    return prefix


def prefixes_ending(
    dictionary: Dictionary, columns: list[Column], end: int, edges: list[Edge], discounts: dict[str, float]
) -> list[Prefix]:
    """The prefixes that some edges start or continue. `discounts` cheapen the typos that this typist often makes."""
    prefixes: list[Prefix] = []
    readable = False
    for edge in edges:
        if not edge.code:
            prefixes.append(new_prefix(None, edge, dictionary.literal(edge.text), edge.cost))
            continue
        cost = edge.cost + discounts.get(edge.typo, 0.0) if edge.typo else edge.cost
        if not (edge.inside_word and readable):
            matches = dictionary.find(edge.code)
            prefixes.append(new_prefix(None, edge, matches, cost))
            readable = len(matches.chunks) > 0
        origin = columns[end - edge.span]
        for parent in origin.prefixes:
            if (
                parent.matches.next_heads & edge.head
                and not (parent.has_typo and edge.typo)
                and parent.span + edge.span <= end
            ):
                listed = parent.parent is None or parent.matches.homophones.next_heads & edge.head != 0
                matches = dictionary.find(extended(parent.matches.code, edge.code), listed)
                if matches.next_heads or matches.chunks or matches.blocked:
                    prefixes.append(new_prefix(parent, edge, matches, cost))
    return prefixes
