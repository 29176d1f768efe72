"""Where two texts differ."""

from __future__ import annotations

from collections.abc import Sequence
from difflib import SequenceMatcher

# Spellings of one word that no reader would correct. 他/她, 的/得 and 在/再 stay errors.
_VARIANTS = str.maketrans("臺裏爲着麽佈祕週", "台裡為著麼布秘周")

Link = tuple[int | None, int | None]  # a place in the reference and one in the hypothesis; None for a gap


def folded(text: str) -> str:
    """The text with each variant form in one spelling, for comparing."""
    return text.translate(_VARIANTS)


def wrong_places(guess: str, wanted: str) -> set[int]:
    """The wanted characters that a guess lacks: by position, or by alignment if the lengths differ."""
    if guess == wanted:
        return set()
    guess, wanted = folded(guess), folded(wanted)
    if len(guess) == len(wanted):
        return {at for at, char in enumerate(wanted) if guess[at] != char}
    blocks = SequenceMatcher(None, guess, wanted, autojunk=False).get_matching_blocks()
    return set(range(len(wanted))) - {block.b + offset for block in blocks for offset in range(block.size)}


def align(reference: Sequence[str], hypothesis: Sequence[str]) -> list[Link]:
    """One alignment with the fewest edits."""
    from rapidfuzz.distance import Levenshtein

    links: list[Link] = []
    for block in Levenshtein.opcodes(reference, hypothesis):
        ours, theirs = range(block.src_start, block.src_end), range(block.dest_start, block.dest_end)
        links += zip(ours or [None] * len(theirs), theirs or [None] * len(ours), strict=True)
    return links


def string_distance(presented: str, transcribed: str) -> tuple[int, float]:
    """The minimum string distance, and the mean length of all the alignments that reach it."""
    if presented == transcribed:
        return 0, len(presented)
    # No library counts alignments. A cell is (distance, optimal alignments, their total length).
    row = [(size, 1, size) for size in range(len(transcribed) + 1)]
    for size, char in enumerate(presented, 1):
        above, row = row, [(size, 1, size)]
        for at, other in enumerate(transcribed):
            ways = ((above[at], int(char != other)), (above[at + 1], 1), (row[at], 1))
            least = min([cell[0] + cost for cell, cost in ways])
            best = [cell for cell, cost in ways if cell[0] + cost == least]
            row.append((least, sum([cell[1] for cell in best]), sum([cell[1] + cell[2] for cell in best])))
    distance, count, length = row[-1]
    return distance, length / count
