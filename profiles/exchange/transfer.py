"""Import and export: turns other engines' rows into entries and back."""

from __future__ import annotations

from collections import Counter
from pathlib import Path
from typing import NamedTuple

from ...dicts.codes import code_of, reading_of
from ...dicts.errors import FileError, OptionError
from ...dicts.textfiles import write_private
from ...dicts.variants import usual_readings
from ..entry import ANYWHERE, BLOCKED, LEARNED, NEW_WORD_WEIGHT, SAVED, Evidence, UserEntry
from ..profile import Profile
from ..storage.entry_cache import MAX_LEARNED
from . import EXPORT_FORMATS
from .formats import lists, native
from .formats.detection import read_dictionary
from .formats.rows import Kind, Knowledge, Row, Sheet
from .merge import merge

MAX_HOMOPHONES = 10_000  # in one file; storing each takes time in proportion to the others
_USES = 3.0  # that a word counts for when another engine had learned it; a single character counts once
_DEMOTED = -3.0
_PREFERRED = 0.05  # the weight from which a learned word is worth a place in another engine's list
_COUNTED_AS = {kind: kind.name.lower() for kind in Kind} | {Kind.USED: LEARNED, Kind.EXCLUDED: BLOCKED}


class Imported(NamedTuple):
    """What an import did."""

    format: str
    counts: dict[str, int]  # rows taken, by what they were: "saved", "learned", "blocked", "demoted", "deleted"
    skipped: list[str]  # for each row that was not taken, its place and why
    repaired: list[str]  # rows whose reading or phrase had to be guessed


class Exported(NamedTuple):
    """What an export wrote."""

    phrases: int
    skipped: list[str]  # phrases that the format cannot hold


def import_file(profile: Profile, path: Path, knowledge: Knowledge) -> Imported:
    """Merge a file into the profile. It is read to its end first, so one that is refused changes nothing."""
    if profile.owns(path):
        raise FileError(f"{path}: this is the profile itself")
    found = read_dictionary(path, knowledge)
    if isinstance(found, Sheet):
        result = _import_sheet(profile, path, found, knowledge)
    else:
        left_out = _merge(profile, path, found, knowledge)
        counts = Counter(entry.state for entry in found.entries if entry.text not in left_out)
        refused = [f"{text!r}: {why}" for text, why in left_out.items()]
        result = Imported("Shunshou", counts, found.skipped + refused, [])
    if result.counts.get(LEARNED, 0) > MAX_LEARNED:
        result.skipped.append(f"the least useful rows: a profile keeps at most {MAX_LEARNED:,} learned phrases")
    return result


def export_file(profile: Profile, path: Path, format: str, knowledge: Knowledge) -> Exported:
    """Write the profile in one of EXPORT_FORMATS."""
    if format not in EXPORT_FORMATS:
        raise OptionError(f"no export format {format!r}; choose from {', '.join(EXPORT_FORMATS)}")
    if profile.owns(path):
        raise FileError(f"{path}: this is the profile itself; export to another file")
    with profile.changing(wait=True):  # one moment's state
        entries = profile.entries()
        notes = {topic: dict(counts.all()) for topic, counts in sorted(profile.counts.items())}
    if not profile.is_whole and path.exists():
        raise FileError(f"{path}: not replaced, since only part of the profile can be read; export to a new file")
    if format == "shunshou":
        write_private(path, native.native_lines(native.Contents(entries, notes)))
        return Exported(len(entries), [])
    if format == "mcbopomofo-exclude":
        entries = [entry for entry in entries if entry.state == BLOCKED]
    else:
        entries = [entry for entry in entries if _is_own(entry, knowledge)]
    line_of = lists.chewing_line if format == "libchewing" else lists.mcbopomofo_line
    lines = [
        line_of(m.text, reading_of(m.code), max(1, round(m.evidence.get(ANYWHERE, Evidence()).uses))) for m in entries
    ]
    write_private(path, filter(None, lines))
    skipped = [entry.text for entry, line in zip(entries, lines, strict=True) if line is None]
    return Exported(len(lines) - len(skipped), skipped)


def _merge(profile: Profile, path: Path, contents: native.Contents, knowledge: Knowledge) -> dict[str, str]:
    for code, count in Counter(entry.code for entry in contents.entries).most_common(1):
        if count > MAX_HOMOPHONES:
            reading = " ".join(reading_of(code))
            raise FileError(f"{path}: more than the limit of {MAX_HOMOPHONES:,} rows have the reading {reading}")
    with profile.changing(wait=True):
        return merge(profile, contents, lambda text: bool(knowledge.listed_codes(text)))


def _import_sheet(profile: Profile, path: Path, sheet: Sheet, knowledge: Knowledge) -> Imported:
    entries = [entry for _, row in sheet.rows if row.kind != Kind.DELETED for entry in _entries(row, knowledge)]
    deleted = {(code, row.text) for _, row in sheet.rows if row.kind == Kind.DELETED for code in _codes(row)}
    with profile.changing(wait=True):
        left_out = _merge(profile, path, native.Contents(entries), knowledge)
        for code, text in deleted.difference(entry[:2] for entry in entries):
            if (entry := profile.get(code, text)) and entry.state == LEARNED:
                profile.delete(code, text)
    counts = Counter(_COUNTED_AS[row.kind] for _, row in sheet.rows if row.text not in left_out)
    refused = [f"{place}: {row.text!r}: {left_out[row.text]}" for place, row in sheet.rows if row.text in left_out]
    return Imported(sheet.format, counts, sheet.skipped + refused, sheet.repaired)


def _codes(row: Row) -> list[str]:
    return [code_of(reading) for reading in usual_readings(row.text, row.reading)]


def _entries(row: Row, knowledge: Knowledge) -> list[UserEntry]:
    """Dated 0 on a clock that stands at 0: the merge makes that now."""
    text, codes = row.text, _codes(row)
    if row.kind == Kind.SAVED:
        return [UserEntry(code, text, SAVED, {}) for code in codes]
    listed = knowledge.listed_codes(text)
    if row.kind == Kind.EXCLUDED:  # a character's other readings are other words, but a word's are its variants
        return [UserEntry(code, text, BLOCKED, {}) for code in dict.fromkeys(codes + listed * (len(text) > 1))]
    evidence = Evidence(_DEMOTED) if row.kind == Kind.DEMOTED else Evidence(0.0, 1.0)
    if row.kind == Kind.USED and len(text) > 1:
        evidence = Evidence(0.0 if listed else NEW_WORD_WEIGHT, _USES)
    return [UserEntry(code, text, LEARNED, {ANYWHERE: evidence}) for code in codes]


def _is_own(entry: UserEntry, knowledge: Knowledge) -> bool:
    """Another engine makes a favourite of every row, so words that were merely typed stay behind."""
    if entry.state != LEARNED:
        return entry.state == SAVED
    weight = entry.evidence.get(ANYWHERE, Evidence()).weight
    return len(entry.text) > 1 and weight >= (_PREFERRED if knowledge.listed_codes(entry.text) else 0.0)
