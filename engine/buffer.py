"""The strokes being edited, kept composed: a key adds a column, and an edit redoes only what follows it.

Positions here count strokes. `cells` maps them to the characters that the typist sees.
"""

from __future__ import annotations

from ..dicts.codes import ANY
from .cells import Cell, cells_of
from .composer import best, compose
from .decoder import UNREADABLE_COST, Decoder, Edge, Stroke, literal_stroke
from .dictionary import Dictionary
from .lattice import HELD, Column, Path, Pin, Stem, new_stem, stems_ending

_NO_STROKE = literal_stroke("\n")
STEM_LEAD = 0.3  # how far ahead of a column's best path a stem must be, while its word is still unpaid for


class Buffer:
    def __init__(self, dictionary: Dictionary, decoder: Decoder, context: Path, habits: dict[str, float]) -> None:
        """`context` is the path through the text that comes before."""
        self.dictionary, self.decoder, self.habits = dictionary, decoder, habits
        self.columns = [Column(_NO_STROKE)]  # column n is reached after n strokes
        self.columns[0].paths.append(context)
        self.context = context
        self.pinned = False
        self._steps: list[Path] | None = None
        self._cut: list[Path] | None = None  # the steps that `_cells` are of
        self._cells: list[Cell] = []

    def size(self) -> int:
        return len(self.columns) - 1

    def insert(self, at: int, stroke: Stroke, fenced: bool) -> None:
        """A fenced key starts a new syllable. The keys after the new one never join up with it."""
        column = Column(stroke)
        column.fenced = fenced
        if at == len(self.columns) - 1:
            self.columns.append(column)
            self._compose(at + 1)
        else:
            start = self.unpin(at, at + 1) if self.columns[at].pin is self.columns[at + 1].pin else at
            self.columns[at + 1].fenced = True
            self.columns.insert(at + 1, column)
            self.redo(start)

    def delete(self, start: int, end: int) -> None:
        changed = self.unpin(start, end)
        if end < self.size():
            self.columns[end + 1].fenced = True
        del self.columns[start + 1 : end + 1]
        self.redo(changed)

    def pin(self, start: int, pins: list[Pin]) -> None:
        """Fix the text of consecutive cells. Earlier pins stay, but for those that these overlap."""
        changed = self.unpin(start, start + sum([pin.span for pin in pins]))
        for pin in pins:
            for column in self.columns[start + 1 : start + pin.span + 1]:
                column.pin = pin
            start += pin.span
        self.pinned = True
        self.redo(changed)

    def unpin(self, start: int, end: int) -> int:
        """Drop the pins that touch some strokes. Returns the position from which the caller must `redo`."""
        if self.pinned:
            touched = [column.pin for column in self.columns[start + 1 : end + 1]]
            for at, column in enumerate(self.columns):
                if column.pin is not None and column.pin in touched:
                    column.pin = None
                    start = min(start, at - 1)
        return start

    def pins(self) -> list[Pin | None]:
        return [column.pin for column in self.columns]

    def repin(self, pins: list[Pin | None]) -> None:
        """Go back to what `pins` returned."""
        for column, pin in zip(self.columns, pins, strict=True):
            column.pin = pin
        self.pinned = any(pins)
        self.redo(0)

    def redo(self, start: int) -> None:
        """Compose again all that follows a position."""
        self._steps = None
        for end in range(start + 1, len(self.columns)):
            self._compose(end)

    def steps(self) -> list[Path]:
        """The best path, word by word."""
        if self._steps is None:
            self._steps = self.steps_to(len(self.columns) - 1)
        return self._steps

    def steps_to(self, end: int) -> list[Path]:
        steps: list[Path] = []
        column = self.columns[end]
        paths = column.paths
        step = best(self.dictionary.scorer, paths) if paths else None
        while step is not None and step is not self.context:
            steps.append(step)
            step = step.back
        steps.reverse()
        return steps

    def text(self) -> str:
        return "".join([step.chunk.word.text for step in self.steps()])

    def unreadable(self) -> str:
        """The first key, as it is shown, that belongs to no syllable."""
        for step in self.steps():
            if step.stem.cost == UNREADABLE_COST:
                return step.chunk.word.text
        return ""

    def cells(self) -> list[Cell]:
        steps = self.steps()
        if self._cut is not steps:
            self._cut, self._cells = steps, cells_of(steps)
        return self._cells

    def split(self, count: int) -> Buffer:
        """Take the first `count` words off, as they stand, into a buffer of their own."""
        steps = self.steps()
        size = sum([step.stem.span for step in steps[:count]])
        head = self.up_to(size)
        head.pinned, head._steps = any(head.pins()), steps[:count]
        self.context = steps[count - 1]
        self.columns[: size + 1] = [Column(_NO_STROKE)]
        self.columns[0].paths.append(self.context)
        self.context.back = None  # or all text ever typed would stay reachable
        self.pinned, self._steps = any(self.pins()), None
        for end in range(1, self._last_to_bypass_context() + 1):
            self._compose(end)
        return head

    def up_to(self, size: int) -> Buffer:
        """The first strokes, to be read only: it shares their columns."""
        head = Buffer(self.dictionary, self.decoder, self.context, self.habits)
        head.columns, head.pinned = self.columns[: size + 1], self.pinned
        return head

    def unpinned(self, context: Path) -> Buffer:
        """The same strokes after a context, composed afresh without the pins."""
        fresh = self._copy(self.size(), context)
        fresh.redo(0)
        return fresh

    def start_of(self, length: int) -> Buffer:
        """The first characters, held to their text and composed afresh."""
        pins: list[Pin] = []
        for cell in self.cells():
            if cell.offset + len(cell.text) <= length:
                pins.append(self.columns[cell.end].pin or Pin(cell.text, cell.end - cell.start, HELD))
        fresh = self._copy(sum([pin.span for pin in pins]), self.context)
        fresh.pin(0, pins)
        return fresh

    def corrected(self) -> bool:
        """Whether the typist picked any of the text."""
        return self.pinned and any([pin is not None and pin.picked != HELD for pin in self.pins()])

    def _last_to_bypass_context(self) -> int:
        """The last column with a path or a stem that does not start from the context. Later ones can stay."""
        last, following = 0, {self.context}
        for end in range(1, len(self.columns)):
            column = self.columns[end]
            for path in column.paths:
                if path.back in following:
                    following.add(path)
                else:
                    last = end
            for stem in column.stems:
                if stem.span > end:
                    last = end
        return last

    def _copy(self, size: int, context: Path) -> Buffer:
        copy = Buffer(self.dictionary, self.decoder, context, self.habits)
        for column in self.columns[1 : size + 1]:
            copy.columns.append(Column(column.stroke))
            copy.columns[-1].fenced = column.fenced
        return copy

    def _compose(self, end: int) -> None:
        columns = self.columns
        column = columns[end]
        edges = column.stroke.edges
        if edges is None:
            edges = self.decoder.edges(self._keys_ending(end))
        column.stems = stems_ending(self.dictionary, columns, end, edges, self.habits)
        column.paths = compose(self.dictionary, columns, end, self.pinned)
        self._steps = None
        if not column.paths and column.pin is None:  # its last word has been blocked since it was typed
            shown = self.decoder.layout.show(column.stroke.keys)
            cost = UNREADABLE_COST if column.stroke.edges is None else 0.0
            column.stems.append(new_stem(None, Edge(1, "", text=shown), self.dictionary.literal(shown), cost))
            column.paths = compose(self.dictionary, columns, end, self.pinned)
        if column.stroke.edges is None and column.pin is None and column.paths:
            column.stems = self._promising(end)

    def _promising(self, end: int) -> list[Stem]:
        """A column's stems, less those too far behind to matter. Each would cost a look-up for every later edge."""
        column = self.columns[end]
        floor = column.paths[0].score + STEM_LEAD
        stems: list[Stem] = []
        for stem in column.stems:
            origin = self.columns[end - stem.span]
            if not stem.edge.code:
                stems.append(stem)
            elif origin.paths:
                path = origin.paths[0]
                if path.score + (0.0 if _is_initials(stem) else stem.cost) > floor:
                    stems.append(stem)
        return stems

    def _keys_ending(self, end: int) -> str:
        keys = ""
        while len(keys) < self.decoder.longest:
            column = self.columns[end - len(keys)]
            if column.stroke.edges is not None:
                break
            keys = column.stroke.keys + keys
            if column.fenced:
                break
        return keys


def _is_initials(stem: Stem) -> bool:
    """Initials alone are a way of typing, so ㄅㄧ must stay open for 不要緊 though it reads better as 比."""
    return stem.edge.code[1] == ANY and (stem.parent is None or _is_initials(stem.parent))
