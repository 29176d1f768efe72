# cython: boundscheck=False, wraparound=False, initializedcheck=False
"""A recurrent network that is small enough to run at every key.

A word's row holds three vectors: gates, inputs and outputs. The state after a word is
`clip(gates * state + inputs, -1, 1)`, unit by unit, so a word such as 的 can pass on what came before it. The dot
product of a word's outputs with the state is the natural logarithm of how much likelier the word is there than
anywhere. Every number is a byte, in 64ths. A state is stored with 1 added, as a bytearray has no sign.
"""

from __future__ import annotations

UNIT = 64
_TO_LOG10 = 0.4343 / UNIT**2


class Network:
    def __init__(self, rows: memoryview, width: int) -> None:
        self._rows, self._width = rows.cast("b"), width
        self.start = self.after(bytearray([UNIT] * width), 0)  # row 0 is the clause boundary

    def lift(self, state: bytearray, row: int) -> float:
        """log10 of P(word | state) / P(word)."""
        units, outputs, total = state, (3 * row + 2) * self._width, 0
        for at in range(self._width):
            unit, output = units[at] - 64, self._rows[outputs + at]
            total += unit * output
        return total * _TO_LOG10

    def after(self, state: bytearray, row: int) -> bytearray:
        following = state[:]
        rows, units, width = self._rows, following, self._width
        gates, inputs = 3 * row * width, (3 * row + 1) * width
        for at in range(width):
            unit = rows[gates + at] * (units[at] - 64) + 32
            unit = (unit >> 6) + rows[inputs + at] + 64
            units[at] = 0 if unit < 0 else 128 if unit > 128 else unit
        return following
