"""Lets the neural reranker choose among a clause's best sentences. What it changes is held by pins.

Only an engine with the reranker imports this.
"""

from __future__ import annotations

from typing import NamedTuple

from ...lm.neural.reranker import Change, Reranker
from ...lm.scorer import BOUNDARY
from ...profiles.entry import EDGE, SAVED
from ..options import CONTEXT_LENGTH
from .composer import Beam
from .lattice import Lattice
from .nbest import Difference, Path, best_paths, differences, scored
from .nodes import REFINED, Hypothesis, Pin
from .segments import Segment, segments_of

NEURAL_SHARE = 0.55  # of a sentence's score; the base model has the rest, and the profile adds to both
DOUBT = 2.0  # how far behind the best a sentence may be; the right one is further back in 1 clause of 200
MAX_CLAUSE = 40  # characters; a longer clause is refined in parts
_FOLLOWING = 4  # characters after such a part that the reranker sees
_BEAM = Beam(32, DOUBT + 1.0, n_best=True)


class Rival(NamedTuple):
    """A sentence other than the composer's first."""

    path: Path
    lead: float  # over the first, now that the reranker has had its say
    differences: list[Difference]


def refine(lattice: Lattice, reranker: Reranker, before: str) -> None:
    """Refine each clause that has changed since the last call. `before` is the text before the lattice."""
    stale = [(start, end) for start, end in _clauses(lattice) if not _is_refined(lattice, start, end)]
    for start, end in stale:
        if (changed := lattice.unrefine(start, end)) < end:
            lattice.compose_from(changed)
        _refine_clause(lattice, reranker, before, start, end)
    for column in lattice.columns:
        column.refined = True


def rivals(reranker: Reranker, first: Path, others: list[Path], before: str, after: str) -> list[Rival]:
    """Those of the other sentences that the reranker has time for, best first."""
    before, segments = before[-CONTEXT_LENGTH:], segments_of(first.steps)
    compared = [(other, differences(segments, other)) for other in others]
    changes = [[_change(difference, len(before)) for difference in found] for _, found in compared]
    gains = reranker.gains(before + first.text() + after, tuple(dict.fromkeys([c for some in changes for c in some])))
    judged: list[Rival] = []
    for (other, found), its_changes in zip(compared, changes, strict=True):
        if found and all(change in gains for change in its_changes):
            neural, base = sum([gains[change] for change in its_changes]), other.base_score - first.base_score
            judged.append(Rival(other, other.score - first.score + NEURAL_SHARE * (neural - base), found))
    return sorted(judged, key=lambda rival: -rival.lead)


def _refine_clause(lattice: Lattice, reranker: Reranker, before: str, start: int, end: int) -> None:
    segments = lattice.segments()
    earlier, later = [s for s in segments if s.end <= start], [s for s in segments if s.start >= end]
    if earlier and earlier[-1].end != start:  # the clause before has changed where this one begins
        return
    context = earlier[-1].step if earlier else lattice.context
    plain = lattice.searched(start, end, context, lattice.beam)
    first = scored(plain, plain.best_path())
    if not first.steps:
        return
    others = _doubts(first, best_paths(lattice, start, end, context, _BEAM))
    after = "" if first.steps[-1].chunk.word_class == BOUNDARY else _text(later[:_FOLLOWING])
    taken: list[Difference] = []
    for rival in rivals(reranker, first, others, before + _text(earlier), after):
        # Changes that are apart hardly affect each other, so those of several sentences can be taken together.
        if rival.lead > 0 and all(_are_apart(one, other) for one in rival.differences for other in taken):
            taken += rival.differences
    for difference in taken:
        pins = [Pin(segment.text, segment.end - segment.start, REFINED) for segment in difference.new]
        lattice.pin(start + difference.new[0].start, pins)


def _doubts(first: Path, paths: list[Path]) -> list[Path]:
    """The sentences that could take the first one's place.

    It is not for BERT to say whether to write 台 or 臺, whether some keys are English, or whether the typist is wrong.
    """
    segments, chosen = segments_of(first.steps), _chosen_words(first.steps)
    spellings = {_usual_spelling(first)}
    doubts: list[Path] = []
    for path in paths:
        if path.score > first.score - DOUBT and _usual_spelling(path) not in spellings:
            spellings.add(_usual_spelling(path))
            changed = [segment for found in differences(segments, path) for segment in found.old + found.new]
            if all(segment.edge.code and segment.step not in chosen for segment in changed):
                doubts.append(path)
    return doubts


def _chosen_words(steps: list[Hypothesis]) -> list[Hypothesis]:
    """The words that the typist has saved, or has picked between these neighbours before."""
    chosen: list[Hypothesis] = []
    for step, right in zip(steps, [*[step.chunk.name for step in steps[1:]], EDGE], strict=True):
        if (preference := step.chunk.preference) is not None:
            # The same clause may have followed any text when it was corrected.
            lefts = [step.left, ""] if step is steps[0] else [step.left]
            is_saved = preference.state == SAVED and len(step.chunk.word.text) > 1
            if is_saved or any(preference.was_picked(left, right) for left in lefts):
                chosen.append(step)
    return chosen


def _clauses(lattice: Lattice) -> list[tuple[int, int]]:
    """The strokes of each clause, with the mark that ends it."""
    clauses: list[tuple[int, int]] = []
    start = end = length = 0
    for step in lattice.best_path():
        end, length = end + step.prefix.span, length + len(step.chunk.word.text)
        if step.chunk.word_class == BOUNDARY or length >= MAX_CLAUSE or end == lattice.size():
            clauses.append((start, end))
            start, length = end, 0
    return clauses


def _is_refined(lattice: Lattice, start: int, end: int) -> bool:
    return all(column.refined for column in lattice.columns[start + 1 : end + 1])


def _change(difference: Difference, shift: int) -> Change:
    start = shift + difference.old[0].offset
    return Change(start, start + len(_text(difference.old)), _text(difference.new))


def _are_apart(one: Difference, other: Difference) -> bool:
    return one.new[-1].end < other.new[0].start or other.new[-1].end < one.new[0].start


def _usual_spelling(path: Path) -> str:
    return "".join([step.chunk.word.token or step.chunk.word.text for step in path.steps])


def _text(segments: list[Segment]) -> str:
    return "".join([segment.text for segment in segments])
