"""Finds the sentences in what a text field commits.

People commit a sentence whole, clause by clause, or without its last mark. So each commit counts at once,
and is taken back when the next one turns out to continue it, or when Backspace erases it.
"""

from __future__ import annotations

from ...dicts.han import is_han
from ...profiles.profile import Profile
from .sentences import ENDS, LONGEST, may_keep_typed, sentences_of
from .store import add_typed, take_back_typed

Place = tuple[int, str]  # where a sentence starts, and its text


class Transcript:
    def __init__(self, profile: Profile) -> None:
        self._profile = profile
        self._text = ""
        self._breaks: list[int] = []  # between two commits with no mark at the joint: maybe a sentence's end
        self._counted: dict[Place, bool] = {}  # and whether each had been stored before

    def add(self, text: str) -> None:
        if len(self._text) > (LONGEST if self._text[-1:] in ENDS else 2 * LONGEST):
            self._clear()
        if is_han(self._text[-1:]) and is_han(text[:1]):
            self._breaks.append(len(self._text))
        self._text += text
        places = self._places()
        with self._profile.changing():
            self._take_back([place for place in self._counted if place not in places])
            for place in places:
                if place not in self._counted and may_keep_typed(place[1]):
                    self._counted[place] = bool(self._profile.sentences.get(place[1]))
                    add_typed(self._profile, place[1])

    def erase(self) -> None:
        self._text = self._text[:-1]
        size = len(self._text)
        self._breaks = [at for at in self._breaks if at < size]
        if cut := [(at, text) for at, text in self._counted if at + len(text) > size]:
            with self._profile.changing():
                self._take_back(cut)

    def check(self, context: str) -> None:
        """Start afresh, unless the text before the cursor is still what was committed."""
        if not (context and (self._text.endswith(context) or context.endswith(self._text))):
            self._clear()

    def _clear(self) -> None:
        self._text, self._breaks, self._counted = "", [], {}

    def _places(self) -> list[Place]:
        """The parts between breaks, and each closed sentence as a whole."""
        places: list[Place] = []
        end = 0
        for sentence in sentences_of(self._text):
            start = self._text.index(sentence, end)
            end = start + len(sentence)
            cuts = [start, *[at for at in self._breaks if start < at < end], end]
            places += [(cuts[part], self._text[cuts[part] : cuts[part + 1]]) for part in range(len(cuts) - 1)]
            if len(cuts) > 2 and sentence[-1] in ENDS:
                places.append((start, sentence))
        return places

    def _take_back(self, places: list[Place]) -> None:
        for place in reversed(places):
            take_back_typed(self._profile, place[1], self._counted.pop(place))
