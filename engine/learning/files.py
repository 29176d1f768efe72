"""Learns from documents and folders of them."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator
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
    sentences: int  # kept whole for completion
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
    texts: list[str] = []
    skipped: list[str] = []
    for file in found:
        try:
            if file not in given and file.suffix.lower() not in SUFFIXES:
                raise FileError(f"{file}: not a document by its name; if it is text, give its path")
            texts.append(read_prose(file, authors))
        except FileError as error:
            skipped.append(str(error))
    with profile.changing(wait=True):  # all or nothing, since learning a file again would count it twice
        learned = [learn_text(batch) for batch in _batches(texts)]
    return LearnedFiles(len(texts), sum(kept for kept, _ in learned), sum(lost for _, lost in learned), skipped)


def _batches(texts: list[str]) -> Iterator[str]:
    start = size = 0
    for end, text in enumerate(texts, 1):
        size += len(text)
        if size > _BATCH or end == len(texts):
            yield "\n\n".join(texts[start:end])
            start, size = end, 0
