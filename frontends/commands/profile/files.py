"""`learn`, `import`, `export`, `backup` and `restore`: between files and the profile."""

from __future__ import annotations

import os
import sys
from contextlib import nullcontext
from pathlib import Path

import click

from ....engine import EXPORT_FORMATS, FileError, ShunshouError
from ...i18n import _, translatable
from ..common import engine_flags, open_engine, report, safe
from .shared import counted, required_path, saving, say, writable_engine

_COUNTS = {
    "imported": translatable("{number:,} imported"),
    "saved": translatable("{number:,} saved"),
    "learned": translatable("{number:,} learned"),
    "blocked": translatable("{number:,} blocked"),
    "demoted": translatable("{number:,} demoted"),
    "deleted": translatable("{number:,} deleted"),
    "shortcuts": translatable("{number:,} as shortcuts"),
    "skipped": translatable("{number:,} skipped"),
}


@click.command()
@click.argument("paths", metavar="PATH...", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option("--author", "authors", metavar="NAME", multiple=True, help="Your name in LINE chats. May be repeated.")
@engine_flags
def learn(paths: tuple[Path, ...], authors: tuple[str, ...]) -> None:
    """Learn vocabulary and sentences from your own writing: text, Word, PDF, HTML, Markdown, mail and LINE chats."""
    engine = writable_engine()
    with saving(engine):
        files, sentences, withheld, skipped = engine.learn_files(*paths, authors=authors)
    for cause in skipped:
        report(f"skipped {cause}")
    if not files:
        raise FileError("found no text file or document to learn from")
    say(f"Learned from {counted(files, 'file')}, and kept {counted(sentences, 'sentence')} for completion.")
    if withheld:
        say(f"Skipped part or all of {counted(withheld, 'sentence')} with a possible secret or a forgotten phrase.")


@click.command("import")
@click.argument("files", metavar="FILE...", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option("--preview", is_flag=True, help="Report what would change, and change nothing.")
@click.option("--verbose", "-v", is_flag=True, help="Name every row that is skipped or repaired, not five of a kind.")
@engine_flags
def import_(files: tuple[Path, ...], preview: bool, verbose: bool) -> None:
    """Merge an export, a list of words or contacts, or another input method's user dictionary."""
    engine = open_engine(read_only=True) if preview else writable_engine()
    for file in files:
        with nullcontext() if preview else saving(engine):
            result = engine.import_phrases(file, preview=preview)
        for remark in result.summary(sys.maxsize) if verbose else result.summary():
            report(f"{file}: {remark}")
        numbers = {**result.counts, "skipped": len(result.skipped)}
        counts = [_(_COUNTS[kind]).format(number=number) for kind, number in numbers.items() if number]
        say(f"{file} ({result.format}): {', '.join(counts) or _('no phrases')}.")
        if preview:
            message = _("Nothing was changed. Phrases that an import would add: {added:,}; change: {changed:,}.")
            say(message.format(added=result.changes.added, changed=result.changes.changed))


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--format", type=click.Choice(EXPORT_FORMATS), default="shunshou", help="Only shunshou's is lossless.")
@click.option("--force", is_flag=True, help="Replace FILE if it exists.")
@engine_flags
def export(file: Path, format: str, force: bool) -> None:
    """Write the profile to a file that only you can read."""
    _check_can_write(file, force)
    engine = open_engine()
    phrases, skipped = engine.export_phrases(file, format)
    for text in skipped:
        report(f"skipped {text}: that format cannot hold it")
    say(f"Exported {counted(phrases, 'phrase')} to {file}.")
    if not engine.profile.is_whole:
        raise ShunshouError("the export lacks the parts of the profile that cannot be read")


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--force", is_flag=True, help="Replace FILE if it exists.")
@engine_flags
def backup(file: Path, force: bool) -> None:
    """Copy the profile to a file, even while it is in use."""
    _check_can_write(file, force)
    open_engine().back_up(file)
    say(_("Copied the profile to {path}.").format(path=file))


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--yes", "-y", is_flag=True, help="Do not ask.")
@engine_flags
def restore(file: Path, yes: bool) -> None:
    """Replace the profile by a backup."""
    question = _("Replace all that {path} holds by the backup?").format(path=safe(required_path()))
    if not yes and os.path.exists(required_path()) and not click.confirm(question):
        raise ShunshouError("nothing was restored")
    engine = writable_engine()
    with saving(engine):
        engine.restore(file)
    say(_("Restored the profile from {path}.").format(path=file))


def _check_can_write(file: Path, force: bool) -> None:
    if not os.path.exists(required_path()):
        raise FileError(f"there is no profile at {required_path()}")
    if file.exists() and not force:
        raise FileError(f"{file} exists; give --force to replace it")
