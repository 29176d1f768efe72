"""Beam Viterbi search, one column at a time, under the typist's pins.

Each way to end a path at the column gets a cheap estimate. Only the most promising get the full
score from KenLM, and only the best few of those are kept.
"""

from __future__ import annotations

from ..lm.scorer import Scorer
from ..profiles.memory import EDGE
from .decoder import Edge
from .dictionary import Dictionary
from .entries import Chunk
from .lattice import Column, Path, Stem, new_stem

BEAM = 12  # paths kept in a column
THRESHOLD = 1.5  # how far behind the best a kept path may be
SCORED = 16  # ways that may get the full score
SLACK = 1.8  # how far behind the best estimate they may be
MOST_AFFINITY = 0.8  # more is so rare that it does not pay to look
ENDING_SWING = 1.4  # how far behind a path may be and still win by how well it ends
TRUST = 1.7  # the n-grams mostly agree with the class affinities, so an estimate counts those extra
DOUBT = 0.75  # the profile overrules the model only by more than this: near ties are where it does harm
PRONOUN_CHANGE = -1.0  # 她 after 他
BLOCKED_COST = -10.0  # spelling a blocked word out of smaller ones


class Way:
    """A chunk after a path, not yet scored in full."""

    __slots__ = ("chunk", "estimate", "path", "personal", "plain", "stem")

    path: Path
    stem: Stem
    chunk: Chunk
    plain: float  # what it adds for the model, less the n-grams
    personal: float  # and for the profile
    estimate: float  # of the whole path's score


def start(dictionary: Dictionary, pronoun: str) -> Path:
    """The path before a clause's first word."""
    path = Path()
    dictionary.scorer.begin(path)
    entry = dictionary.literal("\n")
    path.back, path.chunk, path.stem = None, entry.chunks[0], new_stem(None, Edge(0, ""), entry, 0.0)
    path.score = path.plain = path.promise = 0.0
    path.left, path.pronoun, path.climate = EDGE, pronoun, dictionary.climate
    return path


def compose(dictionary: Dictionary, columns: list[Column], end: int, pinned: bool) -> list[Path]:
    """The best paths to a column whose stems are known. `pinned` is whether any column has a pin."""
    scorer = dictionary.scorer
    ways: list[Way] = []
    floor = -1e300
    blocked = False
    column = columns[end]
    for stem in reversed(column.stems):  # long words first: they raise the floor soonest
        chunks = _allowed(dictionary, columns, end, stem) if pinned else stem.entry.chunks
        blocked = blocked or stem.entry.blocked is not None
        if chunks:
            origin = columns[end - stem.span]
            floor = _add_ways(scorer, ways, origin.paths, stem, chunks, floor)
    if not ways and pinned:
        _add_pinned_text(dictionary, ways, columns, end)
    paths: list[Path] = []
    floor = -1e300
    for way in ways:
        if way.estimate < floor:  # so the search is narrow where the best guess proves good, and wide at a name
            break
        path = _follow(scorer, way, floor)
        if blocked:
            _punish_blocked(path, column.stems)
        if path.promise > floor:
            floor = _keep(paths, path, floor)
    return paths


def best(scorer: Scorer, paths: list[Path]) -> Path:
    """Of a column's paths, the one that reads best if the clause ends there."""
    winner = paths[0]
    path = paths[1] if len(paths) > 1 else winner
    if path is not winner and path.promise + ENDING_SWING > winner.score:
        ending = scorer.end_score(winner)
        top, plain = winner.score + ending + _closing(winner), winner.plain + ending
        leader = winner.score
        for path in paths[1:]:
            if path.promise + ENDING_SWING > leader:
                ending = scorer.end_score(path)
                score = path.score + ending + _closing(path)
                if _beats(score - top, path.plain + ending - plain):
                    winner, top, plain = path, score, path.plain + ending
    return winner


def final_score(scorer: Scorer, path: Path) -> float:
    return path.score + scorer.end_score(path) + _closing(path)


def extend(scorer: Scorer, path: Path, chunk: Chunk) -> Path:
    """A path with one more chunk, outside any lattice."""
    way = Way()
    way.path, way.stem, way.chunk = path, path.stem, chunk
    way.plain = chunk.alone + scorer.affinity(path, chunk.word_class) + _agreement(path, chunk)
    way.personal = chunk.personal + _in_context(path, chunk)
    return _follow(scorer, way, -1e300)


def _follow(scorer: Scorer, way: Way, floor: float) -> Path:
    """Scoring stops early for a path that cannot reach `floor`."""
    back, chunk = way.path, way.chunk
    path = Path()
    path.back, path.chunk, path.stem, path.left = back, chunk, way.stem, back.chunk.name
    path.climate, path.pronoun = back.climate, chunk.pronoun or back.pronoun
    known = back.score + way.plain + way.personal + back.climate.score(chunk.word)
    hope = chunk.leaning.hope(path.left) if chunk.leaning is not None else 0.0
    ngrams = scorer.advance(back, chunk.word, path, floor - known - hope)
    path.plain, path.score, path.promise = back.plain + way.plain + ngrams, known + ngrams, known + ngrams + hope
    return path


def _add_ways(
    scorer: Scorer, ways: list[Way], paths: list[Path], stem: Stem, chunks: list[Chunk], floor: float
) -> float:
    """Add the ways whose estimate beats `floor`, and return the floor as that leaves it."""
    for path in paths:
        remembered = path.chunk.leaning is not None
        least = -(path.promise + stem.cost + MOST_AFFINITY)
        for chunk in chunks:
            if chunk.reach < floor + least:
                break
            cost = stem.cost + _agreement(path, chunk) if chunk.pronoun else stem.cost
            context = hope = 0.0
            if remembered or chunk.leaning is not None:
                context = _in_context(path, chunk)
                hope = chunk.leaning.hope(path.chunk.name) if chunk.leaning is not None else 0.0
            affinity = scorer.affinity(path, chunk.word_class)
            estimate = path.score + cost + context + hope + chunk.guess + TRUST * affinity
            if estimate > floor:
                way = Way()
                way.path, way.stem, way.chunk, way.estimate = path, stem, chunk, estimate
                way.plain, way.personal = cost + chunk.alone + affinity, chunk.personal + context
                floor = _admit(ways, way, max(floor, estimate - hope - SLACK))  # hope alone crowds out nothing
    return floor


def _admit(ways: list[Way], way: Way, floor: float) -> float:
    """Keeps `ways` as the best estimates in falling order, and returns what the next must beat to join them."""
    at = len(ways)
    while at:
        other = ways[at - 1]
        if other.estimate >= way.estimate:
            break
        at -= 1
    ways.insert(at, way)
    other = ways[-1]
    while len(ways) > SCORED or other.estimate < floor:
        ways.pop()
        other = ways[-1]
    return other.estimate if len(ways) == SCORED else floor


def _in_context(path: Path, chunk: Chunk) -> float:
    """What the profile says of a chunk and the one before it standing together."""
    score = 0.0
    if path.chunk.leaning is not None:
        score += path.chunk.leaning.before(path.left, chunk.name)
    if chunk.leaning is not None:
        score += chunk.leaning.after(path.chunk.name)
    return score


def _closing(path: Path) -> float:
    return path.chunk.leaning.before(path.left, EDGE) if path.chunk.leaning is not None else 0.0


def _agreement(path: Path, chunk: Chunk) -> float:
    return PRONOUN_CHANGE if chunk.pronoun and path.pronoun and chunk.pronoun != path.pronoun else 0.0


def _beats(lead: float, plain_lead: float) -> bool:
    """Whether one path beats another, given its lead with the profile and without."""
    return lead > (-DOUBT if plain_lead > 0 else DOUBT)


def _keep(paths: list[Path], path: Path, floor: float) -> float:
    """Keeps `paths` as the beam, best first, and returns what the next must beat to join it."""
    for at, other in enumerate(paths):
        # Of two paths that end in the same two words, the worse will hardly ever win.
        if other.chunk is path.chunk and other.left == path.left:
            if not _beats(path.promise - other.promise, path.plain - other.plain):
                return floor
            del paths[at]
            break
    at = len(paths)
    while at:
        other = paths[at - 1]
        if other.promise >= path.promise:
            break
        at -= 1
    paths.insert(at, path)
    floor = max(floor, path.score - THRESHOLD)
    other = paths[-1]
    while len(paths) > BEAM or (len(paths) > 1 and other.promise < floor):
        paths.pop()
        other = paths[-1]
    return max(floor, other.promise) if len(paths) == BEAM else floor


def _allowed(dictionary: Dictionary, columns: list[Column], end: int, stem: Stem) -> list[Chunk]:
    """The stem's chunks that agree with the pins under it. A pin holds one character, so 駕 still lets 酒駕 win."""
    for at in range(end - stem.span + 1, end + 1):
        column = columns[at]
        if column.pin is not None:
            return _agreeing(dictionary, columns, end, stem)
    return stem.entry.chunks


def _agreeing(dictionary: Dictionary, columns: list[Column], end: int, stem: Stem) -> list[Chunk]:
    edges = stem.edges()
    wanted: list[tuple[int, str]] = []
    first = end - stem.span + 1
    for at, edge in enumerate(edges):
        pin = columns[first].pin
        for column in columns[first : first + edge.span]:
            if column.pin is not pin or (pin is not None and pin.span != edge.span):
                return []
        if pin is not None:
            wanted.append((at, pin.text))
        first += edge.span
    if len(edges) == 1:
        for chunk in stem.entry.chunks:  # as a rule it is here, and the hundreds of others need not be unpacked
            if chunk.word.text == wanted[0][1]:
                return [chunk]
    chunks = dictionary.everything(stem.entry)
    if len(edges) == 1:
        return [chunks[wanted[0][1]]] if wanted[0][1] in chunks else []
    agreeing = [text for text in chunks if len(text) == len(edges) and all(text[at] == char for at, char in wanted)]
    return sorted([chunks[text] for text in agreeing], key=lambda chunk: -chunk.reach)


def _add_pinned_text(dictionary: Dictionary, ways: list[Way], columns: list[Column], end: int) -> None:
    """A pin that no word satisfies, such as an emoji, stands for itself."""
    pin = columns[end].pin
    if pin is not None and pin.span <= end and columns[end - pin.span + 1].pin is pin:
        stem = new_stem(None, Edge(pin.span, "", text=pin.text), dictionary.literal(pin.text), 0.0)
        _add_ways(dictionary.scorer, ways, columns[end - pin.span].paths, stem, stem.entry.chunks, -1e300)


def _punish_blocked(path: Path, stems: list[Stem]) -> None:
    for stem in stems:
        if stem.entry.blocked is not None:
            text, span, step = "", 0, path
            while span < stem.span and step.back is not None:
                text, span, step = step.chunk.word.text + text, span + step.stem.span, step.back
            if span == stem.span and text in stem.entry.blocked:
                path.score += BLOCKED_COST
                path.plain += BLOCKED_COST
                path.promise += BLOCKED_COST
