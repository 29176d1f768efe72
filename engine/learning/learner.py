"""Teaches the profile from commits."""

from __future__ import annotations

from ...profiles.adapter import Adapter, placed
from ..conversion.dictionary import Dictionary
from ..conversion.lattice import Lattice
from .corrections import Corrector, Piece, pieces_of
from .new_words import code_through, spelled_words


class Lesson:
    """What one commit taught the profile. Backspace can take it back, a character at a time."""

    def __init__(self, lattice: Lattice) -> None:
        """Learns from the lattice's text, and from the picks that led to it."""
        self._lattice, self.length = lattice, len(lattice.text())
        self._adapter = _learn(lattice)

    def erase_last(self) -> None:
        """Leave only what the characters before the last one teach."""
        dictionary = self._lattice.dictionary
        self.length -= 1
        with dictionary.profile.changing():
            self._adapter.undo()
            dictionary.user_model.set_pronoun("")
            if self.length:
                self._adapter = _learn(self._lattice.start_of(self.length))


def catch_up(dictionary: Dictionary) -> None:
    """Take in what other processes have learned."""
    dictionary.profile.refresh()
    dictionary.user_model.refresh()


def _learn(lattice: Lattice) -> Adapter:
    profile, user_model = lattice.dictionary.profile, lattice.dictionary.user_model
    adapter, path, corrected = Adapter(profile, user_model), lattice.best_path(), lattice.corrected()
    for step in path:
        if step.chunk.pronoun:
            user_model.set_pronoun(step.chunk.pronoun)
    with profile.changing():
        user_model.refresh()
        if corrected:
            Corrector(lattice, pieces_of(path), adapter).blame()
        wanted = _with_new_words(lattice, adapter) if corrected else pieces_of(path)
        adapter.observe(placed([word for word, _, _ in wanted], lattice.context.chunk.name))
        for typo in [edge.typo for step in path if step.prefix.has_typo for edge in step.prefix.edges() if edge.typo]:
            adapter.count(profile.typos, typo, 1)
        if corrected:
            Corrector(lattice, wanted, adapter).insist(user_model.pronoun)
    return adapter


def _with_new_words(lattice: Lattice, adapter: Adapter) -> list[Piece]:
    """The committed words, with those that were spelled out joined into one."""
    pieces = pieces_of(lattice.best_path())
    words = [word for word, _, _ in pieces]
    picks = {part.step for part in lattice.segments() if (pin := lattice.columns[part.end].pin) and pin.picked == 1}
    for first, end in reversed(spelled_words(words, [step in picks for step in lattice.best_path()])):
        parts, run = pieces[first:end], words[first:end]
        word = lattice.dictionary.word(code_through(run), "".join([part.text for part in run]))
        if adapter.coin(word):
            pieces[first:end] = [(word, sum([span for _, span, _ in parts]), sum([cost for _, _, cost in parts]))]
    return pieces
