"""The sentences in a profile: how documents and typing add to them, and their limits."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping

from ...dicts.errors import ShunshouError
from ...dicts.han import is_han
from ...dicts.records import NamedTuple
from ...profiles.forgetting import Tombstones
from ...profiles.profile import Profile
from .index import Index
from .latin import LatinWords, without_words, words_of
from .seen import Fingerprint
from .sentences import GAP, LONGEST, SHORTEST, sentences_of, with_single_gaps

_COMPARED = 32  # sentences among which a commit finds one to drop


class Limits(NamedTuple):
    sentences: int = 200_000
    characters: int = 10_000_000


class Learned(NamedTuple):
    """What `Engine.learn_text` did with a text's sentences, counting repeats."""

    sentences: int  # stored whole
    skipped: int  # stored with a gap for what may be a secret, or refused for a forgotten phrase


class Sighting(NamedTuple):
    """What typing a sentence did to the profile."""

    sentence: str
    times: int  # added to its count: 0 at the first sighting, 2 at the second, and 1 after that


class SentenceStore:
    """Takes text whose runs of numerals and mixed tokens are gaps already."""

    def __init__(self, profile: Profile, index: Index, limits: Limits) -> None:
        self.profile, self.lexicon = profile, index.lexicon
        self._index, self._limits = index, limits
        self._latin, self._erasures = LatinWords(index), profile.erasures
        profile.on_sentences = index.update

    def add_document(self, text: str) -> Learned:
        # In the order of their last places, since the latest sentences count the most.
        found = Counter([each for each in reversed(sentences_of(with_single_gaps(text))) if len(each) >= SHORTEST])
        parts = Counter[str]()
        with self.profile.changing(wait=True):
            allowed = self._allowed(list(reversed(found)))
            for sentence in allowed:
                for at in range(0, len(sentence), LONGEST):
                    parts[sentence[at : at + LONGEST]] += found[sentence]
            cut = self._add(parts)
            header = self._index.header
            if self._is_over(header.sentences + len(parts), header.characters + sum(map(len, parts))):
                self._drop_least_repeated()
        kept = sum([found[sentence] for sentence in allowed if GAP not in sentence and sentence not in cut])
        return Learned(kept, found.total() - kept)

    def add_typed(self, sentence: str) -> Sighting | None:
        """The first time leaves only a fingerprint. Call inside a transaction."""
        sentence = with_single_gaps(sentence)
        if not any(map(is_han, sentence)) or not self._allowed([sentence]):
            return None
        if self.profile.sentences.get(self._stored_form(sentence)):
            times = 1
        elif (fingerprint := self._fingerprint(sentence)).remove():
            times = 2
            self._drop_one()
        else:
            fingerprint.add()
            return Sighting(sentence, 0)
        self._add({sentence: times})
        return Sighting(sentence, times)

    def take_back(self, sighting: Sighting) -> None:
        """Undo `add_typed`. Call inside a transaction."""
        sentence, times = sighting
        if times:
            self._add({sentence: -times})
        if times == 0:
            self._fingerprint(sentence).remove()
        elif times == 2:
            self._fingerprint(sentence).add()

    def remove(self, sentence: str) -> None:
        """Erase one sentence. Unlike a forgotten phrase, it can be learned again."""
        with self.profile.changing(wait=True):
            if not self.profile.sentences.get(sentence):
                raise ShunshouError(f"no such sentence is stored: {sentence[:40]!r}")
            self.profile.sentences.set(sentence, None)
            self.profile.scrub()

    def remove_all(self) -> None:
        with self.profile.changing(wait=True):
            self.profile.sentences.clear()
            self.profile.seen.clear()
            self.profile.scrub()

    def _add(self, counts: Mapping[str, int]) -> set[str]:
        """Add to the counts of some sentences, or take from them. Returns those that lost a Latin word."""
        self._index.load()
        if self._erasures != self.profile.erasures:  # a waiting sentence may have been erased
            self._latin, self._erasures = LatinWords(self._index), self.profile.erasures
        latin = {sentence: words for sentence in counts if (words := words_of(sentence))}
        wanted, changes = Counter({sentence: counts[sentence] for sentence in latin}), Counter[str]()
        for sentence, waiting in self._latin.take_waiting(set[str]().union(*latin.values())).items():
            wanted[sentence] += waiting.times
            changes[waiting.stored] -= waiting.times
        rare = self._latin.rare(+wanted)
        for sentence, times in (dict(counts) | wanted).items():
            changes[self._latin.leave_out(sentence, times, rare) if wanted[sentence] > 0 else sentence] += times
        self.profile.sentences.add_all({sentence: times for sentence, times in changes.items() if times > 0})
        for sentence, times in (-changes).items():
            left = (self.profile.sentences.get(sentence) or 0) - times
            self.profile.sentences.set(sentence, left if left > 0 else None)
        return {sentence for sentence, words in latin.items() if not words.isdisjoint(rare)}

    def _stored_form(self, sentence: str) -> str:
        self._index.load()
        return without_words(sentence, self._latin.rare([sentence]))

    def _fingerprint(self, sentence: str) -> Fingerprint:
        return Fingerprint(self.profile, without_words(sentence, words_of(sentence)))

    def _allowed(self, sentences: list[str]) -> list[str]:
        allowed = [sentence for sentence in sentences if len(sentence) - sentence.count(GAP) >= SHORTEST]
        if forgotten := self.profile.forgotten.all():
            tombstones = Tombstones(forgotten)
            return [sentence for sentence in allowed if not tombstones.bars_sentence(sentence, self.lexicon)]
        return allowed

    def _is_over(self, sentences: float, characters: float) -> bool:
        return sentences > self._limits.sentences or characters > self._limits.characters

    def _drop_least_repeated(self) -> None:
        """If the profile is past a limit, drop sentences until a tenth is free."""
        counts = dict(self.profile.sentences.all())
        sentences, characters = len(counts), sum(map(len, counts))
        if self._is_over(sentences, characters):
            for sentence in sorted(counts, key=counts.__getitem__):
                if not self._is_over(sentences / 0.9, characters / 0.9):
                    break
                self.profile.sentences.set(sentence, None)
                sentences, characters = sentences - 1, characters - len(sentence)

    def _drop_one(self) -> None:
        """Make room for a typed sentence. A commit has no time to compare them all, so it compares a few."""
        header = self._index.header
        if self._is_over(header.sentences + 1, header.characters + LONGEST):
            from random import randrange

            compared = self._index.stored({randrange(header.next_number) for _ in range(_COMPARED)}).values()
            for sentence, _ in sorted(compared, key=lambda each: each[1])[:1]:
                self.profile.sentences.set(sentence, None)
