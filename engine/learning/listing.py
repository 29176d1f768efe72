"""What a profile holds, as plain values for a front end to show."""

from __future__ import annotations

from collections import Counter

from ...dicts.codes import reading_of
from ...dicts.records import NamedTuple
from ...dicts.syllables import Reading, is_zhuyin, parse_reading
from ...profiles.entry import ANYWHERE, BLOCKED, IMPORTED, LEARNED, SAVED, Evidence, UserEntry
from ...profiles.profile import Profile

_STATES = (SAVED, IMPORTED, LEARNED, BLOCKED)


class Phrase(NamedTuple):
    """A phrase of the profile, under one reading."""

    text: str
    reading: Reading
    state: str  # "saved", "imported", "learned" or "blocked"
    uses: float  # older ones count for less


class Stats(NamedTuple):
    """How many phrases of each kind a profile holds, how many sentences, and how much was typed with it."""

    saved: int
    learned: int
    blocked: int
    forgotten: int
    sentences: int
    characters: int


def phrases(profile: Profile, query: str) -> list[Phrase]:
    """Saved ones come first and blocked ones last, and the most used are first within each kind."""
    clock, entries = profile.clock, _matching(profile.entries(), query)
    entries.sort(key=lambda entry: (_STATES.index(entry.state), -entry.worth(clock)))
    return [
        Phrase(text, reading_of(code), state, evidence.get(ANYWHERE, Evidence()).faded(clock).uses)
        for code, text, state, evidence in entries
    ]


def stats(profile: Profile) -> Stats:
    states = Counter(state for state, _ in {(entry.state, entry.text) for entry in profile.entries()})
    forgotten = sum(map(bool, profile.forgotten.all().values()))
    return Stats(
        states[SAVED] + states[IMPORTED],
        states[LEARNED],
        states[BLOCKED],
        forgotten,
        len(profile.sentences.all()),
        profile.clock,
    )


def _matching(entries: list[UserEntry], query: str) -> list[UserEntry]:
    if not is_zhuyin(query):
        return [entry for entry in entries if query in entry.text]
    spoken = " " + " ".join(parse_reading(query))  # the last syllable may be unfinished
    return [entry for entry in entries if spoken in " " + " ".join(reading_of(entry.code)) or query in entry.text]
