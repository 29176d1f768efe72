"""A sorted map of bytes, kept as a list of blocks of lines. Each block is one row of the file.

A line is a name, a tab and a value, and each line of a block stands between two line breaks. A block is always
written whole and sorted, so neither the file's rows nor its bytes show in which order words were typed.
No list is changed in place, so other threads need no lock to read one, and an old list undoes a change.
"""

from __future__ import annotations

from bisect import bisect_left

_MAX_BLOCK = 2000  # bytes: two fit a page of the file, and one is searched in under a microsecond


def starting_with(blocks: list[bytes], start: bytes) -> list[bytes]:
    """The lines that start so, in order."""
    wanted = b"\n" + start
    found: list[bytes] = []
    first = max(0, bisect_left(blocks, wanted) - 1)
    for number in range(first, len(blocks)):
        block = blocks[number]
        if number > first and not block.startswith(wanted):
            break
        at = block.find(wanted)
        if at >= 0:
            found += block[at + 1 : block.find(b"\n", block.rfind(wanted) + 1)].split(b"\n")
    return found


def lines_of(blocks: list[bytes]) -> list[bytes]:
    return [line for block in blocks for line in block[1:-1].split(b"\n")]


def containing(blocks: list[bytes], part: bytes) -> list[bytes]:
    """The lines that hold some bytes anywhere."""
    return [line for line in lines_of([block for block in blocks if part in block]) if part in line]


def updated(blocks: list[bytes], changes: dict[bytes, bytes | None]) -> list[bytes]:
    """With new values for some names. None deletes. Only the blocks in which those names fall need be given."""
    new: list[bytes] = []
    deleted: set[bytes] = set()
    for name, value in changes.items():
        new.append(name + b"\t" + (value or b""))
        if value is None:
            deleted.add(name + b"\t")
    new.sort()
    result = list(blocks)
    end = len(new)
    while end:  # from the last block to the first, so that a split moves none that is still to come
        number = max(0, bisect_left(blocks, b"\n" + first_name(b"\n" + new[end - 1]) + b"\xff") - 1)
        first = bisect_left(new, first_name(blocks[number]), 0, end) if number else 0
        kept = [line for line in lines_of(blocks[number : number + 1]) if line[: line.find(b"\t")] not in changes]
        lines = [line for line in new[first:end] if line not in deleted] if deleted else new[first:end]
        if kept:
            lines = sorted(kept + lines)
        result[number : number + 1] = _split(b"\n".join([b"", *lines, b""])) if lines else []
        end = first
    return result


def first_name(block: bytes) -> bytes:
    """With its tab, so that names sort as their lines do."""
    return block[1 : block.index(b"\t") + 1]


def changed_rows(old: list[bytes], new: list[bytes]) -> dict[bytes, bytes | None]:
    """What must be written to turn one list into the other: each block by its first name, or None to delete it."""
    rows: dict[bytes, bytes | None] = {}
    at = 0
    for block in new:
        while at < len(old) and old[at] is not block and old[at] < block:
            rows.setdefault(first_name(old[at]), None)
            at += 1
        if at < len(old) and old[at] == block:
            at += 1
        else:
            rows[first_name(block)] = block
    for block in old[at:]:
        rows.setdefault(first_name(block), None)
    return rows


def lines_not_in(blocks: list[bytes], others: list[bytes]) -> set[bytes]:
    old, new = set(blocks), set(others)
    return set(lines_of(list(old - new))).difference(lines_of(list(new - old)))


def _split(block: bytes) -> list[bytes]:
    """Into even parts that leave room to grow."""
    if len(block) <= _MAX_BLOCK:
        return [block]
    size = len(block) // (len(block) * 5 // (_MAX_BLOCK * 4) + 1)
    cuts = sorted({len(block) - 1, *[block.find(b"\n", at) for at in range(0, len(block) - size // 2, size)]})
    return [block[cuts[part] : cuts[part + 1] + 1] for part in range(len(cuts) - 1)]
