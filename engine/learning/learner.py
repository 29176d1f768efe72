"""Teaches the profile from commits."""

from __future__ import annotations

from ...dicts.lexicon import Word
from ...dicts.secrets import CHINESE_NUMERALS, SHORTEST_RUN, secret_spans
from ...profiles.adapter import Adapter, placed
from ...profiles.entry import ANYWHERE, BLOCKED, NEW_WORD_WEIGHT, epoch_of
from ...profiles.forgetting import Tombstones
from ..conversion.dictionary import Dictionary
from ..conversion.lattice import Lattice
from .corrections import Corrector, Piece, pieces_of
from .history import this_week
from .names import learn_name, spelled_names
from .new_words import code_through, frequent_runs, overlaps, spelled_words, text_of


def catch_up(dictionary: Dictionary) -> None:
    """Take in what other processes have learned."""
    dictionary.profile.refresh()
    dictionary.refresh()


class Lesson:
    """What one commit taught the profile. Backspace can take it back, a character at a time."""

    def __init__(self, lattice: Lattice) -> None:
        """Learns from the lattice's text, and from the picks that led to it."""
        self._dictionary = lattice.dictionary
        self._lattice, self.length = lattice, len(lattice.text())
        self._erasures = self._dictionary.profile.erasures
        self._learn(lattice)

    def erase_last(self) -> None:
        """Leave only what the characters before the last one teach."""
        self.length -= 1
        with self._dictionary.profile.changing():
            if self._dictionary.profile.erasures != self._erasures:  # learning the rest again could bring that back
                return
            self._adapter.undo()
            frequent_runs(self._dictionary.user_model, self._words, -1)
            self._dictionary.user_model.forget_characters(text_of(self._words))
            if self.length:
                self._learn(self._lattice.start_of(self.length))

    def _learn(self, lattice: Lattice) -> None:
        dictionary, profile, path = self._dictionary, self._dictionary.profile, lattice.best_path()
        self._adapter = Adapter(profile, dictionary.user_model.weights)
        with profile.changing():
            dictionary.refresh()
            pieces, corrected = pieces_of(path), lattice.corrected()
            if corrected:
                pieces = self._with_new_words(lattice, pieces)
                Corrector(lattice, pieces, self._adapter).learn()
                dictionary.refresh()
            self._words = [word for word, _, _ in pieces]
            self._count_uses(self._words)
            self._count_totals(lattice, corrected)
            if corrected:
                self._mark_picks(lattice, pieces)
                Corrector(lattice, pieces, self._adapter).insist()

    def _count_uses(self, words: list[Word]) -> None:
        """Weak evidence: the typist let these words stand, but may not have read them."""
        dictionary, profile = self._dictionary, self._dictionary.profile
        dictionary.user_model.note_commit(words)
        for word in words:
            if word.code and not self._is_number(word):
                if len(word.text) > 2 and not profile.get(word.code, word.text) and self._is_unlisted(word):
                    learn_name(dictionary, self._adapter, word)
                self._adapter.add(word, {ANYWHERE: 0.0}, uses=1.0)
        if runs := frequent_runs(dictionary.user_model, words):
            tombstones = Tombstones(profile.forgotten.all())
            for start, end in runs:
                phrase = dictionary.word(code_through(words[start:end]), text_of(words[start:end]))
                if not tombstones.bars_sentence(phrase.text, dictionary.lexicon):
                    self._adapter.add(phrase, {ANYWHERE: 0.0}, uses=1.0)

    def _count_totals(self, lattice: Lattice, corrected: bool) -> None:
        profile, adapter, length = self._dictionary.profile, self._adapter, len(lattice.text())
        if epoch_of(profile.clock + length) > epoch_of(profile.clock):
            adapter.fade_biases()
        adapter.count(profile.totals, "clock", length)
        adapter.count(profile.history, this_week("characters"), length)
        if corrected:
            picks = {pin for pin in lattice.pins() if pin is not None and pin.picked >= 0}
            adapter.count(
                profile.history, this_week("corrections"), round(sum([1 / max(1, p.picked) for p in picks])) or 1
            )
        for step in lattice.best_path():
            for edge in step.prefix.edges() if step.prefix.has_typo else ():
                if edge.typo:
                    adapter.count(profile.typos, edge.typo, 1)

    def _with_new_words(self, lattice: Lattice, pieces: list[Piece]) -> list[Piece]:
        """The committed words, with those that make a name or were spelled out joined into one."""
        dictionary, words = self._dictionary, [word for word, _, _ in pieces]
        picks = _picks(lattice, pieces)
        names = spelled_names(dictionary, words, [len(lengths) > 0 for lengths in picks])
        others = spelled_words(words, [1 in lengths for lengths in picks])
        longer = [run for run in others if len(text_of(words[run[0] : run[1]])) > 3]  # 高鉍桉股 holds no name
        names = [run for run in names if not overlaps(run, longer)]
        others = [run for run in others if not overlaps(run, names)]
        for word, lengths in zip(words, picks, strict=True):
            if lengths:
                learn_name(dictionary, self._adapter, word)
        pieces = list(pieces)
        for start, end in sorted(names + others, reverse=True):
            word = dictionary.word(code_through(words[start:end]), text_of(words[start:end]))
            entry = dictionary.profile.get(word.code, word.text)
            if entry is None:
                self._adapter.add(word, {ANYWHERE: NEW_WORD_WEIGHT})
                learn_name(dictionary, self._adapter, word)
            if entry is None or entry.state != BLOCKED:
                parts = pieces[start:end]
                pieces[start:end] = [(word, sum([part[1] for part in parts]), sum([part[2] for part in parts]))]
        return pieces

    def _mark_picks(self, lattice: Lattice, pieces: list[Piece]) -> None:
        """Even a pick that the composer would have made itself is stored, since a reranker must not undo it."""
        text = placed([word for word, _, _ in pieces], lattice.context.chunk.name)
        for place, lengths in zip(text, _picks(lattice, pieces), strict=True):
            if lengths and not self._is_number(place.word):
                self._adapter.insist([place], 0.0)

    def _is_number(self, word: Word) -> bool:
        """Even the pieces of a number say something about it."""
        if len(word.text) >= SHORTEST_RUN:
            return len(secret_spans(word.text, self._dictionary.lexicon)) > 0
        return not word.text.strip(CHINESE_NUMERALS)

    def _is_unlisted(self, word: Word) -> bool:
        return not self._dictionary.lexicon.readings(word.text)


def _picks(lattice: Lattice, pieces: list[Piece]) -> list[set[int]]:
    """For each word, the lengths of the candidates that were picked in it."""
    picks: list[set[int]] = []
    pins, end = lattice.pins(), 1
    for _, span, _ in pieces:
        picks.append({pin.picked for pin in pins[end : end + span] if pin is not None and pin.picked >= 0})
        end += span
    return picks
