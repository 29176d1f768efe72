"""Retrieves chunks for a reading from the lexicon and the profile together."""

from __future__ import annotations

from operator import attrgetter

from ..dicts.codes import ALL_HEADS, ANY
from ..dicts.emoji import emoji_by_name
from ..dicts.han import PRONOUNS
from ..dicts.lexicon import NO_WORDS, Homophones, Word
from ..lm.model import Model
from ..lm.scorer import literal, unlisted
from ..profiles.adapter import neighbour
from ..profiles.climate import SHIFTS, Climate
from ..profiles.leaning import Leaning
from ..profiles.memory import BLOCKED, SAVED, Memory
from ..profiles.profile import Profile
from .decoder import Stroke
from .entries import MAX_CACHED, Chunk, Entry, EntryCache

SHORTLIST = 10  # words of one reading that the composer tries unasked; the rest are candidates
VAGUE_SHORTLIST = 16  # the same where the tone, or more, was left out
RANKED = 5  # those that the candidate list tries in context
_REACH = attrgetter("reach")
_ODD = -6.2  # log10 frequency below which the character model has hardly seen a word


class Dictionary:
    def __init__(self, model: Model, profile: Profile) -> None:
        self.lexicon, self.scorer, self.profile = model.lexicon, model.scorer, profile
        self.emoji = emoji_by_name()
        self.climate = Climate(profile.notes(SHIFTS))
        self._nothing = Entry(NO_WORDS, [])
        self._cache, self._lock = EntryCache(), profile.lock
        self._keys, self._stems = profile.keys, profile.stems
        self._literals: dict[str, Entry] = {}
        profile.listeners.append(self._cache.expire)

    def after(self, entry: Entry, code: str) -> Entry:
        """The entry for a reading one syllable longer."""
        return self.entry(f"{entry.heads}{code[0]} {entry.tails}{code[1]}{entry.tones}{code[2]}")

    def entry(self, key: str) -> Entry:
        found = self._cache.get(key)
        if found is None:
            with self._lock:  # or another thread's change could come between reading and caching
                found = self._look_up(key)
                self._cache.put(key, found)
        return found

    def can_read(self, stroke: Stroke) -> bool:
        """Whether some word has this syllable."""
        for edge in stroke.edges or ():
            if self.entry(edge.key).chunks:
                return True
        return False

    def literal(self, text: str) -> Entry:
        entry = self._literals.get(text)
        if entry is None:
            if len(self._literals) > MAX_CACHED:
                self._literals.clear()
            chunk = self._chunk(literal(text), None)
            chunk.name = neighbour(chunk.word)
            chunk.alone = chunk.guess = chunk.reach = 0.0
            entry = self._literals[text] = Entry(NO_WORDS, [chunk])
        return entry

    def everything(self, entry: Entry) -> dict[str, Chunk]:
        """Every chunk of an entry, by text."""
        if entry.everything is None:
            words = entry.homophones.words(-1)
            chunks = {word.text: self._chunk(word, None) for word in words if word.text not in (entry.blocked or ())}
            entry.everything = chunks | {chunk.word.text: chunk for chunk in entry.chunks}
        return entry.everything

    def unranked(self, entry: Entry) -> list[str]:
        """The entry's words past its first RANKED chunks, likeliest first."""
        if entry.texts is None:
            if entry.chunks is entry.listed:  # then the chunks are simply the first of the lexicon's words
                texts = entry.homophones.texts(len(entry.chunks)) if len(entry.chunks) >= SHORTLIST else []
            else:
                known = {chunk.word.text for chunk in entry.chunks}.union(entry.blocked or ())
                texts = [text for text in entry.homophones.texts() if text not in known]
            entry.texts = [chunk.word.text for chunk in entry.chunks[RANKED:]] + texts
        return entry.texts

    def chunk(self, word: Word) -> Chunk:
        """A word with what the profile says of it now."""
        memory = self.profile.get(word.code, word.text) if word.code else None
        if memory is None:
            return self._chunk(word, None) if word.code else self.literal(word.text).chunks[0]
        return self._chunk(word, self._leaning(memory, word))

    def word(self, key: str, text: str) -> Word:
        """What the model knows of a phrase under a reading, which may be new to it."""
        readings = self.lexicon.readings(text)
        for word in readings:
            if word.code == key:
                return word
        if not readings:
            return unlisted(text, key)
        known = readings[0]
        return Word(text, key, known.frequency, -1.0, known.word_class, known.token)

    def _look_up(self, key: str) -> Entry:
        stale = self._cache.take_stale(key)
        homophones = stale.homophones if stale is not None else self.lexicon.find(key)
        memories = self.profile.find(key) if self._keys.has(key) else None
        # Any one syllable may start a word, and the profile keeps no masks.
        next_heads = ALL_HEADS if len(key) // 3 == 1 or self._stems.has(key) else homophones.next_heads
        if homophones is NO_WORDS and not next_heads and not memories:
            return self._nothing
        entry = Entry(homophones, stale.listed if stale is not None else self._shortlist(homophones, key))
        if next_heads:
            entry.extend_from(key, next_heads)
        if memories:
            self._personalise(entry, memories, stale.chunks if stale is not None else entry.listed)
        return entry

    def _shortlist(self, homophones: Homophones, key: str) -> list[Chunk]:
        words = homophones.words(VAGUE_SHORTLIST if ANY in key else SHORTLIST)
        return _by_reach([self._chunk(word, None) for word in words])

    def _personalise(self, entry: Entry, memories: list[Memory], earlier: list[Chunk]) -> None:
        """`earlier` chunks save looking their words up again, and serve as they are if their memory is unchanged."""
        known = {chunk.word.text: chunk for chunk in earlier}
        chunks: dict[str, Chunk] = {}
        for memory in memories:
            chunk = known.get(memory.text)
            if chunk is None or chunk.leaning is None or chunk.leaning.memory is not memory:
                word = chunk.word if chunk is not None else None
                if word is None or word.code != memory.code:
                    word = self.word(memory.code, memory.text)
                chunk = self._chunk(word, self._leaning(memory, word))
            if memory.text not in chunks or chunks[memory.text].reach < chunk.reach:
                chunks[memory.text] = chunk
        for chunk in entry.listed:
            chunks.setdefault(chunk.word.text, chunk)
        blocked = [memory.text for memory in memories if memory.state == BLOCKED]
        entry.chunks = _by_reach([chunk for text, chunk in chunks.items() if text not in blocked])
        entry.blocked = blocked or None

    def _leaning(self, memory: Memory, word: Word) -> Leaning:
        leaning = Leaning(memory, word.frequency, self.profile.clock)
        if memory.state == SAVED and len(word.text) > 1:  # it starts level with the best of its homophones
            for rival in self.lexicon.find(word.code).words(1):
                leaning.anywhere += max(0.0, self.scorer.estimate(rival) - self.scorer.estimate(word))
        return leaning

    def _chunk(self, word: Word, leaning: Leaning | None) -> Chunk:
        chunk = Chunk()
        chunk.word, chunk.word_class, chunk.name, chunk.leaning, chunk.spoken = (
            word,
            word.word_class,
            word.text,
            leaning,
            "",
        )
        chunk.pronoun = word.text[0] if word.text[0] in PRONOUNS else ""
        chunk.alone, chunk.personal = self.scorer.context_free(word), 0.0
        chunk.guess = chunk.reach = self.scorer.estimate(word)
        if leaning is not None:
            # A rare word that the typist has used is a word, however odd it looks to the character model.
            chunk.personal = leaning.anywhere + (self.scorer.spelling_penalty(word) if word.frequency < _ODD else 0.0)
            chunk.guess += leaning.anywhere
            chunk.reach = chunk.guess + leaning.most
        return chunk


def _by_reach(chunks: list[Chunk]) -> list[Chunk]:
    if len(chunks) > 1:
        chunks.sort(key=_REACH, reverse=True)
    return chunks
