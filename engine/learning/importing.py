"""Imports a file: turns another engine's rows into entries and shortcuts, and merges those into the profile."""

from __future__ import annotations

from collections import Counter
from math import log10
from os import PathLike
from pathlib import Path

from ...dicts.collector import collector_paused
from ...dicts.errors import FileError, ShunshouError
from ...dicts.han import is_han
from ...dicts.wordlists import syllables_in
from ...profiles import shortcuts
from ...profiles.entry import ANYWHERE, BLOCKED, IMPORTED, LEARNED, Context, Evidence, UserEntry
from ...profiles.exchange.formats.detection import read_dictionary
from ...profiles.exchange.formats.native import Contents
from ...profiles.exchange.formats.rows import DELETED, EXCLUDED, LISTED, USED, VOCABULARY, Row, UserDictionary
from ...profiles.exchange.merge import copy_in_memory, merge
from ...profiles.exchange.results import Imported, summed_up
from ..conversion.reverse import ReverseConverter
from ..view import new_tuple
from .latin_codes import is_latin, trigger_of_code
from .readings import MisalignedError, ReadingResolver

DEMOTED, SHORTCUTS = "demoted", "shortcuts"  # what rows are counted as, beside the states and DELETED
_FEW_ROWS = 4  # so many bad rows are slips, and no sign that the format was mistaken
_VCHEWING_DEMOTION = -114.514
_DEMOTION = Evidence(-3.0)
_NO_EVIDENCE: dict[Context, Evidence] = {}  # shared, since entries never change theirs
_RIME_TOTAL = 2e8  # the sum of the weights in Rime's own vocabulary, on whose scale other dictionaries give theirs
_RIME_UNWEIGHTED = 100.0  # so that a word without a weight beats only obscure homophones


def import_phrases(reverse: ReverseConverter, file: str | PathLike[str], preview: bool) -> Imported:
    """The file is read to its end first, so one that is refused changes nothing."""
    with collector_paused():
        return _import(reverse, Path(file).expanduser(), preview)


def _import(reverse: ReverseConverter, path: Path, preview: bool) -> Imported:
    dictionary = reverse.dictionary
    if dictionary.profile.owns(path):
        raise FileError(f"{path}: this is the profile itself")
    found = read_dictionary(path)
    profile = copy_in_memory(dictionary.profile) if preview else dictionary.profile
    if isinstance(found, Contents):
        merged = merge(profile, dictionary.lexicon, found, path)
        counts = Counter(entry.state for entry in found.entries if entry.text not in merged.left_out)
        counts.update(SHORTCUTS for _, text in found.shortcuts if text not in merged.left_out)
        refused = [f"a phrase: {cause}: {text!r}" for text, cause in merged.left_out.items()]
        return Imported("Shunshou", counts, found.skipped + refused, [], merged.changes)
    converter = _RowConverter(reverse, found)
    taken = converter.convert_all()
    if found.misread > len(taken) and (found.misread > _FEW_ROWS or not taken):
        first = "; ".join(summed_up(found.remarks(found.skipped), 1)[:4])
        raise FileError(
            f"{path}: not imported, since {found.misread:,} of its {len(taken) + len(found.skipped):,} rows "
            f"cannot be read as {found.format} ({first})"
        )
    merged = merge(profile, dictionary.lexicon, converter.contents, path)
    for number, row in found.rows.items() if merged.left_out else ():
        if row.text in merged.left_out and taken.pop(number, None):
            found.skipped[number] = f"{merged.left_out[row.text]}: {row.text!r}"
    skipped, repaired = found.remarks(found.skipped), found.remarks(found.repaired)
    return Imported(found.format, Counter(taken.values()), skipped, repaired, merged.changes)


class _RowConverter:
    """Gathers the `contents` that a file's rows stand for. Its evidence is dated 0, which the merge makes now."""

    def __init__(self, reverse: ReverseConverter, file: UserDictionary) -> None:
        self._resolver, self._lexicon, self._file = ReadingResolver(reverse), reverse.dictionary.lexicon, file
        self._heaviest: dict[str, tuple[float, str]] = {}  # the frequency and text of each code's best vocabulary
        self.contents = Contents()

    def convert_all(self) -> dict[int, str]:
        """What each row that was taken is counted as, by its number. The file is told of the others."""
        taken: dict[int, str] = {}
        rows = self._file.rows
        numbers = list(rows)
        if numbers and rows[numbers[0]].kind == VOCABULARY:
            numbers.sort(key=lambda number: -_rime_frequency(rows[number]))
        for number in numbers:
            try:
                taken[number], remark = self._convert(rows[number])
                if remark:
                    self._file.repaired[number] = remark
            except ShunshouError as error:
                self._file.skip(number, error)
        return taken

    def _convert(self, row: Row) -> tuple[str, str]:
        text, written, kind, _ = row
        try:
            readings, remark = self._resolver.resolve(text, written)
        except MisalignedError:
            if kind == LISTED and (self._file.has_shortcuts or not all(map(is_han, text))):
                return SHORTCUTS, self._add_shortcut(text, written)
            if not is_latin(written):
                raise
            readings, remark = self._resolver.in_place_of(text, written)
        codes = self._resolver.codes(text, readings)
        if kind == DELETED:
            self.contents.deleted += [(code, text) for code in codes]
            return DELETED, remark
        if kind == EXCLUDED and len(text) > 1:  # a word's other readings are variants, but a character's are not
            codes = list(dict.fromkeys(codes + [word.code for word in self._lexicon.readings(text)]))
        state, evidence = self._standing(row, codes[0])
        if evidence or state != LEARNED or len(text) > 1 or not self._is_listed(text, codes[0]):
            contexts = {ANYWHERE: evidence} if evidence else _NO_EVIDENCE
            for code in codes:
                self.contents.entries.append(new_tuple(UserEntry, (code, text, state, contexts)))
        if state != BLOCKED:
            self.contents.entries += self._resolver.character_entries(text, readings)
        return DEMOTED if evidence is _DEMOTION else state, remark

    def _standing(self, row: Row, code: str) -> tuple[str, Evidence | None]:
        """A row's state and evidence. A learned entry without evidence is a candidate, and is preferred to nothing."""
        text, _, kind, weight = row
        if kind == EXCLUDED:
            return BLOCKED, None
        if kind == VOCABULARY:
            return IMPORTED if self._outweighs_homophones(row, code) else LEARNED, None
        if weight is not None and weight < 0:  # vChewing's log10 probability
            listed = self._lexicon.readings(text)
            if weight == _VCHEWING_DEMOTION or (listed and weight < listed[0].frequency):
                return LEARNED, _DEMOTION
        if kind == USED and len(text) == 1:  # those engines store every character that was typed
            return LEARNED, Evidence(0.0, 1.0)
        return IMPORTED, None

    def _outweighs_homophones(self, row: Row, code: str) -> bool:
        """Both the lexicon's and the file's, whose heaviest rows come first."""
        if code not in self._heaviest:
            rivals = [(word.frequency + word.share, word.text) for word in self._lexicon.find(code).words(1)]
            rivals.append((_rime_frequency(row), row.text))
            self._heaviest[code] = max(rivals)
        return row.weight != 0 and self._heaviest[code] == (_rime_frequency(row), row.text)

    def _is_listed(self, text: str, code: str) -> bool:
        return code in [word.code for word in self._lexicon.readings(text)]

    def _add_shortcut(self, text: str, written: str) -> str:
        """Returns a remark if the text is partly Chinese, and so may be a phrase with a slip in its row."""
        trigger = trigger_of_code(written) if is_latin(written) else " ".join(syllables_in(written, 0))
        self.contents.shortcuts.append(shortcuts.checked(trigger, text))
        doubtful = any(map(is_han, text)) and not is_latin(written)
        return f"kept as a shortcut since its reading has another length: {text[:40]} {trigger}" if doubtful else ""


def _rime_frequency(row: Row) -> float:
    """As log10, like the lexicon's."""
    return log10(max(_RIME_UNWEIGHTED if row.weight is None else row.weight, 0.01) / _RIME_TOTAL)
