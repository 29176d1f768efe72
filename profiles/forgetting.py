"""Forgetting a phrase for good. Only a salted hash stays, by which a merge knows not to bring it back."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Mapping

from .climate import SHIFTS
from .memory import ANYWHERE, BLOCKED, LEARNED, Context, Memory
from .profile import Profile

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# Topics of notes.
FORGOTTEN = "forgotten"  # the name is "salt:length:hash"; the value is 1, or 0 once the phrase is allowed again
SENTENCES = "sentence"


class Marks:
    """The hashes of forgotten phrases. They tell whether a text holds one, but not which there are."""

    def __init__(self, notes: Mapping[str, Any]) -> None:
        self.notes = notes
        self._salts: dict[int, set[str]] = {}  # by the phrases' length: ours, and those of merged profiles
        for name in notes:
            salt, _, rest = name.partition(":")
            if (length := rest.partition(":")[0]).isdecimal():
                self._salts.setdefault(int(length[:4]), set()).add(salt)

    def of(self, phrase: str) -> list[str]:
        """The marks of a phrase, whether it is still forgotten or allowed again."""
        return [mark for salt in self._salts.get(len(phrase), ()) if (mark := _mark(salt, phrase)) in self.notes]

    def bar(self, phrase: str) -> bool:
        """Whether a phrase is still forgotten."""
        return any(self.notes[mark] for mark in self.of(phrase))

    def found_in(self, texts: Iterable[str]) -> set[str]:
        """The forgotten phrases that occur in some texts."""
        if not self._salts:
            return set()
        runs = {text[at : at + size] for text in texts for size in self._salts for at in range(len(text) - size + 1)}
        return set(filter(self.bar, runs))

    def new(self, phrase: str) -> str:
        """A mark for a phrase, with a salt that is in use if there is one."""
        return _mark(min((min(salts) for salts in self._salts.values()), default=os.urandom(8).hex()), phrase)


def forget(profile: Profile, text: str, listed_keys: list[str]) -> None:
    """`listed_keys` are the readings under which the lexicon has the phrase: there it is blocked."""
    with profile.changing(wait=True):
        erase(profile, text, bool(listed_keys))
        profile.put_all([Memory(key, text, BLOCKED, {}) for key in listed_keys])
        marks = Marks(profile.notes(FORGOTTEN))
        for mark in marks.of(text) or [marks.new(text)]:
            profile.note(FORGOTTEN, mark, 1, scrub=True)


def erase(profile: Profile, phrase: str, listed: bool) -> None:
    """Call inside a transaction."""
    for memory in profile.memories(phrase):
        kept = erased(memory, phrase, listed)
        if kept is None:
            profile.delete(memory.code, memory.text, scrub=True)
        elif kept != memory:
            profile.put(kept)
    for sentence in [sentence for sentence in profile.notes(SENTENCES) if phrase in sentence]:
        profile.note(SENTENCES, sentence, None, scrub=True)
    for part in [part for part in profile.notes(SHIFTS) if part in phrase]:
        profile.note(SHIFTS, part, None)


def erased(memory: Memory, phrase: str, listed: bool) -> Memory | None:
    """What is left of a memory once a phrase is forgotten.

    A `listed` word is no secret, and may be as common as 的: what merely contains it stays.
    """
    if memory.text == phrase:
        return None
    if memory.state == LEARNED and memory.text in phrase:
        return _part_erased(memory, phrase, listed)
    return without(memory, _test_for(phrase, listed))


def without(memory: Memory, unwanted: Callable[[str], bool]) -> Memory | None:
    """A memory less what it holds of some phrases, alone or across its neighbours."""
    text = memory.text
    if memory.state == LEARNED and unwanted(text):
        return None
    kept = {
        (left, right): evidence
        for (left, right), evidence in memory.evidence.items()
        if not any(map(unwanted, {left, right, left + text, text + right, left + text + right} - {"", text}))
    }
    return memory._replace(evidence=kept)


def texts_in(memories: Iterable[Memory]) -> Iterable[str]:
    """Every run of text that some memories spell out."""
    for memory in memories:
        yield memory.text
        yield from [left + memory.text + right for left, right in memory.evidence if left or right]


def allow(profile: Profile, text: str) -> bool:
    """Lift a phrase's block and its hash. Returns whether it had either."""
    with profile.changing(wait=True):
        marks = Marks(profile.notes(FORGOTTEN))
        blocks = [memory for memory in profile.named(text) if memory.state == BLOCKED]
        barred = marks.bar(text) or bool(blocks)
        for mark in marks.of(text) or ([marks.new(text)] if blocks else []):
            profile.note(FORGOTTEN, mark, 0)  # so that an older export cannot bar it again
        for memory in blocks:
            profile.delete(memory.code, text)
    return barred


def clear(profile: Profile) -> None:
    """Erase everything, the hashes too. The file stays, since other processes may have it open."""
    with profile.changing(wait=True):
        for memory in profile.memories():
            profile.delete(memory.code, memory.text, scrub=True)
        for topic in profile.topics():
            for name in list(profile.notes(topic)):
                profile.note(topic, name, None, scrub=True)


def _part_erased(memory: Memory, phrase: str, listed: bool) -> Memory | None:
    """A part goes whole, unless it is known to have been used elsewhere: then only its ties to the phrase go."""
    text = memory.text
    places = [(phrase[:at], phrase[at + len(text) :]) for at in range(len(phrase)) if phrase.startswith(text, at)]

    def could_be_inside(context: Context) -> bool:
        left, right = context
        return any(
            (before.endswith(left) or left.endswith(before)) and (after.startswith(right) or right.startswith(after))
            for before, after in places
        )

    def is_tie(context: Context) -> bool:
        left, right = context
        return could_be_inside(context) and any((before and left) or (after and right) for before, after in places)

    if all(map(could_be_inside, memory.evidence)):
        return None
    kept = {context: evidence for context, evidence in memory.evidence.items() if not is_tie(context)}
    if len(kept) < len(memory.evidence) and ANYWHERE in kept:  # the picks that spelled the phrase
        kept[ANYWHERE] = kept[ANYWHERE]._replace(weight=0.0)
    return without(memory._replace(evidence=kept), _test_for(phrase, listed))


def _test_for(phrase: str, listed: bool) -> Callable[[str], bool]:
    return lambda text: text == phrase if listed else phrase in text


def _mark(salt: str, text: str) -> str:
    import hashlib  # loads OpenSSL, which typing does not need

    return f"{salt}:{len(text)}:{hashlib.sha256((salt + text).encode('utf-8', 'replace')).hexdigest()[:32]}"
