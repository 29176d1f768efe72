"""The typos that `fuzzy` forgives, and what each costs (log10 of how rare it is)."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from math import log10

from ...dicts.syllables import SOUNDS
from .layouts import KEY_ROWS, Layout

SOUND_COST = -2.0
TONE_COST = -2.7
SWAP_COST = -2.3
NEIGHBOUR_COST = -3.2
DISCOUNT_WEIGHT = 0.8
# Discounts stop here, or exact input would start to lose. A typo of one named sound for another
# opens few readings; the other kinds open several at every syllable.
MOST_OFF_SOUND, MOST_OFF_OTHER = 1.0, 0.4

WRONG_TONE, NEIGHBOUR, SWAP = "wrong tone", "neighbouring key", "swapped keys"
CONFUSED = ("ㄣㄥ", "ㄓㄗ", "ㄔㄘ", "ㄕㄙ", "ㄈㄏ", "ㄌㄋㄖ")


def discounts(counts: dict[str, float]) -> dict[str, float]:
    """How much less each kind of typo costs a typist who has made it so many times."""
    return {
        typo: min(
            DISCOUNT_WEIGHT * log10(1 + count),
            MOST_OFF_OTHER if typo in (WRONG_TONE, NEIGHBOUR, SWAP) else MOST_OFF_SOUND,
        )
        for typo, count in counts.items()
    }


@cache
def confused_sounds(layout: Layout) -> dict[str, list[tuple[str, str]]]:
    """For the keys of a sound as it was mistaken: each sound that may be meant, and the typo's name."""
    meant: dict[str, list[tuple[str, str]]] = {}
    for sound in sorted(SOUNDS):
        for group in CONFUSED:
            for symbol in (symbol for symbol in group if symbol in sound):
                for typed in group.replace(symbol, ""):
                    for keys in layout.spellings(sound.replace(symbol, typed)):
                        meant.setdefault(keys, []).append((sound, f"{typed} for {symbol}"))
    return meant


def mistyped(keys: str, rows: tuple[str, ...]) -> Iterator[tuple[str, float, str]]:
    """What may have been meant by keys with one slip of the finger: the keys, the cost, the typo's name."""
    for at, key in enumerate(keys):
        for neighbour in neighbours(key, rows):
            yield keys[:at] + neighbour + keys[at + 1 :], NEIGHBOUR_COST, NEIGHBOUR
        if at and keys[at - 1] != key:
            yield keys[: at - 1] + key + keys[at - 1] + keys[at + 1 :], SWAP_COST, SWAP


@cache
def neighbours(key: str, rows: tuple[str, ...] = KEY_ROWS) -> str:
    for row, keys in enumerate(rows):
        if key in keys:
            column = keys.index(key)
            # Each row is shifted to the right of the one above.
            around = ((0, -1), (0, 1), (-1, 0), (-1, 1), (1, -1), (1, 0))
            places = [(row + down, column + right) for down, right in around]
            return "".join(rows[r][c] for r, c in places if 0 <= r < len(rows) and 0 <= c < len(rows[r]))
    return ""
