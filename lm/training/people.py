"""A model of personal names: a surname, then a given name that is listed or made of two likely characters."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from math import inf, log10

from ...dicts.codes import code_of
from ...dicts.names import FIRST, GIVEN, SECOND, SURNAME, name_records
from ...dicts.readings import Readings

_LISTED = 0.4  # how often a person has a given name that the lists have
_OTHER_PLACE = 0.15  # a character of given names may turn up in either place
_LEAST_SHARE = 0.2  # of a reading under which a character is offered in a name
_LEAST_LISTED = 2e-5  # a rarer given name is hardly likelier than its characters make it


class People:
    def __init__(self, surnames: Mapping[str, float], given_names: Mapping[str, float]) -> None:
        """Each with its probability."""
        self.surnames = {text: share for text, share in surnames.items() if len(text) == 1}
        self.given_names = {text: share for text, share in given_names.items() if len(text) == 2}
        self._first, self._second = defaultdict[str, float](float), defaultdict[str, float](float)
        for (first, second), share in self.given_names.items():
            for char, own, other in ((first, self._first, self._second), (second, self._second, self._first)):
                own[char] += (1 - _OTHER_PLACE) * share
                other[char] += _OTHER_PLACE * share

    def score(self, text: str) -> float:
        """log10 P(text | it is a name)."""
        probability = self.surnames.get(text[0], 0) * self._given(text[1:]) if len(text) == 3 else 0
        return log10(probability) if probability else -inf

    def records(self, readings: Readings) -> Iterator[str]:
        """The parts of names, for the lexicon."""
        parts = defaultdict[tuple[str, str], list[tuple[float, str]]](list)
        for text, share in self.surnames.items():
            for reading in readings.as_surname(text):
                parts[SURNAME, code_of(reading)].append((log10(share), text))
            parts[SURNAME, text].append((log10(share), text))
        listed = {text: self._given(text) for text, share in self.given_names.items() if share > _LEAST_LISTED}
        seconds = {char: (1 - _LISTED) * share for char, share in self._second.items()}
        for place, texts in ((FIRST, self._first), (SECOND, seconds), (GIVEN, listed)):
            for text, probability in texts.items():
                if place != GIVEN:
                    parts[place, text].append((log10(probability), text))
                for reading, share in readings.typed(text).items():
                    if share >= _LEAST_SHARE:
                        parts[place, code_of(reading)].append((log10(probability * share), text))
        return name_records(parts)

    def _given(self, text: str) -> float:
        spelt = self._first.get(text[0], 0) * self._second.get(text[1], 0)
        return _LISTED * self.given_names.get(text, 0) + (1 - _LISTED) * spelt
