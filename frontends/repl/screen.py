"""Draws a pad. From the top: the text, the candidates and messages under the cursor, the chart, the modes, the keys."""

from __future__ import annotations

from collections.abc import Iterable

from prompt_toolkit.styles import Style

from ...engine import PICK_KEYS, View
from ..i18n import _, translatable, translate
from ..terminal import safe
from .guide import chart, help_page, hints
from .pad import Pad
from .rows import CURSOR, Row, flowed, width_of, wrapped

_LONGEST_ITEM = 30  # characters of a candidate
_SWITCH_NAMES = {
    "toneless": translatable("toneless"),
    "fuzzy": translatable("fuzzy"),
    "mixed": translatable("mixed"),
    "simplified": translatable("simplified"),
    "single_character": translatable("by character"),
    "associations": translatable("associations"),
}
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
    options = pad.session.options
    above, below = _text(pad, width, height)
    beneath = _choices(pad.view, width) + _messages(pad, width)
    room = height - min(len(above), 2) - len(beneath)
    foot = [*flowed(_modes(pad), width), *hints(_state(pad.view), width)]
    keyboard = chart(options.layout, width, options.keyboard) if pad.shows_chart else []
    if keyboard and len(keyboard) + len(foot) + 2 <= room:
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
    for _line in range(height):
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
    def labelled(labels: Iterable[str], texts: tuple[str, ...], highlight: int) -> list[Row]:
        return [
            [("class:key", f"{label} "), ("class:chosen" if at == highlight else "", _abridged(text))]
            for at, (label, text) in enumerate(zip(labels, texts, strict=False))
        ]

    if page := view.page:
        number: Row = [("class:dim", f"({page.number + 1}/{page.total})")]
        return flowed([*labelled(page.labels, page.items, page.highlight), number], width)
    if view.associations:
        return flowed([[("class:dim", "Shift+")], *labelled(PICK_KEYS, view.associations, -1)], width)
    return []


def _abridged(text: str) -> str:
    """A shortcut may be several lines."""
    text = text.replace("\n", "↵")
    return safe(text if len(text) <= _LONGEST_ITEM else text[: _LONGEST_ITEM - 1] + "…")


def _messages(pad: Pad, width: int) -> list[Row]:
    reading: Row = [("class:dim", pad.view.reading.replace("\n", " "))]
    rows = wrapped(reading, width)[-2:] if width_of(reading) else []
    for style, message in (("class:notice", pad.notice), ("class:warning", translate(pad.engine.warning or ""))):
        rows += wrapped([(style, message)], width) if message else []
    return rows


def _modes(pad: Pad) -> list[Row]:
    view, options = pad.view, pad.session.options
    states = ("英" if view.english else "中", "全" if view.full_width else "半", options.layout)
    switched = [_(word) for name, word in _SWITCH_NAMES.items() if getattr(options, name)]
    switched += [] if options.learn else [_("not learning")]
    return [[("class:chosen", f" {' '.join(states)} ")], *([("class:on", name)] for name in switched)]


def _state(view: View) -> str:
    if view.page or view.mark:
        return "window" if view.page else "mark"
    return "completion" if view.completion else "preedit" if view.preedit else "text"
