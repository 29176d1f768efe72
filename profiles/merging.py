"""Merges other memories into a profile. Nothing is added up, so merging the same ones again changes nothing."""

from __future__ import annotations

from collections.abc import Callable
from itertools import chain
from typing import Any

from .climate import SHIFTS
from .forgetting import FORGOTTEN, SENTENCES, Marks, erase, erased, texts_in
from .formats.native import Contents
from .memory import BLOCKED, LEARNED, SAVED, Evidence, Memory
from .profile import Profile


def merge(profile: Profile, incoming: Contents, is_listed: Callable[[str], bool]) -> dict[str, str]:
    """Call inside a transaction. Returns why each phrase that was not merged was left out."""
    notes = {topic: dict(values) for topic, values in incoming.notes.items()}
    ours = Marks(dict(profile.notes(FORGOTTEN)))
    left_out = _adopt_marks(profile, ours, Marks(notes.pop(FORGOTTEN, {})), incoming, is_listed)
    clock = int(notes.get("profile", {}).get("clock", 0))
    memories = [_unless_weakened(m, profile.get(*m[:2])) for m in incoming.memories] if clock else incoming.memories
    memories = _on_one_clock(profile, memories, clock)

    # A hash does not say what was forgotten, but these memories do, if they hold it.
    if forgotten := ours.found_in(chain(texts_in(memories), notes.get(SENTENCES, ()))):
        left_out |= {m.text: "it was forgotten" for m in memories if m.text in forgotten and m.state != BLOCKED}
        memories = _without(memories, {phrase: is_listed(phrase) for phrase in forgotten})
        for phrase in forgotten:
            notes[SENTENCES] = {name: count for name, count in notes.get(SENTENCES, {}).items() if phrase not in name}
            notes[SHIFTS] = {name: shift for name, shift in notes.get(SHIFTS, {}).items() if name not in phrase}

    merged: dict[tuple[str, str], Memory] = {}
    for memory in memories:
        known = merged.get(memory[:2]) or profile.get(*memory[:2])
        if known and known.state == BLOCKED != memory.state:
            left_out[memory.text] = "it is blocked"
        elif memory.state == BLOCKED and known and known.state == SAVED:
            left_out[memory.text] = "it is saved here, so it was not blocked"
        elif memory.state == BLOCKED and ours.of(memory.text) and not ours.bar(memory.text):
            left_out[memory.text] = "it was unblocked here"
        elif (both := _combined(known, memory) if known else memory) != known:
            merged[memory[:2]] = both
    profile.put_all(list(merged.values()))
    for topic, values in notes.items():
        known_notes = profile.notes(topic)
        for name, value in values.items():
            if name not in known_notes or _outweighs(value, known_notes[name]):
                profile.note(topic, name, value)
    return left_out


def _adopt_marks(
    profile: Profile, ours: Marks, theirs: Marks, incoming: Contents, is_listed: Callable[[str], bool]
) -> dict[str, str]:
    """Forget here what was forgotten there, unless the user has saved or unblocked it here."""
    if not (new := {mark: value for mark, value in theirs.notes.items() if mark not in ours.notes}):
        return {}
    left_out: dict[str, str] = {}
    memories = profile.memories()
    saved = {memory.text for memory in memories if memory.state == SAVED}
    blocks = [memory.text for memory in incoming.memories if memory.state == BLOCKED]
    for phrase in Marks(new).found_in([*texts_in(memories), *profile.notes(SENTENCES), *blocks]):
        if phrase in saved or (ours.of(phrase) and not ours.bar(phrase)):
            left_out[phrase] = "it was forgotten there, but saved or unblocked here, so it stays"
            new |= dict.fromkeys(theirs.of(phrase), 0)
        else:
            erase(profile, phrase, is_listed(phrase))
    for mark, value in new.items():
        profile.note(FORGOTTEN, mark, value)
    return left_out


def _on_one_clock(profile: Profile, memories: list[Memory], clock: int) -> list[Memory]:
    """Each profile counts its own time. Move the one that is behind, so that every memory keeps its age."""
    lead = clock - profile.clock
    if lead > 0:
        theirs = {memory[:2]: memory for memory in memories}
        profile.put_all([_later(m, lead, theirs.get(m[:2])) for m in profile.memories() if m.evidence])
    return memories if lead >= 0 else [_later(m, -lead, profile.get(*m[:2])) for m in memories]


def _later(memory: Memory, lead: int, twin: Memory | None) -> Memory:
    """Evidence with its twin's date is a copy from the same history, so it is on that clock already."""
    dates = {context: found.clock for context, found in twin.evidence.items()} if twin else {}
    evidence = {
        context: found if dates.get(context) == found.clock else Evidence(found.weight, found.uses, found.clock + lead)
        for context, found in memory.evidence.items()
    }
    return Memory(memory.code, memory.text, memory.state, evidence)


def _combined(ours: Memory, theirs: Memory) -> Memory:
    """The stronger evidence in each context."""
    if theirs.state == BLOCKED:
        return theirs
    evidence = dict(ours.evidence)
    for context, other in theirs.evidence.items():
        mine = evidence.setdefault(context, other)
        weight, uses = max(mine.weight, other.weight, key=abs), max(mine.uses, other.uses)
        if (weight, uses) != mine[:2]:
            evidence[context] = Evidence(weight, uses, max(mine.clock, other.clock))
    return Memory(ours.code, ours.text, theirs.state if ours.state == LEARNED else ours.state, evidence)


def _unless_weakened(theirs: Memory, ours: Memory | None) -> Memory:
    """A contradiction lessens evidence and leaves its date, and an older export must not undo that."""
    weakened = {
        context: mine
        for context, mine in (ours.evidence.items() if ours else ())
        if (other := theirs.evidence.get(context)) and mine.clock == other.clock and mine.uses <= other.uses
    }
    return theirs._replace(evidence=theirs.evidence | weakened) if weakened else theirs


def _without(memories: list[Memory], forgotten: dict[str, bool]) -> list[Memory]:
    """`forgotten` says of each phrase whether the lexicon lists it. Only one that shares a character can matter."""
    holding: dict[str, set[str]] = {}
    for phrase in forgotten:
        for char in phrase:
            holding.setdefault(char, set()).add(phrase)

    def rest(memory: Memory) -> Memory | None:
        near = holding.keys() & set("".join(chain([memory.text], *memory.evidence)))
        kept: Memory | None = memory
        for phrase in sorted({phrase for char in near for phrase in holding[char]}):
            kept = kept and erased(kept, phrase, forgotten[phrase])
        return kept

    return list(filter(None, map(rest, memories)))


def _outweighs(theirs: Any, ours: Any) -> bool:
    return not isinstance(theirs, str) and not isinstance(ours, str) and abs(theirs) > abs(ours)
