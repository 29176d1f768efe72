"""The sentences that are kept for completion."""

from __future__ import annotations

from flask import Blueprint, render_template

from ..i18n import _
from .replies import Rows, confirm, done, field, live, page_of

blueprint = Blueprint("sentences", __name__, url_prefix="/sentences")


@blueprint.get("")
def screen() -> str:
    return render_template("sentences.html", rows=_found(), searching=False)


@blueprint.post("/search")
def search() -> str:
    return render_template("sentence_rows.html", rows=_found(), searching=bool(field("query")))


@blueprint.post("/erase")
def erase() -> str:
    confirm(_("Erase this sentence?"), field("text"), _("Erase"))
    live().engine.forget_sentence(field("text"))
    return done(_("The sentence is erased."))


@blueprint.post("/erase-all")
def erase_all() -> str:
    confirm(_("Erase every stored sentence?"), _("Your phrases stay. This cannot be undone."), _("Erase"))
    live().engine.forget_sentences()
    return done(_("Every stored sentence is erased."))


def _found() -> Rows:
    query = field("query").strip()
    found = [(text, times) for text, times in live().engine.sentences().items() if query in text]
    return page_of(sorted(found, key=lambda sentence: -sentence[1]))
