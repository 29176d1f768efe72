"""Remembers that a sentence was typed once, without remembering the sentence.

A salted hash picks two slots and a fingerprint of 20 bits. One text in a million matches a fingerprint by chance, and
there are far more sentences than that, so a search finds countless wrong ones. Slots have no clock and no order.
"""

from __future__ import annotations

from ...profiles.profile import Profile

SLOTS = 1 << 14  # a new fingerprint replaces an old one if both its slots are full, so the table needs no pruning
_FINGERPRINTS = 1 << 20


class Fingerprint:
    """Of one sentence. Use it inside a transaction."""

    def __init__(self, profile: Profile, sentence: str) -> None:
        from hashlib import blake2s

        number = int.from_bytes(blake2s(sentence.encode(), key=profile.salt()).digest())
        number, first = divmod(number, SLOTS)
        self._value = number % _FINGERPRINTS
        # The second slot follows from the first and the fingerprint, so that it tells nothing more of the sentence.
        self._slots = str(first), str((first + self._value) % SLOTS)
        self._seen = profile.seen

    def add(self) -> None:
        free = [slot for slot in self._slots if self._seen.get(slot) is None]
        self._seen.set((free or self._slots)[0], self._value)

    def remove(self) -> bool:
        """Returns whether it was there."""
        held = [slot for slot in self._slots if self._seen.get(slot) == self._value]
        for slot in held:
            self._seen.set(slot, None)
        return bool(held)
