"""Finds what the lexicon lacks in a commit: words that were spelled out by picks, and words often typed together."""

from __future__ import annotations

from ...dicts.codes import code_of, length_of, reading_of
from ...dicts.lexicon import Word
from ...dicts.secrets import CHINESE_NUMERALS
from ...profiles.user_model import UserModel

Range = tuple[int, int]  # of words

# Characters that join words rather than make them.
_FUNCTION_WORDS = frozenset(
    "的得地了著在再是他她它牠妳你我們和跟與及或就也都要會把被嗎呢吧啊啦又很不沒這那個有說去到給讓對從"
)
_LONGEST = 6  # characters in a spelled word
_BOUND = -3.9  # log10 frequency below which a lone character is likely part of its neighbour
_BOUND_TO_TWO = -4.4  # the same, beside two or more picks, which make a word by themselves

_OFTEN = 3  # times that words are typed together before they become a phrase
_MOST_WORDS = 3  # in a phrase, unless it is a whole clause
_PHRASE_LENGTHS = range(3, 11)  # two characters would too often be a common word's homophone, as 會以 is


def code_through(words: list[Word]) -> str:
    return code_of(tuple(syllable for word in words for syllable in reading_of(word.code)))


def text_of(words: list[Word]) -> str:
    return "".join([word.text for word in words])


def can_be_part(word: Word) -> bool:
    """Whether a word may be part of a new one."""
    return length_of(word.code) == len(word.text) and word.text not in _FUNCTION_WORDS


def is_bound(word: Word, bound: float = _BOUND) -> bool:
    """Whether a word is a character that seldom stands by itself."""
    return len(word.text) == 1 and word.frequency < bound and can_be_part(word)


def spelled_words(words: list[Word], spelled: list[bool]) -> list[Range]:
    """The runs of words that make a new one. `spelled` marks those with a character that was picked by itself."""
    ranges: list[Range] = []
    end = 0
    for first in range(len(words)):
        if first < end or not (spelled[first] and can_be_part(words[first])):
            continue
        floor, end = end, first + 1
        while end < len(words) and spelled[end] and can_be_part(words[end]):
            end += 1
        bound = _BOUND if end - first == 1 else _BOUND_TO_TWO
        start = first
        while start > floor and is_bound(words[start - 1], bound):
            start -= 1
        while end < len(words) and (is_bound(words[end], bound) or (spelled[end] and can_be_part(words[end]))):
            end += 1
        text = text_of(words[start:end])
        if end - start > 1 and len(text) <= _LONGEST and not _holds_number(text):
            ranges.append((start, end))
    return ranges


def frequent_runs(user_model: UserModel, words: list[Word], step: int = 1) -> list[Range]:
    """Count a commit's runs of words, and return the longest that have now been typed often. -1 takes it back."""
    often: list[Range] = []
    for start, end in _runs(words):
        text = text_of(words[start:end])
        is_often = len(text) in _PHRASE_LENGTHS and user_model.count_run(text, step) >= _OFTEN
        if is_often and not _holds_number(text) and not overlaps((start, end), often):
            often.append((start, end))
    return often


def overlaps(run: Range, others: list[Range]) -> bool:
    return any(start < run[1] and run[0] < end for start, end in others)


def _runs(words: list[Word]) -> list[Range]:
    """Each whole clause, and each few words that neither start nor end with a function word. Longest first."""
    runs: list[Range] = []
    start = 0
    for end in range(len(words) + 1):
        if end == len(words) or length_of(words[end].code) != len(words[end].text):
            if end - start > 1:
                runs.append((start, end))
            inner = [at for at in range(start, end) if words[at].text not in _FUNCTION_WORDS]
            for size in range(min(_MOST_WORDS, end - start - 1), 1, -1):
                runs += [(at, at + size) for at in inner if at + size - 1 in inner]
            start = end + 1
    return runs


def _holds_number(text: str) -> bool:
    """Two numerals side by side may be part of a secret that was typed in pieces."""
    return any(text[at] in CHINESE_NUMERALS and text[at + 1] in CHINESE_NUMERALS for at in range(len(text) - 1))
