"""`add`, `forget`, `unblock` and `clear`: changes by hand."""

from __future__ import annotations

import click

from ....dicts.codes import reading_of
from ....dicts.errors import ShunshouError
from ....profiles import forgetting
from ....profiles.forgetting import SENTENCES
from ....profiles.memory import SAVED
from ..common import engine_flags, safe
from .shared import check_saved, counted, quoted, required_path, say, writable_engine


@click.command()
@click.argument("text")
@click.argument("reading", nargs=-1)
@engine_flags
def add(text: str, reading: tuple[str, ...]) -> None:
    """Save a phrase. Without a READING in Zhuyin, the lexicon gives one."""
    engine = writable_engine()
    engine.add_phrase(text, " ".join(reading))
    check_saved(engine)
    readings = [" ".join(reading_of(memory.code)) for memory in engine.profile.named(text) if memory.state == SAVED]
    say(f"Saved {text}: {', '.join(readings)}")


@click.command()
@click.argument("texts", metavar="TEXT...", nargs=-1, required=True)
@engine_flags
def forget(texts: tuple[str, ...]) -> None:
    """Erase phrases and the sentences that hold them. A built-in word is blocked too."""
    engine = writable_engine()
    profile = engine.profile
    for text in texts:
        known, sentences = profile.named(text), len(profile.notes(SENTENCES))
        engine.forget(text)
        check_saved(engine)
        gone = sentences - len(profile.notes(SENTENCES))
        say(f"Forgot {text}{'' if known else ' (it was not a phrase in the profile)'}.")
        if gone:
            say(f"Erased {counted(gone, 'sentence')} that held it.")
        if profile.named(text):
            say(f"It is built in, so it is blocked. To undo that: shunshou profile unblock {quoted(text)}")
        elif longer := sorted({m.text for m in profile.memories(text) if text in m.text}):
            say(f"It remains inside phrases that you saved or blocked: {', '.join(longer)}")


@click.command()
@click.argument("text")
@engine_flags
def unblock(text: str) -> None:
    """Let a blocked or forgotten phrase be offered and imported again."""
    engine = writable_engine()
    if not engine.unblock(text):
        raise ShunshouError(f"{text[:40]} is neither blocked nor forgotten")
    check_saved(engine)
    say(f"Unblocked {text}.")


@click.command()
@click.option("--yes", "-y", is_flag=True, help="Do not ask.")
@engine_flags
def clear(yes: bool) -> None:
    """Erase everything that the profile holds."""
    engine = writable_engine()
    if not yes and not click.confirm(f"Erase all that was learned, saved and blocked in {safe(required_path())}?"):
        raise ShunshouError("nothing was erased")
    forgetting.clear(engine.profile)
    check_saved(engine)
    say("The profile is empty.")
