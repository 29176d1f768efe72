"""Turns a memory into what it adds to a word's score."""

from __future__ import annotations

from math import log10

from .memory import HALF_LIFE, SAVED, Context, Evidence, Memory

SAVED_BONUS = 2.0
SAVED_CHARACTER_BONUS = 0.5  # more would let a saved 市 displace every 是
USE_WEIGHT = 0.55
USE_SCALE = 30_000.0  # words of typing that a new profile is taken to have seen, so that its first uses count modestly
USE_PRIOR = 0.3
MOST_USE = 4.0  # times what is expected; more would only overrule the context
PAIR_WEIGHT = 1.0


class Leaning:
    __slots__ = ("_after", "_before", "_between", "_hope", "anywhere", "memory", "most")

    def __init__(self, memory: Memory, frequency: float, clock: int) -> None:
        """`frequency` is the word's in the model, in log10."""
        self.memory = memory
        self.anywhere = 0.0
        if memory.state == SAVED:
            self.anywhere = SAVED_BONUS if len(memory.text) > 1 else SAVED_CHARACTER_BONUS
        self._after: dict[str, float] = {}
        self._before: dict[str, float] = {}
        self._between: dict[str, dict[str, float]] = {}
        self._hope = 0.0
        self.most = 0.0  # about the most that a context adds
        self._weigh(memory.evidence, frequency, clock)

    def _weigh(self, evidence: dict[Context, Evidence], frequency: float, clock: float) -> None:
        for context, found in evidence.items():
            left, right, then = context[0], context[1], found[2]
            kept = 0.5 ** (max(0.0, clock - then) / HALF_LIFE)
            weight, uses = found[0] * kept, found[1] * kept
            if not left and not right:
                # Uses count by how far they pass what the model expects, so common words gain nothing.
                expected = 10.0**frequency * (USE_SCALE + min(clock, HALF_LIFE) / 1.5)
                self.anywhere += weight + USE_WEIGHT * log10(
                    min(MOST_USE, max(1.0, (uses + USE_PRIOR) / (expected + USE_PRIOR)))
                )
                continue
            weight += PAIR_WEIGHT * log10(1 + uses)
            self.most = max(self.most, weight)
            if not right:
                self._after[left] = weight
            elif left:
                self._between.setdefault(left, {})[right] = weight
            else:
                self._before[right] = weight
                self._hope = max(self._hope, weight)

    def after(self, left: str) -> float:
        """What the word gains as soon as it follows `left`."""
        return self._after.get(left, 0.0)

    def before(self, left: str, right: str) -> float:
        """What it gains once `right` follows too."""
        between = self._between.get(left)
        return self._before.get(right, 0.0) + (between.get(right, 0.0) if between else 0.0)

    def hope(self, left: str) -> float:
        """The most that `before` can give. The search must keep the word alive until then."""
        between = self._between.get(left)
        return self._hope + max(0.0, *between.values()) if between else self._hope
