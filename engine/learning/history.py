"""Weekly totals of characters and corrections, which show whether learning helps and nothing of what was typed."""

from __future__ import annotations

from time import localtime, strftime, time

from ...dicts.records import NamedTuple
from ...profiles.profile import Profile

_DAY = 24 * 60 * 60  # seconds


class Week(NamedTuple):
    start: str  # its Monday, as 2027-01-04
    characters: int
    corrections: int


def this_week(total: str) -> str:
    """The name under which the profile's history keeps one of this week's totals."""
    now = time()
    return strftime(f"%Y-%m-%d {total}", localtime(now - localtime(now).tm_wday * _DAY))


def weeks(profile: Profile) -> list[Week]:
    with profile.lock:
        totals = dict(profile.history.all())
    return [
        Week(start, int(totals.get(f"{start} characters", 0)), int(totals.get(f"{start} corrections", 0)))
        for start in sorted({name.partition(" ")[0] for name in totals})
    ]
