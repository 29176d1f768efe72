"""Teaches the profile from commits, and saves and forgets phrases."""

from __future__ import annotations

from ..dicts.codes import code_of, reading_of
from ..dicts.syllables import Reading
from ..dicts.variants import usual_readings
from ..profiles.adapter import Adapter, placed
from ..profiles.climate import SHIFTS
from ..profiles.forgetting import allow, forget
from ..profiles.memory import LEARNED, SAVED, Memory, check_phrase
from .buffer import Buffer
from .coinage import key_through, spelled_words
from .composer import start
from .corrector import Corrector, Piece, pieces_of
from .decoder import decoder_for, syllable_stroke
from .dictionary import Dictionary
from .reader import Reader
from .slips import discounts

_HABITS = "habit"  # the topic of the notes that count each kind of slip
_RECENT = 8  # texts begun after which the last pronoun no longer counts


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
        return discounts(self.profile.notes(_HABITS))

    def learn(self, buffer: Buffer) -> Adapter:
        adapter, steps = Adapter(self.profile, self.dictionary.climate), buffer.steps()
        corrected = buffer.corrected()
        for step in steps:
            if step.chunk.pronoun:
                self.pronoun, self._pronoun_age = step.chunk.pronoun, 0
        with self.profile.changing():
            self.dictionary.climate.shifts = self.profile.notes(SHIFTS)
            if corrected:
                Corrector(buffer, pieces_of(steps), adapter).blame()
            wanted = self._with_new_words(buffer, adapter) if corrected else pieces_of(steps)
            adapter.observe(placed([word for word, _, _ in wanted], buffer.context.chunk.name))
            for step in steps:
                for edge in step.stem.edges() if step.stem.slipped else ():
                    if edge.habit:
                        adapter.count(_HABITS, edge.habit, 1)
            if corrected:
                Corrector(buffer, wanted, adapter).insist(self.pronoun)
        return adapter

    def take_back(self, buffer: Buffer, adapter: Adapter, length: int) -> Adapter:
        """Leave only what the first `length` characters of a commit taught."""
        with self.profile.changing():
            adapter.undo()
            self.pronoun = ""
            return self.learn(buffer.start_of(length)) if length else adapter

    def catch_up(self) -> None:
        """Take in what other processes have learned."""
        self.profile.refresh()
        self.dictionary.climate.shifts = self.profile.notes(SHIFTS)

    def add_phrase(self, text: str, reading: Reading) -> None:
        """Without a reading, the lexicon gives one."""
        check_phrase(text, reading)
        readings = [reading] if reading else self.reader.likely_readings(text)
        check_phrase(text, readings[0])
        keys = {code_of(usual) for reading in readings for usual in usual_readings(text, reading)}
        with self.profile.changing(wait=True):
            allow(self.profile, text)
            for key in keys:
                known = self.profile.get(key, text)
                self.profile.put(Memory(key, text, SAVED, known.evidence if known else {}))
            for char, syllable in zip(text, reading, strict=False):  # or the typist could not get past that syllable
                key = code_of((syllable,))
                if not self.dictionary.lexicon.find(key).texts() and not self.profile.find(key):
                    self.profile.put(Memory(key, char, LEARNED, {}))
            for key in keys if len(text) > 1 else ():
                self._make_first(key, text)

    def forget(self, text: str) -> None:
        check_phrase(text, ())
        with self.profile.lock:
            forget(self.profile, text, [word.code for word in self.dictionary.lexicon.readings(text)])
            self.dictionary.climate.clear()

    def _make_first(self, key: str, text: str) -> None:
        """Being saved is enough for most phrases, but not against a rival as strong as 你好."""
        dictionary, reading = self.dictionary, reading_of(key)
        buffer = Buffer(dictionary, decoder_for("daqian"), start(dictionary, ""), {})
        for syllable in reading:
            buffer.insert(buffer.size(), syllable_stroke(syllable), False)
        if buffer.text() != text:
            wanted = [(dictionary.word(key, text), len(reading), 0.0)]
            Corrector(buffer, wanted, Adapter(self.profile, dictionary.climate)).insist("")

    def _with_new_words(self, buffer: Buffer, adapter: Adapter) -> list[Piece]:
        """The committed words, with those that were spelled out joined into one."""
        pieces = pieces_of(buffer.steps())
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
