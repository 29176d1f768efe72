"""`learn`, `import` and `export`: between files and the profile."""

from __future__ import annotations

import os
import sys
from pathlib import Path

import click

from ....engine import EXPORT_FORMATS, FileError, ShunshouError
from ..common import engine_flags, open_engine, report
from .shared import check_saved, counted, required_path, say, writable_engine


@click.command()
@click.argument("paths", metavar="PATH...", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option("--author", "authors", metavar="NAME", multiple=True, help="Your name in LINE chats. May be repeated.")
@engine_flags
def learn(paths: tuple[Path, ...], authors: tuple[str, ...]) -> None:
    """Learn vocabulary and sentences from your own writing: text, Word, PDF, HTML, Markdown, mail and LINE chats."""
    engine = writable_engine()
    files, sentences, withheld, skipped = engine.learn_files(*paths, authors=authors)
    for cause in skipped:
        report(f"skipped {cause}")
    if not files:
        raise FileError("found no text file or document to learn from")
    check_saved(engine)
    say(f"Learned from {counted(files, 'file')}, and kept {counted(sentences, 'sentence')} for completion.")
    if withheld:
        say(f"Skipped {counted(withheld, 'sentence')} with an ID, phone or account number, or a forgotten phrase.")


@click.command("import")
@click.argument("files", metavar="FILE...", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option("--preview", is_flag=True, help="Report what would change, and change nothing.")
@click.option("--verbose", "-v", is_flag=True, help="Name every row that is skipped or repaired, not five of a kind.")
@engine_flags
def import_(files: tuple[Path, ...], preview: bool, verbose: bool) -> None:
    """Merge an export, a list of words or contacts, or another input method's user dictionary."""
    engine = open_engine(read_only=True) if preview else writable_engine()
    for file in files:
        result = engine.import_phrases(file, preview=preview)
        if not preview:
            check_saved(engine)
        for remark in result.summary(sys.maxsize) if verbose else result.summary():
            report(f"{file}: {remark}")
        counts = [f"{count:,} {kind}" for kind, count in result.counts.items()] or ["no phrases"]
        if result.skipped:
            counts.append(f"{len(result.skipped):,} skipped")
        say(f"{file} ({result.format}): {', '.join(counts)}.")
        if preview:
            added, changed, _ = result.changes
            say(f"This would add {counted(added, 'phrase')} and change {changed:,}. Nothing was imported.")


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
