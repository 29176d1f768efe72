"""Fits the user model's weights on several writers, and measures each writer with weights fitted on the others.

    python -m shunshou.benchmarks.user_model_fitting WRITER.tsv WRITER.tsv ...

Each file is one writer's clauses, in order. The search starts from round numbers, and changes one weight at a time.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

import click

from ..engine.conversion.candidates import groups_at
from ..engine.conversion.composer import start
from ..engine.conversion.dictionary import Dictionary
from ..engine.conversion.lattice import Lattice
from ..engine.input.decoder import decoder_for, syllable_stroke
from ..engine.learning.learner import Lesson
from ..lm.model import Model, load_model
from ..profiles.profile import Profile
from ..profiles.user_model import Weights
from .alignment import wrong_places
from .clauses import Clause, read_clauses

START = Weights(0.3, 0.3, 0.7, 0.15, 0.5, 0.2, 0.45)
STEP = 1.3  # each weight is tried times and over this; finer steps would only fit the noise in a few hundred errors
BROKEN_COST = 4  # errors removed that one new error outweighs: a typist minds it far more


class Outcome(NamedTuple):
    """In characters."""

    wrong: int  # without learning
    mended: int
    broken: int

    def worth(self) -> float:
        return (self.mended - BROKEN_COST * self.broken) / max(1, self.wrong)

    def __str__(self) -> str:
        removed = (self.mended - self.broken) / max(1, self.wrong)
        return f"{removed:.1%} of errors removed, error ratio {self.broken / max(1, self.mended):.2f}"


class Writer:
    def __init__(self, model: Model, clauses: Sequence[Clause]) -> None:
        self._model, self._clauses = model, clauses
        unadapted = Dictionary(model, Profile())
        self._errors = [wrong_places(_typed(unadapted, clause).text(), clause.text) for clause in clauses]
        self.outcome: Callable[[Weights], Outcome] = cache(self._simulate)

    def _simulate(self, weights: Weights) -> Outcome:
        dictionary = Dictionary(self._model, Profile(), weights)
        mended = broken = 0
        for clause, before in zip(self._clauses, self._errors, strict=True):
            lattice = _typed(dictionary, clause)
            after = wrong_places(lattice.text(), clause.text)
            mended, broken = mended + len(before - after), broken + len(after - before)
            _correct(lattice, clause.text)
            Lesson(lattice)
        return Outcome(sum(map(len, self._errors)), mended, broken)


def fit(writers: Sequence[Writer]) -> Weights:
    def worth(weights: Weights) -> float:
        return sum(writer.outcome(weights).worth() for writer in writers)

    best = START
    for name in Weights._fields:
        tries = [best._replace(**{name: round(getattr(best, name) * by, 2)}) for by in (STEP, 1 / STEP)]
        best = max([best, *tries], key=worth)
    return best


def _typed(dictionary: Dictionary, clause: Clause) -> Lattice:
    lattice = Lattice(dictionary, decoder_for("daqian"), start(dictionary, dictionary.user_model.next_pronoun()), {})
    for at, syllable in enumerate(clause.syllables):
        lattice.insert(at, syllable_stroke(syllable))
    return lattice


def _correct(lattice: Lattice, wanted: str) -> None:
    """From left to right, pick the longest right candidate for each wrong character."""
    for at, char in enumerate(wanted):
        if lattice.text()[at : at + 1] != char:
            right = [group for group in groups_at(lattice, at) if wanted[group.start : group.end] in group.texts]
            if group := max(right, key=lambda group: group.end - group.start, default=None):
                lattice.pin(group.first, group.pins(wanted[group.start : group.end]))


@click.command()
@click.argument("files", nargs=-1, required=True)
@click.option("--model", help="A model folder, which must not have been trained on these writers.")
def main(files: tuple[str, ...], model: str | None) -> None:
    writers = {file: Writer(load_model(model), read_clauses(file)) for file in files}
    for file, writer in writers.items():
        if others := [other for other in writers.values() if other is not writer]:
            weights = fit(others)
            print(f"{file}, left out: {writer.outcome(weights)}, with {weights}", flush=True)
    weights = fit(list(writers.values()))
    print(weights, *(f"{file}: {writer.outcome(weights)}" for file, writer in writers.items()), sep="\n")


if __name__ == "__main__":
    main()
