"""Conversion between Chinese scripts and regional forms, through OpenCC."""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import zip_longest

import opencc

from .errors import OptionError

# So read, these are not simplified. OpenCC sees no readings, and makes 土着 of 土著.
_KEPT = {"著": "ㄓㄨˋ", "乾": "ㄑㄧㄢˊ", "藉": "ㄐㄧˊ", "瞭": "ㄌㄧㄠˋ", "徵": "ㄓˇ"}


@cache
def converter(configuration: str) -> Callable[[str], str]:
    try:
        return opencc.OpenCC(configuration).convert
    except RuntimeError as error:
        raise OptionError(f"OpenCC has no configuration {configuration!r}") from error


def simplified(text: str, read: Callable[[str], Sequence[str]] | None = None) -> str:
    """Character for character, so that positions in the text stay valid. `read` gives a syllable for each."""
    encodable = text.encode(errors="replace").decode()  # OpenCC refuses a lone surrogate
    converted = converter("tw2s")(encodable)
    if len(converted) != len(text):
        return text
    syllables = read(text) if read and any(char in text for char in _KEPT) else ()
    if encodable == text and len(syllables) != len(text):
        return converted
    return "".join(
        [
            char if char != safe or (syllable and _KEPT.get(char) == syllable) else new
            for char, safe, new, syllable in zip_longest(text, encodable, converted, syllables[: len(text)])
        ]
    )
