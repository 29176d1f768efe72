"""The best few sentences for some strokes, and where they differ from the first."""

from __future__ import annotations

from ...dicts.records import NamedTuple
from .composer import Beam, final_score
from .lattice import Lattice
from .nodes import Hypothesis
from .segments import Segment, segments_of


class Path(NamedTuple):
    """A sentence, as the hypothesis that ends at each of its words. Its scores leave out those of the context."""

    steps: list[Hypothesis]
    score: float
    base_score: float  # without the profile, and without the costs of typos and of syllables cut short

    def text(self) -> str:
        return "".join([step.chunk.word.text for step in self.steps])


class Difference(NamedTuple):
    """Two sentences' segments for the same run of strokes."""

    old: list[Segment]
    new: list[Segment]


def best_paths(lattice: Lattice, start: int, end: int, context: Hypothesis, beam: Beam) -> list[Path]:
    """Sentences for a lattice's strokes, by falling score. No two have the same text."""
    searched = lattice.searched(start, end, context, beam)
    paths = [scored(searched, searched.path_of(last)) for last in searched.columns[-1].hypotheses]
    by_text: dict[str, Path] = {}
    for path in sorted(paths, key=lambda path: -path.score):
        by_text.setdefault(path.text(), path)
    return list(by_text.values())


def scored(lattice: Lattice, steps: list[Hypothesis]) -> Path:
    """One of a lattice's paths, with its scores."""
    scorer, context, last = lattice.dictionary.scorer, lattice.context, steps[-1] if steps else lattice.context
    base_score = last.base_score + scorer.end_score(last) - context.base_score
    base_score -= sum([step.prefix.cost for step in steps])
    return Path(steps, final_score(scorer, last) - context.score, base_score)


def differences(first: list[Segment], other: Path) -> list[Difference]:
    """The runs in which a sentence differs from the first. Without tones, a run's two texts may differ in length."""
    ours = {(segment.start, segment.end, segment.text) for segment in first}
    runs: list[list[Segment]] = []
    for segment in segments_of(other.steps):
        if (segment.start, segment.end, segment.text) not in ours:
            if runs and runs[-1][-1].end == segment.start:
                runs[-1].append(segment)
            else:
                runs.append([segment])
    return [Difference([old for old in first if run[0].start <= old.start < run[-1].end], run) for run in runs]
