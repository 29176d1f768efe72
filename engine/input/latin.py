"""The numbers, English words and addresses that `mixed` finds in a run of keys, and what each costs (log10).

Each becomes one edge, so that a whole phone number is weighed against the characters that some of its digits spell.
The costs were tuned with `benchmarks.noise`.
"""

from __future__ import annotations

import re
from functools import lru_cache

from ...dicts.english import word_score
from .symbols import as_typed

NUMBER_COST = -1.6
DIGIT_COST = -0.8
SEPARATOR_COST = -1.0  # between digits, in a number that has none of the forms below
LONG_COST = -1.0  # four decimals or more as a rule end in a character: 2.16504 is 2.16站
FORM_COST = -2.0
FORM_KEY_COST = -0.3  # a form leaves each key few choices
WORD_COST = -1.0
WORD_WEIGHT = 0.7  # of a word's own score
ADDRESS_COST = -1.0
RANDOM_KEY_COST = -1.3  # in an address, whose parts need not be words

_LONGEST_WORD = _LONGEST_NUMBER = 24
_DAY, _MONTH = r"(?:[0-2]?\d|3[01])", r"(?:0?\d|1[0-2])"
_FORM = re.compile(
    "|".join(
        [
            r"(?:0|886-?)9\d\d-?\d{3}-?\d{3}|0800-?\d{3}-?\d{3}",  # phones
            r"(?:\(?0[2-8]\d?\)|0[2-8]\d?-?)\d{3,4}-?\d{4}|\d{3,4}-\d{4}",
            r"[1-9]\d?(?:,\d{3})+(?:\.\d\d?)?|[1-9]\d?00+|\d\.\d",  # amounts
            rf"(?:19|20|1)\d\d(?P<between>[-./]){_MONTH}(?P=between){_DAY}|(?:19|20)\d\d|{_MONTH}/{_DAY}",  # dates
            r"[0-2]?\d(?::[0-5]\d){1,2}",  # times
            r"[vV]\d\d?(?:\.\d\d?){1,3}|\d\d?(?:\.\d\d?){2}|\d{1,3}(?:\.\d{1,3}){3}",  # versions, hosts
        ]
    )
)
_NUMBER = re.compile(r"\d+(?:[-./:]\d+|,\d{1,3}(?!\d))*")
_ITEM_NUMBER = re.compile(r"[1-9]\d?\.")  # of a list, where no Zhuyin comes before it
_LONG = re.compile(r"\.\d{4}")
_WORD = re.compile(r"[A-Z]?[a-z]+(?:'(?:[stdm]|re|ve|ll))?|[A-Z]+s?|[a-z][A-Z][a-z]+")
_ENDINGS = (
    "com|org|net|edu|gov|io|tw|jp|cn|hk|uk|co|cc|me|ai|app|dev|info|tv|ly|be|gl|py|js|pdf|txt|docx?|xlsx?|pptx?|jpg|png"
)
_ANCHOR = re.compile(rf":/|www\.|@|\.(?:{_ENDINGS})")  # rules out most runs quickly
_HOST, _PATH = (
    r"(?:[\w-]+\.)*[\w-]+",
    r"(?::\d+)?(?:/(?:[\w./%#+~:@=-]*[\w/#%+~=-])?)?(?:\?\w+=[\w./=&%#+~:@-]*(?<![.:]))?",
)
_ADDRESS = re.compile(
    rf"(?:https?|ftp|file|ssh):/(?:/(?:{_HOST}{_PATH})?)?|(?:www\.{_HOST}|{_HOST}\.(?:{_ENDINGS})){_PATH}"
    rf"|\w[\w.+-]*@{_HOST}",
    re.ASCII,
)
_PARTS = re.compile(r"[A-Za-z]+|\d+")
_KNOWN_PART = re.compile(rf"https?|www|html?|gmail|yahoo|hotmail|{_ENDINGS}")
# Each matches the end of a run, written backwards.
_LETTERS_BACK = re.compile(rf"[A-Za-z']{{1,{_LONGEST_WORD}}}")
_DIGITS_BACK = re.compile(rf"\d[\d,./:)-]{{0,{_LONGEST_NUMBER}}}[vV(]?")
_ADDRESS_BACK = re.compile(r"[\w./?=&%#+~:@-]+", re.ASCII)


def tokens_ending(keys: str, tones: str | None) -> list[tuple[str, float]]:
    """Each text that the last keys may be, with its cost. `tones` are the keys that end a syllable, if one must."""
    if _ITEM_NUMBER.fullmatch(keys):
        return [(keys, NUMBER_COST + DIGIT_COST * (len(keys) - 1) + SEPARATOR_COST)]
    keys = as_typed(keys)
    backwards = keys[::-1]
    tokens: list[tuple[str, float]] = []
    if tail := _LETTERS_BACK.match(backwards) or _DIGITS_BACK.match(backwards):
        tokens += _words_or_numbers(keys[-tail.end() :], tones)
    if (tail := _ADDRESS_BACK.match(backwards)) and _ANCHOR.search(run := keys[-tail.end() :]):
        tokens += [(text, _address_cost(text)) for text in _endings(run, tones) if _ADDRESS.fullmatch(text)]
    return tokens


@lru_cache(20_000)
def _words_or_numbers(run: str, tones: str | None) -> list[tuple[str, float]]:
    costs = [(text, _number_cost(text) if run[-1].isdigit() else _word_cost(text)) for text in _endings(run, tones)]
    return [(text, cost) for text, cost in costs if cost is not None]


def _endings(run: str, tones: str | None) -> list[str]:
    """A token starts where a syllable may have ended, or where the kind of character changes."""
    return [
        run[at:]
        for at in range(len(run))
        if not at or tones is None or run[at - 1] in tones or not run[at - 1].isalnum() or run[at].isupper()
    ]


def _word_cost(text: str) -> float | None:
    return WORD_COST + WORD_WEIGHT * word_score(text.lower().partition("'")[0]) if _WORD.fullmatch(text) else None


def _number_cost(text: str) -> float | None:
    if _FORM.fullmatch(text):
        return FORM_COST + FORM_KEY_COST * len(text)
    if _NUMBER.fullmatch(text):
        cost = NUMBER_COST + LONG_COST if _LONG.search(text) else NUMBER_COST
        return cost + sum([DIGIT_COST if key.isdigit() else SEPARATOR_COST for key in text])
    return None


def _address_cost(text: str) -> float:
    cost = ADDRESS_COST
    for part in _PARTS.findall(text):
        if part.isdigit():
            cost += NUMBER_COST + DIGIT_COST * len(part)
        elif not _KNOWN_PART.fullmatch(part):
            cost += max(WORD_WEIGHT * word_score(part.lower()), RANDOM_KEY_COST * (len(part) + 1))
    return cost
