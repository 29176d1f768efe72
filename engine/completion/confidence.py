"""How far to trust a continuation: a small network turns its features into the chance that each character is right."""

from __future__ import annotations

import os
from array import array
from functools import cache
from math import exp

WEIGHTS = os.path.join(os.path.dirname(__file__), "data", "confidence.bin")  # see benchmarks/completion_fitting.py
LAYERS = (48, 24, 1)  # units. The file has each unit's bias and then its weights, as little-endian 32-bit floats
_FEW = 400  # characters. The corpora have hardly any repeats in so few, so the network is only guessing there


def chance_of(features: list[float], weights: array[float]) -> float:
    """Plain loops, since importing numpy would double an idle engine's memory."""
    values, at = array("d", features), 0
    for units in LAYERS:
        outputs = array("d", bytes(8 * units))
        for unit in range(units):
            total = weights[at]
            for column in range(len(values)):
                total += weights[at + 1 + column] * values[column]
            outputs[unit] = total if total > 0 or units == 1 else 0.0
            at += len(values) + 1
        values = outputs
    return 1 / (1 + exp(min(-values[0], 50.0)))


def blended(chance: float, size: int, matched: int, went_on: float, stood: float) -> float:
    """With only a few hundred characters stored, a rule takes the network's place.

    It is the share of the longest match that goes on so, less a risk that falls with that match's length and count.
    """
    by_rule = went_on / stood * max(0.01, 1 - 40 / (matched**3.5 * max(went_on, 1.0) ** 0.5))
    return chance + (by_rule - chance) / (1 + (size / _FEW) ** 3)


@cache
def shipped() -> array[float]:
    with open(WEIGHTS, "rb") as file:
        return array("f", file.read())
