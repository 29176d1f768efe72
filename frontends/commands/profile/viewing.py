"""`path`, `stats`, `list` and `search`: what the profile holds."""

from __future__ import annotations

import os

import click

from ..common import engine_flags, open_engine, report, safe
from .shared import required_path, say


@click.command()
@engine_flags
def path() -> None:
    """Print where the profile is."""
    say(required_path())


@click.command()
@engine_flags
def stats() -> None:
    """Count what the profile holds."""
    file, counts = required_path(), open_engine(read_only=True).stats()
    rows = {
        "saved phrases": counts.saved,
        "learned phrases": counts.learned,
        "blocked phrases": counts.blocked,
        "forgotten phrases": counts.forgotten,
        "sentences": counts.sentences,
        "characters typed": counts.characters,
        "bytes": os.path.getsize(file) if os.path.exists(file) else 0,
    }
    say(f"{'profile':18} {file}", *(f"{name:18} {count:,}" for name, count in rows.items()))


@click.command("list")
@click.argument("query", default="")
@click.option("--saved", is_flag=True, help="Only phrases that you saved.")
@click.option("--imported", is_flag=True, help="Only phrases from lists and other input methods.")
@click.option("--learned", is_flag=True, help="Only phrases learned from your typing.")
@click.option("--blocked", is_flag=True, help="Only blocked words.")
@click.option("--sentences", is_flag=True, help="The sentences kept for completion, instead of phrases.")
@click.option("--limit", type=click.IntRange(1), help="At most so many rows.")
@engine_flags
def list_(query: str, sentences: bool, limit: int | None, **only: bool) -> None:
    """List phrases: text, reading, state and uses. QUERY is part of a text or of a reading."""
    engine = open_engine(read_only=True)
    rows: list[tuple[str, ...]]
    if sentences:
        found = sorted((-count, text) for text, count in engine.sentences().items() if query in text)
        rows = [(text, str(-count)) for count, text in found[:limit]]
    else:
        phrases = [phrase for phrase in engine.phrases(query) if only[phrase.state] or not any(only.values())]
        rows = [(text, " ".join(reading), state, f"{uses:.0f}") for text, reading, state, uses in phrases[:limit]]
    if rows:
        click.echo("\n".join("\t".join(map(safe, row)) for row in rows))
    else:
        report("nothing matches" if query or any(only.values()) else "nothing is stored yet")


@click.command()
@click.argument("query")
@engine_flags
@click.pass_context
def search(context: click.Context, query: str) -> None:
    """List the phrases whose text or reading holds QUERY."""
    context.invoke(list_, query=query)
