"""Learns from documents and folders of them."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from ...dicts.errors import FileError
from ...dicts.textfiles import files_under
from ...profiles.exchange.documents import SUFFIXES, read_prose
from ...profiles.profile import Profile

_BATCH = 5_000_000  # characters learned at once: a new word shows by being repeated, across files too


class LearnedFiles(NamedTuple):
    """What `learn_files` did."""

    files: int  # that were read
    sentences: int  # kept for completion
    withheld: int  # sentences that were not kept, or not whole, since they hold a secret or a forgotten phrase
    skipped: list[str]  # each file that was not read, and why


def learn_files(
    profile: Profile,
    learn_text: Callable[[str], tuple[int, int]],
    paths: Iterable[str | PathLike[str]],
    authors: Collection[str],
) -> LearnedFiles:
    """In a folder, only files that are named as documents are read, so that its code and data are not."""
    given = dict.fromkeys(Path(path).expanduser() for path in paths)
    found = [file for file in dict.fromkeys(files_under(given)) if not profile.owns(file)]
    batch: list[str] = []
    skipped: list[str] = []
    size = sentences = withheld = 0
    for number, file in enumerate(found, 1):
        try:
            if file not in given and file.suffix.lower() not in SUFFIXES:
                raise FileError(f"{file}: not a document by its name; if it is text, give its path")
            batch.append(read_prose(file, authors))
            size += len(batch[-1])
        except FileError as error:
            skipped.append(str(error))
        if batch and (size > _BATCH or number == len(found)):
            kept, not_kept = learn_text("\n\n".join(batch))
            batch, size, sentences, withheld = [], 0, sentences + kept, withheld + not_kept
    return LearnedFiles(len(found) - len(skipped), sentences, withheld, skipped)
