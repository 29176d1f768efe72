"""Compares the engine's guess with the committed text, and has the adapter correct it until the same keys give that."""

from __future__ import annotations

from ...dicts.codes import code_of
from ...dicts.lexicon import Word
from ...dicts.syllables import Reading
from ...profiles.adapter import Adapter, Placed, placed
from ..conversion.composer import extend, final_score, start
from ..conversion.dictionary import Dictionary
from ..conversion.lattice import Lattice
from ..conversion.nodes import Hypothesis
from ..input.decoder import decoder_for, syllable_stroke

_ATTEMPTS = 8
_PUSH = 0.3
_CONTEXT_REACH = 3  # words at the start of a text that what came before can change

Piece = tuple[Word, int, float]  # a word, its span in strokes, and the cost of reading them so


class Corrector:
    def __init__(self, lattice: Lattice, wanted: list[Piece], adapter: Adapter) -> None:
        """`wanted` is the text that the lattice's pins led to."""
        self._lattice, self._wanted, self._adapter = lattice, wanted, adapter
        self._dictionary: Dictionary = lattice.dictionary

    def learn(self) -> None:
        """Learn from each place where the first guess differs. Call this before anything else is learned."""
        context = self._lattice.context
        guess = self._guess(context)
        for ours, theirs in _disputes(self._wanted, guess):
            self._adapter.correct(_placed(self._wanted, context)[ours], _placed(guess, context)[theirs])

    def insist(self) -> None:
        """The text must come out wherever it is typed next: after a restart, afresh, here again, or after itself."""
        dictionary, steps = self._dictionary, self._lattice.best_path()
        user_model = dictionary.user_model
        contexts = [start(dictionary, "", user_model.restarted()), start(dictionary, user_model.next_pronoun())]
        reach = sum([step.prefix.span for step in steps[:_CONTEXT_REACH]])
        if any(self._lattice.pins()[: reach + 1]):
            contexts += [context for context in (self._lattice.context, steps[-1]) if context.chunk.word.token]
        for context in contexts:
            for attempt in range(_ATTEMPTS):
                if not (errors := self._errors(context, self._guess(context))):
                    break
                for right, shortfall in errors:
                    # If the words win already but the search lost them on the way, push harder each time.
                    self._adapter.insist(right, max(shortfall, _PUSH * attempt))

    def _errors(self, context: Hypothesis, guess: list[Piece]) -> list[tuple[list[Placed], float]]:
        """For each difference: the wanted words, and how much they lack to win."""
        wanted, margin = self._wanted, self._dictionary.user_model.weights.margin
        errors: list[tuple[list[Placed], float]] = []
        for ours, theirs in _disputes(wanted, guess):
            rival = wanted[: ours.start] + guess[theirs] + wanted[ours.stop :]
            shortfall = self._score(context, rival) - self._score(context, wanted) + margin
            errors.append((_placed(wanted, context)[ours], shortfall))
        return errors

    def _guess(self, context: Hypothesis) -> list[Piece]:
        return pieces_of(self._lattice.unpinned(context).best_path())

    def _score(self, hypothesis: Hypothesis, pieces: list[Piece]) -> float:
        scorer = self._dictionary.scorer
        for word, _, _ in pieces:
            hypothesis = extend(scorer, hypothesis, self._dictionary.chunk(word))
        return final_score(scorer, hypothesis) + sum([cost for _, _, cost in pieces])


def make_first(dictionary: Dictionary, text: str, reading: Reading) -> None:
    """Being saved is enough for most phrases, but not against a rival as strong as 你好."""
    lattice = Lattice(dictionary, decoder_for("daqian"), start(dictionary), {})
    for syllable in reading:
        lattice.insert(lattice.size(), syllable_stroke(syllable))
    if lattice.text() != text:
        wanted = [(dictionary.word(code_of(reading), text), len(reading), 0.0)]
        Corrector(lattice, wanted, Adapter(dictionary.profile, dictionary.user_model.weights)).insist()


def pieces_of(steps: list[Hypothesis]) -> list[Piece]:
    return [(step.chunk.word, step.prefix.span, step.prefix.cost) for step in steps]


def _placed(pieces: list[Piece], context: Hypothesis) -> list[Placed]:
    return placed([word for word, _, _ in pieces], context.chunk.name)


def _disputes(wanted: list[Piece], guess: list[Piece]) -> list[tuple[slice, slice]]:
    """The shortest runs of words, in each, that cover the same strokes with different text."""
    disputes: list[tuple[slice, slice]] = []
    ours = theirs = 0
    while ours < len(wanted):
        our_end, their_end = ours + 1, theirs + 1
        lead = wanted[ours][1] - guess[theirs][1]
        while lead:
            if lead < 0:
                lead, our_end = lead + wanted[our_end][1], our_end + 1
            else:
                lead, their_end = lead - guess[their_end][1], their_end + 1
        right, wrong = wanted[ours:our_end], guess[theirs:their_end]
        if _text(right) != _text(wrong) and any([word.code for word, _, _ in right]):  # an emoji teaches nothing
            disputes.append((slice(ours, our_end), slice(theirs, their_end)))
        ours, theirs = our_end, their_end
    return disputes


def _text(pieces: list[Piece]) -> str:
    return "".join([word.text for word, _, _ in pieces])
