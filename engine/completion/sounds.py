"""Rewrites text so that homophones are equal: each character becomes a symbol for its usual sound, without the tone.
It also knows how rare each character is, which tells a match by luck from a telling one.

The table ships with the code and does not follow the lexicon, since a stored index must outlive a change of model.
"""

from __future__ import annotations

import os
from array import array

from .sentences import EDGE, ENDS

TABLE = os.path.join(os.path.dirname(__file__), "data", "sounds.txt")  # see benchmarks/completion_fitting.py
_FIRST_SYMBOL = 0xE000  # the sounds take private-use code points
_SURROGATES = range(0xD800, 0xE000)
_COMMON, _RARE = 2, 12  # the rarity of marks, digits and letters, and that of Chinese characters which the table lacks


class Sounds:
    def __init__(self) -> None:
        self._table = array("H", range(0x10000))  # by code point. What has no sound stands for itself
        self._symbols = memoryview(self._table)  # compiled code reads a view directly
        self._rarities = bytearray([_COMMON]) * 0x10000
        self._rarities[0x3400:0xA000] = bytes([_RARE]) * (0xA000 - 0x3400)
        self._initials = ""  # the first Zhuyin letter of each sound
        for code in [*map(ord, ENDS + " \u3000\t\r\0"), *_SURROGATES]:
            self._table[code] = ord(EDGE)
        with open(TABLE, "rb") as file:
            for line in file.read().decode().splitlines():
                self._add(*line.split())

    def _add(self, sound: str, characters: str, rarities: str) -> None:
        """A line of the table. It has a letter for each character's rarity, with "a" for 0."""
        for at in range(len(characters)):
            self._symbols[ord(characters[at])] = _FIRST_SYMBOL + len(self._initials)
            self._rarities[ord(characters[at])] = ord(rarities[at]) - ord("a")
        self._initials += sound[0]

    def symbol(self, code: int) -> int:
        """From a character's code point to its symbol's. All that can stand before a sentence becomes EDGE."""
        return self._symbols[code] if code < 0x10000 else code

    def rarity(self, code: int) -> int:
        """Twice the negative log10 of a character's share of Chinese text: 3 for 的, and 9 for 菌."""
        return self._rarities[code] if code < 0x10000 else _RARE

    def is_sound(self, symbol: int) -> bool:
        return 0 <= symbol - _FIRST_SYMBOL < len(self._initials)

    def of(self, text: str) -> str:
        return text.translate(self._table)

    def initials(self, text: str) -> str:
        """The first Zhuyin letter of each character, or a space where it has no sound."""
        letters: list[str] = []
        for char in text:
            symbol = self.symbol(ord(char))
            letters.append(self._initials[symbol - _FIRST_SYMBOL] if self.is_sound(symbol) else " ")
        return "".join(letters)
