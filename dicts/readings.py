"""Estimates P(reading | word) from word lists.

Shares are relative to a word's likeliest reading, which has 1. A word with two accepted readings
is then no less likely under either than a word with one.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import product
from math import prod
from typing import NamedTuple

from .surnames import SURNAMES, surname_readings
from .syllables import Reading
from .variants import popular_readings, standard_reading, syllable_variants
from .wordlists import Row

Shares = dict[Reading, float]

MAX_READINGS = 24  # of one word; variants multiply in long ones
_UNCOUNTED = 0.003  # the share of a reading that a trusted list only mentions
_FULL_TONE_SHARE = 0.3  # 孩子 typed as ㄗˇ
_VARIANT_SHARE = 0.3  # a reading from a list of variants: 阿嬤 as ㄇㄚˋ
_POPULAR_SHARE = 0.15  # a character's popular reading in any word: 室 as ㄕˇ
_POPULAR_SHARE_ALONE = 0.02  # with no word around it, another character is more likely meant
_ATTESTED = 4  # how much likelier a popular reading is if some list gives it for the word too
_NEUTRAL_VOTES = 4  # Taiwan's lists give 媽媽 with a neutral tone and without, so the others must decide
_PARTS_VOTE = 0.2  # beside 1 for a trusted list
_GARBLED = 0.05  # what is left of the vote for 二十多年 with ㄅㄞˇ
_SELDOM = 1e-8  # the frequency of a word that no list counts
_LONG_LIST = 50_000  # rows; a shorter list has one kind of word, and overstates them
_SURNAME_SHARE = 0.02  # at least: 解 as ㄒㄧㄝˋ
_AGREED = 0.5  # a reading with this share of the best one's votes is standard too: 東西 has two meanings
_TAIWANESE = 0.5  # the trust above which a list's readings are taken as Taiwan's


class Source(NamedTuple):
    """A word list, and how far to believe it."""

    rows: Sequence[Row]
    trust: float  # 1 for a list of Taiwan's readings; near 0 for one that only fills gaps
    standard: float = 1.0  # the weight of its vote on which readings are standard; 0 for a list of variants


class Readings:
    """The readings of any text: listed ones where a list has the word, else composed from its parts."""

    def __init__(self, sources: Sequence[Source]) -> None:
        self._variants: dict[str, Shares] = defaultdict(dict)
        for word, reading, _ in (row for source in sources if not source.standard for row in source.rows):
            if reading:
                self._variants[word][reading] = _VARIANT_SHARE
        sources = sorted((source for source in sources if source.standard), key=lambda source: -source.trust)
        listed = [(_shares(source.rows), source.trust) for source in sources]
        self._inside = _shares_inside_words(row for source in sources if source.trust == 1 for row in source.rows)
        self._known = self._characters(listed)
        self._frequency = _frequencies(sources)
        self._listed = defaultdict[str, set[Reading]](set)
        for char, readings in (item for shares, _ in listed for item in shares.items() if len(item[0]) == 1):
            self._listed[char].update(readings)
        self._taiwanese = {word for shares, trust in listed if trust > _TAIWANESE for word in shares}
        self._votes: dict[str, Shares] = defaultdict(dict)
        for (shares, trust), source in zip(listed, sources, strict=True):
            self._add_words(shares, trust, source.standard)
        for word in self._votes:  # so that a word that is composed of this one starts with its standard reading
            if len(word) > 1 and len(known := self._known[word]) > 1:
                self._known[word] = dict.fromkeys(self.standard(word)[:1], max(known.values())) | known
        for surname in SURNAMES & self._known.keys():
            for reading in surname_readings(surname):
                self._known[surname][reading] = max(self._known[surname].get(reading, 0), _SURNAME_SHARE)
                self._votes[surname].setdefault(reading, 1.0)

    def covers(self, word: str) -> bool:
        """Whether the word is listed, or else each of its characters."""
        return word in self._known or all(char in self._known for char in word)

    def standard(self, word: str) -> list[Reading]:
        """The readings that a dictionary of Taiwan would give, likeliest first."""
        shares, votes = self._known.get(word) or self._composed(word), self._votes.get(word)
        if len(word) == 1:
            ranked = [reading for reading in _best(shares) if not votes or reading in votes]
        elif votes:
            ranked = [reading for reading, share in _best(votes).items() if share >= _AGREED]
        else:
            ranked = list(_best(shares))[:1]
        return list(dict.fromkeys(standard_reading(word, reading) for reading in ranked or shares))

    def is_composed(self, word: str) -> bool:
        """Whether no list of Taiwan's readings has a word, so that its reading was put together by machine."""
        return len(word) > 1 and word not in self._taiwanese

    def as_name(self, text: str) -> Reading:
        """The reading of a full name, in which 曾 is ㄗㄥ."""
        return self.as_surname(text[0])[0] + self.standard(text)[0][1:]

    def as_surname(self, text: str) -> list[Reading]:
        return surname_readings(text) or self.standard(text)[:1]

    def typed(self, word: str) -> Shares:
        """Every reading under which the word can be typed; none if a character has no known reading."""
        listed = self._known.get(word) or self._composed(word)
        listed = listed | dict.fromkeys(self.standard(word)[:1], max(listed.values(), default=1))
        typed: Shares = {}
        for reading, share in _highest(listed, self._variants.get(word, {})).items():
            options = syllable_variants(word, reading)
            if len(word) > 1:
                options = [
                    self._full_tones(*spoken) | more for *spoken, more in zip(word, reading, options, strict=True)
                ]
            for choice in product(*(option.items() for option in options)):
                variant = tuple(syllable for syllable, _ in choice)
                typed[variant] = max(typed.get(variant, 0), share * prod(factor for _, factor in choice))
        return _best(_highest(typed, _said(word, typed)))

    def _characters(self, listed: list[tuple[dict[str, Shares], float]]) -> dict[str, Shares]:
        """The most trusted list with counts gives a character's shares. The other lists add rare readings."""
        counted: dict[str, Shares] = {}
        possible: dict[str, Shares] = defaultdict(dict)
        for shares, trust in listed:
            for char, readings in shares.items():
                if len(char) == 1:
                    possible[char] = dict.fromkeys(readings, _UNCOUNTED * trust) | possible[char]
                    if char not in counted and any(readings.values()) and (trust == 1 or _differ(readings)):
                        counted[char] = readings if trust == 1 else self._checked(char, readings)
        return {
            char: _best(_highest(counted.get(char) or self._inside.get(char, {}), rare))
            for char, rare in possible.items()
        }

    def _checked(self, char: str, shares: Shares) -> Shares:
        """A doubtful list's shares, held against the character's use inside words."""
        inside = self._inside.get(char)
        if inside is None:
            return shares
        return _best({r: (shares.get(r, 0) + 0.02) ** 0.5 * (inside.get(r, 0) + 0.001) ** 0.5 for r in shares | inside})

    def _add_words(self, listed: dict[str, Shares], trust: float, vote: float) -> None:
        for word, readings in sorted(listed.items(), key=lambda item: len(item[0])):
            if len(word) == 1:
                if trust > _TAIWANESE:
                    self._votes[word] |= dict.fromkeys(readings, 1.0)
                continue
            readings = {reading: share or 1.0 for reading, share in readings.items()}
            if trust < 1:  # such lists expand readings by machine, so check them against the word's parts
                composed = self._composed(word)
                readings = _best({r: s * composed.get(r, self._plausibility(word, r)) for r, s in readings.items()})
            self._vote(word, readings, trust * vote, 1 if trust > _TAIWANESE else _NEUTRAL_VOTES)
            if word in self._known:
                self._known[word] = {r: s * trust for r, s in readings.items() if s * trust > 0.02} | self._known[word]
            else:
                composed = self._composed(word) if trust < 1 else {}
                self._known[word] = {r: s * 0.3 for r, s in composed.items() if s == 1} | readings

    def _vote(self, word: str, readings: Shares, weight: float, neutral: float) -> None:
        standard: Shares = {}
        for reading, share in readings.items():
            reading = standard_reading(word, reading)
            vote = share * neutral if reading[-1].endswith("˙") else share
            standard[reading] = max(standard.get(reading, 0), vote * self._credibility(word, reading))
        votes = self._votes[word]
        if not votes and len(word) > 2:  # the word's parts vote too, and win against a garbled row
            for reading in list(_best(self._composed(word)))[:1]:
                votes[standard_reading(word, reading)] = _PARTS_VOTE
        for reading, share in standard.items():
            votes[reading] = votes.get(reading, 0) + weight * share

    def _credibility(self, word: str, reading: Reading) -> float:
        """Low if some character is hardly ever read so, and lower if no list of characters has that reading."""
        toned = [(char, (syllable,)) for char, syllable in zip(word, reading, strict=True) if syllable[-1] != "˙"]
        if any(syllable not in self._listed.get(char, [syllable]) for char, syllable in toned):
            return _GARBLED
        return min((self._inside.get(char, {}).get(said, 0) + 0.001 for char, said in toned), default=1) ** 0.2

    def _plausibility(self, word: str, reading: Reading) -> float:
        return 0.5 * prod(
            self._inside.get(char, {}).get((syllable,), 0) + 0.02 for char, syllable in zip(word, reading, strict=True)
        )

    def _composed(self, word: str) -> Shares:
        """From the known parts that the lists count most often: 我 and 相信, though 我相 is a word too."""
        cuts: dict[int, tuple[float, list[str]]] = {0: (1.0, [])}
        for end in range(1, len(word) + 1):
            ways = [
                (likelihood * self._frequency.get(part, _SELDOM), [*parts, part])
                for start, (likelihood, parts) in cuts.items()
                if (part := word[start:end]) in self._known and part != word
            ]
            if ways:
                cuts[end] = max(ways)
        if len(word) not in cuts:
            return {}
        shares: Shares = {(): 1.0}
        for part in cuts[len(word)][1]:
            known = self._known[part].items()
            shares = {r + more: s * share for r, s in shares.items() for more, share in known if s * share > 0.05}
        return shares

    def _full_tones(self, char: str, syllable: str) -> dict[str, float]:
        """A neutral tone inside a word may be typed as the character's own."""
        own = self._known.get(char, {}) if syllable.endswith("˙") else {}
        full = (other for (other,), share in own.items() if other.rstrip("ˊˇˋ") == syllable[:-1] and share > 0.1)
        return dict.fromkeys(full, _FULL_TONE_SHARE)


def _said(word: str, typed: Shares) -> Shares:
    """The usual readings of a word, each with one character as many people say it."""
    popular, factor = popular_readings(), _POPULAR_SHARE if len(word) > 1 else _POPULAR_SHARE_ALONE
    said = {
        (*reading[:at], other, *reading[at + 1 :]): share * factor
        for reading, share in reversed(typed.items())
        if share > _VARIANT_SHARE
        for at, pair in enumerate(zip(word, reading, strict=True))
        for other in popular.get(pair, ())
    }
    attested = _ATTESTED if len(word) > 1 else 1
    return {reading: share * attested if reading in typed else share for reading, share in said.items()}


def _differ(readings: Shares) -> bool:
    """Some lists repeat a character's whole count under each of its readings, which says nothing of their shares."""
    return len(readings) == 1 or min(readings.values()) < 1


def _shares(rows: Iterable[Row]) -> dict[str, Shares]:
    """Each word's readings by their counts; all 0 where a list has no counts."""
    counts: dict[str, Shares] = defaultdict(dict)
    for word, reading, count in rows:
        if reading:
            counts[word][reading] = count
    return {
        word: {
            reading: max(count / top, 0.0001 if len(word) == 1 else 0.3) if top else 0
            for reading, count in found.items()
        }
        for word, found in counts.items()
        for top in [max(found.values())]
    }


def _frequencies(sources: Iterable[Source]) -> dict[str, float]:
    """Each word's highest share of a long list's counts."""
    frequencies: dict[str, float] = {}
    for source in sources:
        total = sum(row.uses for row in source.rows)
        for word, _, count in source.rows if len(source.rows) > _LONG_LIST and total else ():
            frequencies[word] = max(frequencies.get(word, _SELDOM), count / total)
    return frequencies


def _shares_inside_words(rows: Iterable[Row]) -> dict[str, Shares]:
    uses: dict[str, Shares] = defaultdict(lambda: defaultdict(float))
    for word, reading, count in rows:
        if len(reading) > 1:
            for char, syllable in zip(word, reading, strict=True):
                uses[char][syllable,] += (count + 1) ** 0.5
    return {char: _best(found) for char, found in uses.items()}


def _best(shares: Shares) -> Shares:
    top = max(shares.values(), default=1)
    ranked = sorted(shares, key=lambda reading: -shares[reading])[:MAX_READINGS]
    return {reading: shares[reading] / top for reading in ranked}


def _highest(one: Shares, other: Shares) -> Shares:
    return {reading: max(one.get(reading, 0), other.get(reading, 0)) for reading in one | other}
