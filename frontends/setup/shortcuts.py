"""Shortcuts: any text under a reading or an abbreviation."""

from __future__ import annotations

from flask import Blueprint, render_template

from ...dicts.han import is_han
from ..i18n import _
from .replies import Rows, confirm, done, field, live, page_of

blueprint = Blueprint("shortcuts", __name__, url_prefix="/shortcuts")


@blueprint.get("")
def screen() -> str:
    return render_template("shortcuts.html", rows=_found(), searching=False)


@blueprint.post("/search")
def search() -> str:
    return render_template("shortcut_rows.html", rows=_found(), searching=bool(field("query")))


@blueprint.post("/form")
def form() -> str:
    """The dialog for a new shortcut, or for the one that the form names."""
    return render_template("shortcut_form.html", trigger=field("trigger"), text=field("text"))


@blueprint.post("/save")
def save() -> str:
    engine, trigger = live().engine, field("trigger").strip()
    if trigger and all(map(is_han, trigger)):  # 地址 is easier to type here than ㄉㄧˋ ㄓˇ
        trigger = engine.read(trigger)
    engine.add_shortcut(field("text"), trigger)
    if field("old_trigger"):
        engine.remove_shortcut(field("old_trigger"), field("old_text"))
        engine.add_shortcut(field("text"), trigger)  # the old one may have been the same
    return done(_("Saved {text}.").format(text=trigger))


@blueprint.post("/erase")
def erase() -> str:
    confirm(_("Erase this shortcut?"), field("text"), _("Erase"))
    live().engine.remove_shortcut(field("trigger"), field("text"))
    return done(_("The shortcut is erased."))


def _found() -> Rows:
    query = field("query").strip().casefold()
    return page_of([found for found in live().engine.shortcuts() if any(query in part.casefold() for part in found)])
