"""Replays what was learned while the file could not be written on top of what others wrote meanwhile.

Each function takes a value as it was last read (`base`), as it is here (`ours`) and as it is stored (`theirs`).
"""

from __future__ import annotations

from ..entry import BLOCKED, LEARNED, Evidence, UserEntry

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def rebased_entry(base: UserEntry | None, ours: UserEntry | None, theirs: UserEntry | None) -> UserEntry | None:
    if theirs == base or ours is None or ours.state == BLOCKED:
        return ours
    restated = base is not None and ours.state != base.state
    if theirs is None:  # forgotten elsewhere
        return ours if restated else None
    before = base.evidence if base else {}
    evidence = {
        context: found
        for context, found in theirs.evidence.items()
        if context in ours.evidence or context not in before
    }
    for context, mine in ours.evidence.items():
        old, other = before.get(context, Evidence()), evidence.get(context, Evidence())
        if mine != old:
            weight, uses = other.weight + mine.weight - old.weight, max(0.0, other.uses + mine.uses - old.uses)
            evidence[context] = Evidence(round(weight, 3), round(uses, 3), max(mine.clock, other.clock))
    state = ours.state if restated or (base is None and theirs.state == LEARNED) else theirs.state
    return theirs if state == BLOCKED else UserEntry(ours.code, ours.text, state, evidence)


def rebased_count(base: Any, ours: Any, theirs: Any) -> Any:
    """Numbers count something, so both sides' changes add up."""
    if theirs == base or not isinstance(ours, int | float) or isinstance(base, str) or isinstance(theirs, str):
        return ours
    return round((theirs or 0) + ours - (base or 0), 6)
