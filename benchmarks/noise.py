"""How well `fuzzy` forgives slips, and how well `mixed` finds English among Chinese.

Each clause is typed on the Daqian layout, and the answer is the preedit after the last key: nothing is learned.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from pathlib import Path
from random import Random
from typing import NamedTuple

from ..dicts.syllables import TONES, split_tone
from ..engine import Engine
from ..engine.input.typos import CONFUSED, neighbours
from .alignment import wrong_places
from .drivers.driver import keys_for, keys_of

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
    """What `mixed` does to pure Chinese, and to English words put into it."""

    characters: int
    clean: int  # wrong characters in pure Chinese
    clean_mixed: int
    words: int
    words_right: int  # letter for letter, with only Chinese on both sides

    @property
    def right(self) -> float:
        """The share of the English words that came out right."""
        return self.words_right / max(1, self.words)

    @property
    def harm(self) -> float:
        """By what share of themselves the errors on pure Chinese rise."""
        return (self.clean_mixed - self.clean) / max(1, self.clean)


def measure_fuzzy(engine: Engine, clauses: Sequence[Sample], seed: int = 0, rate: float = SLIP_RATE) -> FuzzyReport:
    """Type the clauses cleanly and with a slip in `rate` of the syllables, each with `fuzzy` off and on."""
    random = Random(seed)
    clean = [keys_for(syllables) for _, syllables in clauses]
    noisy = [with_slips(syllables, random, rate) for _, syllables in clauses]
    errors = [_errors(clauses, preedits(engine, keys, fuzzy=on)) for keys in (clean, noisy) for on in (False, True)]
    return FuzzyReport(_characters(clauses), *errors)


def measure_mixed(engine: Engine, clauses: Sequence[Sample], seed: int = 0, words: Sequence[str] = ()) -> MixedReport:
    """Type the clauses with `mixed` off and on, and again with one of `words` put into each."""
    random, words = Random(seed), words or english_words()
    clean = [keys_for(syllables) for _, syllables in clauses]
    without, with_mixed = (_errors(clauses, preedits(engine, clean, mixed=on)) for on in (False, True))
    cases = [with_english(syllables, random, words) for _, syllables in clauses]
    typed = preedits(engine, [keys for keys, _ in cases], mixed=True)
    right = sum(has_english(text, word) for text, (_, word) in zip(typed, cases, strict=True))
    return MixedReport(_characters(clauses), without, with_mixed, len(cases), right)


def with_slips(syllables: Iterable[str], random: Random, rate: float = SLIP_RATE) -> str:
    """A clause's keys, with one slip in a share of its syllables."""
    return "".join(_slip(s, random) if random.random() < rate else keys_of(s) for s in syllables)


def with_english(syllables: Sequence[str], random: Random, words: Sequence[str]) -> tuple[str, str]:
    """A clause's keys with a word put in anywhere, and that word. A quarter have a capital, and a third spaces."""
    at, word = random.randint(0, len(syllables)), random.choice(words)
    if random.random() < 1 / 4:
        word = word[0].upper() + word[1:]
    if random.random() < 1 / 3:
        word = " " * (at > 0) + word + " " * (at < len(syllables))
    return keys_for(syllables[:at]) + word + keys_for(syllables[at:]), word


def has_english(text: str, word: str) -> bool:
    """Whether the word is there, and all the rest is Chinese."""
    return word in text and all(char >= "\u3400" or char == "〇" for char in text.replace(word, "", 1))


def english_words() -> list[str]:
    """Common and technical words, model-written."""
    return (Path(__file__).parent / "data" / "english.txt").read_text("utf-8").split()


def preedits(engine: Engine, lines: Iterable[str], **options: bool) -> list[str]:
    """What stands in the text field after each line of keys."""
    session, texts = engine.session(learn=False, **options), list[str]()
    for keys in lines:
        session.reset()
        sent = ""
        for key in keys:
            view = session.press(key)
            sent += view.commit if view.handled else key
        texts.append(sent + session.view.preedit)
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
