"""The candidates of an editor's text: listing them, choosing one, and saving or forgetting a phrase."""

from __future__ import annotations

from ...dicts.errors import ShunshouError
from ..conversion.candidates import candidates_of, groups_at, source_of
from ..conversion.nodes import Pin
from ..learning import phrases
from ..view import Candidate
from .editor import Editor


def covering(editor: Editor, position: int) -> list[Candidate]:
    """Positions are the preedit's, in which the open syllable takes up room."""
    cursor, room = editor.cursor, len(editor.syllable.shown)
    if room and cursor <= position < cursor + room:
        return [Candidate(editor.syllable.keys, cursor, cursor + room)] if editor.syllable.decoder.mixed else []
    groups = groups_at(editor.closed_part(), position if position < cursor else position - room)
    found = candidates_of(groups, editor.script)
    if not room:
        return found
    if position < cursor:
        return [c for c in found if c.end <= cursor]
    return [Candidate(c.text, c.start + room, c.end + room) for c in found if c.start >= cursor]


def target(editor: Editor) -> int:
    """The character that the window is for."""
    if editor.options.candidates_at == "before":
        return max(editor.cursor - 1, 0)
    return min(editor.cursor, len(editor.text) - 1)


def at_cursor(editor: Editor) -> list[Candidate]:
    """What the window lists. Where the cursor has no text on the chosen side, it lists the other side's."""
    found, side, cursor = covering(editor, target(editor)), editor.options.candidates_at, editor.cursor
    if side == "around":
        return found
    return [c for c in found if (c.start if side == "after" else c.end) == cursor] or found


def choose(editor: Editor, candidate: Candidate) -> None:
    syllable, room, cursor = editor.syllable, len(editor.syllable.shown), editor.cursor
    if room and syllable.decoder.mixed and candidate == Candidate(syllable.keys, cursor, cursor + room):
        editor.lattice.pin(editor.at - len(syllable.keys), [Pin(key, 1, 0) for key in syllable.keys])
        editor.leave_syllable()
        return
    if candidate.start >= cursor + room:
        candidate = Candidate(candidate.text, candidate.start - room, candidate.end - room)
    group, text = source_of(editor.closed_part(), candidate, editor.script)
    editor.lattice.pin(group.first, group.pins(text))
    if room:
        syllable.reconsider(editor.lattice, editor.at)
    else:
        syllable.clear()
    editor.move(editor.at if room or editor.at == editor.lattice.size() else group.last)


def save(editor: Editor, first: int, last: int) -> str:
    """Save the text of some strokes as a phrase. Returns a notice, or raises ShunshouError with one."""
    marked = slice(editor.lattice.offset(first), editor.lattice.offset(last))
    text, reading = editor.text[marked], tuple(editor.syllables()[marked])
    if not all(reading):
        raise ShunshouError("only Chinese characters can be saved as a phrase")
    phrases.add_phrase(editor.reverse, text, reading)
    editor.lattice.compose_from(0)
    editor.refresh()
    return f"saved {text}"


def forget(editor: Editor, candidate: Candidate) -> str:
    """Returns a notice, or raises ShunshouError with one."""
    group, text = source_of(editor.lattice, candidate, editor.script)
    if group.prefix is None or not group.prefix.edge.code:
        raise ShunshouError("only words can be forgotten")
    erased = phrases.forget(editor.lattice.dictionary, text, by_key=True)
    editor.context.keep_lessons()
    editor.lattice.unpin(group.first, group.last)
    editor.lattice.compose_from(0)
    editor.refresh()
    return f"forgot {text}; sentences erased with it: {erased}" if erased else f"forgot {text}"
