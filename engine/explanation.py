"""Why one homophone ranks above another: the model's score, and what the profile adds to it."""

from __future__ import annotations

from typing import NamedTuple

from ..dicts.codes import code_of, reading_of
from ..dicts.errors import ReadingError
from ..dicts.lexicon import Word
from ..dicts.syllables import SYMBOLS, Reading, parse_reading
from ..profiles.memory import BLOCKED, MAX_SYLLABLES, Memory
from .composer import extend, final_score, start
from .dictionary import Dictionary
from .reader import Reader


class Ranked(NamedTuple):
    """A word, and the two parts of its score."""

    text: str
    model: float  # log10, typed as a clause by itself
    profile: float
    memory: Memory | None


def is_reading(query: str) -> bool:
    """Whether a query is Zhuyin, and not text."""
    return any(char in SYMBOLS for char in query)


def readings_asked(dictionary: Dictionary, query: str) -> list[Reading]:
    """A reading itself; or a text's likeliest, then the others that the profile knows it by."""
    if is_reading(query):
        readings = [parse_reading(query)]
    else:
        readings = [tuple(Reader(dictionary).syllables(query[: MAX_SYLLABLES + 1]))]
        readings += [reading_of(memory.code) for memory in dictionary.profile.named(query)]
    if not (readings := [reading for reading in readings if all(reading) and 0 < len(reading) <= MAX_SYLLABLES]):
        raise ReadingError(f"{query[:40]!r} is neither a reading nor a phrase whose reading is known")
    return list(dict.fromkeys(readings))


def ranking(dictionary: Dictionary, plain: Dictionary, reading: Reading) -> list[Ranked]:
    """The words of a reading, best first and blocked ones last. `plain` has the same model and no profile."""
    key = code_of(reading)
    memories = {memory.text: memory for memory in dictionary.profile.find(key)}
    words = {word.text: word for word in dictionary.lexicon.find(key).words(-1)}
    words |= {text: dictionary.word(key, text) for text in memories}
    ranked: list[Ranked] = []
    for text, word in words.items():
        model = _score(plain, word)
        ranked.append(Ranked(text, model, _score(dictionary, word) - model, memories.get(text)))
    return sorted(
        ranked, key=lambda row: (row.memory is not None and row.memory.state == BLOCKED, -row.model - row.profile)
    )


def _score(dictionary: Dictionary, word: Word) -> float:
    return final_score(dictionary.scorer, extend(dictionary.scorer, start(dictionary, ""), dictionary.chunk(word)))
