"""Partial completion: the likeliest way for a sentence to go on, and how far to trust each character of it."""

from __future__ import annotations

from array import array

from .confidence import blended, chance_of, shipped
from .evidence import Continuation
from .index import Header, Index, prose_share
from .sentences import EDGE

THRESHOLD = 0.55  # the least confidence of the second, longer proposal
LEAST_SURE = 0.25  # a continuation is not followed past this confidence
_LONGEST = 24  # characters in the first proposal
# The cost in keys of a wrong proposal, at each character that is typed while it stands. A higher one trades keys saved
# for precision. Whoever copies whole sentences gets many sure proposals, and stays over 80% with the lower cost. In
# prose nearly all are close calls: on five blogs and manuals, a cost of 2 gave 69 to 78% and one of 8 gave 84% or more.
# A fact-checker whose replies were more copies than new text still got 85% with a cost of 1.
_COST_IN_TEMPLATES, _COST_WITH_COPIES, _COST_IN_PROSE = 1.0, 1.7, 8.0


def predict(index: Index, fragment: str) -> list[tuple[str, float]]:
    """The best proposal with its confidence, then the longest that passes the threshold, if that is longer."""
    path, sure = forecast(index, fragment, LEAST_SURE)
    best = best_length(sure, wrong_cost(index.header))
    longest = max(best, sum([chance > THRESHOLD for chance in sure]))
    return [(path[:size], sure[size - 1]) for size in sorted({best, longest})] if best else []


def forecast(index: Index, fragment: str, least: float) -> tuple[str, list[float]]:
    """The likeliest continuation, and for each of its characters the chance that it is right up to there.

    It ends where that chance falls below `least`.
    """
    if not index.cues().ends_in_cue(EDGE + fragment, len(fragment) + 1):
        return "", []
    found = Continuation(index, fragment)
    sure: list[float] = []
    chance = 1.0
    while len(sure) < len(found.path) and chance > least:
        each = chance_of(found.next_features(), shipped())
        chance *= blended(each, index.header.characters, found.matched, found.went_on, found.stood)
        sure.append(chance)
    return found.path[: len(sure)], sure


def wrong_cost(header: Header) -> float:
    """For the writer of the stored sentences."""
    cost = _COST_WITH_COPIES + (_COST_IN_PROSE - _COST_WITH_COPIES) * prose_share(header)
    return cost - (_COST_WITH_COPIES - _COST_IN_TEMPLATES) * min(1.0, header.copied / max(1, header.characters))


def best_length(sure: list[float], cost: float) -> int:
    """How much to propose now, or 0: the first step of the plan with the highest expected gain.

    Proposing less costs one more key to accept the rest. Proposing more risks a proposal that is wrong, and that stays
    on show all the way to its fault. Dynamic programming weighs the two, from the end of the continuation back.
    """
    # What a right proposal gains besides the keys that it saves. It stays under 1, or cutting one in two would pay.
    bonus = 0.33 + 0.07 * cost
    size = min(len(sure), _LONGEST)
    reach = array("d", [1.0, *sure[:size], 0.0])  # the chance that at least so many characters are right
    # gains[at * width + right] is what the plan gains from a place on, if exactly `right` characters are right.
    width = size + 1
    gains, expected = array("d", bytes(8 * width * width)), array("d", bytes(8 * width))
    best = 0
    for at in range(size - 1, -1, -1):
        here, typed = at * width, (at + 1) * width
        best, expected[at], if_wrong = 0, expected[at + 1], 0.0
        for length in range(1, size - at + 1):
            end = at + length
            if_wrong += (reach[end - 1] - reach[end]) * (gains[typed + end - 1] - cost)
            gain = reach[end] * (length - 1 + bonus) + expected[end] + if_wrong
            if length > 1 and gain > expected[at]:  # one character saves nothing, since accepting takes a key
                best, expected[at] = length, gain
        for right in range(at, width):
            if not best:
                gains[here + right] = gains[typed + right]
            elif right < at + best:
                gains[here + right] = gains[typed + right] - cost
            else:
                gains[here + right] = gains[(at + best) * width + right] + best - 1 + bonus
    return best
