"""Conversion between Chinese scripts and regional forms, through OpenCC."""

from collections.abc import Callable
from functools import cache

import opencc

from .errors import OptionError


@cache
def converter(configuration: str) -> Callable[[str], str]:
    try:
        return opencc.OpenCC(configuration).convert
    except RuntimeError as error:
        raise OptionError(f"OpenCC has no configuration {configuration!r}") from error


def simplified(text: str) -> str:
    """Character for character, so that positions in the text stay valid."""
    converted = converter("tw2s")(text)
    return converted if len(converted) == len(text) else text
