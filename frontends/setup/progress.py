"""What it has learned: counts, and corrections per 100 characters by week."""

from __future__ import annotations

import math
from datetime import date
from typing import NamedTuple

from flask import Blueprint, render_template

from .replies import live

blueprint = Blueprint("progress", __name__)

_LEAST_CHARACTERS = 100  # in a week; with fewer, one correction would look like a bad week


class Point(NamedTuple):
    """A week in the plot. `x` and `y` are in percent, from its top left."""

    start: str
    characters: int
    corrections: int
    rate: float
    x: float
    y: float


@blueprint.get("/progress")
def screen() -> str:
    engine = live().engine
    weeks = [week for week in engine.history() if week.characters >= _LEAST_CHARACTERS]
    rates = [100 * week.corrections / week.characters for week in weeks]
    days = [date.fromisoformat(week.start).toordinal() for week in weeks]
    top = 2 * max(1, math.ceil(max(rates, default=0) / 2))  # even, so that the middle line is a whole number
    first, span = min(days, default=0), max(days, default=0) - min(days, default=0)
    points = [
        Point(*week, rate, 100 * (day - first) / span if span else 50, 100 - 100 * rate / top)
        for week, rate, day in zip(weeks, rates, days, strict=True)
    ]
    return render_template("progress.html", stats=engine.stats(), points=points, top=top)
