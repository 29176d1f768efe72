"""Remembers the forms of marks that a typist picks, such as （ for (.

The profile counts, under a mark and a form together, how often in a row that form was committed for that mark.
"""

from __future__ import annotations

from ...profiles.profile import Profile
from ..conversion.lattice import Lattice
from ..input.symbols import alternatives

HABIT = 3  # picks in a row. With two, writing …… once would take 。 from its key


def preferred(profile: Profile, mark: str) -> str:
    """The form that a mark's key now gives, or "" for the mark itself."""
    counts = profile.marks.all()
    return next((form for form in alternatives(mark) if counts.get(mark + form, 0) >= HABIT), "") if counts else ""


def learn(lattice: Lattice) -> None:
    """Count the marks of a commit. Call inside a transaction."""
    counts = lattice.dictionary.profile.marks
    if not (lattice.pinned or counts.all()):
        return
    for column in lattice.columns[1:]:
        stroke, pin = column.stroke, column.pin
        mark = stroke.edges[0].text if stroke.edges else stroke.keys
        if stroke.keys and stroke.keys in lattice.decoder.layout.symbol_keys:  # with `mixed`, a comma may be ㄝ
            continue
        for form in alternatives(mark):
            count = counts.all().get(mark + form, 0)
            if form != mark and pin is not None and pin.text == form:
                counts.set(mark + form, min(count + 1, HABIT))
            elif count and (pin is not None or count < HABIT):
                counts.set(mark + form, None)
