"""Finds the places in the stored sentences that end as a fragment does, and how most of them go on."""

from __future__ import annotations

from .cues import REPEAT_POWER
from .index import Index, Sentence
from .sentences import EDGE, GAP

LONGEST = 40  # characters in one proposal
DEPTH = 16  # the longest context that is compared
_SAMPLE = 12  # sentences that are read for each length of context: the latest ones
_ENOUGH = 24  # sentences, after which shorter contexts are not read
_COMPARED = 32  # characters of the fragment that count for likeness
_LIKENESS_VOTES = 3.0  # more for a sentence that starts just like the fragment
_ESCAPE = 6.0  # votes that a context of one character leaves to shorter ones; a longer context leaves fewer


class Match:
    """One place."""

    def __init__(self, sentence: Sentence, at: int, length: int, likeness: float, weight: float) -> None:
        self.rest = sentence.text[at : at + LONGEST + 1]  # how it goes on
        self.before = sentence.text[max(0, at - length - 1)]  # the character before the context
        self.length = length  # of the context that it shares with the fragment
        self.likeness = likeness  # the share of the fragment before that context which the sentence has too
        self.at, self.count, self.number = at, sentence.times, sentence.number
        self.weight = weight  # the places that it stands for in a sample
        self.vote = weight * sentence.times**REPEAT_POWER * (1 + _LIKENESS_VOTES * likeness)
        self.agreed = 0  # characters that it shares with the consensus


def contexts_of(index: Index, context: str) -> list[list[int]]:
    """The sentences that have a text's last two characters, those that have its last three, and so on while any do."""
    found: list[list[int]] = []
    for at in range(len(context) - 1, 0, -1):
        numbers = index.with_pair(context, at, found[-1] if found else None)
        if not numbers:
            break
        found.append(numbers)
    return found


def matches_of(index: Index, fragment: str, contexts: list[list[int]]) -> list[Match]:
    """A sample of the places, with votes that add up to less than 1. Those with the longest context come first."""
    weights: dict[int, float] = {}
    longer: list[int] = []
    for numbers in reversed(contexts):
        if len(weights) >= _ENOUGH:
            break
        known = set(longer)
        fresh = [number for number in numbers[-_SAMPLE - len(longer) :] if number not in known][-_SAMPLE:]
        for number in fresh:
            weights[number] = (len(numbers) - len(longer)) / len(fresh)
        longer = numbers
    by_length: dict[int, list[Match]] = {}
    context = fragment[-DEPTH:]
    pair, pairs = context[-2:], [fragment[end - 2 : end] for end in range(len(fragment), 1, -1)[:_COMPARED]]
    for sentence in index.sentences(list(weights)):
        text = sentence.text
        at = text.find(pair)
        while at >= 0:
            length = _shared_end(text, at + 2, context)
            likeness = _likeness(text[: at + 2 - length], pairs[length:])
            by_length.setdefault(length, []).append(Match(sentence, at + 2, length, likeness, weights[sentence.number]))
            at = text.find(pair, at + 1)
    matches: list[Match] = []
    left = 1.0
    for length in sorted(by_length, reverse=True):  # as in Witten-Bell smoothing
        total = _ESCAPE / length
        for match in by_length[length]:
            total += match.vote
        for match in by_length[length]:
            match.vote *= left / total
            matches.append(match)
        left *= _ESCAPE / length / total
    return matches


def consensus(matches: list[Match]) -> str:
    """Follow the most votes at each fork, up to the end of the sentence or a gap."""
    path = ""
    while matches and len(path) < LONGEST:
        at = len(path)
        votes: dict[str, float] = {}
        for match in matches:
            char = match.rest[at : at + 1]
            votes[char] = votes.get(char, 0.0) + match.vote
        char = max(votes, key=votes.__getitem__)
        if char in (EDGE, GAP):
            break
        path += char
        matches = [match for match in matches if match.rest.startswith(path)]
        for match in matches:
            match.agreed = len(path)
    return path


def _likeness(text: str, pairs: list[str]) -> float:
    """About the share of some pairs of characters that a text has. It sees past a name or a number that differs."""
    shared = 0
    for pair in pairs:
        if pair in text:
            shared += 1
    return shared / (len(pairs) + 2.0)


def _shared_end(text: str, end: int, context: str) -> int:
    """How many characters text[:end] and a context have in common at their ends."""
    length, most = 0, min(end, len(context))
    while length < most and text[end - 1 - length] == context[len(context) - 1 - length]:
        length += 1
    return length
