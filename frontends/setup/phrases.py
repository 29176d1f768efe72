"""The phrase book: search, add, edit, forget, block, and why a word ranks where it does."""

from __future__ import annotations

from flask import Blueprint, render_template

from ...dicts.syllables import is_zhuyin
from ...engine import ShunshouError
from ..i18n import _, translatable, translate
from .readings import alternatives, spelled
from .replies import Rows, confirm, done, field, live, page_of

blueprint = Blueprint("phrases", __name__, url_prefix="/phrases")

STATES = {
    "saved": translatable("Saved"),
    "imported": translatable("Imported"),
    "learned": translatable("Learned"),
    "blocked": translatable("Blocked"),
}
_RIVALS = 6  # homophones that an explanation shows, besides those in the profile


@blueprint.get("")
def screen() -> str:
    return render_template("phrases.html", rows=_found(), states=STATES, searching=False)


@blueprint.post("/search")
def search() -> str:
    searching = bool(field("query") or field("state"))
    return render_template("phrase_rows.html", rows=_found(), states=STATES, searching=searching)


@blueprint.post("/form")
def form() -> str:
    """The dialog for a new phrase, or for the one that the form names."""
    text, reading = field("text"), field("reading")
    choices = alternatives(live().engine, text, reading)
    return render_template("phrase_form.html", text=text, reading=reading, choices=choices)


@blueprint.post("/reading")
def suggest() -> str:
    """The likeliest reading of a text, or the form's reading with one syllable changed."""
    engine, text = live().engine, field("text").strip()
    syllables = engine.read(text).split()
    if change := field("change"):
        place, _space, syllable = change.partition(" ")
        if len(given := spelled(engine, live().options, field("reading")).split()) == len(syllables):
            syllables = given
        syllables = [syllable if str(at) == place else old for at, old in enumerate(syllables)]
    reading = " ".join(filter(is_zhuyin, syllables))
    return render_template("reading.html", reading=reading, choices=alternatives(engine, text, reading))


@blueprint.post("/save")
def save() -> str:
    engine, text = live().engine, field("text").strip()
    added = engine.add_phrase(text, spelled(engine, live().options, field("reading")))
    old_text, old_reading = field("old_text"), field("old_reading")
    if old_text and (old_text != text or tuple(old_reading.split()) not in added.readings):
        engine.remove_phrase(old_text, old_reading)
    if added.is_shortcut:
        return done(
            _("Saved {text} as a shortcut, since it does not have a syllable to each character.").format(text=text)
        )
    return done(f"{_('Saved {text}.').format(text=text)} {translate(added.remark)}".strip())


@blueprint.post("/forget")
def forget() -> str:
    engine, text = live().engine, _word()
    if engine.readings(text):
        detail = _("It is a built-in word, so it will be blocked: it is not offered again until you unblock it.")
    else:
        detail = _("It will be erased from your profile, under every reading.")
    if held := sum(text in sentence for sentence in engine.sentences()):
        detail += " " + _("Stored sentences that hold it will be erased too: {count}.").format(count=f"{held:,}")
    confirm(_("Forget {text}?").format(text=text), detail, _("Forget"))
    engine.forget(text)
    return done(_("Forgot {text}.").format(text=text))


@blueprint.post("/unblock")
def unblock() -> str:
    if not live().engine.unblock(text := _word()):
        raise ShunshouError(_("{text} is neither blocked nor forgotten.").format(text=text[:40]))
    return done(_("Unblocked {text}.").format(text=text))


@blueprint.post("/why")
def why() -> str:
    engine, text = live().engine, _word()
    explanations = engine.explain(field("reading") or spelled(engine, live().options, text))
    return render_template("why.html", explanations=explanations, text=text, rivals=_RIVALS, states=STATES)


def _word() -> str:
    if not (text := field("text").strip()):
        raise ShunshouError(_("Type a word first."))
    return text


def _found() -> Rows:
    return page_of(live().engine.find_phrases(field("query").strip(), field("state")))
