"""Keeps SQLite from replaying a journal onto a file that it was not written for.

A process that is killed in the middle of a commit leaves a journal, from which the next one undoes that commit.
SQLite knows a journal only by its name. If a backup has been copied over the profile meanwhile, it would be ruined.

So the file has a *tag*: four bytes after SIGNATURE, on the first page that each commit changes. The commit's journal
holds the old tag, since it holds that page, and the new one, since that is the random number in the journal's header.
A journal that does not hold the file's tag belongs to another file.
"""

from __future__ import annotations

import os

from .file import remove, start_of

SIGNATURE = "Shunshou profile, tag"
_TAG_SIZE = 4
_NONCE, _OLD_PAGES = slice(12, 16), slice(16, 20)  # in a journal's header; see sqlite.org/fileformat.html


def next_tag(path: str) -> bytes:
    """Call once the transaction has changed the page of the tag, and so has a journal."""
    return start_of(path + "-journal")[_NONCE] or os.urandom(_TAG_SIZE)


def tag_of(path: str) -> bytes:
    """Empty for a file that is no profile in format 2."""
    return start_of(path).partition(SIGNATURE.encode())[2][:_TAG_SIZE]


def uses_wal(path: str) -> bool:
    """Whether a file is in SQLite's WAL mode, as format 1 was."""
    return start_of(path)[18:19] == b"\2"


def discard_strays(path: str) -> None:
    """Delete the journals of a file that has been replaced or deleted."""
    journal, tag, signature = start_of(path + "-journal"), tag_of(path), SIGNATURE.encode()
    of_creation = len(journal) >= _OLD_PAGES.stop and int.from_bytes(journal[_OLD_PAGES]) <= 1
    is_stray = tag not in journal and (of_creation or signature in journal) if tag else signature in journal
    # If the journal is the same afterwards, the tag was read during its transaction and not a later one.
    if is_stray and start_of(path + "-journal") == journal:
        remove(path + "-journal")
    if (tag and not uses_wal(path)) or not os.path.exists(path):
        remove(path + "-wal", path + "-shm")
