"""The rows of an inverted index: each lists the sentences that have one *term*, oldest first.

There are three kinds of term: a hash of the sounds of two neighbouring characters, the initials of two near the start
of a clause, and a Latin word. Beside a sentence's number stands a short hash of how the two characters are spelt, so
that one row serves both a search by sound and a search by text.
"""

from __future__ import annotations

from array import array

from ...dicts.secrets import latin_spans
from .sentences import EDGE
from .sounds import Sounds

ANY_SPELLING = -1
CLAUSE_START = 4  # characters of a clause whose initials are terms
_SPELLING_BITS = 8
_SPELLINGS = 1 << _SPELLING_BITS
MAX_NUMBER = (1 << 32 - _SPELLING_BITS) - 1  # of a sentence, so that a posting fits 32 bits
_PAIR_TERMS = 16_381  # a prime. With the spelling's hash, two pairs in four million look alike
_LETTERS = 37  # of Zhuyin


def postings_of(sentences: dict[int, str], sounds: Sounds) -> dict[str, bytes]:
    """By term, the postings of some numbered sentences."""
    most = 2 * sum(map(len, sentences.values())) + 1
    terms, postings = array("i", bytes(4 * most)), array("I", bytes(4 * most))
    words: dict[str, array[int]] = {}
    count, start_length = 0, CLAUSE_START
    for number, sentence in sentences.items():
        text = EDGE + sentence
        initials = sounds.initials(text)
        posting, syllables = number << _SPELLING_BITS, 0
        for at in range(1, len(text)):
            terms[count], postings[count] = pair_term(text, at, sounds), posting | spelling(text, at)
            count += 1
            syllables = 0 if initials[at] == " " else syllables + 1
            if 2 <= syllables <= start_length:
                terms[count], postings[count] = initials_term(initials, at, syllables), posting
                count += 1
        for start, end in latin_spans(sentence):
            words.setdefault(word_term(sentence[start:end]), array("I")).append(posting)
    return _by_term(terms[:count], postings) | {term: row.tobytes() for term, row in words.items()}


def pair_term(text: str, at: int, sounds: Sounds) -> int:
    """For the two characters that end at a place."""
    return (613 * sounds.symbol(ord(text[at - 1])) + sounds.symbol(ord(text[at]))) % _PAIR_TERMS


def spelling(text: str, at: int) -> int:
    return (31 * ord(text[at - 1]) + ord(text[at])) % _SPELLINGS


def initials_term(initials: str, at: int, syllables: int) -> int:
    """For the two initials that end at a place, so many syllables into their clause."""
    first, second = ord(initials[at - 1]) - ord("ㄅ"), ord(initials[at]) - ord("ㄅ")
    return _PAIR_TERMS + ((syllables - 2) * _LETTERS + first) * _LETTERS + second


def word_term(word: str) -> str:
    return f"word {word}"


def numbers_in(row: bytes, wanted: int, among: list[int] | None) -> list[int]:
    """A row's sentences that have the wanted spelling, and that are among some others if those are given."""
    postings = _unpacked(row)
    numbers: list[int] = []
    last, other, at, any_spelling = -1, -1, 0, wanted == ANY_SPELLING
    for place in range(len(postings)):
        number = postings[place] >> _SPELLING_BITS
        if number != last and (any_spelling or postings[place] & (_SPELLINGS - 1) == wanted):
            last = number
            while among is not None and other < number and at < len(among):
                other, at = among[at], at + 1
            if among is None or other == number:
                numbers.append(number)
    return numbers


def without(row: bytes, postings: bytes) -> bytes:
    """A row less the sentences of some postings."""
    from bisect import bisect_left

    kept = array("I", _unpacked(row).tobytes())
    for posting in _unpacked(postings):
        first = posting - posting % _SPELLINGS
        del kept[bisect_left(kept, first) : bisect_left(kept, first + _SPELLINGS)]
    return kept.tobytes()


def _unpacked(row: bytes) -> memoryview:
    """A damaged row may end in part of a posting."""
    return memoryview(row)[: len(row) & ~3].cast("I")


def _by_term(terms: array[int], postings: array[int]) -> dict[str, bytes]:
    """A counting sort, which is far faster than appending to a list for each term."""
    places = array("i", bytes(4 * (_PAIR_TERMS + CLAUSE_START * _LETTERS * _LETTERS)))
    used: list[int] = []
    for at in range(len(terms)):
        if not places[terms[at]]:
            used.append(terms[at])
        places[terms[at]] += 1
    end = 0
    for term in used:  # from the size of each row to its start
        places[term], end = end, end + places[term]
    packed = array("I", bytes(4 * len(terms)))
    ordered = memoryview(packed)
    for at in range(len(terms)):
        ordered[places[terms[at]]] = postings[at]
        places[terms[at]] += 1
    rows: dict[str, bytes] = {}
    data, start = packed.tobytes(), 0
    for term in used:
        rows[str(term)], start = data[4 * start : 4 * places[term]], places[term]
    return rows
