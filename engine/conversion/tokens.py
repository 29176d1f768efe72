"""A text's words as callers see them: with their readings and offsets, and with Latin words and numbers whole."""

from __future__ import annotations

from ...dicts.codes import reading_of
from ...dicts.han import is_han
from ...dicts.lexicon import Word
from ...dicts.records import NamedTuple
from ..view import new_tuple

_JOINERS = ".'’-_@"  # inside one token: 3.14, don't, COVID-19, amy@example.com
_DIGIT_JOINERS = ",:/"  # and between digits: 2,400, 10:30
_EMOJI_JOINER = "\u200d"
_EMOJI_PARTS = _EMOJI_JOINER + "\ufe0f🏻🏼🏽🏾🏿"  # which change the emoji before them


class Token(NamedTuple):
    """A word, a number or a mark."""

    text: str
    reading: tuple[str, ...]  # a syllable for each character; empty for what is not Chinese
    start: int  # its offset in the whole text


def tokens_of(words: list[Word]) -> list[Token]:
    tokens: list[Token] = []
    readings: dict[str, tuple[str, ...]] = {}  # by code
    at = start = 0
    while at < len(words):
        word = words[at]
        if word.code:
            text, reading, at = word.text, readings.get(word.code), at + 1
            if reading is None:
                reading = readings[word.code] = reading_of(word.code)
        else:
            end = _end_of_run(words, at)
            text = word.text if end == at + 1 else "".join([part.text for part in words[at:end]])
            reading, at = (), end
        tokens.append(new_tuple(Token, (text, reading, start)))
        start += len(text)
    return tokens


def _end_of_run(words: list[Word], at: int) -> int:
    """Where the token ends that starts with a word that has no reading."""
    if not _is_alphanumeric(words, at):
        while at + 1 < len(words) and not words[at + 1].code and _one_emoji(words[at].text, words[at + 1].text):
            at += 1
        return at + 1
    while True:
        if _is_alphanumeric(words, at + 1):
            at += 1
        elif _is_alphanumeric(words, at + 2) and _joins(words[at].text, words[at + 1].text, words[at + 2].text):
            at += 2
        else:
            return at + 1


def _is_alphanumeric(words: list[Word], at: int) -> bool:
    if at >= len(words):
        return False
    word = words[at]
    return not word.code and (word.text.isalnum() or "\u0300" <= word.text <= "\u036f") and not is_han(word.text)


def _joins(before: str, mark: str, after: str) -> bool:
    return mark in _JOINERS or (mark in _DIGIT_JOINERS and before.isdigit() and after.isdigit())


def _one_emoji(char: str, following: str) -> bool:
    return following in _EMOJI_PARTS or (char == _EMOJI_JOINER and not following.isalnum())
