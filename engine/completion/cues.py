"""Tells without reading the profile that nothing can be proposed, which is the answer for most keys.

A *cue* is a few characters after which the stored sentences mostly agree on the next two. Only a cue is completed.
"""

from __future__ import annotations

from array import array

from .sentences import EDGE, GAP
from .sounds import Sounds

# Compiled code makes C constants of the private names, which other modules cannot import.
TAIL = _TAIL = 4  # syllables that are matched by sound anywhere; fewer only at the start of a clause
BLOCK = _BLOCK = 2048  # bytes of the filter that are stored together, and that hold all the bits of one cue
REPEAT_POWER = 0.7  # a sentence that was written n times has n to this power votes
_LONGEST = 6  # characters in a cue
_AGREEMENT = 0.5  # the share of a cue's votes that go on alike
_CHANCE = 0.65  # to the power of its rarity, that a character of context matches by luck: 27% for 的, 3% for 菌
_LEAST_SIZE = 20_000  # that luck is reckoned for, since a cue outlasts the small collection that it came from
_BITS = 7  # for each cue: the best number for a Bloom filter with ten bits of room for each
_FACTOR, _MODULUS = 4_000_037, 2**40 - 87  # of the hash: their product fits 63 bits
_HEARD = 1  # starts the hash of a cue by sound, and 0 that of a written one


class CueFilter:
    """A Bloom filter: it never misses a cue, and seldom takes another text for one."""

    def __init__(self, bits: bytearray, sounds: Sounds) -> None:
        self.bits, self._sounds = bits, sounds
        self._blocks = len(bits) // _BLOCK

    def ends_in_cue(self, text: str, end: int) -> bool:
        """Whether text[:end] ends in a cue, or sounds so. Put EDGE before the start of a sentence."""
        written, heard = 0, _HEARD
        for length in range(1, min(end, _LONGEST) + 1):
            code = ord(text[end - length])
            symbol = self._sounds.symbol(code)
            written = _extended(written, code if self._sounds.is_sound(symbol) else symbol)
            heard = _extended(heard, symbol)
            if (1 < length < _TAIL and self._has(written)) or (length >= _TAIL - 1 and self._has(heard)):
                return True
        return False

    def add(self, counts: dict[str, int], size: int, most_luck: float) -> set[int]:
        """Add the cues of some sentences, in a collection of `size` characters. Returns the blocks that changed.

        A cue must outvote the matches that it would have by luck, which count for at most `most_luck` votes.
        """
        text = EDGE + "".join([sentence + EDGE for sentence in counts])
        votes = array("f", [0.0])
        for sentence, count in counts.items():
            votes += array("f", [count**REPEAT_POWER]) * (len(sentence) + 1)
        lengths = cue_lengths(text, votes, size, most_luck, self._sounds)
        changed = bytearray(self._blocks)
        for last in range(len(text)):
            cue = lengths[last]
            written, heard = 0, _HEARD
            for length in range(1, _LONGEST + 1 if cue else 0):
                code = ord(text[last + 1 - length])
                symbol = self._sounds.symbol(code)
                is_sound = self._sounds.is_sound(symbol)
                written = _extended(written, code if is_sound else symbol)
                heard = _extended(heard, symbol)
                if length == cue < _TAIL:
                    changed[self._set(written)] = 1
                # Sounds say less than characters, so they take TAIL syllables or reach back to a mark.
                if length >= cue and (length >= _TAIL or (length == _TAIL - 1 and not is_sound)):
                    changed[self._set(heard)] = 1
                    break
        return {block for block in range(self._blocks) if changed[block]}

    def _has(self, hashed: int) -> bool:
        start = hashed % self._blocks * _BLOCK
        for number in range(_BITS):
            bit = _bit(hashed, number)
            if not self.bits[start + (bit >> 3)] >> (bit & 7) & 1:
                return False
        return True

    def _set(self, hashed: int) -> int:
        block = hashed % self._blocks
        for number in range(_BITS):
            bit = _bit(hashed, number)
            self.bits[block * _BLOCK + (bit >> 3)] |= 1 << (bit & 7)
        return block


def cue_lengths(text: str, votes: array[float], size: int, most_luck: float, sounds: Sounds) -> bytearray:
    """For each character of a text, the length of the shortest cue that ends with it, or 0."""
    lengths = bytearray(len(text))
    hashes = array("q", [0]) * len(text)
    tallies = [_tally(text, votes, hashes, 1, array("f", [-1.0]) * len(text))]
    tallies.append(_tally(text, votes, hashes, 2, tallies[0]))
    edge, gap = ord(EDGE), ord(GAP)
    chances = array("f", [_CHANCE**rarity for rarity in range(26)])
    lucks = array("f", [max(size, _LEAST_SIZE)]) * len(text)  # how often so much text has each context by chance
    for length in range(1, _LONGEST + 1):
        stood, went_on = tallies.pop(0), _tally(text, votes, hashes, length + 2, tallies[-1])
        tallies.append(went_on)
        for last in range(length - 1, len(text)):
            lucks[last] *= chances[sounds.rarity(ord(text[last + 1 - length]))]
        start = 0  # of the sentence
        for last in range(len(text) - 2 if length > 1 else 0):
            if ord(text[last]) == edge:
                start = last
            elif not lengths[last] and last - start >= max(2, length - 1):
                goes_on = ord(text[last + 1]) not in (edge, gap) and ord(text[last + 2]) not in (edge, gap)
                if goes_on and went_on[last + 2] > _AGREEMENT * (stood[last] + min(most_luck, lucks[last])):
                    lengths[last] = length
    return lengths


def _tally(text: str, votes: array[float], hashes: array[int], length: int, shorter: array[float]) -> array[float]:
    """For each character of a text, the votes of all places that end in the same `length` characters.

    `hashes` and `shorter` are for one character less, and the hashes are extended. A run is alone if a part of it is,
    as most long ones are, so those need no slot. Open addressing makes no object for each run.
    """
    tally, places, count = array("f", [0.0]) * len(text), array("i", [0]) * len(text), 0
    for last in range(length - 1, len(text)):
        tally[last] = votes[last]
        if shorter[last] != votes[last] and (length == 1 or shorter[last - 1] != votes[last - 1]):
            places[count] = last
            count += 1
    size = 2 * count + 1
    keys, sums, slots = array("q", [0]) * size, array("f", [0.0]) * size, array("i", [0]) * size
    for number in range(count):
        last = places[number]
        hashed = hashes[last] = _extended(hashes[last], ord(text[last + 1 - length]))
        slot = hashed % size
        while keys[slot] and keys[slot] != hashed:
            slot = (slot + 1) % size
        keys[slot], slots[number] = hashed, slot
        sums[slot] += votes[last]
    for number in range(count):
        tally[places[number]] = sums[slots[number]]
    return tally


def _extended(hashed: int, code: int) -> int:
    return (hashed + code) * _FACTOR % _MODULUS


def _bit(hashed: int, number: int) -> int:
    """One of a cue's bits in its block, by double hashing."""
    return ((hashed >> 12) + number * (hashed >> 26 | 1)) & (8 * _BLOCK - 1)
