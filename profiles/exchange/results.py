"""What an import or an export reports."""

from __future__ import annotations

from typing import NamedTuple


class Changes(NamedTuple):
    """How a profile differs after an import."""

    added: int  # phrases and shortcuts that are new to it
    changed: int  # phrases that it had in another state or with other evidence, or that were deleted
    examples: list[tuple[str, str]]  # the text and reading of the first hundred that are new


class Imported(NamedTuple):
    """What an import did, or in a preview would do. A remark reads "place: cause: detail"."""

    format: str
    counts: dict[str, int]  # rows taken, by what they became: a state, "demoted", "deleted" or "shortcuts"
    skipped: list[str]  # a remark on each row that was not taken
    repaired: list[str]  # a remark on each row that was taken, but is doubtful or was changed
    changes: Changes

    def summary(self, examples: int = 5) -> list[str]:
        """The remarks, with at most so many of each kind."""
        return [f"repaired {remark}" for remark in summed_up(self.repaired, examples)] + [
            f"skipped {remark}" for remark in summed_up(self.skipped, examples)
        ]


class Exported(NamedTuple):
    """What an export wrote."""

    phrases: int
    skipped: list[str]  # phrases and shortcuts that the format cannot hold


def summed_up(remarks: list[str], examples: int) -> list[str]:
    """The first few remarks with each cause, and how many more have it."""
    by_cause: dict[str, list[str]] = {}
    for remark in remarks:
        cause = remark.split(": ")[1].partition(", not ")[0]
        by_cause.setdefault(cause, []).append(remark)
    lines: list[str] = []
    for alike in by_cause.values():
        lines += alike[:examples]
        if len(alike) > examples:
            lines.append(f"{len(alike) - examples:,} more like that")
    return lines
