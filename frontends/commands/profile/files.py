"""`learn`, `import` and `export`: between files and the profile."""

from __future__ import annotations

import os
from pathlib import Path

import click

from ....dicts.errors import FileError, ShunshouError
from ....dicts.textfiles import MAX_DOCUMENT_MB, files_under, read_text
from ....engine import EXPORT_FORMATS
from ..common import engine_flags, open_engine, report
from .shared import check_saved, counted, required_path, say, writable_engine

_BATCH = 5_000_000  # characters learned at once: a new word shows by being repeated, across files too


@click.command()
@click.argument("paths", metavar="PATH...", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@engine_flags
def learn(paths: tuple[Path, ...]) -> None:
    """Learn vocabulary and sentences from your own writing: text files, and folders of them."""
    engine = writable_engine()
    batch: list[str] = []
    files = size = sentences = withheld = 0
    found = [file for file in dict.fromkeys(files_under(paths)) if not engine.profile.owns(file)]
    for number, file in enumerate(found, 1):
        try:
            batch.append(read_text(file, MAX_DOCUMENT_MB))
            files, size = files + 1, size + len(batch[-1])
        except FileError as error:
            report(f"skipped {error}")
        if batch and (size > _BATCH or number == len(found)):
            kept, skipped = engine.learn_text("\n\n".join(batch))
            batch, size, sentences, withheld = [], 0, sentences + kept, withheld + skipped
    if not files:
        raise FileError("found no text file to learn from")
    check_saved(engine)
    say(f"Learned from {counted(files, 'file')}, and kept {counted(sentences, 'sentence')} for completion.")
    if withheld:
        say(f"Skipped {counted(withheld, 'sentence')} with an ID, phone or account number, or a forgotten phrase.")


@click.command("import")
@click.argument("files", metavar="FILE...", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@engine_flags
def import_(files: tuple[Path, ...]) -> None:
    """Merge an export, or a user dictionary of libchewing, McBopomofo, vChewing, Rime or Microsoft New Phonetic."""
    engine = writable_engine()
    for file in files:
        result = engine.import_phrases(file)
        check_saved(engine)
        for verb, remarks in (("repaired", result.repaired), ("skipped", result.skipped)):
            for remark in remarks:
                report(f"{file}: {verb} {remark}")
        counts = [f"{count:,} {kind}" for kind, count in result.counts.items()] or ["no phrases"]
        counts += [f"{len(result.skipped):,} skipped"] * bool(result.skipped)
        say(f"{file} ({result.format}): {', '.join(counts)}.")


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--format", type=click.Choice(EXPORT_FORMATS), default="shunshou", help="Only shunshou's is lossless.")
@click.option("--force", is_flag=True, help="Replace FILE if it exists.")
@engine_flags
def export(file: Path, format: str, force: bool) -> None:
    """Write the profile to a file that only you can read."""
    if not os.path.exists(required_path()):
        raise FileError(f"there is no profile at {required_path()}")
    if file.exists() and not force:
        raise FileError(f"{file} exists; give --force to replace it")
    engine = open_engine()
    phrases, skipped = engine.export_phrases(file, format)
    for text in skipped:
        report(f"skipped {text}: that format cannot hold it")
    say(f"Exported {counted(phrases, 'phrase')} to {file}.")
    if not engine.profile.is_whole:
        raise ShunshouError("the export lacks the parts of the profile that cannot be read")
