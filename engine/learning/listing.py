"""What a profile holds, as plain values for a front end to show."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from ...dicts.codes import heads_of, initial_code, reading_of
from ...dicts.errors import OptionError, ReadingError
from ...dicts.records import NamedTuple
from ...dicts.syllables import FIRST_TONE, Reading, is_zhuyin, written_syllables
from ...profiles.entry import ANYWHERE, BLOCKED, IMPORTED, LEARNED, SAVED, UserEntry, decay
from ...profiles.profile import Profile
from ...profiles.storage.entry_list import EntryList

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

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


class Found(Sequence[Phrase]):
    """The result of a search. A phrase is worked out when it is read, so one page of a long result is quick."""

    def __init__(self, entries: list[UserEntry], clock: int) -> None:
        self._entries, self._clock = entries, clock

    def __len__(self) -> int:
        return len(self._entries)

    def __getitem__(self, at: Any) -> Any:
        if isinstance(at, slice):
            return [self._phrase(entry) for entry in self._entries[at]]
        return self._phrase(self._entries[int(at)])

    def _phrase(self, entry: UserEntry) -> Phrase:
        uses = entry.evidence[ANYWHERE].faded(self._clock).uses if ANYWHERE in entry.evidence else 0.0
        return Phrase(entry.text, reading_of(entry.code), entry.state, uses)


class PhraseBook:
    """Searches a profile's phrases. Their order is kept until the profile changes, for a search as one types."""

    def __init__(self, profile: Profile) -> None:
        self._profile, self._entries = profile, EntryList(profile.table)
        self._revision: int | None = None
        self._sorted: list[UserEntry] = []

    def search(self, query: str, state: str) -> Found:
        """Saved ones come first and blocked ones last, and the most used are first within each kind."""
        if state and state not in _STATES:
            raise OptionError(f"unknown state {state!r}; the states are {', '.join(_STATES)}")
        profile = self._profile
        with profile.lock:
            if self._revision != profile.revision:
                self._sorted, self._revision = _in_order(self._entries.all(), profile.clock), profile.revision
            entries = _matching(self._sorted, query) if query else self._sorted
            return Found([entry for entry in entries if entry.state == state] if state else entries, profile.clock)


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


def _in_order(entries: list[UserEntry], clock: int) -> list[UserEntry]:
    def uses(entry: UserEntry) -> float:
        found = entry.evidence[ANYWHERE]
        return found.uses * decay(clock - found.clock)

    used = sorted([entry for entry in entries if ANYWHERE in entry.evidence], key=uses, reverse=True)
    by_state: dict[str, list[UserEntry]] = {state: [] for state in _STATES}
    for entry in used + [entry for entry in entries if ANYWHERE not in entry.evidence]:
        by_state[entry.state].append(entry)
    return [entry for alike in by_state.values() for entry in alike]


def _matching(entries: list[UserEntry], query: str) -> list[UserEntry]:
    """By text, or by the start of each syllable: ㄋㄧ ㄏㄠ and ㄋㄏ both find 你好."""
    try:
        starts = written_syllables(query) if is_zhuyin(query) else []
    except ReadingError:  # Zhuyin among other text, as in ㄘ飯
        starts = []
    if not starts or not all(map(is_zhuyin, starts)):
        return [entry for entry in entries if query in entry.text]
    # Few codes hold the right first symbols, so few have to be decoded.
    heads = "".join([heads_of(initial_code(start[0])) for start in starts])

    def is_read_so(code: str) -> bool:
        if heads not in heads_of(code):
            return False
        reading = [syllable + FIRST_TONE for syllable in reading_of(code)]  # so that a typed ˉ matches
        return any(all(map(str.startswith, reading[at:], starts)) for at in range(len(reading) - len(starts) + 1))

    return [entry for entry in entries if query in entry.text or (heads in entry.code and is_read_so(entry.code))]
