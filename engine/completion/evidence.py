"""The features of each character of a continuation: counts and kinds of character, but never the text itself."""

from __future__ import annotations

from math import log1p

from .index import Index
from .matches import DEPTH, Match, consensus, contexts_of, matches_of
from .postings import numbers_in, spelling
from .sentences import EDGE, ENDS, GAP
from .sounds import Sounds

_COUNTED = 5  # lengths of context, from two characters on, whose sentences are counted in the whole collection
_AHEAD = 4  # characters: whether the places still agree there tells a stock passage from a phrase
_APART = 40  # sentences between two places that are most likely in different documents
_CHINESE, _DIGIT, _LETTER, _END, _MARK = range(5)
_KINDS = [[float(kind == column) for column in (_DIGIT, _LETTER, _END, _MARK)] for kind in range(5)]


class Tally:
    """Sums over some matches."""

    def __init__(self) -> None:
        self.places = self.repeats = self.votes = self.likeness = 0.0
        self.longest = 0
        self.latest = -1

    def add(self, match: Match) -> None:
        self.places += match.weight
        self.repeats += match.weight * match.count
        self.votes += match.vote
        self.longest = max(self.longest, match.length)
        self.likeness = max(self.likeness, match.likeness)
        self.latest = max(self.latest, match.number)


class Continuation:
    """The likeliest way for a fragment to go on. `next_features` walks along it."""

    def __init__(self, index: Index, fragment: str) -> None:
        self._index, self._start = index, len(fragment) + 1
        contexts = contexts_of(index, (EDGE + fragment)[-DEPTH:])
        self._matches = matches_of(index, EDGE + fragment, contexts)
        self.path = consensus(self._matches)
        self._text = EDGE + fragment + self.path
        self._contexts = contexts[:_COUNTED] + [list[int]()] * (_COUNTED - len(contexts))
        self._step = 0
        self.matched = 0  # characters in the longest context of the last step
        self.went_on = self.stood = 0.0  # how often that context went on so, and how often it stood

    def next_features(self) -> list[float]:
        """Those of the next character of the path, given that the ones before it are right."""
        step, at = self._step, self._start + self._step
        self._step += 1
        features = self._from_matches(step) + self._from_postings(at) + self._rarities(at) + self._variety(step)
        text, header = self._text, self._index.header
        features += [
            log1p(step),
            log1p(len(self.path) - step),
            log1p(min(at, 2 * DEPTH)),
            float(self.matched == at),
            log1p(_chinese(text[at - self.matched : at])),  # a match of letters says far less
            log1p(_chinese(text[max(0, at - DEPTH) : at])),
            log1p(header.characters),
            header.repeated / (header.sentences + 1),
        ]
        for length in (2, 3, 4):  # the rest of a word is surer than the start of the next
            end = text[max(0, at + 1 - length) : at + 1]
            features.append(float(_chinese(end) == length and self._index.lexicon.has_prefix(end)))
        return features + _KINDS[_kind(text[at - 1])] + _KINDS[_kind(text[at])] + _KINDS[_kind(text[at + 1 : at + 2])]

    def _from_matches(self, step: int) -> list[float]:
        """The places that go on so and those that do not: among all, and among those with the longest context."""
        agreeing, differing, best_agreeing, best_differing, ahead = Tally(), Tally(), Tally(), Tally(), Tally()
        self._matches = [match for match in self._matches if match.agreed >= step]
        longest, further = self._matches[0].length, min(step + _AHEAD, len(self.path) - 1)
        for match in self._matches:
            (agreeing if match.agreed > step else differing).add(match)
            if match.length == longest:
                (best_agreeing if match.agreed > step else best_differing).add(match)
            if match.agreed > further:
                ahead.add(match)
        self.matched, self.went_on = longest + step, best_agreeing.repeats
        self.stood = best_agreeing.repeats + best_differing.repeats
        features = [agreeing.votes]
        for tally in (agreeing, differing, best_agreeing, best_differing, ahead):
            features += [log1p(tally.places), log1p(tally.repeats), tally.votes / (agreeing.votes + differing.votes)]
        for tally in (agreeing, differing):
            features += [
                log1p(tally.longest + step if tally.longest else 0),
                self._recency(tally.latest),
                tally.likeness,
            ]
        # A phrase that stood at one place in its sentences, as the fragment's end does, belongs to a template.
        offset = min([abs(match.at - self._start) for match in self._matches if match.agreed > step])
        latest = self._matches[0]
        for match in self._matches:
            if match.number > latest.number:
                latest = match
        return [*features, log1p(longest), log1p(offset), float(latest.agreed > step), best_agreeing.likeness]

    def _from_postings(self, at: int) -> list[float]:
        """For each length of context, the sentences that go on so and those that do not."""
        features: list[float] = []
        row, wanted = self._index.pair_row(self._text, at), spelling(self._text, at)
        contexts = [numbers_in(row, wanted, None)]
        for stood in self._contexts:
            went_on = numbers_in(row, wanted, stood) if stood else stood
            features += [log1p(len(went_on)), log1p(len(stood)) - log1p(len(went_on))]
            contexts.append(went_on)
        self._contexts = contexts[:_COUNTED]
        for numbers in (contexts[1], contexts[3]):  # a phrase from one old document is less likely than a habit
            spread = (numbers[-1] - numbers[0]) / self._index.header.next_number if numbers else 0.0
            features += [spread**0.5, self._recency(numbers[-1] if numbers else -1)]
        return [*features, log1p(len(contexts[0]))]

    def _rarities(self, at: int) -> list[float]:
        """A rare context says more than a common one, and a common character is more often right by luck."""
        text, sounds = self._text, self._index.sounds
        parts = text[at - 2], text[at - 1], text[at], text[at + 1 : at + 2]
        return [log1p(_rarity(text[at - self.matched : at], sounds)), *[_rarity(part, sounds) for part in parts]]

    def _variety(self, step: int) -> list[float]:
        """What many documents have after different words is a habit, and what they go on from in many ways is not."""
        rivals: dict[str, float] = {}  # their votes
        before: set[str] = set()
        after: set[str] = set()
        agreeing: list[int] = []
        differing: list[int] = []
        total = 0.0
        for match in self._matches:
            total += match.vote
            if match.agreed > step:
                agreeing.append(match.number)
                before.add(match.before)
                after.add(match.rest[step + 1 : step + 3])
            else:
                differing.append(match.number)
                char = match.rest[step : step + 1]
                rivals[char] = rivals.get(char, 0.0) + match.vote
        counts = len(rivals), len(before), len(after), _documents(agreeing), _documents(differing)
        return [*map(log1p, counts), max(rivals.values(), default=0.0) / total, rivals.get(GAP, 0.0) / total]

    def _recency(self, number: int) -> float:
        """Near 1 for the latest sentence, and 0 for the first or for none."""
        latest = self._index.header.next_number
        return max(0.0, 1 - (max(0, latest - 1 - number) / latest) ** 0.5)


def _kind(char: str) -> int:
    if char.isalnum():
        return _CHINESE if char > "\u2fff" else _DIGIT if char.isdigit() else _LETTER
    return _END if char in ENDS else _MARK


def _rarity(text: str, sounds: Sounds) -> float:
    total = 0.0
    for char in text:
        total += sounds.rarity(ord(char))
    return total


def _documents(numbers: list[int]) -> int:
    """About how many documents some sentences are from."""
    count, last = 0, -_APART - 1
    for number in sorted(numbers):
        if number - last > _APART:
            count += 1
        last = number
    return count


def _chinese(text: str) -> int:
    count = 0
    for char in text:
        if "\u3400" <= char <= "\u9fff":
            count += 1
    return count
