"""`shortcut add`, `list` and `remove`: texts that a reading or an abbreviation calls up."""

from __future__ import annotations

import click

from ....engine import ShunshouError
from ...i18n import _
from ..common import engine_flags, open_engine, report, safe
from .shared import saving, say, writable_engine


@click.group()
@engine_flags
def shortcut() -> None:
    """Save any text, such as an address, under a reading or a few letters. It is offered as a candidate."""


@shortcut.command()
@click.argument("text")
@click.argument("trigger", nargs=-1, required=True)
@engine_flags
def add(text: str, trigger: tuple[str, ...]) -> None:
    """Save TEXT under a TRIGGER, such as ㄒㄧㄣˋ ㄒㄧㄤ or mail."""
    engine = writable_engine()
    with saving(engine):
        engine.add_shortcut(text, " ".join(trigger))
    say(_("Saved {text} as a shortcut: {reading}").format(text=text, reading=" ".join(trigger)))


@shortcut.command("list")
@engine_flags
def list_() -> None:
    """List each trigger and its text."""
    if shortcuts := open_engine(read_only=True).shortcuts():
        click.echo("\n".join(f"{safe(trigger)}\t{safe(text)}" for trigger, text in shortcuts))
    else:
        report(_("no shortcut is stored yet"))


@shortcut.command()
@click.argument("trigger", nargs=-1, required=True)
@click.option("--text", help="Remove only this one of the trigger's texts.")
@engine_flags
def remove(trigger: tuple[str, ...], text: str | None) -> None:
    """Erase the texts of a TRIGGER."""
    engine = writable_engine()
    with saving(engine):
        if not (removed := engine.remove_shortcut(" ".join(trigger), text)):
            raise ShunshouError(f"no such shortcut is stored: {' '.join(trigger)[:40]}")
    say(_("Shortcuts removed: {number:,}").format(number=removed))
