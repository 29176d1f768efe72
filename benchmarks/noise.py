"""How well `fuzzy` forgives slips, and how well `mixed` finds numbers and English among Chinese.

The answer is what Enter would commit: nothing is learned.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import accumulate
from random import Random
from typing import NamedTuple

from ..dicts.syllables import TONES, split_tone
from ..engine import Engine
from ..engine.input.typos import CONFUSED, neighbours
from .alignment import wrong_places
from .drivers.driver import keys_for, keys_of
from .strings import KINDS

Sample = tuple[Sequence[str], Sequence[str]]  # a text and a syllable for each character, or a `Clause`

SLIP_RATE = 0.05


class FuzzyReport(NamedTuple):
    """Wrong characters, on clean keys and on keys with slips."""

    characters: int
    clean: int
    clean_fuzzy: int
    noisy: int
    noisy_fuzzy: int

    @property
    def removed(self) -> float:
        """The share of the errors added by the slips that `fuzzy` takes away."""
        return (self.noisy - self.noisy_fuzzy) / max(1, self.noisy - self.clean)

    @property
    def harm(self) -> float:
        """By what share of themselves the errors on clean keys rise."""
        return (self.clean_fuzzy - self.clean) / max(1, self.clean)


class MixedReport(NamedTuple):
    """What `mixed` does to pure Chinese, and to numbers, addresses and English words put into it."""

    characters: int
    clean: int  # wrong characters in pure Chinese
    clean_mixed: int
    right: dict[str, float]  # for each kind of string: the share that came out as typed, with the Chinese right

    @property
    def harm(self) -> float:
        """By what share of themselves the errors on pure Chinese rise."""
        return (self.clean_mixed - self.clean) / max(1, self.clean)


class MixedCase(NamedTuple):
    keys: str
    text: str


def measure_fuzzy(engine: Engine, clauses: Sequence[Sample], seed: int = 0, rate: float = SLIP_RATE) -> FuzzyReport:
    """Type the clauses cleanly and with a slip in `rate` of the syllables, each with `fuzzy` off and on."""
    random = Random(seed)
    clean = [keys_for(syllables) for _, syllables in clauses]
    noisy = [with_slips(syllables, random, rate) for _, syllables in clauses]
    errors = [_errors(clauses, preedits(engine, keys, fuzzy=on)) for keys in (clean, noisy) for on in (False, True)]
    return FuzzyReport(_characters(clauses), *errors)


def measure_mixed(
    engine: Engine, clauses: Sequence[Sample], seed: int = 0, layout: str = "daqian", count: int = 1000
) -> MixedReport:
    """Type the clauses with `mixed` off and on, and then with `count` strings of each kind put into them."""
    clean = [keys_for(syllables, layout=layout) for _, syllables in clauses]
    without, with_mixed = (_errors(clauses, preedits(engine, clean, layout=layout, mixed=on)) for on in (False, True))
    right: dict[str, float] = {}
    for kind in KINDS:
        cases = mixed_cases(engine, clauses, kind, Random(f"{seed}{kind}"), layout, count)
        typed = preedits(engine, [case.keys for case in cases], layout=layout, mixed=True)
        right[kind] = sum(text == case.text for text, case in zip(typed, cases, strict=True)) / max(1, len(cases))
    return MixedReport(_characters(clauses), without, with_mixed, right)


def mixed_cases(
    engine: Engine, clauses: Sequence[Sample], kind: str, random: Random, layout: str, count: int
) -> list[MixedCase]:
    """Strings between two words of a clause, or at either end.

    A case counts only if its Chinese comes out right without `mixed`: alone, and with the string typed in English mode.
    """
    cases: list[MixedCase] = []
    for _ in range(3 * count):
        characters, syllables = random.choice(clauses)
        text, string = "".join(characters), KINDS[kind](random)
        at = random.choice([0, *accumulate(map(len, engine.segment(text)))])
        if kind == "word" and random.random() < 1 / 3:
            string = (" " if at else "") + string + (" " if at < len(text) else "")
        before, after = keys_for(syllables[:at], layout=layout), keys_for(syllables[at:], layout=layout)
        wanted = text[:at] + string + text[at:]
        switched = [*before, "Shift", *string, "Shift", *after]
        if preedits(engine, [before + after, switched], layout=layout) == [text, wanted]:
            cases.append(MixedCase(before + string + after, wanted))
        if len(cases) == count:
            break
    return cases


def with_slips(syllables: Iterable[str], random: Random, rate: float = SLIP_RATE) -> str:
    """A clause's keys, with one slip in a share of its syllables."""
    return "".join(_slip(s, random) if random.random() < rate else keys_of(s) for s in syllables)


def preedits(engine: Engine, lines: Iterable[Iterable[str]], **options: object) -> list[str]:
    """What stands in the text field after each line of keys."""
    session, texts = engine.session(learn=False, **options), list[str]()
    for keys in lines:
        session.reset()
        sent = ""
        for key in keys:
            view = session.press(key)
            sent += view.commit if view.handled else key
        texts.append(sent + session.commit())
    return texts


def _characters(clauses: Sequence[Sample]) -> int:
    return sum(len(syllables) for _, syllables in clauses)


def _errors(clauses: Sequence[Sample], guesses: list[str]) -> int:
    return sum(len(wrong_places(guess, "".join(text))) for guess, (text, _) in zip(guesses, clauses, strict=True))


def _slip(syllable: str, random: Random) -> str:
    """Half are a confused sound or tone, a quarter a neighbouring key, and a quarter two keys swapped."""
    sound, tone = split_tone(syllable)
    keys, kind = keys_of(syllable), random.random()
    if kind < 0.5:
        confused = [sound.replace(a, b) for group in CONFUSED for a in group for b in group if a != b and a in sound]
        if confused and kind < 0.25:
            return keys_of(random.choice(confused) + tone)
        return keys_of(sound + random.choice(TONES.replace(tone, "")))
    if kind < 0.75:
        at = random.randrange(len(keys.rstrip()))
        return keys[:at] + random.choice(neighbours(keys[at])) + keys[at + 1 :]
    at = random.randrange(len(keys) - 1)
    return keys[:at] + keys[at + 1] + keys[at] + keys[at + 2 :]
