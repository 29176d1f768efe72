"""What a session can be asked to do differently, and the checks on what callers pass."""

from __future__ import annotations

from ..dicts.errors import OptionError, ShunshouError
from ..dicts.records import NamedTuple
from .input.layouts import KEYBOARDS, TABLES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    SymbolGroups = tuple[tuple[str, tuple[str, ...]], ...]

LAYOUTS = tuple(TABLES)
CONTEXT_LENGTH = 12  # characters before the cursor that steer a conversion
MAX_TEXT = 50_000_000  # characters in one call
PICK_KEYS = "1234567890"

# Each engine's habits, as the options in which they differ from ours.
PRESETS: dict[str, dict[str, Any]] = {
    "shunshou": {},
    "microsoft": {
        "space_opens": False,
        "shift_punctuation": False,
        "escape_clears": True,
        "caps_lock": "capitals",
        "candidates_at": "after",
    },
    "chewing": {
        "space_opens": False,
        "wide_signs": True,
        "finish_syllable": True,
        "shift_switches": False,
        "caps_lock": "lowercase",
        "candidates_at": "after",
        "window_keys": "paging",
        "page_size": 10,
    },
    "mcbopomofo": {
        "wide_signs": True,
        "finish_syllable": True,
        "shift_switches": False,
        "caps_lock": "lowercase",
        "capitals_commit": True,
        "candidates_at": "before",
    },
}


class Option(NamedTuple):
    """What menus, flags and forms need to know of one field of `Options`."""

    description: str
    values: tuple[object, ...] = (False, True)  # empty if they cannot be listed


_TABLE = {
    "layout": Option("The Zhuyin layout.", LAYOUTS),
    "toneless": Option("Tones are optional, and initials alone find words."),
    "fuzzy": Option("Forgive confused sounds, wrong tones and slips of the finger."),
    "mixed": Option("Numbers and English can be typed without switching."),
    "learn": Option("Learn from what is typed."),
    "complete": Option("Propose the rest of a sentence written before."),
    "simplified": Option("Write Simplified characters."),
    "associations": Option("Offer what may follow a commit."),
    "space_opens": Option("Space opens the candidate window."),
    "shift_punctuation": Option("< > ? ! : give Chinese marks."),
    "page_size": Option("Candidates on a page, from 1 to 10.", tuple(range(1, 11))),
    "keys": Option("The input method whose key habits to follow.", tuple(PRESETS)),
    "escape_clears": Option("Esc clears the whole preedit."),
    "finish_syllable": Option("Enter and the cursor keys do nothing until the open syllable has its tone."),
    "shift_switches": Option("A tap on Shift switches between Chinese and English."),
    "caps_lock": Option(
        "Caps Lock switches the language, or gives English in lowercase or in capitals.",
        ("switch", "lowercase", "capitals"),
    ),
    "capitals_commit": Option("A capital letter commits the preedit."),
    "wide_signs": Option("( ) ~ @ # $ % and the other signs are full-width."),
    "candidates_at": Option(
        "The window lists the words around, after or before the cursor.", ("around", "after", "before")
    ),
    "window_keys": Option(
        "In the window, Up and Down move a highlight, or Down pages and Up closes.", ("highlight", "paging")
    ),
    "selection_keys": Option("The keys that pick candidates, such as asdfghjkl.", ()),
    "keyboard": Option("The system's Latin layout. Zhuyin keeps its usual places on it.", tuple(KEYBOARDS)),
    "single_character": Option("Pick a character after each syllable, in a fixed order."),
    "symbols": Option("Your own groups for the symbol menu.", ()),
}


class Options(NamedTuple):
    """How a session behaves. `Engine.session` takes these by name, and `table` describes them."""

    layout: str = "daqian"
    toneless: bool = False
    fuzzy: bool = False
    mixed: bool = False
    learn: bool = True
    complete: bool = True
    simplified: bool = False
    associations: bool = False
    space_opens: bool = True
    shift_punctuation: bool = True
    page_size: int = 9
    keys: str = "shunshou"
    escape_clears: bool = False
    finish_syllable: bool = False
    shift_switches: bool = True
    caps_lock: str = "switch"
    capitals_commit: bool = False
    wide_signs: bool = False
    candidates_at: str = "around"
    window_keys: str = "highlight"
    selection_keys: str = PICK_KEYS
    keyboard: str = "qwerty"
    single_character: bool = False
    symbols: SymbolGroups = ()

    @staticmethod
    def table() -> dict[str, Option]:
        """Each field's description and values."""
        return dict(_TABLE)

    @staticmethod
    def checked(values: dict[str, Any]) -> Options:
        """Options from what a user gave. The rest follow the preset `keys`. Raises OptionError for a bad one."""
        values = {name: _checked(name, value) for name, value in values.items()}
        return Options(**PRESETS[values.get("keys", "shunshou")] | values)

    def changed(self, values: dict[str, Any]) -> Options:
        """With some new values. Whatever was set apart from the preset stays so under a new preset."""
        preset = Options.checked({"keys": self.keys})
        own = {name: value for name, value in self._asdict().items() if value != getattr(preset, name)}
        return Options.checked({"keys": self.keys} | own | values)


def checked_text(text: object) -> str:
    if not isinstance(text, str):
        raise TypeError(f"expected str, not {type(text).__name__}")
    if len(text) > MAX_TEXT:
        raise ShunshouError(f"the text is longer than the limit of {MAX_TEXT:,} characters; pass it in parts")
    return str.__str__(text)  # compiled code refuses a subclass, such as numpy's or an enum


def _checked(name: str, value: Any) -> Any:
    if name not in _TABLE:
        raise OptionError(f"unknown option {name!r}; the options are {', '.join(_TABLE)}")
    if name == "symbols":
        return _symbol_groups(value)
    allowed = _TABLE[name].values
    if name == "selection_keys":
        valid = isinstance(value, str) and 1 <= len(value) == len({key for key in value if "!" <= key <= "~"}) <= 10
        expected = "from 1 to 10 different keys, such as 'asdfghjkl'"
    elif isinstance(allowed[0], bool):
        valid, expected = isinstance(value, bool), "true or false"
    elif isinstance(allowed[0], int):
        valid, expected = type(value) is int and value in allowed, f"a number from {allowed[0]} to {allowed[-1]}"
    else:
        valid, expected = isinstance(value, str) and value in allowed, "one of " + ", ".join(map(str, allowed))
    if not valid:
        raise OptionError(f"{name} must be {expected}, not {value!r}")
    return checked_text(value) if isinstance(value, str) else value


def _symbol_groups(value: Any) -> SymbolGroups:
    """From a mapping of each group's name to a list of its symbols, or to a string with spaces between them."""
    try:
        groups = {
            checked_text(name): tuple(map(checked_text, items.split() if isinstance(items, str) else items))
            for name, items in dict(value).items()
        }
    except (TypeError, ValueError):
        raise OptionError(f"symbols must be a table, such as {{'星星' = '★ ☆'}}, not {value!r}") from None
    for name, items in groups.items():
        if not (name and items and all(items)):
            raise OptionError(f"the group {name!r} in symbols needs a name and symbols, none of them empty")
    return tuple(groups.items())
