"""Forgetting a phrase for good. Only a salted hash stays, by which a merge knows not to bring it back."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Mapping

from ..dicts.lexicon import MAX_WORD, Lexicon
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

    def bars_sentence(self, sentence: str, lexicon: Lexicon) -> bool:
        """Whether forgetting would have erased it."""
        return any(holds(sentence, phrase, lexicon) for phrase in self.found_in([sentence]))

    def new(self, phrase: str) -> str:
        """A mark for a phrase, with a salt that is in use if there is one."""
        return _mark(min((min(salts) for salts in self._salts.values()), default=os.urandom(8).hex()), phrase)


def forget(profile: Profile, text: str, lexicon: Lexicon, *, by_key: bool = False) -> int:
    """Erase a phrase, and block it if it is built in. Returns the number of sentences that were erased.

    One keystroke must not cost thousands of sentences, so `by_key` leaves those that hold a built-in word.
    """
    listed = lexicon.readings(text)
    thorough = not (by_key and listed)

    def forget_in(profile: Profile) -> int:
        _erase_entries(profile, text, lexicon)
        profile.put_all([UserEntry(word.code, text, BLOCKED, {}) for word in listed])
        return _erase_texts(profile, text, lexicon) if thorough else 0

    def again(profile: Profile) -> None:
        if Tombstones(profile.forgotten.all()).bar(text):  # unless it has been saved since
            forget_in(profile)

    with profile.changing(wait=True):
        marks = Tombstones(profile.forgotten.all())
        for mark in marks.of(text) or ([marks.new(text)] if thorough else []):
            profile.forgotten.set(mark, 1)
        profile.scrub(again)
        return forget_in(profile)


def erase(profile: Profile, phrase: str, lexicon: Lexicon) -> None:
    """Erase a phrase that was forgotten in another profile. Call inside a transaction."""
    profile.scrub()
    _erase_entries(profile, phrase, lexicon)
    _erase_texts(profile, phrase, lexicon)


def holds(sentence: str, phrase: str, lexicon: Lexicon) -> bool:
    """Whether a sentence goes when a phrase is forgotten.

    A character is no secret, and takes none with it. A built-in word takes those in which it is a word of its own:
    大學 takes 我在大學教書, but neither 我是大學生 nor 擴大學習.
    """
    if len(phrase) == 1 or phrase not in sentence:
        return False
    if not lexicon.readings(phrase):
        return True
    starts = [at for at in range(len(sentence)) if sentence.startswith(phrase, at)]
    return any(_is_own_word(sentence, start, start + len(phrase), lexicon) for start in starts)


def erased(entry: UserEntry, phrase: str, lexicon: Lexicon) -> UserEntry | None:
    """What is left of an entry once a phrase is forgotten.

    A character or a built-in word is no secret, and may be as common as 的: what merely contains it stays.
    """
    if entry.text == phrase:
        return None
    listed = _is_listed(phrase, lexicon)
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


def _erase_entries(profile: Profile, phrase: str, lexicon: Lexicon) -> None:
    changed: list[UserEntry] = []
    for entry in profile.entries(phrase):
        kept = erased(entry, phrase, lexicon)
        if kept is None:
            profile.delete(entry.code, entry.text)
        elif kept != entry:
            changed.append(kept)
    profile.put_all(changed)
    for part in [part for part in profile.biases.all() if part in phrase]:
        profile.biases.set(part, None)


def _erase_texts(profile: Profile, phrase: str, lexicon: Lexicon) -> int:
    """Erase the shortcuts and the sentences that hold a phrase. Returns the number of sentences."""
    unwanted = _test_for(phrase, _is_listed(phrase, lexicon))
    for name in [name for name in profile.shortcuts.all() if unwanted(name.partition("\t")[2])]:
        profile.shortcuts.set(name, None)
    gone = {text: -count for text, count in profile.sentences.all().items() if holds(text, phrase, lexicon)}
    profile.sentences.add_all(gone)
    return len(gone)


def _is_listed(phrase: str, lexicon: Lexicon) -> bool:
    return len(phrase) == 1 or bool(lexicon.readings(phrase))


def _is_own_word(sentence: str, start: int, end: int, lexicon: Lexicon) -> bool:
    """Whether a word neither lies inside a longer one nor is shared out between two."""
    firsts = range(max(0, end - MAX_WORD), start + 1)
    lasts = range(end, min(len(sentence), start + MAX_WORD) + 1)

    def is_word(first: int, last: int) -> bool:
        return (first < start or last > end) and bool(lexicon.readings(sentence[first:last]))

    if any(is_word(first, last) for first in firsts for last in lasts):
        return False
    return not any(
        any(is_word(first, cut) for first in firsts) and any(is_word(cut, last) for last in lasts)
        for cut in range(start + 1, end)
    )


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
