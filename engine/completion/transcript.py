"""Finds the sentences in what a text field commits. The editor's context holds the text, and this where it came from.

People commit a sentence whole, clause by clause, or without its last mark. So each commit counts at once,
and is taken back when the next one turns out to continue it, or when Backspace erases it.
"""

from __future__ import annotations

from ...dicts.han import is_han
from ...dicts.secrets import secret_spans
from .sentences import EDGE, ENDS, LONGEST, hidden, sentences_of
from .store import SentenceStore, Sighting

Place = tuple[int, str]  # where a sentence starts, and its text with any secret hidden


class Transcript:
    def __init__(self, store: SentenceStore) -> None:
        self._store = store
        self._erasures = store.profile.erasures
        self._length = 0  # of the end of the context that is followed. Offsets count from the start of that part
        self._skipped: list[int] = []  # the characters in it that may not be stored
        self._breaks: list[int] = []  # between two commits with no mark at the joint: maybe a sentence's end
        self._counted: dict[Place, Sighting] = {}

    def add(self, text: str, length: int) -> None:
        """The last `length` characters of the context's text were committed."""
        with self._store.profile.changing():
            length = self._make_room(text, length)
            if is_han(text[-length - 1 : -length]) and is_han(text[-length]):
                self._breaks.append(self._length)
            self._length += length
            self._count(text)

    def skip(self, text: str, length: int) -> None:
        """The same for characters that are not stored. They may still show that the ones before are a secret."""
        if self._counted:
            with self._store.profile.changing():
                length = self._make_room(text, length)
                self._skipped += range(self._length, self._length + length)
                self._length += length
                self._count(text)
        else:
            self.clear()

    def erase(self) -> None:
        """The context has lost its last character."""
        self._length = end = max(0, self._length - 1)
        self._skipped = [at for at in self._skipped if at < end]
        self._breaks = [at for at in self._breaks if at < end]
        if cut := [(at, text) for at, text in self._counted if at + len(text) > end]:
            with self._store.profile.changing():
                if self._erasures == self._store.profile.erasures:
                    self._take_back(cut)
                else:
                    self.clear()

    def clear(self) -> None:
        """What has been counted stays so, and the next commit starts a sentence."""
        self._length, self._skipped, self._breaks, self._counted = 0, [], [], {}
        self._erasures = self._store.profile.erasures

    def _make_room(self, text: str, length: int) -> int:
        """Stop following earlier text once it may have been forgotten, or before it leaves the context."""
        length = min(length, len(text))
        is_closed = text[-length - 1 : -length] in ENDS and self._length > LONGEST // 3
        if is_closed or self._length + length > len(text) or self._erasures != self._store.profile.erasures:
            self.clear()
        return length

    def _count(self, text: str) -> None:
        # Secrets are looked for in all of the context, since a number may be typed across several commits.
        followed = list(hidden(text, secret_spans(text, self._store.lexicon))[len(text) - self._length :])
        for at in self._skipped:
            followed[at] = EDGE
        places = self._places("".join(followed))
        self._take_back([place for place in self._counted if place not in places])
        for place in places:
            if place not in self._counted and (sighting := self._store.add_typed(place[1])):
                self._counted[place] = sighting

    def _places(self, text: str) -> list[Place]:
        """The parts between breaks, and each closed sentence as a whole."""
        places: list[Place] = []
        end = 0
        for sentence in sentences_of(text):
            start = text.index(sentence, end)
            end = start + len(sentence)
            cuts = [start, *[at for at in self._breaks if start < at < end], end]
            places += [(cuts[part], text[cuts[part] : cuts[part + 1]]) for part in range(len(cuts) - 1)]
            if len(cuts) > 2 and sentence[-1] in ENDS:
                places.append((start, sentence))
        return places

    def _take_back(self, places: list[Place]) -> None:
        for place in reversed(places):
            self._store.take_back(self._counted.pop(place))
