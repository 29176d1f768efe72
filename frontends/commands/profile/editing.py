"""`add`, `forget`, `unblock` and `clear`: changes by hand."""

from __future__ import annotations

import click

from ....engine import ShunshouError
from ...i18n import _
from ..common import engine_flags, report, safe
from .shared import quoted, required_path, saving, say, writable_engine


@click.command()
@click.argument("text")
@click.argument("reading", nargs=-1)
@engine_flags
def add(text: str, reading: tuple[str, ...]) -> None:
    """Save a phrase. Without a READING in Zhuyin, the lexicon gives one."""
    engine = writable_engine()
    with saving(engine):
        readings, is_shortcut, remark = engine.add_phrase(text, " ".join(reading))
    if remark:
        report(remark)
    message = _("Saved {text} as a shortcut: {reading}") if is_shortcut else _("Saved {text}: {reading}")
    say(message.format(text=text, reading=", ".join(map(" ".join, readings))))


@click.command()
@click.argument("texts", metavar="TEXT...", nargs=-1, required=True)
@engine_flags
def forget(texts: tuple[str, ...]) -> None:
    """Erase phrases and the sentences that hold them. A built-in word is blocked too."""
    engine = writable_engine()
    for text in texts:
        known = any(found.text == text for found in engine.phrases(text))
        with saving(engine):
            erased = engine.forget(text)
        left = {found.text for found in engine.phrases(text)}
        message = _("Forgot {text}.") if known else _("Forgot {text} (it was not a phrase in the profile).")
        say(message.format(text=text))
        if erased == 1:
            say(_("Erased 1 sentence that held it."))
        elif erased:
            say(_("Erased {number:,} sentences that held it.").format(number=erased))
        if text in left:
            command = f"shunshou profile unblock {quoted(text)}"
            say(_("It is built in, so it is blocked. To undo that: {command}").format(command=command))
        elif left:
            say(_("It remains inside these longer phrases: {phrases}").format(phrases=", ".join(sorted(left))))


@click.command()
@click.argument("text")
@engine_flags
def unblock(text: str) -> None:
    """Let a blocked or forgotten phrase be offered and imported again."""
    engine = writable_engine()
    with saving(engine):
        if not engine.unblock(text):
            raise ShunshouError(f"{text[:40]} is neither blocked nor forgotten")
    say(_("Unblocked {text}.").format(text=text))


@click.command()
@click.option("--yes", "-y", is_flag=True, help="Do not ask.")
@engine_flags
def clear(yes: bool) -> None:
    """Erase everything that the profile holds."""
    engine = writable_engine()
    question = _("Erase all that was learned, saved and blocked in {path}?")
    if not yes and not click.confirm(question.format(path=safe(required_path()))):
        raise ShunshouError("nothing was erased")
    with saving(engine):
        engine.clear()
    say(_("The profile is empty."))
