"""Merges a file's contents into a profile. Nothing is added up, so merging the same file again changes nothing."""

from __future__ import annotations

from collections import Counter
from itertools import chain
from operator import itemgetter
from typing import NamedTuple

from ...dicts.codes import reading_of
from ...dicts.errors import FileError
from ...dicts.lexicon import Lexicon
from .. import shortcuts
from ..entry import BLOCKED, IMPORTED, LEARNED, SAVED, Evidence, Name, UserEntry, epoch_of
from ..forgetting import Tombstones, erase, erased, holds, texts_in
from ..profile import Profile
from .formats.native import BIASES, FORGOTTEN, SENTENCES, Contents, Notes
from .results import Changes

MAX_HOMOPHONES = 10_000  # in one file; storing each takes time in proportion to the others
_EXAMPLES = 100
_BATCH = 2_000  # entries with neighbouring codes that are stored at once, in memory that the processor has cached
_STRENGTH = {LEARNED: 0, IMPORTED: 1, SAVED: 2}


class Merged(NamedTuple):
    changes: Changes
    left_out: dict[str, str]  # why each phrase that was not merged was left out


def merge(profile: Profile, lexicon: Lexicon, incoming: Contents, source: object) -> Merged:
    """In one transaction. `source` names the file in an error."""
    for code, count in Counter([entry.code for entry in incoming.entries]).most_common(1):
        if count > MAX_HOMOPHONES:
            reading = " ".join(reading_of(code))
            raise FileError(f"{source}: more than the limit of {MAX_HOMOPHONES:,} rows have the reading {reading}")

    with profile.changing(wait=True):
        notes = {topic: dict(values) for topic, values in incoming.notes.items()}
        ours = Tombstones(dict(profile.forgotten.all()))
        left_out = _adopt_marks(profile, ours, Tombstones(notes.pop(FORGOTTEN, {})), incoming, lexicon)
        entries = _on_one_clock(profile, incoming.entries, int(notes.get("profile", {}).get("clock", 0)))

        # A hash does not say what was forgotten, but the incoming texts do, if they hold it.
        texts = chain(texts_in(entries), notes.get(SENTENCES, ()), (text for _, text in incoming.shortcuts))
        if forgotten := ours.found_in(texts):
            offered = [entry.text for entry in entries if entry.state != BLOCKED]
            offered += [text for _, text in incoming.shortcuts]
            left_out |= {text: "it was forgotten" for text in offered if text in forgotten}
            entries = _without(entries, forgotten, lexicon)
            for phrase in forgotten:
                notes[SENTENCES] = {
                    text: count for text, count in notes.get(SENTENCES, {}).items() if not holds(text, phrase, lexicon)
                }
                notes[BIASES] = {part: bias for part, bias in notes.get(BIASES, {}).items() if part not in phrase}

        stored = {(entry.code, entry.text): entry for entry in profile.entries()}
        merged = _merged_entries(stored, entries, ours, left_out)
        ordered = sorted(merged.values(), key=itemgetter(0))
        for at in range(0, len(ordered), _BATCH):
            profile.put_all(ordered[at : at + _BATCH])
        deleted = _delete(profile, stored, incoming)
        new_shortcuts = [
            (text, trigger)
            for trigger, text in incoming.shortcuts
            if text not in forgotten and shortcuts.add(profile, trigger, text)
        ]
        _merge_notes(profile, notes)
        # The user model shares one probability among the imported phrases.
        kept = [entry for name, entry in stored.items() if name not in merged and name not in deleted]
        imported = {entry.text for entry in chain(kept, merged.values()) if entry.state == IMPORTED}
        profile.totals.set("imported", len(imported) or None)
    return Merged(_changes(stored, merged, deleted, new_shortcuts), left_out)


def copy_in_memory(profile: Profile) -> Profile:
    """A profile to try a merge on."""
    copy = Profile()
    with profile.lock, copy.changing():
        copy.put_all(profile.entries())
        _merge_notes(copy, {topic: dict(counts.all()) for topic, counts in profile.counts.items()})
    return copy


def _merged_entries(
    stored: dict[Name, UserEntry], entries: list[UserEntry], marks: Tombstones, left_out: dict[str, str]
) -> dict[Name, UserEntry]:
    """The entries to write. What the user saved, blocked or unblocked here stays so, and `left_out` is told."""
    merged: dict[Name, UserEntry] = {}
    for entry in entries:
        name = entry.code, entry.text
        known = merged.get(name) or stored.get(name)
        if entry.state != BLOCKED:
            if not known:
                merged[name] = entry
            elif known.state == BLOCKED:
                left_out[entry.text] = "it is blocked"
            elif (both := _combined(known, entry)) != known:
                merged[name] = both
        elif known and known.state == SAVED:
            left_out[entry.text] = "it is saved here, so it was not blocked"
        elif marks.of(entry.text) and not marks.bar(entry.text):
            left_out[entry.text] = "it was unblocked here"
        elif entry != known:
            merged[name] = entry
    return merged


def _delete(profile: Profile, stored: dict[Name, UserEntry], incoming: Contents) -> set[Name]:
    """What another engine's user deleted goes here too, unless it is saved here or the file has it elsewhere."""
    deleted = {name for name in incoming.deleted if name in stored and stored[name].state in (LEARNED, IMPORTED)}
    if deleted:
        deleted -= {entry[:2] for entry in incoming.entries}
    for code, text in deleted:
        profile.delete(code, text)
    return deleted


def _merge_notes(profile: Profile, notes: Notes) -> None:
    for topic, counts in profile.counts.items():
        known = counts.all() if topic in notes else {}
        for name, value in notes.get(topic, {}).items():
            if name not in known or abs(value) > abs(known[name]):
                counts.set(name, value)


def _changes(
    stored: dict[Name, UserEntry],
    merged: dict[Name, UserEntry],
    deleted: set[Name],
    new_shortcuts: list[tuple[str, str]],
) -> Changes:
    """Phrases are counted once, under however many readings they are stored."""
    known = {text for _, text in stored}
    added = {text for _, text in merged if text not in known}
    changed = {text for _, text in chain(merged, deleted) if text in known} if known else ()
    codes: dict[str, str] = {}
    for code, text in merged:
        if len(codes) == _EXAMPLES:
            break
        if text in added:
            codes.setdefault(text, code)
    examples = [(text, " ".join(reading_of(code))) for text, code in codes.items()]
    return Changes(len(added) + len(new_shortcuts), len(changed), (examples + new_shortcuts)[:_EXAMPLES])


def _adopt_marks(
    profile: Profile, ours: Tombstones, theirs: Tombstones, incoming: Contents, lexicon: Lexicon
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
            erase(profile, phrase, lexicon)
    for mark, value in new.items():
        profile.forgotten.set(mark, value)
    return left_out


def _on_one_clock(profile: Profile, entries: list[UserEntry], clock: int) -> list[UserEntry]:
    """Each profile counts its own time. Move the one that is behind, so that every entry keeps its age."""
    if 0 < clock < profile.clock:
        entries = [_unless_weakened(entry, profile.get(*entry[:2])) for entry in entries]
    lead = epoch_of(clock) - epoch_of(profile.clock)
    if lead > 0:
        theirs = {entry[:2]: entry for entry in entries}
        profile.put_all([_later(own, lead, theirs.get(own[:2])) for own in profile.entries() if own.evidence])
    if lead >= 0:
        return entries
    return [_later(entry, -lead, profile.get(*entry[:2])) if entry.evidence else entry for entry in entries]


def _later(entry: UserEntry, lead: int, other: UserEntry | None) -> UserEntry:
    """Evidence that has the same date in the other profile was copied from there, so it is on that clock already."""
    dates = {context: found.clock for context, found in other.evidence.items()} if other else {}
    evidence = {
        context: found if dates.get(context) == found.clock else Evidence(found.weight, found.uses, found.clock + lead)
        for context, found in entry.evidence.items()
    }
    return UserEntry(entry.code, entry.text, entry.state, evidence)


def _combined(ours: UserEntry, theirs: UserEntry) -> UserEntry:
    """The stronger state, and the stronger evidence in each context."""
    evidence = dict(ours.evidence)
    for context, other in theirs.evidence.items():
        mine = evidence.setdefault(context, other)
        weight, uses = max(mine.weight, other.weight, key=abs), max(mine.uses, other.uses)
        if (weight, uses) != mine[:2]:
            evidence[context] = Evidence(weight, uses, max(mine.clock, other.clock))
    return UserEntry(ours.code, ours.text, max(ours.state, theirs.state, key=_STRENGTH.__getitem__), evidence)


def _unless_weakened(theirs: UserEntry, ours: UserEntry | None) -> UserEntry:
    """Correcting a phrase away weakens its evidence but keeps the date. An older export must not restore it."""
    for context, mine in ours.evidence.items() if ours else ():
        other = theirs.evidence.get(context)
        if other and mine.clock == other.clock and 0 <= mine.weight < other.weight:
            return theirs._replace(evidence={})
    return theirs


def _without(entries: list[UserEntry], forgotten: set[str], lexicon: Lexicon) -> list[UserEntry]:
    """The entries as if each forgotten phrase had been erased from them."""
    holding: dict[str, set[str]] = {}  # an entry is tested only against phrases that share a character with it
    for phrase in forgotten:
        for char in phrase:
            holding.setdefault(char, set()).add(phrase)

    def rest(entry: UserEntry) -> UserEntry | None:
        near = holding.keys() & set("".join(chain([entry.text], *entry.evidence)))
        kept: UserEntry | None = entry
        for phrase in sorted({phrase for char in near for phrase in holding[char]}):
            kept = kept and erased(kept, phrase, lexicon)
        return kept

    return list(filter(None, map(rest, entries)))
