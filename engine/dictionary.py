"""Retrieves chunks for a reading from the lexicon and the profile together."""

from __future__ import annotations

from ..dicts.codes import ANY, reading_of, stems_of
from ..dicts.han import PRONOUNS
from ..dicts.lexicon import Homophones, Word
from ..lm.model import Model
from ..lm.scorer import literal, unlisted
from ..profiles.adapter import neighbour
from ..profiles.climate import SHIFTS, Climate
from ..profiles.leaning import Leaning
from ..profiles.memory import BLOCKED, SAVED, Memory
from ..profiles.profile import Profile
from .decoder import Stroke

SHORTLIST = 10  # words of one reading that the composer tries unasked; the rest are candidates
VAGUE_SHORTLIST = 16  # the same where the tone, or more, was left out
_ODD = -6.2  # log10 frequency below which the character model has hardly seen a word
_MAX_CACHED = 12_000


class Chunk:
    """A word that the composer can place."""

    __slots__ = ("alone", "group", "guess", "leaning", "name", "personal", "pronoun", "reach", "spoken", "word")

    def __init__(self, word: Word, alone: float, guess: float, leaning: Leaning | None, oddness: float) -> None:
        self.word = word
        self.group = word.group
        self.leaning = leaning
        self.name = word.text if word.key else neighbour(word)  # as context for other words
        bonus = leaning.anywhere if leaning is not None else 0.0
        self.alone = alone  # the part of the model's score that no context changes
        self.personal = bonus + oddness  # the same for the profile
        self.guess = guess + bonus  # its whole score in an ordinary context
        self.reach = self.guess + (leaning.most if leaning is not None else 0.0)
        self.pronoun = word.text[0] if word.text[0] in PRONOUNS else ""
        self.spoken = ""

    def reading(self) -> str:
        if not self.spoken:
            self.spoken = " ".join(reading_of(self.word.key)) if self.word.key else self.word.text
        return self.spoken


class Entry:
    """All that matches one key."""

    __slots__ = (
        "blocked",
        "chunks",
        "everything",
        "extends",
        "heads",
        "homophones",
        "personal",
        "tails",
        "texts",
        "tones",
    )

    def __init__(self, heads: str, tails: str, tones: str) -> None:
        self.heads, self.tails, self.tones = heads, tails, tones
        self.extends = False  # whether some longer word starts so
        self.chunks: list[Chunk] = []  # the shortlist and all that the profile knows, by falling reach
        self.personal = False  # whether the profile has a say in it
        self.blocked: list[str] | None = None
        self.homophones: Homophones | None = None
        self.everything: dict[str, Chunk] | None = None
        self.texts: list[str] | None = None


class Dictionary:
    def __init__(self, model: Model, profile: Profile) -> None:
        self.lexicon, self.scorer, self.profile = model.lexicon, model.scorer, profile
        self.climate = Climate(profile.notes(SHIFTS))
        self.root = Entry("", "", "")
        self._nothing = Entry("", "", "")
        self._entries: dict[str, Entry] = {}
        self._vague: dict[str, list[str]] = {}  # the cached keys that leave something open, by their heads
        self._literals: dict[str, Entry] = {}
        profile.listeners.append(self._discard)

    def after(self, entry: Entry, code: str) -> Entry:
        """The entry for a reading one syllable longer."""
        heads, tails, tones = entry.heads + code[0], entry.tails + code[1], entry.tones + code[2]
        key = f"{heads} {tails}{tones}"
        found = self._entries.get(key)
        if found is None:
            if len(self._entries) > _MAX_CACHED:
                self._shrink()
            if self.profile.keys.ordered:
                with self.profile.lock:  # or another thread's change could come between reading and caching
                    return self._look_up(key, heads, tails, tones)
            return self._look_up(key, heads, tails, tones)
        return found

    def can_read(self, stroke: Stroke) -> bool:
        """Whether some word has this syllable."""
        for edge in stroke.edges or ():
            if self.after(self.root, edge.code).chunks:
                return True
        return False

    def literal(self, text: str) -> Entry:
        entry = self._literals.get(text)
        if entry is None:
            if len(self._literals) > _MAX_CACHED:
                self._literals.clear()
            entry = Entry("", "", "")
            entry.chunks.append(Chunk(literal(text), 0.0, 0.0, None, 0.0))
            self._literals[text] = entry
        return entry

    def everything(self, entry: Entry) -> dict[str, Chunk]:
        """Every chunk of an entry, by text."""
        if entry.everything is None:
            words = entry.homophones.words(-1) if entry.homophones is not None else []
            chunks = {word.text: self._chunk(word, None) for word in words if word.text not in (entry.blocked or ())}
            entry.everything = chunks | {chunk.word.text: chunk for chunk in entry.chunks}
        return entry.everything

    def other_texts(self, entry: Entry) -> list[str]:
        """The entry's words that its shortlist lacks, likeliest first."""
        if entry.texts is None:
            texts = entry.homophones.texts() if entry.homophones is not None else []
            if not entry.personal:  # then the shortlist is simply the first of them
                entry.texts = texts[len(entry.chunks) :]
            else:
                known = {chunk.word.text for chunk in entry.chunks}.union(entry.blocked or ())
                entry.texts = [text for text in texts if text not in known]
        return entry.texts

    def chunk(self, word: Word) -> Chunk:
        """A word with what the profile says of it now."""
        memory = self.profile.get(word.key, word.text) if word.key else None
        if memory is None:
            return self._chunk(word, None) if word.key else self.literal(word.text).chunks[0]
        return self._chunk(word, self._leaning(memory, word))

    def word(self, key: str, text: str) -> Word:
        """What the model knows of a phrase under a reading, which may be new to it."""
        readings = self.lexicon.readings(text)
        for word in readings:
            if word.key == key:
                return word
        if not readings:
            return unlisted(text, key)
        known = readings[0]
        return Word(text, key, known.frequency, -1.0, known.group, known.token)

    def _look_up(self, key: str, heads: str, tails: str, tones: str) -> Entry:
        homophones = self.lexicon.find(key)
        words = homophones.words(VAGUE_SHORTLIST if ANY in key else SHORTLIST)
        extends = len(heads) == 1 or homophones.extends
        memories: list[Memory] | None = None
        keys, stems = self.profile.keys, self.profile.stems
        if keys.ordered:
            if keys.has(key):
                memories = self.profile.find(key)
            extends = extends or stems.has(key)
        entry = self._nothing
        if words or extends or memories:
            entry = Entry(heads, tails, tones)
            entry.homophones, entry.extends = homophones, extends
            if memories:
                self._personalise(entry, words, memories)
            else:
                entry.chunks = [self._chunk(word, None) for word in words]
            if len(entry.chunks) > 1:
                entry.chunks.sort(key=_falling_reach)
        if ANY in key:
            self._vague.setdefault(heads, []).append(key)
        self._entries[key] = entry
        return entry

    def _personalise(self, entry: Entry, words: list[Word], memories: list[Memory]) -> None:
        listed = {word.text: word for word in words}
        chunks: dict[str, Chunk] = {}
        blocked = [memory.text for memory in memories if memory.state == BLOCKED]
        for memory in memories:
            word = listed.get(memory.text)
            if word is None or word.key != memory.key:
                word = self.word(memory.key, memory.text)
            chunk = self._chunk(word, self._leaning(memory, word))
            if memory.text not in chunks or chunks[memory.text].reach < chunk.reach:
                chunks[memory.text] = chunk
        for word in words:
            if word.text not in chunks:
                chunks[word.text] = self._chunk(word, None)
        entry.chunks = [chunk for text, chunk in chunks.items() if text not in blocked]
        entry.blocked, entry.personal = blocked or None, True

    def _leaning(self, memory: Memory, word: Word) -> Leaning:
        leaning = Leaning(memory, word.frequency, self.profile.clock)
        if memory.state == SAVED and len(word.text) > 1:  # it starts level with the best of its homophones
            for rival in self.lexicon.find(word.key).words(1):
                leaning.anywhere += max(0.0, self.scorer.guess(rival) - self.scorer.guess(word))
        return leaning

    def _chunk(self, word: Word, leaning: Leaning | None) -> Chunk:
        # A rare word that the typist has used is a word, however odd it looks to the character model.
        oddness = self.scorer.oddness(word) if leaning is not None and word.frequency < _ODD else 0.0
        return Chunk(word, self.scorer.alone(word), self.scorer.guess(word), leaning, oddness)

    def _shrink(self) -> None:
        """Keep only single syllables: there are few of them, and they are the slowest to look up."""
        with self.profile.lock:
            self._entries = {key: entry for key, entry in list(self._entries.items()) if len(key) // 3 == 1}
            self._vague = {heads: keys for heads, keys in list(self._vague.items()) if len(heads) == 1}

    def _discard(self, key: str | None) -> None:
        """Drop what a change under a key has made stale; everything for None."""
        if key is None or not self._entries:
            self._entries, self._vague = {}, {}
            return
        for changed in [key, *stems_of(key)]:
            self._entries.pop(changed, None)
            for vague in self._vague.pop(changed[: len(changed) // 3], ()):
                self._entries.pop(vague, None)


def _falling_reach(chunk: Chunk) -> float:
    return -chunk.reach
