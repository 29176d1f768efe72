"""Merges other entries into a profile. Nothing is added up, so merging the same ones again changes nothing."""

from __future__ import annotations

from collections.abc import Callable
from itertools import chain
from typing import Any

from ..entry import BLOCKED, LEARNED, SAVED, Evidence, UserEntry
from ..forgetting import Tombstones, erase, erased, texts_in
from ..profile import Profile
from .formats.native import BIASES, FORGOTTEN, SENTENCES, Contents


def merge(profile: Profile, incoming: Contents, is_listed: Callable[[str], bool]) -> dict[str, str]:
    """Call inside a transaction. Returns why each phrase that was not merged was left out."""
    notes = {topic: dict(values) for topic, values in incoming.notes.items()}
    ours = Tombstones(dict(profile.forgotten.all()))
    left_out = _adopt_marks(profile, ours, Tombstones(notes.pop(FORGOTTEN, {})), incoming, is_listed)
    clock = int(notes.get("profile", {}).get("clock", 0))
    entries = [_unless_weakened(m, profile.get(*m[:2])) for m in incoming.entries] if clock else incoming.entries
    entries = _on_one_clock(profile, entries, clock)

    # A hash does not say what was forgotten, but these entries do, if they hold it.
    if forgotten := ours.found_in(chain(texts_in(entries), notes.get(SENTENCES, ()))):
        left_out |= {m.text: "it was forgotten" for m in entries if m.text in forgotten and m.state != BLOCKED}
        entries = _without(entries, {phrase: is_listed(phrase) for phrase in forgotten})
        for phrase in forgotten:
            notes[SENTENCES] = {name: count for name, count in notes.get(SENTENCES, {}).items() if phrase not in name}
            notes[BIASES] = {name: shift for name, shift in notes.get(BIASES, {}).items() if name not in phrase}

    merged: dict[tuple[str, str], UserEntry] = {}
    for entry in entries:
        known = merged.get(entry[:2]) or profile.get(*entry[:2])
        if known and known.state == BLOCKED != entry.state:
            left_out[entry.text] = "it is blocked"
        elif entry.state == BLOCKED and known and known.state == SAVED:
            left_out[entry.text] = "it is saved here, so it was not blocked"
        elif entry.state == BLOCKED and ours.of(entry.text) and not ours.bar(entry.text):
            left_out[entry.text] = "it was unblocked here"
        elif (both := _combined(known, entry) if known else entry) != known:
            merged[entry[:2]] = both
    profile.put_all(list(merged.values()))
    for topic, counts in profile.counts.items():
        known_notes = counts.all() if topic in notes else {}
        for name, value in notes.get(topic, {}).items():
            if name not in known_notes or _outweighs(value, known_notes[name]):
                counts.set(name, value)
    return left_out


def _adopt_marks(
    profile: Profile, ours: Tombstones, theirs: Tombstones, incoming: Contents, is_listed: Callable[[str], bool]
) -> dict[str, str]:
    """Forget here what was forgotten there, unless the user has saved or unblocked it here."""
    if not (new := {mark: value for mark, value in theirs.notes.items() if mark not in ours.notes}):
        return {}
    left_out: dict[str, str] = {}
    entries = profile.entries()
    saved = {entry.text for entry in entries if entry.state == SAVED}
    blocks = [entry.text for entry in incoming.entries if entry.state == BLOCKED]
    for phrase in Tombstones(new).found_in([*texts_in(entries), *profile.sentences.all(), *blocks]):
        if phrase in saved or (ours.of(phrase) and not ours.bar(phrase)):
            left_out[phrase] = "it was forgotten there, but saved or unblocked here, so it stays"
            new |= dict.fromkeys(theirs.of(phrase), 0)
        else:
            erase(profile, phrase, is_listed(phrase))
    for mark, value in new.items():
        profile.forgotten.set(mark, value)
    return left_out


def _on_one_clock(profile: Profile, entries: list[UserEntry], clock: int) -> list[UserEntry]:
    """Each profile counts its own time. Move the one that is behind, so that every entry keeps its age."""
    lead = clock - profile.clock
    if lead > 0:
        theirs = {entry[:2]: entry for entry in entries}
        profile.put_all([_later(m, lead, theirs.get(m[:2])) for m in profile.entries() if m.evidence])
    return entries if lead >= 0 else [_later(m, -lead, profile.get(*m[:2])) for m in entries]


def _later(entry: UserEntry, lead: int, twin: UserEntry | None) -> UserEntry:
    """Evidence with its twin's date is a copy from the same history, so it is on that clock already."""
    dates = {context: found.clock for context, found in twin.evidence.items()} if twin else {}
    evidence = {
        context: found if dates.get(context) == found.clock else Evidence(found.weight, found.uses, found.clock + lead)
        for context, found in entry.evidence.items()
    }
    return UserEntry(entry.code, entry.text, entry.state, evidence)


def _combined(ours: UserEntry, theirs: UserEntry) -> UserEntry:
    """The stronger evidence in each context."""
    if theirs.state == BLOCKED:
        return theirs
    evidence = dict(ours.evidence)
    for context, other in theirs.evidence.items():
        mine = evidence.setdefault(context, other)
        weight, uses = max(mine.weight, other.weight, key=abs), max(mine.uses, other.uses)
        if (weight, uses) != mine[:2]:
            evidence[context] = Evidence(weight, uses, max(mine.clock, other.clock))
    return UserEntry(ours.code, ours.text, theirs.state if ours.state == LEARNED else ours.state, evidence)


def _unless_weakened(theirs: UserEntry, ours: UserEntry | None) -> UserEntry:
    """A contradiction lessens evidence and leaves its date, and an older export must not undo that."""
    weakened = {
        context: mine
        for context, mine in (ours.evidence.items() if ours else ())
        if (other := theirs.evidence.get(context)) and mine.clock == other.clock and mine.uses <= other.uses
    }
    return theirs._replace(evidence=theirs.evidence | weakened) if weakened else theirs


def _without(entries: list[UserEntry], forgotten: dict[str, bool]) -> list[UserEntry]:
    """`forgotten` says of each phrase whether the lexicon lists it. Only one that shares a character can matter."""
    holding: dict[str, set[str]] = {}
    for phrase in forgotten:
        for char in phrase:
            holding.setdefault(char, set()).add(phrase)

    def rest(entry: UserEntry) -> UserEntry | None:
        near = holding.keys() & set("".join(chain([entry.text], *entry.evidence)))
        kept: UserEntry | None = entry
        for phrase in sorted({phrase for char in near for phrase in holding[char]}):
            kept = kept and erased(kept, phrase, forgotten[phrase])
        return kept

    return list(filter(None, map(rest, entries)))


def _outweighs(theirs: Any, ours: Any) -> bool:
    return not isinstance(theirs, str) and not isinstance(ours, str) and abs(theirs) > abs(ours)
