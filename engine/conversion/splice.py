"""After an edit, joins the columns that were composed again to the later ones, which then need not be.

A few words past an edit, the search has forgotten it: each column has the same hypotheses as before, and all their
scores have moved by the same amount. Once that is true of every column that a later word starts from, composing the
rest would only repeat it.
"""

from __future__ import annotations

from .nodes import Column, Hypothesis

TOLERANCE = 0.02  # between the amounts, since the model never quite forgets a word
SETTLED = 2  # syllables over which the amount must hold; one column alone may have a single hypothesis to compare


class Splice:
    def __init__(self) -> None:
        self._columns = 0  # in a row that are as they were
        self._successors: dict[Hypothesis, Hypothesis] = {}  # for their old hypotheses
        self._shift = self._base_shift = 0.0  # of the scores

    def compare(self, old: list[Hypothesis], fresh: list[Hypothesis]) -> None:
        """Take the next column's hypotheses, from before and after the edit."""
        if len(old) != len(fresh):
            self._columns = 0
            return
        if old and not (self._columns and self._matches(old[0], fresh[0])):
            before, after = old[0], fresh[0]
            self._columns = 0
            self._shift, self._base_shift = after.score - before.score, after.base_score - before.base_score
        for at in range(len(old)):
            if not self._matches(old[at], fresh[at]):
                self._columns = 0
                return
            self._successors[old[at]] = fresh[at]
        if old or self._columns:
            self._columns += 1

    def is_possible(self, columns: list[Column], end: int, keys: int, edited: int) -> bool:
        """Whether the columns after `end` can stay. A syllable spans up to `keys`; the last to change is `edited`."""
        if self._columns < SETTLED * keys:
            return False
        for at in range(max(1, end - keys + 1), min(end + keys + 1, len(columns))):
            column = columns[at]
            for prefix in column.prefixes:
                origin = at - prefix.span
                if at <= end and prefix.matches.next_heads and origin < edited - 1:  # a new word may be under way
                    return False
                if at > end and origin <= end - self._columns:
                    return False
        return True

    def attach(self, columns: list[Column], end: int) -> None:
        for at in range(end + 1, len(columns)):
            column = columns[at]
            for hypothesis in column.hypotheses:
                if hypothesis.back in self._successors:
                    hypothesis.back = self._successors[hypothesis.back]
                hypothesis.score += self._shift
                hypothesis.optimistic_score += self._shift
                hypothesis.base_score += self._base_shift

    def _matches(self, old: Hypothesis, fresh: Hypothesis) -> bool:
        """The last three words count most with the scorer, so those must be the same."""
        return (
            old.chunk is fresh.chunk
            and old.prefix.span == fresh.prefix.span
            and old.left == fresh.left
            and (old.back is None or fresh.back is None or old.back.left == fresh.back.left)
            and old.pronoun == fresh.pronoun
            and abs(fresh.score - old.score - self._shift) <= TOLERANCE
        )
