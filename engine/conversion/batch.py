"""Converts a whole text of Zhuyin at once, with no editor."""

from __future__ import annotations

from itertools import accumulate, pairwise

from ...dicts.errors import OptionError, ReadingError, ShunshouError
from ...dicts.han import is_han
from ...dicts.records import NamedTuple
from ...dicts.syllables import FIRST_TONE
from ..input.decoder import Stroke, decoder_for
from ..input.written import strokes_of
from ..options import CONTEXT_LENGTH
from .composer import Beam
from .lattice import Lattice
from .nbest import Path, best_paths, scored
from .reverse import ReverseConverter
from .tokens import tokens_of

MAX_LIMIT = 200  # sentences from `rank`
MAX_RANKED = 5_000  # characters of Zhuyin for it
_FEW = 8  # sentences, for which the shortlist of each reading is enough
_WINDOW = 400  # strokes kept in the lattice; most are settled at once, so memory stays flat


class Sentence(NamedTuple):
    """One way to write some Zhuyin."""

    text: str
    score: float  # log10, and higher is likelier; compare only the scores of one call
    words: tuple[str, ...]  # they join to the text


def convert(reverse: ReverseConverter, zhuyin: str, context: str, toneless: bool, fuzzy: bool) -> str:
    lattice = _empty_lattice(reverse, context, toneless, fuzzy)
    done: list[str] = []
    for stroke in strokes_of(zhuyin, lattice.decoder):
        _append(lattice, stroke)
        if lattice.size() > _WINDOW:
            _refine(lattice, context)
            done.append(_text(lattice.split(len(lattice.best_path()) * 7 // 8)))
            context = done[-1]
    _refine(lattice, context)
    done.append(_text(lattice))
    return "".join(done)


def rank(
    reverse: ReverseConverter, zhuyin: str, context: str, toneless: bool, fuzzy: bool, limit: int
) -> list[Sentence]:
    """At least `limit` sentences, if there are so many. The first is `convert`'s, and no score is given as higher."""
    if type(limit) is not int or not 1 <= limit <= MAX_LIMIT:
        raise OptionError(f"limit must be a number from 1 to {MAX_LIMIT}, not {limit!r}")
    if len(zhuyin) > MAX_RANKED:
        raise ShunshouError(f"the Zhuyin to rank is longer than the limit of {MAX_RANKED:,} characters")
    lattice = _empty_lattice(reverse, context, toneless, fuzzy)
    for stroke in strokes_of(zhuyin, lattice.decoder):
        _append(lattice, stroke)
    _refine(lattice, context)
    text, first = _text(lattice), scored(lattice, lattice.best_path())
    beam = Beam(24 + 3 * limit, float("inf"), n_best=True, all_words=limit > _FEW)
    others = [path for path in best_paths(lattice, 0, lattice.size(), lattice.context, beam) if path.text() != text]
    if (reranker := lattice.dictionary.reranker) is not None and others:
        from .refinement import rivals

        judged = rivals(reranker, first, others, context, "")
        leads = {rival.path.text(): rival.lead for rival in judged}
        others = [
            path._replace(score=first.score + leads.get(path.text(), path.score - first.score)) for path in others
        ]
        others.sort(key=lambda path: -path.score)
    return [_sentence(path, min(path.score, first.score)) for path in [first, *others][: 2 * limit]]


def in_simplified(sentences: list[Sentence], reverse: ReverseConverter) -> list[Sentence]:
    """Of two that become the same, as 乾 and 幹 do, the first stays."""
    from ...dicts.scripts import simplified

    by_text: dict[str, Sentence] = {}
    for sentence in sentences:
        text = simplified(sentence.text, reverse.syllables)
        ends = list(accumulate(map(len, sentence.words), initial=0))
        by_text.setdefault(text, Sentence(text, sentence.score, tuple([text[a:b] for a, b in pairwise(ends)])))
    return list(by_text.values())


def _empty_lattice(reverse: ReverseConverter, context: str, toneless: bool, fuzzy: bool) -> Lattice:
    hypothesis = reverse.context_after(context[-CONTEXT_LENGTH:])
    hypothesis.pronoun = hypothesis.pronoun or reverse.dictionary.user_model.next_pronoun()
    return Lattice(reverse.dictionary, decoder_for("daqian", toneless, fuzzy), hypothesis, {})


def _append(lattice: Lattice, stroke: Stroke) -> None:
    """Add a stroke, unless it is a syllable or a character that has no place in Zhuyin."""
    if stroke.keys and stroke.edges is not None:
        if not lattice.dictionary.can_read(stroke):
            raise ReadingError(f"no character is read {lattice.decoder.layout.show(stroke.keys).rstrip(FIRST_TONE)}")
    elif stroke.edges and is_han(char := stroke.edges[0].text) and lattice.dictionary.lexicon.readings(char):
        raise ReadingError(f"{char!r} is not Zhuyin")  # `read` leaves only the characters that have no reading
    lattice.insert(lattice.size(), stroke)


def _refine(lattice: Lattice, context: str) -> None:
    if lattice.dictionary.reranker is not None:
        from .refinement import refine

        refine(lattice, lattice.dictionary.reranker, context)


def _text(lattice: Lattice) -> str:
    if stray := lattice.unreadable():
        raise ReadingError(f"{stray!r} belongs to no syllable")
    return lattice.text()


def _sentence(path: Path, score: float) -> Sentence:
    words = [step.chunk.word for step in path.steps]
    return Sentence(path.text(), score, tuple([token.text for token in tokens_of(words)]))
