"""Measures sentence completion: a typist who accepts what is right, and the talk's precision and recall."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from ..dicts.errors import ShunshouError
from ..dicts.lexicon import Lexicon
from ..engine import Engine
from ..engine.completion.index import Index
from ..engine.completion.predictor import THRESHOLD, forecast
from ..engine.completion.sentences import sentences_of
from ..lm.model import load_model
from .metrics import ratio
from .tables import Table

THRESHOLDS = (0.1, 0.2, 0.3, 0.4, THRESHOLD, 0.6, 0.7, 0.8, 0.9, 0.99)
LENGTHS = (1, 2, 3, 4, 6, 8, 12)  # of fragments, in words
_STRICT = 0.9  # the similarity at which whole sentences are measured over the fragment length
_CURVE_SENTENCES = 1500
_AXES = (("by_threshold", "threshold"), ("by_length", "words"))  # each series, and what it runs over

Scores = dict[str, Any]
Method = Callable[[str], dict[float, str]]  # a fragment's proposal at each threshold


class Shown(NamedTuple):
    """A proposal that the typist saw."""

    confidence: float
    saved: int  # 0 if it was not accepted
    accepted: bool


def split(text: str) -> tuple[str, list[str]]:
    """The first 75% of the lines, to learn from, and the sentences of the rest."""
    lines = text.rstrip().splitlines()
    cut = len(lines) * 3 // 4
    return "\n".join(lines[:cut]), sentences_of("\n".join(lines[cut:]))


def evaluate(engine: Engine, text: str) -> Scores:
    """`engine` should have an empty profile, which this fills."""
    known, sentences = split(text)
    engine.learn_text(known)
    counts = engine.sentences()
    if not counts or not sentences:
        raise ShunshouError("too little text: it needs sentences in the first 75% of its lines, and in the rest")
    shown = [proposal for sentence in sentences for proposal in _typed(engine, sentence)]
    lexicon = load_model(None).lexicon
    bins = {low: [each for each in shown if min(9, int(each.confidence * 10)) == low] for low in range(10)}
    return {
        "stored": len(counts),
        "characters": (characters := sum(map(len, sentences))),
        "saved": sum([each.saved for each in shown]) / characters,
        **_tally(shown),
        "calibration": [_tally(members) for members in bins.values() if members],
        "engines": _curves(engine, lexicon, sentences[:: len(sentences) // _CURVE_SENTENCES + 1]),
    }


def tables(scores: Scores) -> Iterator[Table]:
    """What `evaluate` found, for a terminal."""
    yield Table(
        f"Typing {scores['characters']:,} characters with {scores['stored']:,} sentences stored",
        ["characters saved", "precision", "proposals"],
        [[_percent(scores["saved"]), _percent(scores["precision"]), f"{scores['proposals']:,}"]],
    )
    rows = [[_percent(r["confidence"]), _percent(r["precision"]), f"{r['proposals']:,}"] for r in scores["calibration"]]
    yield Table("Calibration", ["mean confidence", "accepted", "proposals"], rows)
    for series, x in _AXES:
        rows = [
            [f"{points[0][x]:g}", *[f"{_percent(p['precision'])} / {_percent(p['recall'])}" for p in points]]
            for points in zip(*[method[series] for method in scores["engines"].values()], strict=True)
        ]
        note = f"At a similarity of {_STRICT} and a confidence of {THRESHOLD}." if x == "words" else ""
        yield Table(f"Precision / recall by {x}", [x, *scores["engines"]], rows, note)


def drawings(scores: Scores) -> dict[str, str]:
    """Plots as SVG, by name."""
    from . import plots

    return {
        f"completion-{y}-by-{x}": plots.draw(scores, plots.Plot(y.capitalize(), series, x, y))
        for series, x in _AXES
        for y in ("precision", "recall")
    }


def _typed(engine: Engine, sentence: str) -> Iterator[Shown]:
    """The typist accepts the first proposal if it is exactly right, and else types one character."""
    at = 2
    while at < len(sentence):
        step = 1
        for text, confidence in engine.complete(sentence[:at])[:1]:
            right = sentence.startswith(text, at)
            step = len(text) if right else 1
            yield Shown(confidence, step - 1, right)
        at += step


def _tally(shown: list[Shown]) -> Scores:
    return {
        "proposals": len(shown),
        "precision": ratio(sum([each.accepted for each in shown]), len(shown)),
        "confidence": ratio(sum([each.confidence for each in shown]), len(shown)),
    }


def _curves(engine: Engine, lexicon: Lexicon, sentences: list[str]) -> Scores:
    """Every method answers the same fragments: the first words of each sentence."""
    index = Index(engine.profile, lexicon)
    index.load()

    def partial(fragment: str) -> dict[float, str]:
        path, sure = forecast(index, fragment, min(THRESHOLDS))
        lengths = {threshold: sum([chance > threshold for chance in sure]) for threshold in THRESHOLDS}
        return {threshold: path[:length] for threshold, length in lengths.items() if length > 1}

    def whole(method: str) -> Method:
        def propose(fragment: str) -> dict[float, str]:
            found = engine.complete(fragment, method)
            return {threshold: rest for threshold in THRESHOLDS for rest, similarity in found if similarity > threshold}

        return propose

    queries = [
        (length, "".join(words[:length]), "".join(words[length:]))
        for words in map(engine.segment, sentences)
        for length in LENGTHS
        if length < len(words)
    ]
    return {
        "retrieval": _curve(whole("retrieval"), queries, _STRICT),
        "clustering": _curve(whole("clustering"), queries, _STRICT),
        "partial": _curve(partial, queries, THRESHOLD),
    }


def _curve(method: Method, queries: list[tuple[int, str, str]], usual: float) -> Scores:
    asked = Counter([length for length, _, _ in queries])
    proposed, accepted = Counter[tuple[float, int]](), Counter[tuple[float, int]]()
    for length, fragment, rest in queries:
        for threshold, text in method(fragment).items():
            proposed[threshold, length] += bool(text)
            accepted[threshold, length] += bool(text) and rest.startswith(text)

    def point(threshold: float, lengths: tuple[int, ...]) -> Scores:
        right = sum([accepted[threshold, length] for length in lengths])
        return {
            "precision": ratio(right, sum([proposed[threshold, length] for length in lengths])),
            "recall": ratio(right, sum([asked[length] for length in lengths])),
        }

    return {
        "by_threshold": [{"threshold": threshold, **point(threshold, LENGTHS)} for threshold in THRESHOLDS],
        "by_length": [{"words": length, **point(usual, (length,))} for length in LENGTHS],
    }


def _percent(share: float | None) -> str:
    return "–" if share is None else f"{share:.1%}"
