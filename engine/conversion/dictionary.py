"""Finds the chunks for a reading, in the lexicon and the profile together."""

from __future__ import annotations

from operator import attrgetter

from ...dicts.codes import ALL_HEADS, is_partial, length_of
from ...dicts.emoji import emoji_by_name
from ...dicts.lexicon import NO_WORDS, Homophones, Word
from ...lm.model import Model
from ...lm.scorer import literal, unlisted
from ...profiles.entry import BLOCKED, IMPORTED, UserEntry
from ...profiles.profile import Profile
from ...profiles.user_model import FITTED, UserModel, Weights
from ..input.decoder import Stroke
from .chunks import MAX_CACHED, Chunk, MatchCache, Matches, new_chunk

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...lm.neural.reranker import Reranker

SHORTLIST = 10  # words of one reading that the composer tries; the rest are only candidates
PARTIAL_SHORTLIST = 16  # the same where the tone, or more, was left out
RANKED = 5  # words of one reading that the candidate list scores in context
_NEW_READING_SHARE = -1.0  # for a word of the lexicon under a reading that only the user gives it
_UPPER_BOUND = attrgetter("upper_bound")


class Dictionary:
    def __init__(self, model: Model, profile: Profile, weights: Weights = FITTED) -> None:
        self.lexicon, self.scorer, self.profile = model.lexicon, model.scorer, profile
        self.user_model = UserModel(profile, model, weights)
        self.reranker: Reranker | None = None  # the neural one, if it is on
        self.emoji = emoji_by_name()
        self._nothing = Matches("", NO_WORDS, [], 0)
        self._cache, self._lock = MatchCache(), profile.lock
        self._table = profile.table
        self._literals: dict[str, Matches] = {}
        profile.listeners.append(self._cache.expire)

    def refresh(self) -> None:
        """Call when the profile may have changed in more than its entries."""
        with self._lock:
            if self.user_model.refresh():
                self._cache.expire(None)

    def find(self, code: str) -> Matches:
        found = self._cache.get(code)
        if found is None:
            with self._lock:  # or another thread's change could come between reading and caching
                found = self._look_up(code)
                self._cache.put(code, found)
        return found

    def can_read(self, stroke: Stroke) -> bool:
        """Whether some word has this syllable."""
        for edge in stroke.edges or ():
            if self.find(edge.code).chunks:
                return True
        return False

    def literal(self, text: str) -> Matches:
        """Text that is put in as it is, such as a mark or a letter."""
        matches = self._literals.get(text)
        if matches is None:
            if len(self._literals) > MAX_CACHED:
                self._literals.clear()
            matches = self._literals[text] = Matches("", NO_WORDS, [new_chunk(literal(text), self.scorer, None)], 0)
        return matches

    def all_chunks(self, matches: Matches) -> dict[str, Chunk]:
        """Every word that matches, by its text, and not only the shortlist."""
        if matches.by_text is None:
            words = [word for word in matches.homophones.words(-1) if word.text not in (matches.blocked or ())]
            chunks = {word.text: new_chunk(word, self.scorer, self.user_model.habitual(word)) for word in words}
            matches.by_text = chunks | {chunk.word.text: chunk for chunk in matches.chunks}
        return matches.by_text

    def unranked(self, matches: Matches) -> list[str]:
        """The words past the first RANKED chunks, likeliest first."""
        if matches.other_texts is None:
            if matches.chunks is matches.shortlist:  # then the chunks are simply the first of the lexicon's words
                texts = matches.homophones.texts(len(matches.chunks)) if len(matches.chunks) >= SHORTLIST else []
            else:
                known = {chunk.word.text for chunk in matches.chunks}.union(matches.blocked or ())
                texts = [text for text in matches.homophones.texts() if text not in known]
            matches.other_texts = [chunk.word.text for chunk in matches.chunks[RANKED:]] + texts
        return matches.other_texts

    def chunk(self, word: Word) -> Chunk:
        """A word with what the profile says of it now."""
        if not word.code:
            return self.literal(word.text).chunks[0]
        if self._table.get(word.code, word.text) is not None:
            for chunk in self.find(word.code).chunks:
                if chunk.word.text == word.text and chunk.word.code == word.code:
                    return chunk
        return new_chunk(word, self.scorer, self.user_model.habitual(word))

    def word(self, code: str, text: str) -> Word:
        """What the base model knows of a phrase under a reading. Either may be new to it."""
        readings = self.lexicon.readings(text)
        for word in readings:
            if word.code == code:
                return word
        if not readings:
            names = self.lexicon.find(code).words(-1) if len(text) == 3 else []  # which the lexicon makes up
            return ([name for name in names if name.text == text] or [unlisted(text, code)])[0]
        known = readings[0]
        return Word(text, code, known.frequency, _NEW_READING_SHARE, known.word_class, known.token)

    def _look_up(self, code: str) -> Matches:
        stale = self._cache.take_stale(code)
        homophones = stale.homophones if stale is not None else self.lexicon.find(code)
        entries, extends = self._table.look_up(code)
        # Any one syllable may start a word, and the profile keeps no masks.
        next_heads = ALL_HEADS if length_of(code) == 1 or extends else homophones.next_heads
        if homophones is NO_WORDS and not next_heads and not entries:
            return self._nothing
        shortlist = stale.shortlist if stale is not None else self._shortlist(homophones, code)
        matches = Matches(code, homophones, shortlist, next_heads)
        if entries:
            self._add_entries(matches, entries, stale.chunks if stale is not None else shortlist)
        return matches

    def _shortlist(self, homophones: Homophones, code: str) -> list[Chunk]:
        words = homophones.words(PARTIAL_SHORTLIST if is_partial(code) else SHORTLIST)
        return _by_upper_bound([new_chunk(word, self.scorer, self.user_model.habitual(word)) for word in words])

    def _add_entries(self, matches: Matches, entries: list[UserEntry], earlier: list[Chunk]) -> None:
        """The `earlier` chunks save looking their words up again, and are reused if their entry is unchanged."""
        known = {chunk.word.text: chunk for chunk in earlier}
        unrivalled = not is_partial(matches.code) and all([entry.state in (IMPORTED, BLOCKED) for entry in entries])
        chunks: dict[str, Chunk] = {}
        for entry in entries:
            chunk = known.get(entry.text)
            if (
                chunk is None
                or chunk.preference is None
                or chunk.preference.entry is not entry
                or entry.state == IMPORTED
            ):
                word = chunk.word if chunk is not None else None
                if word is None or word.code != entry.code:
                    word = self.word(entry.code, entry.text)
                chunk = new_chunk(word, self.scorer, self.user_model.preference(entry, word, unrivalled))
            if entry.text not in chunks or chunks[entry.text].upper_bound < chunk.upper_bound:
                chunks[entry.text] = chunk
        for chunk in matches.shortlist:
            chunks.setdefault(chunk.word.text, chunk)
        blocked = [entry.text for entry in entries if entry.state == BLOCKED]
        matches.chunks = _by_upper_bound([chunk for text, chunk in chunks.items() if text not in blocked])
        matches.blocked = blocked or None


def _by_upper_bound(chunks: list[Chunk]) -> list[Chunk]:
    if len(chunks) > 1:
        chunks.sort(key=_UPPER_BOUND, reverse=True)
    return chunks
