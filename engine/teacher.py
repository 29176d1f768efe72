"""Everything that changes the profile: commits, saved and forgotten phrases, and documents.

For a commit it finds where the engine's own guess differs from the text, and has the adapter
correct that until the same keys would give the text at once.
"""

from __future__ import annotations

from math import log10

from ..dicts.codes import key_of
from ..dicts.errors import ReadingError, ShunshouError
from ..dicts.lexicon import Word
from ..dicts.syllables import Reading
from ..dicts.variants import usual_readings
from ..profiles.adapter import Adapter, placed
from ..profiles.memory import MAX_SYLLABLES, MAX_TEXT, SAVED, Memory
from .buffer import Buffer
from .composer import extend, final_score
from .dictionary import Dictionary
from .lattice import Path
from .reader import Reader

_ATTEMPTS = 8
_RECENT = 8  # texts begun after which the last pronoun no longer counts
_HABIT_WEIGHT, _MOST_HABIT = 0.8, 1.4

Piece = tuple[Word, int, float]  # a word, its span in strokes, and the cost of reading them so


class Teacher:
    def __init__(self, dictionary: Dictionary) -> None:
        self.dictionary, self.profile = dictionary, dictionary.profile
        self.reader = Reader(dictionary)
        self.pronoun = ""  # the last 他, 她 or 它 committed
        self._pronoun_age = 0

    def recent_pronoun(self, in_context: str) -> str:
        """Call once for each new text."""
        self._pronoun_age += 1
        if self._pronoun_age > _RECENT:
            self.pronoun = ""
        return in_context or self.pronoun

    def habits(self) -> dict[str, float]:
        """How much less each kind of slip costs this typist."""
        return {
            habit: min(_MOST_HABIT, _HABIT_WEIGHT * log10(1 + count))
            for habit, count in self.profile.notes("habit").items()
        }

    def learn(self, buffer: Buffer) -> Adapter:
        profile, adapter = self.profile, Adapter(self.profile)
        steps = buffer.steps()
        with profile.changing():
            wanted = self._with_new_words(buffer, adapter) if buffer.pinned else _pieces(steps)
            text = placed([word for word, _, _ in wanted], buffer.context.chunk.name)
            adapter.count("profile", "clock", sum([len(word.text) for word, _, _ in wanted]))
            adapter.observe(text)
            adapter.pass_over(text)
            for habit in [
                edge.habit for step in steps if step.stem.slipped for edge in step.stem.edges() if edge.habit
            ]:
                adapter.count("habit", habit, 1)
            if buffer.pinned:
                self._correct(buffer, wanted, adapter)
        for step in steps:
            if step.chunk.pronoun:
                self.pronoun, self._pronoun_age = step.chunk.pronoun, 0
        return adapter

    def take_back(self, buffer: Buffer, adapter: Adapter, length: int) -> Adapter:
        """Leave only what the first `length` characters of a commit taught."""
        with self.profile.changing():
            adapter.undo()
            self.pronoun = ""
            return self.learn(buffer.start_of(length)) if length else adapter

    def add_phrase(self, text: str, reading: Reading) -> None:
        """Without a reading, the lexicon gives one."""
        from ..profiles.forgetting import allow

        check_phrase(text, reading)
        if not reading:
            reading = tuple(self.reader.syllables(text))
            if "" in reading:
                raise ReadingError(f"no reading is known for {text[reading.index('')]!r}: give one for the phrase")
            check_phrase(text, reading)
        with self.profile.changing(wait=True):
            allow(self.profile, text)
            self.profile.put_all(self.saved_memories(text, reading))

    def saved_memories(self, text: str, reading: Reading) -> list[Memory]:
        """What saving a phrase puts in the profile."""
        memories: list[Memory] = []
        for key in map(key_of, usual_readings(text, reading)):
            known = self.profile.get(key, text)
            memories.append(Memory(key, text, SAVED, known.evidence if known else {}))
        return memories

    def forget(self, text: str) -> None:
        from ..profiles.forgetting import forget

        check_phrase(text, ())
        forget(self.profile, text, [word.key for word in self.dictionary.lexicon.readings(text)])

    def _with_new_words(self, buffer: Buffer, adapter: Adapter) -> list[Piece]:
        """The committed words, with those that were spelled out joined into one."""
        from .coinage import key_through, spelled_words

        pieces = _pieces(buffer.steps())
        words = [word for word, _, _ in pieces]
        picks = {cell.step for cell in buffer.cells() if (pin := buffer.columns[cell.end].pin) and pin.picked == 1}
        for first, end in reversed(spelled_words(words, [step in picks for step in buffer.steps()])):
            parts = pieces[first:end]
            word = self.dictionary.word(
                key_through(words[first:end]), "".join([part.text for part in words[first:end]])
            )
            if adapter.coin(word):
                pieces[first:end] = [(word, sum([span for _, span, _ in parts]), sum([cost for _, _, cost in parts]))]
        return pieces

    def _correct(self, buffer: Buffer, wanted: list[Piece], adapter: Adapter) -> None:
        context = buffer.context
        right = placed([word for word, _, _ in wanted], context.chunk.name)
        for attempt in range(_ATTEMPTS):
            guess = _pieces(buffer.unpinned().steps())
            wrong = placed([word for word, _, _ in guess], context.chunk.name)
            disputes = [d for d in _disputes(wanted, guess) if any(word.key for word, _, _ in wanted[d[0]])]
            for ours, theirs in disputes:
                if attempt == 0:
                    adapter.contradict(wrong[theirs], right[ours])
                rival = wanted[: ours.start] + guess[theirs] + wanted[ours.stop :]
                shortfall = self._score(context, rival) - self._score(context, wanted)
                # If the words win already but the search lost them on the way, push harder each time.
                adapter.correct(right[ours], wrong[theirs], max(shortfall, 0.3 * attempt))
            if not disputes:
                return

    def _score(self, path: Path, pieces: list[Piece]) -> float:
        for word, _, _ in pieces:
            path = extend(self.dictionary.scorer, path, self.dictionary.chunk(word))
        return final_score(self.dictionary.scorer, path) + sum([cost for _, _, cost in pieces])


def check_phrase(text: str, reading: Reading) -> None:
    if not text.strip() or not text.replace("\u3000", "").replace("\u200d", "").isprintable():
        raise ShunshouError(f"a phrase must be printable text on one line, not {text[:40]!r}")
    if len(text) > MAX_TEXT or len(reading) > MAX_SYLLABLES:
        raise ShunshouError(f"a phrase may have at most {MAX_SYLLABLES} syllables and {MAX_TEXT} characters")


def _pieces(steps: list[Path]) -> list[Piece]:
    return [(step.chunk.word, step.stem.span, step.stem.cost) for step in steps]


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
        if _text(wanted[ours:our_end]) != _text(guess[theirs:their_end]):
            disputes.append((slice(ours, our_end), slice(theirs, their_end)))
        ours, theirs = our_end, their_end
    return disputes


def _text(pieces: list[Piece]) -> str:
    return "".join([word.text for word, _, _ in pieces])
