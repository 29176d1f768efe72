"""Finds the chunks for a reading, in the lexicon and the profile together."""

from __future__ import annotations

from ...dicts.codes import ALL_HEADS, is_partial, length_of
from ...dicts.emoji import emoji_by_name
from ...dicts.lexicon import NO_WORDS, Homophones, Word
from ...lm.model import Model
from ...lm.scorer import literal, unlisted
from ...profiles.entry import BLOCKED, IMPORTED
from ...profiles.profile import Profile
from ...profiles.storage.entry_table import decoded
from ...profiles.user_model import FITTED, UserModel, Weights
from ..input.decoder import Stroke
from .chunks import Chunk, MatchCache, Matches, by_upper_bound, new_chunk, new_matches

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...lm.neural.reranker import Reranker

SHORTLIST = 10  # words of one reading that the composer tries; the rest are only candidates
PARTIAL_SHORTLIST = 16  # the same where the tone, or more, was left out
RANKED = 5  # words of one reading that the candidate list scores in context
_NEW_READING_SHARE = -1.0  # for a word of the lexicon under a reading that only the user gives it
_MAX_LITERALS = 8_000


class Dictionary:
    def __init__(self, model: Model, profile: Profile, weights: Weights = FITTED) -> None:
        self.lexicon, self.scorer, self.profile = model.lexicon, model.scorer, profile
        self.user_model = UserModel(profile, model, weights)
        self.reranker: Reranker | None = None  # the neural one, if it is on
        self.emoji = emoji_by_name()
        self._cache, self._lock = MatchCache(), profile.lock
        self._table = profile.table
        self._literals: dict[str, Matches] = {}
        profile.listeners.append(self._cache.expire)

    def refresh(self) -> None:
        """Call when the profile may have changed in more than its entries."""
        with self._lock:
            if self.user_model.refresh():
                self._cache.expire(None)

    def find(self, code: str, listed: bool = True) -> Matches:
        """`listed` is as in `Lexicon.find`."""
        found = self._cache.get(code)
        if found is None or found.stale:
            with self._lock:  # or another thread's change could come between reading and caching
                found = self._look_up(code, listed, found)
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
            if len(self._literals) > _MAX_LITERALS:
                self._literals.clear()
            chunk = new_chunk(literal(text), self.scorer, None)
            matches = self._literals[text] = new_matches("", NO_WORDS, (chunk,), 0)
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

    def _look_up(self, code: str, listed: bool, stale: Matches | None) -> Matches:
        homophones = stale.homophones if stale is not None else self.lexicon.find(code, listed)
        shortlist = stale.shortlist if stale is not None else self._shortlist(homophones, code)
        lines, extends = self._table.look_up(code)
        # Any one syllable may start a word, and neither the profile nor the model of names keeps masks.
        is_open = extends or length_of(code) == 1 or self.lexicon.starts_name(code)
        matches = new_matches(code, homophones, shortlist, ALL_HEADS if is_open else homophones.next_heads)
        if lines:
            self._add_entries(matches, lines, stale.chunks if stale is not None else shortlist)
        return matches

    def _shortlist(self, homophones: Homophones, code: str) -> tuple[Chunk, ...]:
        if homophones is NO_WORDS:
            return ()
        words = homophones.words(PARTIAL_SHORTLIST if is_partial(code) else SHORTLIST)
        return by_upper_bound([new_chunk(word, self.scorer, self.user_model.habitual(word)) for word in words])

    def _add_entries(self, matches: Matches, lines: list[bytes], earlier: tuple[Chunk, ...]) -> None:
        """An `earlier` chunk is used again if its entry is unchanged."""
        kept = {chunk.line: chunk for chunk in earlier if chunk.line is not None}
        entries = {line: decoded(line) for line in lines if line not in kept}
        found = [kept[line] for line in lines if line in kept]
        unrivalled = not (found or is_partial(matches.code)) and all(
            [entry[2] in (IMPORTED, BLOCKED) for entry in entries.values()]
        )
        for line, entry in entries.items():
            code, text, state, _ = entry
            word = matches.homophones.word(code, text) or self.word(code, text)
            if state == BLOCKED:
                matches.blocked = [*(matches.blocked or ()), text]
            else:
                chunk = new_chunk(word, self.scorer, self.user_model.preference(entry, word, unrivalled))
                chunk.line = None if state == IMPORTED else line  # its score depends on the other entries too
                found.append(chunk)
        chunks: dict[str, Chunk] = {}
        for chunk in by_upper_bound(found) + matches.shortlist:
            chunks.setdefault(chunk.word.text, chunk)
        for text in matches.blocked or ():
            chunks.pop(text, None)
        matches.chunks = by_upper_bound(list(chunks.values()))
