"""`add`, `forget`, `unblock` and `clear`: changes by hand."""

from __future__ import annotations

import click

from ....dicts.errors import ShunshouError
from ..common import engine_flags, report, safe
from .shared import check_saved, counted, quoted, required_path, say, writable_engine


@click.command()
@click.argument("text")
@click.argument("reading", nargs=-1)
@engine_flags
def add(text: str, reading: tuple[str, ...]) -> None:
    """Save a phrase. Without a READING in Zhuyin, the lexicon gives one."""
    engine = writable_engine()
    readings, is_shortcut, remark = engine.add_phrase(text, " ".join(reading))
    check_saved(engine)
    if remark:
        report(remark)
    say(f"Saved {text}{' as a shortcut' if is_shortcut else ''}: {', '.join(map(' '.join, readings))}")


@click.command()
@click.argument("texts", metavar="TEXT...", nargs=-1, required=True)
@engine_flags
def forget(texts: tuple[str, ...]) -> None:
    """Erase phrases and the sentences that hold them. A built-in word is blocked too."""
    engine = writable_engine()
    for text in texts:
        known, sentences = any(found.text == text for found in engine.phrases(text)), len(engine.sentences())
        engine.forget(text)
        check_saved(engine)
        gone, left = sentences - len(engine.sentences()), {found.text for found in engine.phrases(text)}
        say(f"Forgot {text}{'' if known else ' (it was not a phrase in the profile)'}.")
        if gone:
            say(f"Erased {counted(gone, 'sentence')} that held it.")
        if text in left:
            say(f"It is built in, so it is blocked. To undo that: shunshou profile unblock {quoted(text)}")
        elif left:
            say(f"It remains inside phrases that you saved or blocked: {', '.join(sorted(left))}")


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
    engine.clear()
    check_saved(engine)
    say("The profile is empty.")
