"""Forgetting a phrase for good. Only a salted hash stays, by which a merge knows not to bring it back."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Mapping

from .entry import ANYWHERE, BLOCKED, LEARNED, Context, UserEntry
from .profile import Profile


class Tombstones:
    """The hashes of forgotten phrases. They tell whether a text holds one, but not which there are.

    Each is named "salt:length:hash". Its value is 1, or 0 once the phrase is allowed again.
    """

    def __init__(self, notes: Mapping[str, float]) -> None:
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


def forget(profile: Profile, text: str, listed_codes: list[str]) -> None:
    """`listed_codes` are the readings under which the lexicon has the phrase: there it is blocked."""
    with profile.changing(wait=True):
        erase(profile, text, bool(listed_codes))
        profile.put_all([UserEntry(code, text, BLOCKED, {}) for code in listed_codes])
        marks = Tombstones(profile.forgotten.all())
        for mark in marks.of(text) or [marks.new(text)]:
            profile.forgotten.set(mark, 1)


def erase(profile: Profile, phrase: str, listed: bool) -> None:
    """Call inside a transaction."""
    profile.scrub()
    for entry in profile.entries(phrase):
        kept = erased(entry, phrase, listed)
        if kept is None:
            profile.delete(entry.code, entry.text)
        elif kept != entry:
            profile.put(kept)
    for sentence in [sentence for sentence in profile.sentences.all() if phrase in sentence]:
        profile.sentences.set(sentence, None)
    for part in [part for part in profile.biases.all() if part in phrase]:
        profile.biases.set(part, None)


def erased(entry: UserEntry, phrase: str, listed: bool) -> UserEntry | None:
    """What is left of an entry once a phrase is forgotten.

    A `listed` word is no secret, and may be as common as 的: what merely contains it stays.
    """
    if entry.text == phrase:
        return None
    if entry.state == LEARNED and entry.text in phrase:
        return _part_erased(entry, phrase, listed)
    return without(entry, _test_for(phrase, listed))


def without(entry: UserEntry, unwanted: Callable[[str], bool]) -> UserEntry | None:
    """An entry less what it holds of some phrases, alone or across its neighbours."""
    text = entry.text
    if entry.state == LEARNED and unwanted(text):
        return None
    kept = {
        (left, right): evidence
        for (left, right), evidence in entry.evidence.items()
        if not any(map(unwanted, {left, right, left + text, text + right, left + text + right} - {"", text}))
    }
    return entry._replace(evidence=kept)


def texts_in(entries: Iterable[UserEntry]) -> Iterable[str]:
    """Every run of text that some entries spell out."""
    for entry in entries:
        yield entry.text
        yield from [left + entry.text + right for left, right in entry.evidence if left or right]


def allow(profile: Profile, text: str) -> bool:
    """Lift a phrase's block and its hash. Returns whether it had either."""
    with profile.changing(wait=True):
        marks = Tombstones(profile.forgotten.all())
        blocks = [entry for entry in profile.named(text) if entry.state == BLOCKED]
        barred = marks.bar(text) or bool(blocks)
        for mark in marks.of(text) or ([marks.new(text)] if blocks else []):
            profile.forgotten.set(mark, 0)  # so that an older export cannot bar it again
        for entry in blocks:
            profile.delete(entry.code, text)
    return barred


def clear(profile: Profile) -> None:
    """Erase everything, the hashes too. The file stays, since other processes may have it open."""
    with profile.changing(wait=True):
        for entry in profile.entries():
            profile.delete(entry.code, entry.text)
        for counts in profile.counts.values():
            counts.clear()
        profile.scrub()


def _part_erased(entry: UserEntry, phrase: str, listed: bool) -> UserEntry | None:
    """A part goes whole, unless it is known to have been used elsewhere: then only its ties to the phrase go."""
    text = entry.text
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

    if all(map(could_be_inside, entry.evidence)):
        return None
    kept = {context: evidence for context, evidence in entry.evidence.items() if not is_tie(context)}
    if len(kept) < len(entry.evidence) and ANYWHERE in kept:  # the picks that spelled the phrase
        kept[ANYWHERE] = kept[ANYWHERE]._replace(weight=0.0)
    return without(entry._replace(evidence=kept), _test_for(phrase, listed))


def _test_for(phrase: str, listed: bool) -> Callable[[str], bool]:
    return lambda text: text == phrase if listed else phrase in text


def _mark(salt: str, text: str) -> str:
    import hashlib  # loads OpenSSL, which typing does not need

    return f"{salt}:{len(text)}:{hashlib.sha256((salt + text).encode('utf-8', 'replace')).hexdigest()[:32]}"
