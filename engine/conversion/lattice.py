"""The strokes being edited, kept composed: a key adds a column, and an edit composes again only what follows it.

Positions here count strokes. `segments` maps them to the characters that the typist sees.
"""

from __future__ import annotations

from ...dicts.codes import is_initial
from ..input.decoder import UNREADABLE_COST, Decoder, Edge, Stroke, literal_stroke
from .composer import PASSING_BEAM, TYPING_BEAM, Beam, best, compose
from .dictionary import Dictionary
from .nodes import HELD, REFINED, Column, Hypothesis, Pin, Prefix, new_prefix, prefixes_ending
from .segments import Segment, segment_at, segments_of
from .splice import Splice

_NO_STROKE = literal_stroke("\n")
PREFIX_LEAD = 0.3  # a prefix's score lacks its word's cost, so it is kept only this far ahead of the best hypothesis
REFINED_REACH = 2  # characters on each side of an edit, in which the reranker's choices no longer hold


class Lattice:
    def __init__(
        self, dictionary: Dictionary, decoder: Decoder, context: Hypothesis, discounts: dict[str, float]
    ) -> None:
        """`context` is the hypothesis for the text that comes before."""
        self.dictionary, self.decoder, self.discounts = dictionary, decoder, discounts
        self.columns = [Column(_NO_STROKE)]  # column n is reached after n strokes
        self.columns[0].hypotheses.append(context)
        self.context = context
        self.beam = TYPING_BEAM
        self.pinned = False
        self._path: list[Hypothesis] | None = None
        self._cut: list[Hypothesis] | None = None  # the steps that `_segments` are of
        self._segments: list[Segment] = []

    def size(self) -> int:
        return len(self.columns) - 1

    def insert(self, at: int, stroke: Stroke) -> None:
        """The keys after the new stroke never join up with it."""
        column = Column(stroke)
        if at == len(self.columns) - 1:
            self.columns.append(column)
            self._compose(at + 1)
            if self.pinned and stroke.keys:
                self._reconsider_end()
        else:
            start = self._unrefine_near(at, at)
            if self.columns[at].pin is self.columns[at + 1].pin:
                start = min(start, self.unpin(at, at + 1))
            self._separate(at)
            self.columns.insert(at + 1, column)
            self._compose_edit(start)

    def delete(self, start: int, end: int) -> None:
        changed = min(self._unrefine_near(start, end), self.unpin(start, end))
        if end < self.size():
            self._separate(end)
        del self.columns[start + 1 : end + 1]
        self._compose_edit(changed)

    def pin(self, start: int, pins: list[Pin]) -> None:
        """Fix the text of consecutive segments. Earlier pins stay, but for those that these overlap."""
        end = start + sum([pin.span for pin in pins])
        changed = self._unrefine_near(start, end) if pins and pins[0].picked >= 0 else start
        changed = min(changed, self.unpin(start, end))
        for pin in pins:
            for column in self.columns[start + 1 : start + pin.span + 1]:
                column.pin, column.stale = pin, True
            start += pin.span
        self.pinned = True
        self._compose_edit(changed)

    def unpin(self, start: int, end: int) -> int:
        """Drop the pins that touch some strokes. Returns the position to pass to `compose_from`."""
        if self.pinned:
            touched = [column.pin for column in self.columns[start + 1 : end + 1]]
            for at, column in enumerate(self.columns):
                if column.pin is not None and column.pin in touched:
                    column.pin, column.stale = None, True
                    start = min(start, at - 1)
        return start

    def unrefine(self, start: int, end: int) -> int:
        """The same for the reranker's pins alone. Returns `end` if there were none."""
        changed = end
        for at in range(max(0, start), min(end, self.size())):
            pin = self.columns[at + 1].pin
            if pin is not None and pin.picked == REFINED:
                changed = min(changed, self.unpin(at, at + 1))
        return changed

    def pins(self) -> list[Pin | None]:
        return [column.pin for column in self.columns]

    def repin(self, pins: list[Pin | None]) -> None:
        """Go back to what `pins` returned."""
        for column, pin in zip(self.columns, pins, strict=True):
            column.pin = pin
        self.pinned = any(pins)
        self.compose_from(0)

    def compose_from(self, start: int) -> None:
        """Compose again all that follows a position."""
        self._path = None
        for end in range(start + 1, len(self.columns)):
            self._compose(end)

    def best_path(self) -> list[Hypothesis]:
        """The best sentence, as the hypothesis that ends at each of its words."""
        if self._path is None:
            self._path = self.path_to(len(self.columns) - 1)
        return self._path

    def path_to(self, end: int) -> list[Hypothesis]:
        column = self.columns[end]
        return self.path_of(best(self.dictionary.scorer, column.hypotheses)) if column.hypotheses else []

    def path_of(self, last: Hypothesis) -> list[Hypothesis]:
        steps: list[Hypothesis] = []
        step: Hypothesis | None = last
        while step is not None and step is not self.context:
            steps.append(step)
            step = step.back
        steps.reverse()
        return steps

    def text(self) -> str:
        return "".join([step.chunk.word.text for step in self.best_path()])

    def segment_before(self, at: int) -> Segment | None:
        return segment_at(self.best_path(), at - 1)

    def segment_after(self, at: int) -> Segment | None:
        segment = segment_at(self.best_path(), at)
        return segment if segment is None or segment.start == at else segment_at(self.best_path(), segment.end)

    def offset(self, at: int) -> int:
        """A position in strokes as one in characters. Inside a segment, it is that segment's end."""
        segment = self.segment_after(at)
        return segment.offset if segment is not None else len(self.text())

    def unreadable(self, words: int | None = None) -> str:
        """The first key, as it is shown, that belongs to no syllable. It looks in all words, or only in the first."""
        for step in self.best_path()[:words]:
            if step.prefix.cost == UNREADABLE_COST:
                return step.chunk.word.text
        return ""

    def segments(self) -> list[Segment]:
        steps = self.best_path()
        if self._cut is not steps:
            self._cut, self._segments = steps, segments_of(steps)
        return self._segments

    def split(self, count: int) -> Lattice:
        """Take the first `count` words off, as they stand, into a lattice of their own."""
        steps = self.best_path()
        size = sum([step.prefix.span for step in steps[:count]])
        head = self.up_to(size)
        head.pinned, head._path = any(head.pins()), steps[:count]
        self.context = steps[count - 1]
        self.columns[: size + 1] = [Column(_NO_STROKE)]
        self.columns[0].hypotheses.append(self.context)
        self.context.back = None  # or all text ever typed would stay reachable
        self.pinned, self._path = any(self.pins()), None
        for end in range(1, self._last_to_bypass_context() + 1):
            self._compose(end)
        return head

    def up_to(self, size: int) -> Lattice:
        """The first strokes, to be read only: it shares their columns."""
        head = Lattice(self.dictionary, self.decoder, self.context, self.discounts)
        head.columns, head.pinned = self.columns[: size + 1], self.pinned
        return head

    def unpinned(self, context: Hypothesis) -> Lattice:
        """The same strokes after a context, composed afresh without the pins."""
        fresh = self._copy(0, self.size(), context)
        fresh.compose_from(0)
        return fresh

    def searched(self, start: int, end: int, context: Hypothesis, beam: Beam) -> Lattice:
        """Some strokes after a context, composed afresh in another beam. All pins but the reranker's hold."""
        fresh = self._copy(start, end, context)
        fresh.beam = beam
        fresh.repin(
            [None] + [pin if pin and pin.picked != REFINED else None for pin in self.pins()[start + 1 : end + 1]]
        )
        return fresh

    def start_of(self, length: int) -> Lattice:
        """The first characters, held to their text and composed afresh."""
        pins: list[Pin] = []
        for segment in self.segments():
            if segment.offset + len(segment.text) <= length:
                pin = self.columns[segment.end].pin
                if pin is None or pin.picked == REFINED:
                    pin = Pin(segment.text, segment.end - segment.start, HELD)
                pins.append(pin)
        fresh = self._copy(0, sum([pin.span for pin in pins]), self.context)
        fresh.pin(0, pins)
        return fresh

    def corrected(self) -> bool:
        """Whether the typist picked any of the text."""
        return self.pinned and any([pin is not None and pin.picked >= 0 for pin in self.pins()])

    def _separate(self, at: int) -> None:
        """The stroke at a position is about to get another before it."""
        column = self.columns[at + 1]
        column.starts_syllable = column.stale = True

    def _compose_edit(self, start: int) -> None:
        """Compose again from a position, but only until the search is back on the course that it took before."""
        columns, splice = self.columns, Splice()
        keys = self.decoder.longest if self.decoder.by_key else 1  # the most strokes in a syllable
        edited = start
        for end in range(start + 1, len(columns)):
            column = columns[end]
            if column.stale:
                edited = end
        self._path = None
        for end in range(start + 1, len(columns)):
            column = columns[end]
            old = column.hypotheses
            self._compose(end)
            if end >= edited + keys - 1 and not self.decoder.mixed:
                splice.compare(old, column.hypotheses)
                if splice.is_possible(columns, end, keys, edited):
                    splice.attach(columns, end)
                    return

    def _unrefine_near(self, start: int, end: int) -> int:
        """Call before an edit of some strokes. Returns the position to pass to `compose_from`."""
        if not self.pinned:
            return start
        reach = REFINED_REACH * (self.decoder.longest if self.decoder.by_key else 1)
        return min(start, self.unrefine(start - reach, end + reach))

    def _reconsider_end(self) -> None:
        """The reranker took the text for finished. Free its last choice, and any that a word now runs across."""
        size = self.size()
        reach = max([2] + [prefix.span for prefix in self.columns[size].prefixes if prefix.matches.chunks])
        self.compose_from(self.unrefine(size - reach, size))

    def _last_to_bypass_context(self) -> int:
        """The last column with a hypothesis or a prefix that does not start from the context. Later ones can stay."""
        last, following = 0, {self.context}
        for end in range(1, len(self.columns)):
            column = self.columns[end]
            for hypothesis in column.hypotheses:
                if hypothesis.back in following:
                    following.add(hypothesis)
                else:
                    last = end
            for prefix in column.prefixes:
                if prefix.span > end:
                    last = end
        return last

    def _copy(self, start: int, end: int, context: Hypothesis) -> Lattice:
        copy = Lattice(self.dictionary, self.decoder, context, self.discounts)
        for column in self.columns[start + 1 : end + 1]:
            copy.columns.append(Column(column.stroke))
            copy.columns[-1].starts_syllable = column.starts_syllable
        return copy

    def _compose(self, end: int) -> None:
        columns = self.columns
        column = columns[end]
        edges = column.stroke.edges
        if edges is None:
            edges = self.decoder.edges(self._keys_ending(end))
            if self.decoder.mixed:
                edges = edges + self.decoder.latin_edges(self._run_ending(end))
        column.prefixes = prefixes_ending(self.dictionary, columns, end, edges, self.discounts)
        beam = PASSING_BEAM if self.decoder.toneless and self._is_passing(end, edges) else self.beam
        column.hypotheses = compose(self.dictionary, beam, columns, end, self.pinned)
        self._path, column.refined, column.stale = None, False, False
        if not column.hypotheses and column.pin is None:  # its last word has been blocked since it was typed
            shown = self.decoder.layout.show(column.stroke.keys)
            cost = UNREADABLE_COST if column.stroke.edges is None else 0.0
            column.prefixes.append(new_prefix(None, Edge(1, "", text=shown), self.dictionary.literal(shown), cost))
            column.hypotheses = compose(self.dictionary, self.beam, columns, end, self.pinned)
        if column.stroke.edges is None and column.pin is None and column.hypotheses:
            column.prefixes = self._promising(end)

    def _is_passing(self, end: int, edges: list[Edge]) -> bool:
        """Whether a column ends in a lone initial, from a typist who spelt the syllable before it in full."""
        for edge in edges:
            if not is_initial(edge.code):
                return False
        before = self.columns[end - 1].hypotheses
        return self.beam is TYPING_BEAM and end > 1 and len(before) > 0 and not is_initial(before[0].prefix.edge.code)

    def _promising(self, end: int) -> list[Prefix]:
        """A column's prefixes, less those too far behind to matter. Each would cost a look-up for every later edge."""
        column = self.columns[end]
        floor = column.hypotheses[0].score + PREFIX_LEAD
        prefixes: list[Prefix] = []
        for prefix in column.prefixes:
            origin = self.columns[end - prefix.span]
            if not prefix.edge.code:
                prefixes.append(prefix)
            elif origin.hypotheses:
                hypothesis = origin.hypotheses[0]
                if hypothesis.score + (0.0 if _is_initials(prefix) else prefix.cost) > floor:
                    prefixes.append(prefix)
        return prefixes

    def _run_ending(self, end: int) -> str:
        """Unlike a syllable, a number or a word stays whole across an edit."""
        keys = ""
        while len(keys) < self.decoder.reach:
            column = self.columns[end - len(keys)]
            if column.stroke.edges is not None or column.stroke.keys == " ":
                break
            keys = column.stroke.keys + keys
        return keys

    def _keys_ending(self, end: int) -> str:
        keys = ""
        while len(keys) < self.decoder.longest:
            column = self.columns[end - len(keys)]
            if column.stroke.edges is not None:
                break
            keys = column.stroke.keys + keys
            if column.starts_syllable:
                break
        return keys


def _is_initials(prefix: Prefix) -> bool:
    """Initials alone are a way of typing, so ㄅㄧ must stay open for 不要緊 though it reads better as 比."""
    return is_initial(prefix.edge.code) and (prefix.parent is None or _is_initials(prefix.parent))
