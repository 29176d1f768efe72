"""Why one homophone ranks above another: the base model's score, and what the profile adds to it."""

from __future__ import annotations

from ...dicts.codes import code_of, reading_of
from ...dicts.errors import ReadingError
from ...dicts.lexicon import Word
from ...dicts.records import NamedTuple
from ...dicts.syllables import Reading, is_zhuyin, parse_reading
from ...profiles.entry import BLOCKED, EDGE, MAX_SYLLABLES, UserEntry
from ..conversion.batch import convert
from ..conversion.composer import extend, final_score, start
from ..conversion.dictionary import Dictionary
from ..conversion.reverse import ReverseConverter


class Reason(NamedTuple):
    """What the profile remembers of a word in one context."""

    after: str | None  # the word before it: "" at the start of a clause, None for any
    before: str | None  # the word after it, likewise
    weight: float  # from corrections, in log10
    uses: float


class Homophone(NamedTuple):
    """A word, and the two parts of its score when it is typed by itself, in log10."""

    text: str
    model: float
    profile: float
    state: str  # "learned", "saved", "blocked", or "" if the profile has no entry for it
    reasons: tuple[Reason, ...]  # strongest first


class Explanation(NamedTuple):
    """How one reading converts."""

    reading: Reading
    text: str  # what it gives by itself, which may be put together from shorter words
    homophones: list[Homophone]  # best first, and blocked ones last


def explain(reverse: ReverseConverter, unadapted: Dictionary, query: str) -> list[Explanation]:
    """`unadapted` has the same model and an empty profile."""
    dictionary = reverse.dictionary
    return [
        Explanation(
            reading,
            convert(reverse, " ".join(reading), "", False, False),
            _homophones(dictionary, unadapted, code_of(reading)),
        )
        for reading in _readings_asked(reverse, query)
    ]


def _readings_asked(reverse: ReverseConverter, query: str) -> list[Reading]:
    """A reading itself. For a text: its likeliest reading, then the others that the profile knows it by."""
    if is_zhuyin(query):
        readings = [parse_reading(query)]
    else:
        readings = [tuple(reverse.syllables(query[: MAX_SYLLABLES + 1]))]
        readings += [reading_of(entry.code) for entry in reverse.dictionary.profile.named(query)]
    if not (readings := [reading for reading in readings if all(reading) and 0 < len(reading) <= MAX_SYLLABLES]):
        raise ReadingError(f"{query[:40]!r} is neither a reading nor a phrase whose reading is known")
    return list(dict.fromkeys(readings))


def _homophones(dictionary: Dictionary, unadapted: Dictionary, code: str) -> list[Homophone]:
    entries = {entry.text: entry for entry in dictionary.profile.find(code)}
    words = {word.text: word for word in dictionary.lexicon.find(code).words(-1)}
    words |= {text: dictionary.word(code, text) for text in entries}
    found: list[Homophone] = []
    for text, word in words.items():
        entry, base = entries.get(text), _score(unadapted, word)
        state, reasons = (entry.state, _reasons(entry, dictionary.profile.clock)) if entry else ("", ())
        found.append(Homophone(text, base, _score(dictionary, word) - base, state, reasons))
    return sorted(found, key=lambda word: (word.state == BLOCKED, -word.model - word.profile))


def _reasons(entry: UserEntry, clock: int) -> tuple[Reason, ...]:
    faded = sorted([(found.faded(clock), context) for context, found in entry.evidence.items()], reverse=True)
    return tuple(Reason(_side(left), _side(right), found.weight, found.uses) for found, (left, right) in faded)


def _side(name: str) -> str | None:
    return "" if name == EDGE else name or None


def _score(dictionary: Dictionary, word: Word) -> float:
    return final_score(dictionary.scorer, extend(dictionary.scorer, start(dictionary), dictionary.chunk(word)))
