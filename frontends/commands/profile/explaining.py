"""`why`: a word's rank among its homophones, and how to undo it."""

from __future__ import annotations

import click

from ....dicts.codes import code_of, reading_of
from ....engine.dictionary import Dictionary
from ....engine.explanation import Ranked, is_reading, ranking, readings_asked
from ....lm.model import load_model
from ....profiles.memory import BLOCKED, EDGE
from ....profiles.profile import Profile
from ..common import engine_flags, open_engine, settings
from .shared import counted, quoted, say

_RIVALS, _CONTEXTS = 5, 4  # that are shown


@click.command()
@click.argument("words", metavar="TEXT-OR-READING", nargs=-1, required=True)
@engine_flags
def why(words: tuple[str, ...]) -> None:
    """Show why a word ranks first among its homophones, and how to undo that."""
    query, engine = " ".join(words), open_engine(read_only=True)
    model = load_model(settings().get("model"))
    dictionary, plain = Dictionary(model, engine.profile), Dictionary(model, Profile())
    for reading in readings_asked(dictionary, query):
        ranked = ranking(dictionary, plain, reading)
        first = engine.convert(" ".join(reading))
        say(f"{' '.join(reading)} by itself gives {first}.")
        if ranked:
            say("  total  model  profile  (log10; in a sentence the neighbours count too)")
        for place, row in enumerate(ranked):
            if place < _RIVALS or row.memory or row.text == query:
                say(*_explained(row, engine.profile.clock))
        say(*_advice(ranked, first, query, code_of(reading)))


def _explained(row: Ranked, clock: int) -> list[str]:
    memory = row.memory
    if memory and memory.state == BLOCKED:
        return [f"{'-':>7}{row.model:7.2f}{'-':>9}  {row.text}  blocked"]
    lines = [f"{row.model + row.profile:7.2f}{row.model:7.2f}{row.profile:+9.2f}  {row.text}"]
    if memory:
        lines[0] += f"  {memory.state}"
        faded = [(found.faded(clock), context) for context, found in memory.evidence.items()]
        for (weight, uses, _), (left, right) in sorted(faded, reverse=True)[:_CONTEXTS]:
            sides = ["at the start" if left == EDGE else f"after {left}"] * bool(left)
            sides += ["at the end" if right == EDGE else f"before {right}"] * bool(right)
            facts = [f"corrections {weight:+.2f}"] * bool(weight) + [counted(round(uses), "use")] * (uses >= 0.5)
            lines += [f"{'':27}{' and '.join(sides) or 'anywhere'}: {', '.join(facts)}"] * bool(facts)
    return lines


def _advice(ranked: list[Ranked], first: str, query: str, key: str) -> list[str]:
    leader = next((row for row in ranked if row.text == first), None)
    word = quoted(first)
    if leader is None:
        advice = [f"{first} is put together from shorter words; ask why of each."]
    elif leader.memory and leader.profile > 0 and leader.model < max(row.model for row in ranked):
        advice = [f"Your profile puts {first} first. To undo that: shunshou profile forget {word}"]
        advice += [f"(If that blocks it as a built-in word, go on with: shunshou profile unblock {word})"]
    else:
        advice = [f"To remove {first}: shunshou profile forget {word}"]
    for row in ranked:
        if row.memory and row.memory.state == BLOCKED:
            advice.append(f"To offer {row.text} again: shunshou profile unblock {quoted(row.text)}")
    if query != first and not is_reading(query):
        advice.append(f"To put {query} first: shunshou profile add {quoted(query)} {' '.join(reading_of(key))}")
    return advice
