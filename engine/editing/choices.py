"""The candidates of an editor's text: listing them, choosing one, and saving or forgetting a phrase."""

from __future__ import annotations

from ...dicts.errors import ShunshouError
from ...profiles import shortcuts
from ...profiles.entry import MAX_SYLLABLES
from ..conversion.candidates import CandidateGroup, candidates_of, collector_at
from ..conversion.extras import SHORTCUT, TIME, extra_groups
from ..conversion.nodes import Pin
from ..learning import phrases
from ..options import MAX_TEXT
from ..view import Candidate
from .editor import Editor


def covering(editor: Editor, position: int) -> list[Candidate]:
    """Positions are the preedit's, in which the open syllable takes up room."""
    cursor, room = editor.cursor, len(editor.syllable.shown)
    if room and cursor <= position < cursor + room:
        return [Candidate(editor.syllable.keys, cursor, cursor + room)] if editor.syllable.decoder.mixed else []
    found = candidates_of(_groups(editor, position if position < cursor else position - room), editor.script)
    if not room:
        return found
    if position < cursor:
        return [c for c in found if c.end <= cursor]
    return [_moved(c, room) for c in found if c.start >= cursor]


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
        candidate = _moved(candidate, -room)
    group, text = _source_of(editor, candidate)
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
    (group, text), dictionary = _source_of(editor, candidate), editor.lattice.dictionary
    erased = 0  # sentences
    if group.kind == SHORTCUT:
        for shortcut in shortcuts.listing(dictionary.profile):
            if shortcut.text == text:
                shortcuts.remove(dictionary.profile, *shortcut)
    elif group.reading(text):
        erased = phrases.forget(dictionary, text, by_key=True)
    else:
        raise ShunshouError("only words can be forgotten")
    editor.context.keep_lessons()
    editor.lattice.unpin(group.first, group.last)
    editor.lattice.compose_from(0)
    editor.refresh()
    return f"forgot {text}; sentences erased with it: {erased}" if erased else f"forgot {text}"


def _groups(editor: Editor, position: int) -> list[CandidateGroup]:
    collector, options = collector_at(editor.closed_part(), position), editor.options
    if collector is None:
        return []
    if options.single_character:
        words = collector.fixed_groups()
        return words + extra_groups(collector, words, editor.shortcuts, MAX_TEXT)
    words = collector.ranked_groups()
    page_size = min(options.page_size, len(options.selection_keys))
    return words[:1] + extra_groups(collector, words, editor.shortcuts, page_size) + words[1:]


def _source_of(editor: Editor, candidate: Candidate) -> tuple[CandidateGroup, str]:
    """The group that offers a candidate now, and its text before any change of script."""
    start, end = candidate.start, candidate.end
    is_time = candidate.group is not None and candidate.group.kind == TIME  # the clock may have moved on since
    for position in range(start, min(end, start + 2 * MAX_SYLLABLES)):
        groups = [group for group in _groups(editor, position) if (group.start, group.end) == (start, end)]
        for found in candidates_of(groups, editor.script):
            if found.text == candidate.text:
                return found.group, found.original
            if is_time and found.group.kind == TIME:
                return found.group, candidate.original
    raise ShunshouError(f"{candidate.text!r} is not a candidate for characters {start} to {end} now")


def _moved(candidate: Candidate, by: int) -> Candidate:
    return Candidate(candidate.text, candidate.start + by, candidate.end + by, candidate.group, candidate.original)
