"""`path`, `stats`, `list` and `search`: what the profile holds."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Iterable

import click

from ....dicts.codes import reading_of
from ....dicts.syllables import parse_reading
from ....engine.explanation import is_reading
from ....profiles.forgetting import FORGOTTEN, SENTENCES
from ....profiles.memory import ANYWHERE, BLOCKED, LEARNED, SAVED, Evidence, Memory
from ..common import engine_flags, open_engine, report, safe
from .shared import required_path, say

_STATES = (SAVED, LEARNED, BLOCKED)


@click.command()
@engine_flags
def path() -> None:
    """Print where the profile is."""
    say(required_path())


@click.command()
@engine_flags
def stats() -> None:
    """Count what the profile holds."""
    file, profile = required_path(), open_engine(read_only=True).profile
    states = Counter(state for state, _ in {(memory.state, memory.text) for memory in profile.memories()})
    rows = {f"{state} phrases": states[state] for state in _STATES} | {
        "forgotten phrases": sum(map(bool, profile.notes(FORGOTTEN).values())),
        "sentences": len(profile.notes(SENTENCES)),
        "characters typed": profile.clock,
        "bytes": sum(os.path.getsize(name) for name in (file, file + "-wal") if os.path.exists(name)),
    }
    say(f"{'profile':18} {file}", *(f"{name:18} {count:,}" for name, count in rows.items()))


@click.command("list")
@click.argument("query", default="")
@click.option("--saved", is_flag=True, help="Only phrases that you saved.")
@click.option("--learned", is_flag=True, help="Only phrases learned from your typing.")
@click.option("--blocked", is_flag=True, help="Only blocked words.")
@click.option("--sentences", is_flag=True, help="The sentences kept for completion, instead of phrases.")
@click.option("--limit", type=click.IntRange(1), help="At most so many rows.")
@engine_flags
def list_(query: str, sentences: bool, limit: int | None, **only: bool) -> None:
    """List phrases: text, reading, state and uses. QUERY is part of a text or of a reading."""
    profile = open_engine(read_only=True).profile
    rows: list[tuple[str, ...]]
    if sentences:
        found = sorted((-count, text) for text, count in profile.notes(SENTENCES).items() if query in text)
        rows = [(text, str(-count)) for count, text in found[:limit]]
    else:
        states, clock = [state for state in _STATES if only[state]] or _STATES, profile.clock
        memories = [memory for memory in _matching(profile.memories(), query) if memory.state in states]
        memories.sort(key=lambda memory: (_STATES.index(memory.state), -memory.worth(clock)))
        rows = [(m.text, " ".join(reading_of(m.code)), m.state, f"{_uses(m, clock):.0f}") for m in memories[:limit]]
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


def _matching(memories: list[Memory], query: str) -> Iterable[Memory]:
    if not is_reading(query):
        return (memory for memory in memories if query in memory.text)
    spoken = " " + " ".join(parse_reading(query))  # the last syllable may be unfinished
    return (memory for memory in memories if spoken in " " + " ".join(reading_of(memory.code)) or query in memory.text)


def _uses(memory: Memory, clock: int) -> float:
    return memory.evidence.get(ANYWHERE, Evidence()).faded(clock).uses
