"""Shortcuts: any text, saved under a trigger. They are offered as candidates and never enter a sentence unasked.

A trigger is a reading, as syllables between spaces, or an abbreviation in ASCII. The profile counts each shortcut
under the name "trigger<TAB>text".
"""

from __future__ import annotations

from ..dicts.errors import ShunshouError
from ..dicts.records import NamedTuple
from ..dicts.syllables import parse_reading
from .entry import MAX_SYLLABLES
from .profile import Profile

MAX_LENGTH = 10_000  # characters of text
MAX_ABBREVIATION = 32


class Shortcut(NamedTuple):
    trigger: str
    text: str


def checked(trigger: str, text: str) -> Shortcut:
    """A shortcut as it is stored. Raises ShunshouError for a bad one."""
    text = text.replace("\r\n", "\n")
    if not text.strip() or len(text) > MAX_LENGTH:
        raise ShunshouError(f"a shortcut's text must have from 1 to {MAX_LENGTH:,} characters")
    for char in text:
        if (char < " " and char not in "\n\t") or "\x7f" <= char <= "\x9f" or "\ud800" <= char <= "\udfff":
            raise ShunshouError(f"a shortcut's text cannot hold the character {char!r}")
    return Shortcut(_checked_trigger(trigger), text)


def add(profile: Profile, trigger: str, text: str) -> bool:
    """Returns whether it is new."""
    name = "\t".join(checked(trigger, text))
    with profile.changing(wait=True):
        is_new = profile.shortcuts.get(name) is None
        profile.shortcuts.set(name, 1)
    return is_new


def remove(profile: Profile, trigger: str, text: str | None = None) -> int:
    """Erase one text of a trigger, or all of them. Returns how many there were."""
    trigger, text = _checked_trigger(trigger), text and text.replace("\r\n", "\n")
    with profile.changing(wait=True):
        found = [each for each in listing(profile) if each.trigger == trigger and text in (None, each.text)]
        for shortcut in found:
            profile.shortcuts.set("\t".join(shortcut), None)
            profile.scrub()
    return len(found)


def listing(profile: Profile) -> list[Shortcut]:
    """In the order of their triggers."""
    with profile.lock:
        return [Shortcut(*name.partition("\t")[::2]) for name in sorted(profile.shortcuts.all())]


def _checked_trigger(trigger: str) -> str:
    trigger = trigger.strip()
    if not trigger.isascii():
        if len(reading := parse_reading(trigger)) > MAX_SYLLABLES:
            raise ShunshouError(f"a shortcut's reading may have at most {MAX_SYLLABLES} syllables")
        return " ".join(reading)
    if not 0 < len(trigger) <= MAX_ABBREVIATION or not all("!" <= char <= "~" for char in trigger):
        raise ShunshouError(
            f"a shortcut needs a reading, or up to {MAX_ABBREVIATION} letters, digits and signs, not {trigger[:40]!r}"
        )
    return trigger.lower()
