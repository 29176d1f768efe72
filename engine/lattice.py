"""The lattice: for each stroke, a column with every reading that ends there and starts some word."""

from __future__ import annotations

from ..lm.scorer import History
from ..profiles.climate import Climate
from .decoder import Edge, Stroke
from .dictionary import Dictionary
from .entries import Chunk, Entry

HELD = -1  # as `Pin.picked`: the text was only kept as it stood


class Stem:
    """A run of edges, and the entry for the reading that they spell."""

    __slots__ = ("cost", "edge", "entry", "parent", "slipped", "span")

    parent: Stem | None
    edge: Edge  # the last
    entry: Entry
    span: int
    cost: float
    slipped: bool  # whether an edge assumes a slip

    def edges(self) -> list[Edge]:
        edges = self.parent.edges() if self.parent is not None else []
        edges.append(self.edge)
        return edges


class Path(History):
    """One way to write everything up to a column, as a linked list of chunks."""

    __slots__ = ("back", "chunk", "climate", "left", "plain", "promise", "pronoun", "score", "stem")

    back: Path | None
    chunk: Chunk
    stem: Stem
    climate: Climate
    score: float
    plain: float  # the score without the profile
    promise: float  # the score, plus what the profile may yet add when the next word comes
    left: str  # the name of the chunk before this one
    pronoun: str  # the last 他, 她 or 它


class Pin:
    """The typist's choice of text for the `span` strokes up to a column."""

    __slots__ = ("picked", "span", "text")

    def __init__(self, text: str, span: int, picked: int) -> None:
        self.text, self.span = text, span
        self.picked = picked  # the length of the candidate that it was part of


class Column:
    __slots__ = ("fenced", "paths", "pin", "stems", "stroke")

    def __init__(self, stroke: Stroke) -> None:
        self.stroke = stroke
        self.fenced = False  # its key starts a new syllable, whatever comes before it
        self.pin: Pin | None = None  # the same object in every column that it covers
        self.stems: list[Stem] = []
        self.paths: list[Path] = []  # best first


def new_stem(parent: Stem | None, edge: Edge, entry: Entry, cost: float) -> Stem:
    """A function, since a compiled constructor would box each number."""
    stem = Stem()
    stem.parent, stem.edge, stem.entry = parent, edge, entry
    stem.span, stem.cost, stem.slipped = edge.span, cost, len(edge.habit) > 0
    if parent is not None:
        stem.span += parent.span
        stem.cost += parent.cost
        stem.slipped = stem.slipped or parent.slipped
    return stem


def stems_ending(
    dictionary: Dictionary, columns: list[Column], end: int, edges: list[Edge], habits: dict[str, float]
) -> list[Stem]:
    """`habits` lowers the cost of the slips that this typist often makes."""
    stems: list[Stem] = []
    readable = False
    for edge in edges:
        if not edge.code:
            stems.append(new_stem(None, edge, dictionary.literal(edge.text), edge.cost))
            continue
        cost = edge.cost + habits.get(edge.habit, 0.0) if edge.habit else edge.cost
        if not (edge.inside_word and readable):
            entry = dictionary.entry(edge.key)
            stems.append(new_stem(None, edge, entry, cost))
            readable = len(entry.chunks) > 0
        origin = columns[end - edge.span]
        for parent in origin.stems:
            if (
                parent.entry.next_heads & edge.head
                and not (parent.slipped and edge.habit)
                and parent.span + edge.span <= end
            ):
                entry = dictionary.after(parent.entry, edge.code)
                if entry.next_heads or entry.chunks or entry.blocked:
                    stems.append(new_stem(parent, edge, entry, cost))
    return stems
