"""Writes a profile to a file: all of it in our own format, or its phrases in another engine's."""

from __future__ import annotations

import json
import re
from os import PathLike
from pathlib import Path

from ...dicts.codes import reading_of
from ...dicts.errors import FileError, OptionError
from ...dicts.lexicon import Lexicon
from ...dicts.textfiles import write_private
from .. import shortcuts
from ..entry import ANYWHERE, BLOCKED, IMPORTED, LEARNED, SAVED, Evidence, UserEntry
from ..profile import Profile
from . import EXPORT_FORMATS
from .formats import native
from .results import Exported

_PREFERRED = 0.05  # the weight from which a learned word is worth a place in another engine's list
_CHEWING_TOTAL = 3.2e7  # the sum of the frequencies in libchewing's own dictionary
_CHEWING_MARGIN = 10  # its counts come from other texts: 4 leaves 2% of phrases behind a homophone, and 10 hardly any
_CHEWING_LEAST = 1000
_CHEWING_SYLLABLES = 11  # in its longest phrase

Written = tuple[list[str], list[str]]  # the rows, and the texts that the format cannot hold


def export_phrases(profile: Profile, lexicon: Lexicon, file: str | PathLike[str], format: str) -> Exported:
    """`format` is one of EXPORT_FORMATS."""
    path = Path(file).expanduser()
    if format not in EXPORT_FORMATS:
        raise OptionError(f"no export format {format!r}; choose from {', '.join(EXPORT_FORMATS)}")
    if profile.owns(path):
        raise FileError(f"{path}: this is the profile itself; export to another file")
    with profile.changing(wait=True):  # so that no other process changes it between these reads
        entries, saved_shortcuts = profile.entries(), shortcuts.listing(profile)
        notes = {topic: dict(counts.all()) for topic, counts in sorted(profile.counts.items())}
    if not profile.is_whole and path.exists():
        raise FileError(f"{path}: not replaced, since only part of the profile can be read; export to a new file")
    if format == "shunshou":
        write_private(path, native.native_lines(entries, notes))
        return Exported(len(entries) + len(saved_shortcuts), [])
    if format == "mcbopomofo-exclude":
        rows, skipped = _mcbopomofo([entry for entry in entries if entry.state == BLOCKED], [])
    elif format == "mcbopomofo":
        rows, skipped = _mcbopomofo([entry for entry in entries if _is_own(entry, lexicon)], saved_shortcuts)
    else:
        rows, skipped = _chewing([entry for entry in entries if _is_own(entry, lexicon)], lexicon, format)
        skipped += [text for _, text in saved_shortcuts]
    write_private(path, ['{"userphrase": [', ",\n".join(rows), "]}"] if format == "chewing-editor" else rows)
    return Exported(len(rows), skipped)


def _is_own(entry: UserEntry, lexicon: Lexicon) -> bool:
    """Another engine makes a favourite of every row, so words that were merely typed stay behind."""
    if entry.state != LEARNED:
        return entry.state in (SAVED, IMPORTED)
    weight = entry.evidence.get(ANYWHERE, Evidence()).weight
    return len(entry.text) > 1 and weight >= (_PREFERRED if lexicon.readings(entry.text) else 0.0)


def _mcbopomofo(entries: list[UserEntry], saved_shortcuts: list[shortcuts.Shortcut]) -> Written:
    phrases = [(entry.text, "-".join(reading_of(entry.code))) for entry in entries]
    phrases += [(text, trigger.replace(" ", "-")) for trigger, text in saved_shortcuts]
    rows: list[str] = []
    skipped: list[str] = []
    for text, reading in phrases:
        if text.startswith(("#", " ", "MACRO@")) or re.search("[\t\n]", text) or reading.isascii():
            skipped.append(text)
        else:
            rows.append(f"{text} {reading}")
    return rows, skipped


def _chewing(entries: list[UserEntry], lexicon: Lexicon, format: str) -> Written:
    rows: list[str] = []
    skipped: list[str] = []
    for entry in entries:
        text, reading = entry.text, reading_of(entry.code)
        if len(text) != len(reading) or len(text) > _CHEWING_SYLLABLES or re.search(r'[\s#,"]', text):
            skipped.append(text)
        elif format == "chewing-editor":
            rows.append(json.dumps({"bopomofo": " ".join(reading), "phrase": text}, ensure_ascii=False))
        else:
            rows.append(f"{text} {_chewing_frequency(entry, lexicon)} {' '.join(reading)}")
    return rows, skipped


def _chewing_frequency(entry: UserEntry, lexicon: Lexicon) -> int:
    """Enough to beat the homophones that it beats here, and no more: at 200,000, 詩意 gives 老詩意見."""
    rivals = [word for word in lexicon.find(entry.code).words(1) if word.text != entry.text and word.standard]
    if not rivals:
        return _CHEWING_LEAST
    if entry.state == IMPORTED and rivals[0].frequency >= lexicon.common_floor:
        return 1
    return _CHEWING_LEAST + round(_CHEWING_MARGIN * _CHEWING_TOTAL * 10 ** rivals[0].frequency)
