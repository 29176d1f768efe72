"""Traditional Chinese for the front ends, through gettext.

A front end marks its own strings with `_`. The library speaks English only, so its notices, warnings and errors go
through `translate`, which finds the catalogue's template that a finished message was made from.
"""

from __future__ import annotations

import gettext
import os
import re
import sys
from functools import cache, cached_property
from string import Formatter

LOCALES = os.path.join(os.path.dirname(__file__), "data", "locale")
_TRADITIONAL = re.compile(r"zh([_-](TW|HK|MO|Hant)\b|_Hant_)", re.IGNORECASE)
_LONGEST_MESSAGE = 600  # a path and two quoted phrases fit; matching a longer one could be slow


def _(message: str) -> str:
    """A front end's string in the user's language. Fill in values afterwards: `_("{n} rows").format(n=3)`."""
    return message if language() == "en" else _catalogue().gettext(message)


def translatable(message: str) -> str:
    """Mark a string in a table for the catalogue. Pass it to `_` when it is shown."""
    return message


def translate(message: str) -> str:
    """A notice, warning or error from the library in the user's language. An unknown one stays as it is."""
    if not message or len(message) > _LONGEST_MESSAGE or language() == "en":
        return message
    catalogue = _catalogue()
    for pattern, template in catalogue.templates:
        if match := pattern.fullmatch(message):
            # A field may be a message itself, as the cause is in "FILE: cannot be imported: CAUSE".
            # A single word is a name, such as that of the setting `fuzzy`.
            fields = [translate(field) if " " in field else field for field in match.groups()]
            return catalogue.gettext(template).format(*fields)
    return message


def language() -> str:
    """Either "zh_TW" or "en", by gettext's environment variables or else by Windows's display language."""
    preferred = next(filter(None, map(os.environ.get, ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))), "")
    if not preferred and sys.platform == "win32":
        import ctypes
        import locale

        preferred = locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    for name in preferred.split(":"):
        if _TRADITIONAL.match(name):
            return "zh_TW"
        if name.startswith(("en", "C")):
            break
    return "en"


class _Catalogue(gettext.GNUTranslations):
    _catalog: dict[str, str]

    @cached_property
    def templates(self) -> list[tuple[re.Pattern[str], str]]:
        """The messages as patterns that take any text for {0}, {1} and so on. The most specific comes first."""
        parsed = {message: list(Formatter().parse(message)) for message in self._catalog if message}
        patterns = {
            message: "".join(re.escape(text) + ("(.*?)" if field else "") for text, field, *_rest in parts)
            for message, parts in parsed.items()
            if all(field is None or field.isdigit() for _text, field, *_rest in parts)
        }
        by_length = sorted(patterns, key=lambda message: -sum(len(part[0]) for part in parsed[message]))
        return [(re.compile(patterns[message], re.DOTALL), message) for message in by_length]


@cache
def _catalogue() -> _Catalogue:
    return gettext.translation("shunshou", LOCALES, ["zh_TW"], _Catalogue)
