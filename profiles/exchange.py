"""Import and export: tells a file's format, and turns other engines' rows into memories and back."""

from __future__ import annotations

import os
import tempfile
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from ..dicts.codes import key_of, reading_of
from ..dicts.errors import FileError, OptionError
from ..dicts.textfiles import decode, read_bytes
from ..dicts.variants import usual_readings
from .formats import chewing, lists, native, rime
from .formats.rows import Kind, Knowledge, Row, Sheet
from .memory import ANYWHERE, BLOCKED, LEARNED, SAVED, Evidence, Memory
from .merging import merge
from .phrasebook import MAX_LEARNED
from .profile import Profile
from .trouble import JOURNALS

EXPORT_FORMATS = ("shunshou", "mcbopomofo", "mcbopomofo-exclude", "libchewing")
_USES = 3.0  # that a word counts for when another engine had learned it; a single character counts once
_NEW_WORD = 1.0  # the weight of such a word if the lexicon lacks it, as if it had been spelled out here
_DEMOTED = -3.0
_PREFERRED = 0.05  # the weight from which a learned word is worth a place in another engine's list


class Imported(NamedTuple):
    format: str
    counts: dict[str, int]  # rows taken, by what they were: "saved", "learned", "blocked", "demoted", "deleted"
    skipped: list[str]  # for each row that was not taken, its place and why
    repaired: list[str]  # rows whose reading had to be guessed


class Exported(NamedTuple):
    phrases: int
    skipped: list[str]  # phrases that the format cannot hold


def import_file(profile: Profile, path: Path, knowledge: Knowledge) -> Imported:
    if is_profile_file(profile, path):
        raise FileError(f"{path}: this is the profile itself")
    if path.is_dir():
        advice = "; have Rime sync, and import the *.userdb.txt that it writes" * (path.suffix == ".userdb")
        raise FileError(f"{path}: a folder, not a file{advice}")
    try:
        found = _read(path, knowledge)
    except (ValueError, OverflowError, RecursionError) as error:
        cause = "it is damaged" if "unpack" in str(error) else error
        raise FileError(f"{path}: cannot be imported: {cause}") from error
    if isinstance(found, Sheet):
        result = _import_sheet(profile, path, found, knowledge)
    else:
        contents, skipped = found
        with profile.changing(wait=True):
            left_out = merge(profile, contents, lambda text: bool(knowledge.listed_keys(text)))
        counts = Counter(memory.state for memory in contents.memories if memory.text not in left_out)
        result = Imported("Shunshou", counts, skipped + [f"{text!r}: {why}" for text, why in left_out.items()], [])
    if result.counts.get(LEARNED, 0) > MAX_LEARNED:
        result.skipped.append(f"the least useful rows: a profile keeps at most {MAX_LEARNED:,} learned phrases")
    return result


def export_file(profile: Profile, path: Path, format: str, knowledge: Knowledge) -> Exported:
    if format not in EXPORT_FORMATS:
        raise OptionError(f"no export format {format!r}; choose from {', '.join(EXPORT_FORMATS)}")
    if is_profile_file(profile, path):
        raise FileError(f"{path}: this is the profile itself; export to another file")
    with profile.changing(wait=True):  # one moment's state
        memories = profile.memories()
        topics = profile.topics() if format == "shunshou" else []
        notes = {topic: dict(profile.notes(topic)) for topic in topics}
    if not profile.is_whole and path.exists():
        raise FileError(f"{path}: not replaced, since only part of the profile can be read; export to a new file")
    if format == "shunshou":
        _write_private(path, native.native_lines(native.Contents(memories, notes)))
        return Exported(len(memories), [])
    if format == "mcbopomofo-exclude":
        memories = [memory for memory in memories if memory.state == BLOCKED]
    else:
        memories = [memory for memory in memories if _is_own(memory, knowledge)]
    line_of = lists.chewing_line if format == "libchewing" else lists.mcbopomofo_line
    lines = [
        line_of(m.text, reading_of(m.key), max(1, round(m.evidence.get(ANYWHERE, Evidence()).uses))) for m in memories
    ]
    _write_private(path, filter(None, lines))
    skipped = [memory.text for memory, line in zip(memories, lines, strict=True) if line is None]
    return Exported(len(lines) - len(skipped), skipped)


def is_profile_file(profile: Profile, path: Path) -> bool:
    """Even reading one of these would drop SQLite's locks on it."""
    return profile.path is not None and os.path.realpath(path) in [profile.path + end for end in ("", *JOURNALS)]


def _read(path: Path, knowledge: Knowledge) -> Sheet | tuple[native.Contents, list[str]]:
    data = read_bytes(path)
    # An exclusion list looks like any other, so only its name tells.
    excludes = "exclude" in path.name.lower() or "-deleted" in path.name.lower()
    if chewing.is_trie(data):
        return chewing.read_trie(data, Kind.EXCLUDED if excludes else Kind.USED)
    if data.startswith(b"SQLite format 3\0"):
        return chewing.read_database(path, Kind.EXCLUDED if excludes else Kind.USED)
    text = decode(data, path)
    if text.lstrip().startswith("{") and text.lstrip()[1:].lstrip().startswith(('"', "}")):
        return native.read_native(text) if native.is_native(text) else chewing.read_json(text, Kind.USED)
    if rime.is_rime(text):
        return rime.read_rime(text, knowledge)
    return lists.read_list(text, Kind.EXCLUDED if excludes else Kind.SAVED)


def _import_sheet(profile: Profile, path: Path, sheet: Sheet, knowledge: Knowledge) -> Imported:
    if sheet.skipped and not sheet.rows:
        raise FileError(f"{path}: no row of a user dictionary was found in it ({sheet.skipped[0]})")
    memories = [memory for _, row in sheet.rows if row.kind != Kind.DELETED for memory in _memories(row, knowledge)]
    deleted = {(key, row.text) for _, row in sheet.rows if row.kind == Kind.DELETED for key in _keys(row)}
    with profile.changing(wait=True):
        left_out = merge(profile, native.Contents(memories), lambda text: bool(knowledge.listed_keys(text)))
        for key, text in deleted - {memory[:2] for memory in memories}:
            if (memory := profile.get(key, text)) and memory.state == LEARNED:
                profile.delete(key, text)
    names = {Kind.USED: LEARNED, Kind.EXCLUDED: BLOCKED}
    counts = Counter(names.get(row.kind, row.kind.name.lower()) for _, row in sheet.rows if row.text not in left_out)
    refused = [f"{place}: {row.text!r}: {left_out[row.text]}" for place, row in sheet.rows if row.text in left_out]
    return Imported(sheet.format, counts, sheet.skipped + refused, sheet.repaired)


def _keys(row: Row) -> list[str]:
    return [key_of(reading) for reading in usual_readings(row.text, row.reading)]


def _memories(row: Row, knowledge: Knowledge) -> list[Memory]:
    """Dated 0 on a clock that stands at 0: the merge makes that now."""
    text, keys = row.text, _keys(row)
    if row.kind == Kind.SAVED:
        return [Memory(key, text, SAVED, {}) for key in keys]
    listed = knowledge.listed_keys(text)
    if row.kind == Kind.EXCLUDED:  # a character's other readings are other words, but a word's are its variants
        return [Memory(key, text, BLOCKED, {}) for key in dict.fromkeys(keys + listed * (len(text) > 1))]
    evidence = Evidence(_DEMOTED) if row.kind == Kind.DEMOTED else Evidence(0.0, 1.0)
    if row.kind == Kind.USED and len(text) > 1:
        evidence = Evidence(0.0 if listed else _NEW_WORD, _USES)
    return [Memory(key, text, LEARNED, {ANYWHERE: evidence}) for key in keys]


def _is_own(memory: Memory, knowledge: Knowledge) -> bool:
    """Another engine makes a favourite of every row, so words that were merely typed stay behind."""
    if memory.state != LEARNED:
        return memory.state == SAVED
    weight = memory.evidence.get(ANYWHERE, Evidence()).weight
    return len(memory.text) > 1 and weight >= (_PREFERRED if knowledge.listed_keys(memory.text) else 0.0)


def _write_private(path: Path, lines: Iterable[str]) -> None:
    """For its owner alone, and whole or not at all."""
    target = Path(os.path.realpath(path))
    try:
        if target.exists() and not target.is_file():
            raise FileError(f"{path}: not a regular file")
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=".export-") as folder:
            draft = Path(folder, "draft")
            draft.touch(0o600)
            with draft.open("w", encoding="utf-8", newline="\n") as file:
                file.writelines(line + "\n" for line in lines)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
    except OSError as error:
        raise FileError(f"{path}: {error.strerror or error}") from error
