"""A view, as the signals that make IBus show it."""

from __future__ import annotations

from ...engine import PICK_KEYS, View
from . import wire
from .wire import Signal

MODE, WIDTH = "InputMode", "Width"  # GNOME puts the symbol of the property called InputMode in its top bar
_COMMIT_ON_FOCUS_LOSS = 1  # IBUS_ENGINE_PREEDIT_COMMIT


def preedit(view: View) -> Signal:
    """When focus goes, IBus itself commits this text; a commit of ours would arrive too late, in the next field."""
    styles = [(wire.UNDERLINE, 1, 0, len(view.preedit))]
    if view.mark:
        styles += [(wire.FOREGROUND, 0xFFFFFF, *view.mark), (wire.BACKGROUND, 0x3465A4, *view.mark)]
    shown = wire.text(view.preedit, styles)
    return "UpdatePreeditText", "vubu", (shown, view.cursor, bool(view.preedit), _COMMIT_ON_FOCUS_LOSS)


def table(view: View, page_size: int) -> Signal:
    """The candidate window, or else the associated phrases."""
    if page := view.page:
        # A panel offers paging only if the table has more than one page, so blanks stand for the neighbours.
        before = [""] * page_size * (page.number > 0)
        items = [*before, *page.items, *[""] * (page.number + 1 < page.total)]
        shown = wire.lookup_table(items, list(PICK_KEYS[:page_size]), len(before) + page.highlight, True)
    else:
        shown = wire.lookup_table(view.associations, [f"⇧{key}" for key in PICK_KEYS[:9]], 0, False)
    return "UpdateLookupTable", "vb", (shown, bool(view.page or view.associations))


def message(view: View, warning: str | None, with_reading: bool) -> Signal:
    """A completion goes here and not in the preedit, where losing focus would commit it."""
    parts = (
        f"{view.completion} ⇥" if view.completion else "",
        view.reading if with_reading and view.preedit else "",
        view.notice,
        warning if view.preedit else "",
    )
    shown = "  ".join(filter(None, parts))
    return "UpdateAuxiliaryText", "vb", (wire.text(shown), bool(shown))


def buttons(view: View) -> list[wire.Variant]:
    """The panel's two mode buttons: language and width."""
    return [
        wire.button(MODE, *(("英文 English", "英") if view.english else ("中文 Chinese", "中"))),
        wire.button(WIDTH, *(("全形 Full width", "全") if view.full_width else ("半形 Half width", "半"))),
    ]
