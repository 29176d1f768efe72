"""`why`: a word's rank among its homophones, and how to undo it."""

from __future__ import annotations

import click

from ....dicts.syllables import is_zhuyin
from ....engine import Explanation, Homophone, Reason
from ..common import engine_flags, open_engine
from .shared import counted, quoted, say

_RIVALS, _CONTEXTS = 5, 4  # that are shown


@click.command()
@click.argument("words", metavar="TEXT-OR-READING", nargs=-1, required=True)
@engine_flags
def why(words: tuple[str, ...]) -> None:
    """Show why a word ranks first among its homophones, and how to undo that."""
    query = " ".join(words)
    for explanation in open_engine(read_only=True).explain(query):
        say(f"{' '.join(explanation.reading)} by itself gives {explanation.text}.")
        if explanation.homophones:
            say("  total  model  profile  (log10; in a sentence the neighbours count too)")
        for place, word in enumerate(explanation.homophones):
            if place < _RIVALS or word.state or word.text == query:
                say(*_rows(word))
        say(*_advice(explanation, query))


def _rows(word: Homophone) -> list[str]:
    if word.state == "blocked":
        return [f"{'-':>7}{word.model:7.2f}{'-':>9}  {word.text}  blocked"]
    scores = f"{word.model + word.profile:7.2f}{word.model:7.2f}{word.profile:+9.2f}"
    reasons = [f"{'':27}{_place(reason)}: {facts}" for reason in word.reasons[:_CONTEXTS] if (facts := _facts(reason))]
    return [f"{scores}  {word.text}  {word.state}".rstrip(), *reasons]


def _place(reason: Reason) -> str:
    sides = [(reason.after, "after", "at the start"), (reason.before, "before", "at the end")]
    return (
        " and ".join(f"{side} {word}" if word else edge for word, side, edge in sides if word is not None) or "anywhere"
    )


def _facts(reason: Reason) -> str:
    corrections = f"corrections {reason.weight:+.2f}" if reason.weight else ""
    uses = counted(round(reason.uses), "use") if reason.uses >= 0.5 else ""
    return ", ".join(filter(None, [corrections, uses]))


def _advice(explanation: Explanation, query: str) -> list[str]:
    reading, first, homophones = explanation
    leader = next((word for word in homophones if word.text == first), None)
    if leader is None:
        advice = [f"{first} is put together from shorter words; ask why of each."]
    elif leader.state and leader.profile > 0 and leader.model < max(word.model for word in homophones):
        advice = [f"Your profile puts {first} first. To undo that: shunshou profile forget {quoted(first)}"]
        advice += [f"(If that blocks it as a built-in word, go on with: shunshou profile unblock {quoted(first)})"]
    else:
        advice = [f"To remove {first}: shunshou profile forget {quoted(first)}"]
    for word in homophones:
        if word.state == "blocked":
            advice.append(f"To offer {word.text} again: shunshou profile unblock {quoted(word.text)}")
    if query != first and not is_zhuyin(query):
        advice.append(f"To put {query} first: shunshou profile add {quoted(query)} {' '.join(reading)}")
    return advice
