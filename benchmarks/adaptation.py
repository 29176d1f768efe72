"""Scoring by what adaptation saw, after Collier and Khudanpur (JHU workshop, 1998)."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from .alignment import align, folded
from .logs import Entry

CORRECTLY_SEEN, INCORRECTLY_SEEN, MISSED, SEEN, UNSEEN = (
    "correctly seen",
    "incorrectly seen",
    "missed",
    "seen",
    "unseen",
)
TOTAL = "total"
LEVELS = ("word", "character", "syllable")


class Step(NamedTuple):
    """One column of an alignment. A gap is ""."""

    reference: str
    hypothesis: str
    right: bool


class ClassScore(NamedTuple):
    """In percent of the reference's tokens."""

    insertions: float  # this and the next by the class of the hypothesis's token
    false_positives: float
    correct: float
    deletions: float  # this and the next by the class of the reference's token
    substitutions: float

    @property
    def wer(self) -> float:
        """The error rate, with a substitution counted under the hypothesis's class."""
        return self.insertions + self.false_positives + self.deletions

    @property
    def coverage(self) -> float:
        """The share of the reference's tokens that are in this class."""
        return self.deletions + self.substitutions + self.correct


def steps_of(reference: Sequence[str], hypothesis: Sequence[str]) -> list[Step]:
    """Align two lists of tokens."""
    pairs = [
        ("" if ours is None else reference[ours], "" if theirs is None else hypothesis[theirs])
        for ours, theirs in align(reference, hypothesis)
    ]
    return [Step(wanted, guess, wanted == guess) for wanted, guess in pairs]


def steps_at(level: str, entries: Iterable[Entry], segment: Callable[[str], list[str]]) -> list[Step]:
    """Syllables are given, not guessed, so at their level a character counts under the syllable typed for it."""
    steps: list[Step] = []
    for entry in entries:
        text, guess = folded(entry.wanted.text), folded(entry.guess)
        if level == "word":
            steps += steps_of(segment(text), segment(guess))
            continue
        at = 0
        for ours, theirs in [(i, i) for i in range(len(text))] if len(text) == len(guess) else align(text, guess):
            wanted, got = "" if ours is None else text[ours], "" if theirs is None else guess[theirs]
            at = at if ours is None else ours
            typed = entry.wanted.syllables[at]
            names = (wanted, got) if level == "character" else (wanted and typed, got and typed)
            steps.append(Step(*names, wanted == got))
    return steps


def classes_of(adaptation: Sequence[Step], supervised: bool) -> dict[str, str]:
    """The class of each token that is not unseen."""
    if supervised:
        return {step.reference: SEEN for step in adaptation if step.reference}
    return (
        {step.reference: MISSED for step in adaptation if step.reference}
        | {step.hypothesis: INCORRECTLY_SEEN for step in adaptation if step.hypothesis}
        | {step.reference: CORRECTLY_SEEN for step in adaptation if step.right}
    )


def score_by_class(adaptation: Sequence[Step], test: Sequence[Step], supervised: bool) -> dict[str, ClassScore]:
    """The test part's errors for each class that the adaptation part gives, and in total."""
    classes, tally = classes_of(adaptation, supervised), Counter[tuple[str, str]]()
    for wanted, guess, right in test:
        if right:
            events = [(wanted, "correct")]
        elif wanted and guess:
            events = [(wanted, "substitutions"), (guess, "false_positives")]
        else:
            events = [(wanted, "deletions") if wanted else (guess, "insertions")]
        for token, event in events:
            tally[classes.get(token, UNSEEN), event] += 1
            tally[TOTAL, event] += 1
    tokens = sum([bool(step.reference) for step in test]) or 1
    names = [SEEN] if supervised else [CORRECTLY_SEEN, INCORRECTLY_SEEN, MISSED]
    return {
        name: ClassScore(*[100 * tally[name, event] / tokens for event in ClassScore._fields])
        for name in [*names, UNSEEN, TOTAL]
    }
