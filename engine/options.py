"""What a session can be asked to do differently, and the checks on what callers pass."""

from __future__ import annotations

from ..dicts.errors import OptionError, ShunshouError
from ..dicts.records import NamedTuple
from .input.layouts import TABLES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

LAYOUTS = tuple(TABLES)
CONTEXT_LENGTH = 12  # characters before the cursor that steer a conversion
MAX_TEXT = 50_000_000  # characters in one call


class Options(NamedTuple):
    """How a session behaves. `Engine.session` takes these by name."""

    layout: str = "daqian"
    toneless: bool = False  # tones are optional, and initials alone find words
    fuzzy: bool = False  # forgive confused sounds, wrong tones and slips of the finger
    mixed: bool = False  # keys that make no good Zhuyin stay Latin
    learn: bool = True
    complete: bool = True  # propose the rest of a sentence written before, and store sentences for that
    simplified: bool = False
    associations: bool = False  # offer what may follow a commit
    space_opens: bool = True  # Space opens the candidate window; else it is a space
    shift_punctuation: bool = True  # < > ? ! : give ，。？！：; else only Ctrl with , . ; ' gives Chinese marks
    page_size: int = 9

    @staticmethod
    def checked(values: dict[str, Any]) -> Options:
        """Options from names and values that a user gave. Raises OptionError for a bad one."""
        for name, value in values.items():
            if name not in Options._fields:
                raise OptionError(f"unknown option {name!r}; the options are {', '.join(Options._fields)}")
            if name == "layout":
                valid, expected = isinstance(value, str) and value in LAYOUTS, "one of " + ", ".join(LAYOUTS)
            elif name == "page_size":
                valid, expected = type(value) is int and 1 <= value <= 10, "a number from 1 to 10"
            else:
                valid, expected = isinstance(value, bool), "true or false"
            if not valid:
                raise OptionError(f"{name} must be {expected}, not {value!r}")
        return Options(**values)


def checked_text(text: object) -> str:
    if not isinstance(text, str):
        raise TypeError(f"expected str, not {type(text).__name__}")
    if len(text) > MAX_TEXT:
        raise ShunshouError(f"the text is longer than the limit of {MAX_TEXT:,} characters; pass it in parts")
    return str.__str__(text)  # compiled code refuses a subclass, such as numpy's or an enum
