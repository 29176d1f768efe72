"""Drops what has faded, one block at a time, so that the profile levels off and no commit waits for it."""

from __future__ import annotations

from ..entry import LEARNED, Name, UserEntry
from .blocks import containing
from .entry_table import entries_in

STEP = 64  # committed characters for each block that is swept: 100,000 sweep a profile of 2 MB once
_GRACE = 100_000  # characters for which nothing is dropped, so that a new word has the time to recur
# With this many learned entries, what is worth less than one use goes. With half as many, less than half a use.
_CROWDED = 40_000
_SAMPLED = 32  # blocks from which the number of learned entries is estimated
_LEARNED_FIELD = f"\t{LEARNED}".encode()


def swept(blocks: list[bytes], clock: int) -> tuple[list[UserEntry], list[Name]]:
    """Of the block whose turn it is: the entries that have lost some contexts, and those that have lost all.

    Saved, blocked and imported entries stay, and do not count as crowding the learned ones.
    """
    changed: list[UserEntry] = []
    deleted: list[Name] = []
    if not blocks or clock < _GRACE:
        return changed, deleted
    every = len(blocks) // _SAMPLED + 1
    least = sum([block.count(_LEARNED_FIELD) for block in blocks[::every]]) * every / _CROWDED
    for entry in entries_in(containing([blocks[clock // STEP % len(blocks)]], _LEARNED_FIELD)):
        kept = {
            context: found
            for context, found in entry.evidence.items()
            if clock - found.clock < _GRACE or entry._replace(evidence={context: found}).worth(clock) >= least
        }
        if entry.state != LEARNED or len(kept) == len(entry.evidence):
            continue
        if kept:
            changed.append(entry._replace(evidence=kept))
        else:
            deleted.append((entry.code, entry.text))
    return changed, deleted
