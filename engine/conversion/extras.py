"""The candidates that are no words: shortcuts, emoji, dates, Zhuyin letters, and other forms of marks and numbers.

Shortcuts and the raw keys go on the first page. The rest start the second, so that they push no word off the first.
"""

from __future__ import annotations

from collections.abc import Callable

from ...dicts.codes import code_of, covers, extended, heads_of, syllable_code
from ...dicts.syllables import FIRST_TONE, SOUNDS, SYMBOLS
from ...profiles import shortcuts
from ...profiles.profile import Profile
from ..input.symbols import alternatives, as_typed
from .candidates import CandidateCollector, CandidateGroup
from .dictionary import RANKED
from .segments import Segment

MOST_EMOJI = 12
SHORTCUT, TIME = "shortcut", "time"  # kinds of group
_TIMES = {
    "現在": ("minute", 0),
    **{word: ("day", ahead) for ahead, word in enumerate(("前天", "昨天", "今天", "明天", "後天"), -2)},
    **{word: ("day", ahead) for ahead, word in enumerate(("昨日", "今日", "明日"), -1)},
    **{word: ("year", ahead) for ahead, word in enumerate(("去年", "今年", "明年"), -1)},
}
_LETTERS = {syllable_code(symbol, tone): symbol for symbol in SYMBOLS if symbol in SOUNDS for tone in (FIRST_TONE, "")}


class ShortcutIndex:
    """A profile's shortcuts by their triggers. Call `refresh` before each use."""

    def __init__(self, profile: Profile) -> None:
        self._profile, self._revision = profile, -1
        self.by_abbreviation: dict[str, list[str]] = {}
        self.by_heads: dict[str, list[tuple[str, str]]] = {}  # each with its reading's code
        self.longest = 0  # reading, in syllables

    def refresh(self) -> None:
        if self._revision != self._profile.shortcuts.revision:
            self._revision, self.by_abbreviation, self.by_heads = self._profile.shortcuts.revision, {}, {}
            for trigger, text in shortcuts.listing(self._profile):
                if trigger.isascii():
                    self.by_abbreviation.setdefault(trigger, []).append(text)
                else:
                    code = code_of(tuple(trigger.split()))
                    self.by_heads.setdefault(heads_of(code), []).append((code, text))
            self.longest = max(map(len, self.by_heads), default=0)


def extra_groups(
    collector: CandidateCollector, words: list[CandidateGroup], index: ShortcutIndex, page_size: int
) -> list[CandidateGroup]:
    """What goes with the word groups of a collector's target."""
    first_page: list[CandidateGroup] = []
    second_page: list[CandidateGroup] = []
    index.refresh()
    if index.longest:
        _add_shortcuts(first_page, collector, index)
    if not collector.target.step.chunk.word.code:
        _add_other_forms(second_page, collector, index)
    _add_named(second_page, collector, words)
    for group in first_page:
        group.place = 1
    for group in second_page:
        group.place = 1 if group.kind == SHORTCUT else page_size
    if collector.lattice.decoder.mixed:
        _add_keys(first_page, collector, words[0])
    return first_page + second_page


def _add_shortcuts(groups: list[CandidateGroup], collector: CandidateCollector, index: ShortcutIndex) -> None:
    segments = collector.lattice.segments()
    target = segments.index(collector.target)
    for first in range(max(0, target + 1 - index.longest), target + 1):
        code = ""
        for segment in segments[first : first + index.longest]:
            if not segment.edge.code:
                break
            code = extended(code, segment.edge.code) if code else segment.edge.code
            texts = [text for saved, text in index.by_heads.get(heads_of(code), ()) if covers(code, saved)]
            if texts and segment.end >= collector.target.end:
                groups.append(collector.group(segments[first].start, segment.end, None, texts, SHORTCUT))


def _add_named(groups: list[CandidateGroup], collector: CandidateCollector, words: list[CandidateGroup]) -> None:
    """What the likeliest words of each reading are names of."""
    table = collector.lattice.dictionary.emoji
    seen: set[str] = set()
    for group in words:
        if group.prefix is None or group.kind:
            continue
        if group.prefix.parent is None and group.prefix.edge.code in _LETTERS:
            groups.insert(0, collector.group(group.first, group.last, None, [_LETTERS[group.prefix.edge.code]], ""))
        for text in group.texts[:RANKED]:
            if text in _TIMES:
                from .forms import time_forms

                groups.insert(0, collector.group(group.first, group.last, None, time_forms(*_TIMES[text]), TIME))
            if text in table and len(seen) < MOST_EMOJI:
                emoji = [each for each in table[text].split() if each not in seen][: MOST_EMOJI - len(seen)]
                seen.update(emoji)
                groups.append(collector.group(group.first, group.last, None, emoji, ""))


def _add_other_forms(groups: list[CandidateGroup], collector: CandidateCollector, index: ShortcutIndex) -> None:
    """For text that was not converted from Zhuyin."""
    target = collector.target
    run = _run(collector, _is_abbreviation)
    if texts := index.by_abbreviation.get("".join([segment.text for segment in run]).lower()):
        groups.append(collector.group(run[0].start, run[-1].end, None, texts, SHORTCUT))
    if run := _number(collector):
        from .forms import number_forms

        typed = "".join([_typed(collector, segment) for segment in run])
        groups.append(collector.group(run[0].start, run[-1].end, None, number_forms(typed), ""))
    if marks := alternatives(target.text):
        groups.append(collector.group(target.start, target.end, None, marks, ""))


def _number(collector: CandidateCollector) -> list[Segment]:
    """The digits around the target, with the commas and points between them."""
    run = _run(collector, _is_numeric)
    while run and not _typed(collector, run[0])[0].isdigit():
        del run[0]
    while run and not _typed(collector, run[-1])[-1].isdigit():
        del run[-1]
    return run if collector.target in run else []


def _is_numeric(collector: CandidateCollector, segment: Segment) -> bool:
    typed = _typed(collector, segment)
    is_mark = len(segment.text) == 1 and not segment.text.isascii() and not typed.isdigit()  # as in 1，2
    return typed != "" and not typed.strip("0123456789,.") and not is_mark


def _is_abbreviation(collector: CandidateCollector, segment: Segment) -> bool:
    return len(segment.text) == 1 and "!" <= segment.text <= "~"


def _typed(collector: CandidateCollector, segment: Segment) -> str:
    """The ASCII that was typed for a segment, whichever form of it has been picked since. "" for a word."""
    if segment.step.chunk.word.code:
        return ""
    strokes = [column.stroke for column in collector.lattice.columns[segment.start + 1 : segment.end + 1]]
    return as_typed("".join([stroke.keys if stroke.edges is None else stroke.edges[0].text for stroke in strokes]))


def _run(collector: CandidateCollector, belongs: Callable[[CandidateCollector, Segment], bool]) -> list[Segment]:
    """The longest run of segments around the target that all pass a test."""
    segments = collector.lattice.segments()
    first = end = segments.index(collector.target)
    while end < len(segments) and belongs(collector, segments[end]):
        end += 1
    while first < end and first and belongs(collector, segments[first - 1]):
        first -= 1
    return segments[first:end]


def _is_keys(collector: CandidateCollector, segment: Segment) -> bool:
    keys = collector.lattice.columns[segment.end].stroke.keys
    return keys != "" and (segment.text.isascii() or keys.isascii())


def _add_keys(groups: list[CandidateGroup], collector: CandidateCollector, shown: CandidateGroup) -> None:
    """The Latin text that the keys are: those of the word on show, and all as far as a mark."""
    if run := _run(collector, _is_keys):
        for first, last in ((shown.first, shown.last), (run[0].start, run[-1].end)):
            keys = [column.stroke.keys for column in collector.lattice.columns[first + 1 : last + 1]]
            if all(keys):
                groups.append(collector.group(first, last, None, [as_typed("".join(keys))], ""))
                groups[-1].place = 2
