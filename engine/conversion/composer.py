"""Beam Viterbi search, one column at a time, under the typist's pins.

Each way to extend a hypothesis to the column gets a cheap estimate from table look-ups. Only the most promising of
these expansions get the full score from KenLM, and only the best few of those become the column's hypotheses.
Scores are log10.
"""

from __future__ import annotations

from zlib import crc32

from ...lm.scorer import Scorer
from ...profiles.entry import EDGE
from ...profiles.user_model import UserModel, agreement
from ..input.decoder import Edge
from .chunks import Chunk, by_upper_bound
from .dictionary import Dictionary
from .nodes import Column, Hypothesis, Prefix, new_prefix

ESTIMATE_ERROR = 0.3  # expansions are kept this much further behind than hypotheses, and a third more of them
MAX_AFFINITY = 0.8  # a class affinity is so seldom higher that it does not pay to look for one
MAX_END_GAIN = 1.4  # how far behind a hypothesis may be and still win by how well it ends the clause
AFFINITY_WEIGHT = 1.7  # the n-grams mostly agree with the class affinities, so an estimate counts those extra
BLOCKED_COST = -10.0  # for spelling a blocked word out of smaller ones


class Beam:
    """How much of the search is kept in each column."""

    __slots__ = ("all_words", "expansion_width", "expansions", "n_best", "size", "width")

    def __init__(self, size: int, width: float, n_best: bool = False, all_words: bool = False) -> None:
        self.size = size  # the most hypotheses
        self.width = width  # how far behind the best they may be
        self.expansions, self.expansion_width = size * 4 // 3, width + ESTIMATE_ERROR
        self.n_best = n_best  # keep every different text, and not only those that may yet come first
        self.all_words = all_words  # try more than each reading's shortlist


TYPING_BEAM = Beam(12, 1.5)
PASSING_BEAM = Beam(5, 0.7)  # for a lone initial that the next key will most likely add to


class Expansion:
    """A chunk after a hypothesis, not yet scored in full."""

    __slots__ = ("back", "base_score", "chunk", "estimate", "gain", "personal", "prefix")

    back: Hypothesis
    prefix: Prefix
    chunk: Chunk
    base_score: float  # what the base model adds, but for the n-grams
    personal: float  # what the user model adds for the chunk's characters, and for the two words together
    gain: float  # all that it adds to the chunk, if that is positive
    estimate: float  # of the whole sentence's score


def start(dictionary: Dictionary, pronoun: str = "", user_model: UserModel | None = None) -> Hypothesis:
    """The hypothesis before a clause's first word. It is scored by the dictionary's user model, or by another."""
    empty, boundary = Hypothesis(), dictionary.literal("\n")
    dictionary.scorer.begin(empty)
    empty.back, empty.chunk, empty.prefix = None, boundary.chunks[0], new_prefix(None, Edge(0, ""), boundary, 0.0)
    empty.score = empty.base_score = empty.optimistic_score = 0.0
    empty.checksum = 0
    empty.left, empty.pronoun, empty.user_model = EDGE, pronoun, user_model or dictionary.user_model
    return empty


def compose(dictionary: Dictionary, beam: Beam, columns: list[Column], end: int, pinned: bool) -> list[Hypothesis]:
    """The best hypotheses to a column whose prefixes are known. `pinned` is whether any column has a pin."""
    scorer = dictionary.scorer
    expansions: list[Expansion] = []
    floor = -1e300
    blocked = False
    column = columns[end]
    for prefix in reversed(column.prefixes):  # long words first: they raise the floor soonest
        chunks = _allowed(dictionary, columns, end, prefix) if pinned else prefix.matches.chunks
        if beam.all_words and chunks is prefix.matches.chunks:
            chunks = by_upper_bound(list(dictionary.all_chunks(prefix.matches).values()))
        blocked = blocked or prefix.matches.blocked is not None
        if chunks:
            origin = columns[end - prefix.span]
            floor = _add_expansions(scorer, beam, expansions, origin.hypotheses, prefix, chunks, floor)
    if not expansions and pinned:
        _add_pinned_text(dictionary, beam, expansions, columns, end)
    hypotheses: list[Hypothesis] = []
    floor = -1e300
    for expansion in expansions:
        # The search is therefore narrow where the best estimate proves good, and wide where it does not, as at a name.
        if expansion.estimate < floor:
            break
        hypothesis = _score(scorer, expansion, floor)
        if blocked:
            _penalise_blocked(hypothesis, column.prefixes)
        if beam.n_best:
            hypothesis.checksum = crc32(expansion.chunk.word.text.encode(errors="replace"), expansion.back.checksum)
        if hypothesis.optimistic_score > floor:
            floor = _keep(beam, hypotheses, hypothesis, expansion.gain, floor)
    return hypotheses


def best(scorer: Scorer, hypotheses: list[Hypothesis]) -> Hypothesis:
    """Of a column's hypotheses, the one that reads best if the clause ends there."""
    winner = hypotheses[0]
    hypothesis = hypotheses[1] if len(hypotheses) > 1 else winner
    if hypothesis is not winner and hypothesis.optimistic_score + MAX_END_GAIN > winner.score:
        ending = scorer.end_score(winner)
        top, base_score = winner.score + ending + _personal_end(winner), winner.base_score + ending
        leader = winner.score
        for hypothesis in hypotheses[1:]:
            if hypothesis.optimistic_score + MAX_END_GAIN > leader:
                ending = scorer.end_score(hypothesis)
                score = hypothesis.score + ending + _personal_end(hypothesis)
                if winner.user_model.beats(score - top, hypothesis.base_score + ending - base_score):
                    winner, top, base_score = hypothesis, score, hypothesis.base_score + ending
    return winner


def final_score(scorer: Scorer, hypothesis: Hypothesis) -> float:
    return hypothesis.score + scorer.end_score(hypothesis) + _personal_end(hypothesis)


def extend(scorer: Scorer, back: Hypothesis, chunk: Chunk) -> Hypothesis:
    """A hypothesis with one more chunk, outside any lattice."""
    expansion = Expansion()
    expansion.back, expansion.prefix, expansion.chunk = back, back.prefix, chunk
    affinity = scorer.affinity(back, chunk.word_class)
    expansion.base_score = chunk.context_free + affinity + agreement(back.pronoun, chunk.pronoun)
    expansion.personal = _personal_pair(back, chunk) + back.user_model.score(chunk.word)
    return _score(scorer, expansion, -1e300)


def _score(scorer: Scorer, expansion: Expansion, floor: float) -> Hypothesis:
    """The full score. Scoring stops early if the result cannot reach `floor`."""
    back, chunk = expansion.back, expansion.chunk
    scored = Hypothesis.__new__(Hypothesis)
    scored.back, scored.chunk, scored.prefix, scored.left = back, chunk, expansion.prefix, back.chunk.name
    scored.user_model, scored.pronoun, scored.checksum = back.user_model, chunk.pronoun or back.pronoun, 0
    personal, lookahead = expansion.personal, 0.0
    if chunk.preference is not None:
        personal, lookahead = chunk.preference.context_free + personal, chunk.preference.lookahead(scored.left)
    known = back.score + expansion.base_score + personal
    ngrams = scorer.advance(back, chunk.word, scored, floor - known - lookahead)
    scored.base_score = back.base_score + expansion.base_score + ngrams
    scored.score, scored.optimistic_score = known + ngrams, known + ngrams + lookahead
    return scored


def _add_expansions(
    scorer: Scorer,
    beam: Beam,
    expansions: list[Expansion],
    origins: list[Hypothesis],
    prefix: Prefix,
    chunks: tuple[Chunk, ...],
    floor: float,
) -> float:
    """Add each expansion whose estimate beats `floor`. Returns the new floor."""
    for back in origins:
        remembered = back.chunk.has_neighbours
        least = -(back.optimistic_score + prefix.cost + MAX_AFFINITY)
        for chunk in chunks:
            if chunk.upper_bound < floor + least:
                break
            cost = prefix.cost + agreement(back.pronoun, chunk.pronoun) if chunk.pronoun else prefix.cost
            personal, lookahead = back.user_model.score(chunk.word), 0.0
            if remembered or chunk.has_neighbours:
                personal += _personal_pair(back, chunk)
                lookahead = chunk.preference.lookahead(back.chunk.name) if chunk.preference is not None else 0.0
            affinity = scorer.affinity(back, chunk.word_class)
            estimate = back.score + cost + personal + lookahead + chunk.estimate + AFFINITY_WEIGHT * affinity
            if estimate > floor:
                expansion = Expansion.__new__(Expansion)
                expansion.back, expansion.prefix, expansion.chunk, expansion.estimate = back, prefix, chunk, estimate
                expansion.base_score, expansion.personal = cost + chunk.context_free + affinity, personal
                # What the profile adds pushes no rival out: 令人驚艷 must be scored though 經驗 is much used.
                expansion.gain = max(0.0, personal + chunk.gain)
                unaided = estimate - lookahead - expansion.gain
                floor = _admit(beam, expansions, expansion, max(floor, unaided - beam.expansion_width))
    return floor


def _admit(beam: Beam, expansions: list[Expansion], expansion: Expansion, floor: float) -> float:
    """Keeps `expansions` as the best estimates in falling order, and returns what the next must beat to join them."""
    at = len(expansions)
    while at:
        other = expansions[at - 1]
        if other.estimate >= expansion.estimate:
            break
        at -= 1
    expansions.insert(at, expansion)
    other = expansions[-1]
    while len(expansions) > beam.expansions or other.estimate < floor:
        expansions.pop()
        other = expansions[-1]
    return other.estimate if len(expansions) == beam.expansions else floor


def _personal_pair(back: Hypothesis, chunk: Chunk) -> float:
    """What the user model adds for a chunk and the one before it standing together."""
    score = 0.0
    if back.chunk.preference is not None:
        score += back.chunk.preference.before(back.left, chunk.name)
    if chunk.preference is not None:
        score += chunk.preference.after(back.chunk.name)
    return score


def _personal_end(last: Hypothesis) -> float:
    """What the user model adds for a word ending the clause."""
    return last.chunk.preference.before(last.left, EDGE) if last.chunk.preference is not None else 0.0


def _keep(beam: Beam, hypotheses: list[Hypothesis], hypothesis: Hypothesis, gain: float, floor: float) -> float:
    """Keeps `hypotheses` as the beam, best first, and returns what the next must beat to join it."""
    for at, other in enumerate(hypotheses):
        # Of two hypotheses that end in the same two words, the worse will hardly ever win.
        if other.chunk is hypothesis.chunk and (
            other.checksum == hypothesis.checksum if beam.n_best else other.left == hypothesis.left
        ):
            if not other.user_model.beats(
                hypothesis.optimistic_score - other.optimistic_score, hypothesis.base_score - other.base_score
            ):
                return floor
            del hypotheses[at]
            break
    at = len(hypotheses)
    while at:
        other = hypotheses[at - 1]
        if other.optimistic_score >= hypothesis.optimistic_score:
            break
        at -= 1
    hypotheses.insert(at, hypothesis)
    floor = max(floor, hypothesis.score - gain - beam.width)
    other = hypotheses[-1]
    while len(hypotheses) > beam.size or (len(hypotheses) > 1 and other.optimistic_score < floor):
        hypotheses.pop()
        other = hypotheses[-1]
    return max(floor, other.optimistic_score) if len(hypotheses) == beam.size else floor


def _allowed(dictionary: Dictionary, columns: list[Column], end: int, prefix: Prefix) -> tuple[Chunk, ...]:
    """The prefix's chunks that agree with the pins under it. A pin holds one character, so 駕 still lets 酒駕 win."""
    for at in range(end - prefix.span + 1, end + 1):
        column = columns[at]
        if column.pin is not None:
            return _agreeing(dictionary, columns, end, prefix)
    return prefix.matches.chunks


def _agreeing(dictionary: Dictionary, columns: list[Column], end: int, prefix: Prefix) -> tuple[Chunk, ...]:
    edges = prefix.edges()
    wanted: list[tuple[int, str]] = []
    first = end - prefix.span + 1
    for at, edge in enumerate(edges):
        pin = columns[first].pin
        for column in columns[first : first + edge.span]:
            if column.pin is not pin or (pin is not None and pin.span != edge.span):
                return ()
        if pin is not None:
            wanted.append((at, pin.text))
        first += edge.span
    if len(edges) == 1:
        for chunk in prefix.matches.chunks:  # as a rule it is here, and the hundreds of others need not be unpacked
            if chunk.word.text == wanted[0][1]:
                return (chunk,)
    chunks = dictionary.all_chunks(prefix.matches)
    if len(edges) == 1:
        return (chunks[wanted[0][1]],) if wanted[0][1] in chunks else ()
    agreeing = [text for text in chunks if len(text) == len(edges) and all(text[at] == char for at, char in wanted)]
    return by_upper_bound([chunks[text] for text in agreeing])


def _add_pinned_text(
    dictionary: Dictionary, beam: Beam, expansions: list[Expansion], columns: list[Column], end: int
) -> None:
    """A pin that no word satisfies, such as an emoji, stands for itself."""
    pin = columns[end].pin
    if pin is not None and pin.span <= end and columns[end - pin.span + 1].pin is pin:
        prefix = new_prefix(None, Edge(pin.span, "", text=pin.text), dictionary.literal(pin.text), 0.0)
        _add_expansions(
            dictionary.scorer,
            beam,
            expansions,
            columns[end - pin.span].hypotheses,
            prefix,
            prefix.matches.chunks,
            -1e300,
        )


def _penalise_blocked(hypothesis: Hypothesis, prefixes: list[Prefix]) -> None:
    for prefix in prefixes:
        if prefix.matches.blocked is not None:
            text, span, step = "", 0, hypothesis
            while span < prefix.span and step.back is not None:
                text, span, step = step.chunk.word.text + text, span + step.prefix.span, step.back
            if span == prefix.span and text in prefix.matches.blocked:
                hypothesis.score += BLOCKED_COST
                hypothesis.base_score += BLOCKED_COST
                hypothesis.optimistic_score += BLOCKED_COST
