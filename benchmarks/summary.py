"""The few plain sentences that open a report, for a reader who knows none of the metrics."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .accuracy import Accuracy
    from .scores import Scores

SAMPLE = "the built-in sample"
_SAMPLE_IS_HARD = (
    "The sample is a hard one: a diary full of rare names and jargon. Everyday text has fewer errors; "
    "give a FILE to measure your own."
)


def accuracy_summary(results: Sequence[Accuracy], source: str) -> Iterator[str]:
    """What `evaluate` gave. `source` names the text."""
    yield from _text(source, results[0].characters)
    for result in results:
        yield (
            f"{result.engine} guessed {_how_often(result.error_percent / 100)} wrong, "
            f"and {result.clauses_right_percent:.0f}% of the clauses wholly right."
        )
        if result.first_page_percent is not None:
            yield f"  At {result.first_page_percent:.0f}% of its errors, the right word was among the first nine."
    yield "Nothing was learned along the way. `shunshou simulate` shows what learning saves."


def simulation_summary(scores: Scores, source: str) -> Iterator[str]:
    """What `score_runs` gave. `source` names the text."""
    yield from _text(source, scores["characters"])
    for name, engine in scores["engines"].items():
        figures = engine["headline"]
        wrong, picks = 1 - figures["car"], figures["selections_per_100"]
        yield f"{name} guessed {_how_often(wrong)} wrong."
        if figures["unadapted_car"] is not None:
            yield f"  {_saving(1 - figures['unadapted_car'], wrong)}"
        yield (
            f"  The typist made {picks:.1f} corrections in 100 characters, "
            f"and pressed {figures['kspc']:.2f} keys for each character."
        )


def _text(source: str, characters: int) -> Iterator[str]:
    yield f"Text: {source}, {characters:,} characters."
    if source == SAMPLE:
        yield _SAMPLE_IS_HARD


def _how_often(share: float) -> str:
    if share == 0:
        return "no character"
    if share > 0.2:  # "1 in 2" would stand for anything from 40% to 67%
        return f"{share:.0%} of the characters"
    return f"1 character in {1 / share:,.0f} ({share:.2%})"


def _saving(unadapted: float, adapted: float) -> str:
    if adapted == unadapted:
        return "Learning made no difference."
    if adapted > unadapted:
        return f"Learning added errors: without it, {unadapted:.2%} were wrong."
    return f"Learning saved {1 - adapted / unadapted:.0%} of the errors: without it, {unadapted:.2%} were wrong."
