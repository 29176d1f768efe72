"""What the dictionary finds under a key, and the cache that keeps it until the profile changes."""

from __future__ import annotations

from ..dicts.codes import ANY, covers, prefixes_of, reading_of
from ..dicts.lexicon import Homophones, Word
from ..profiles.leaning import Leaning

MAX_CACHED = 8_000  # more is hardly faster, and each takes about a kilobyte


class Chunk:
    """A word that the composer can place. `Dictionary` makes them."""

    __slots__ = ("alone", "guess", "leaning", "name", "personal", "pronoun", "reach", "spoken", "word", "word_class")

    word: Word
    word_class: int  # the word's
    name: str  # what it is as context for other words
    pronoun: str  # 他, 她 or 它, if it starts so
    spoken: str  # its reading, once that has been asked for
    leaning: Leaning | None
    alone: float  # the part of the model's score that no context changes
    personal: float  # the same for the profile
    guess: float  # its whole score in an ordinary context
    reach: float  # and in the context that the profile likes best

    def reading(self) -> str:
        if not self.spoken:
            self.spoken = " ".join(reading_of(self.word.code)) if self.word.code else self.word.text
        return self.spoken


class Entry:
    """All that matches one key. A change in the profile replaces it, so a buffer can go on using the old one."""

    __slots__ = (
        "blocked",
        "chunks",
        "everything",
        "heads",
        "homophones",
        "listed",
        "next_heads",
        "tails",
        "texts",
        "tones",
    )

    def __init__(self, homophones: Homophones, listed: list[Chunk]) -> None:
        self.homophones = homophones
        self.listed = listed  # the lexicon's shortlist, by falling reach
        self.chunks = listed  # the same with all that the profile knows
        self.next_heads = 0  # with which longer words go on, as a mask
        self.heads = self.tails = self.tones = ""  # the parts of its key, if any do
        self.blocked: list[str] | None = None
        self.everything: dict[str, Chunk] | None = None
        self.texts: list[str] | None = None

    def extend_from(self, key: str, next_heads: int) -> None:
        size = len(key) // 3
        self.next_heads = next_heads
        self.heads, self.tails, self.tones = key[:size], key[size + 1 : 2 * size + 1], key[2 * size + 1 :]


class EntryCache:
    """Call all but `get` under the profile's lock."""

    def __init__(self) -> None:
        self._fresh: dict[str, Entry] = {}
        self._stale: dict[str, Entry] = {}  # the profile's part is out of date, but the lexicon's can be used again
        self._vague: dict[str, list[str]] = {}  # the fresh keys that leave something open, by their heads

    def get(self, key: str) -> Entry | None:
        return self._fresh.get(key)

    def take_stale(self, key: str) -> Entry | None:
        return self._stale.pop(key, None) if self._stale else None

    def put(self, key: str, entry: Entry) -> None:
        if len(self._fresh) + len(self._stale) > MAX_CACHED:
            self._shrink()
        if ANY in key:
            self._vague.setdefault(key[: len(key) // 3], []).append(key)
        self._fresh[key] = entry

    def expire(self, key: str | None) -> None:
        """The profile has changed under a key; under any, for None."""
        if key is None:
            self._fresh, self._stale, self._vague = {}, {}, {}
        elif self._fresh:
            for changed in [key, *prefixes_of(key)]:
                self._retire(changed)
                heads = changed[: len(changed) // 3]
                others: list[str] = []
                for vague in self._vague.pop(heads, ()):
                    if covers(vague, changed):
                        self._retire(vague)
                    else:
                        others.append(vague)
                if others:
                    self._vague[heads] = others

    def _retire(self, key: str) -> None:
        entry = self._fresh.pop(key, None)
        if entry is not None and entry.chunks:
            self._stale[key] = entry

    def _shrink(self) -> None:
        """Keep only single syllables: there are few of them, and they are the slowest to look up."""
        self._fresh = {key: entry for key, entry in self._fresh.items() if len(key) // 3 == 1}
        self._vague = {heads: keys for heads, keys in self._vague.items() if len(heads) == 1}
        self._stale = {}
