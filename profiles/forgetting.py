"""Forgetting a phrase for good. Only a salted hash stays, by which a merge knows not to bring it back."""

from __future__ import annotations

import hashlib
import os
from collections.abc import Callable

from .memory import BLOCKED, LEARNED, Memory
from .profile import Profile

FORGOTTEN = "forgotten"  # the topic of notes whose name is "salt:hash"


def forget(profile: Profile, text: str, listed_keys: list[str]) -> None:
    """`listed_keys` are the readings under which the lexicon has the phrase: there it is blocked."""
    with profile.changing(wait=True):
        for memory in profile.memories():
            cleaned = without(memory, lambda phrase: text in phrase if len(text) > 1 else text == phrase)
            if memory.text == text or (memory.state == LEARNED and memory.text in text):
                cleaned = None
            if cleaned is None:
                profile.delete(memory.key, memory.text, scrub=True)
            elif cleaned != memory:
                profile.put(cleaned)
        profile.put_all([Memory(key, text, BLOCKED, {}) for key in listed_keys])
        if not is_forgotten(profile, text):
            salt = next(iter(_salts(profile)), None) or os.urandom(16).hex()
            profile.note(FORGOTTEN, _mark(salt, text), 1, scrub=True)


def without(memory: Memory, unwanted: Callable[[str], bool]) -> Memory | None:
    """A memory less what it holds of some phrases, alone or across its neighbours."""
    if memory.state == LEARNED and unwanted(memory.text):
        return None
    kept = {
        (left, right): evidence
        for (left, right), evidence in memory.evidence.items()
        if not (left or right)
        or not any(
            map(unwanted, {left, right, left + memory.text, memory.text + right, left + memory.text + right} - {""})
        )
    }
    return memory._replace(evidence=kept)


def is_forgotten(profile: Profile, text: str) -> bool:
    marks = profile.notes(FORGOTTEN)
    return bool(marks) and any(_mark(salt, text) in marks for salt in _salts(profile))


def allow(profile: Profile, text: str) -> bool:
    """Lift a phrase's block and its hash. Returns whether it had either."""
    with profile.changing(wait=True):
        marks = [mark for salt in _salts(profile) if (mark := _mark(salt, text)) in profile.notes(FORGOTTEN)]
        for mark in marks:
            profile.note(FORGOTTEN, mark, None)
        blocks = [memory for memory in profile.named(text) if memory.state == BLOCKED]
        for memory in blocks:
            profile.delete(memory.key, text)
    return bool(marks or blocks)


def _salts(profile: Profile) -> set[str]:
    """Ours, and those of the profiles that were merged into it."""
    return {mark.partition(":")[0] for mark in profile.notes(FORGOTTEN)}


def _mark(salt: str, text: str) -> str:
    return f"{salt}:{hashlib.sha256((salt + text).encode('utf-8', 'replace')).hexdigest()[:32]}"
