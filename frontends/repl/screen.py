"""Draws a pad. From the top: the text, the candidates and messages under the cursor, the chart, the modes, the keys."""

from __future__ import annotations

from prompt_toolkit.styles import Style

from ...engine import PICK_KEYS, View
from ..terminal import safe
from .guide import chart, help_page, hints
from .pad import SWITCHES, Pad
from .rows import CURSOR, Row, flowed, width_of, wrapped

STYLE = Style.from_dict(
    {
        "preedit": "underline",
        "syllable": "underline bold ansicyan",
        "chosen": "reverse",
        "dim": "ansibrightblack",
        "key": "ansicyan",
        "notice": "ansiyellow",
        "warning": "ansired",
        "on": "bold ansigreen",
    }
)


def draw(pad: Pad, width: int, height: int) -> list[Row]:
    """In a small window the chart gives way first, then the modes and keys, and last the text far from the cursor."""
    if pad.shows_help:
        return _help(pad, width, height)
    above, below = _text(pad, width, height)
    beneath = _choices(pad.view, width) + _messages(pad, width)
    room = height - min(len(above), 2) - len(beneath)
    foot = [*flowed(_modes(pad), width), *hints(_state(pad.view), width)]
    if pad.shows_chart and len(keyboard := chart(pad.session.options.layout, width)) + len(foot) + 2 <= room:
        foot = [[], *keyboard, [], *foot]
    foot = foot[: max(room, 0)]
    room = height - len(foot)
    body = (above[-max(room - len(beneath) - min(len(below), room // 4), 1) :] + beneath + below)[:room]
    return body + [[]] * (room - len(body)) + foot


def _help(pad: Pad, width: int, height: int) -> list[Row]:
    rows = help_page(width)
    pad.help_top = max(min(pad.help_top, len(rows) - height), 0)
    return rows[pad.help_top : pad.help_top + height]


def _text(pad: Pad, width: int, height: int) -> tuple[list[Row], list[Row]]:
    """The rows down to the cursor's, and those below it. Only what could be on the screen is laid out."""
    view, most = pad.view, width * height
    start = len(pad.before)
    for _ in range(height):
        start = pad.before.rfind("\n", 0, max(start, 0))
    line_start = start + 1
    start = line_start + max((len(pad.before) - line_start) // most - 1, 0) * most  # in steps, so rows keep still
    preedit = [(_style_at(view, at), char) for at, char in enumerate(view.preedit)]
    preedit.insert(view.cursor, CURSOR)
    after = "\n".join(pad.after[:most].split("\n")[:height])
    rows = wrapped([("", pad.before[start:]), *preedit, ("class:dim", view.completion), ("", after)], width)
    split = next(y for y, row in enumerate(rows, 1) if CURSOR in row)
    return rows[:split], rows[split:]


def _style_at(view: View, at: int) -> str:
    if view.mark and view.mark[0] <= at < view.mark[1]:
        return "class:chosen"
    return "class:syllable" if view.cursor - len(view.syllable) <= at < view.cursor else "class:preedit"


def _choices(view: View, width: int) -> list[Row]:
    def numbered(texts: tuple[str, ...], highlight: int) -> list[Row]:
        return [
            [("class:key", f"{key} "), ("class:chosen" if at == highlight else "", safe(text))]
            for at, (key, text) in enumerate(zip(PICK_KEYS, texts, strict=False))
        ]

    if page := view.page:
        items = [*numbered(page.items, page.highlight), [("class:dim", f"({page.number + 1}/{page.total})")]]
        return flowed(items, width)
    return flowed([[("class:dim", "Shift+")], *numbered(view.associations, -1)], width) if view.associations else []


def _messages(pad: Pad, width: int) -> list[Row]:
    reading: Row = [("class:dim", pad.view.reading)]
    rows = wrapped(reading, width)[-2:] if width_of(reading) else []
    for style, message in (("class:notice", pad.notice), ("class:warning", pad.engine.warning)):
        rows += wrapped([(style, message)], width) if message else []
    return rows


def _modes(pad: Pad) -> list[Row]:
    view, options = pad.view, pad.session.options
    states = ("英" if view.english else "中", "全" if view.full_width else "半", options.layout)
    switched = [name for name in SWITCHES.values() if name != "learn" and getattr(options, name)]
    switched += [] if options.learn else ["not learning"]
    return [[("class:chosen", f" {' '.join(states)} ")], *([("class:on", name)] for name in switched)]


def _state(view: View) -> str:
    if view.page or view.mark:
        return "window" if view.page else "mark"
    return "completion" if view.completion else "preedit" if view.preedit else "text"
