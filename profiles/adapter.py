"""Learns from commits: a little from every word, and enough from a correction to make it stick.

`engine.learning.learner` calls this inside one transaction, with the words of the committed and the guessed text.
"""

from __future__ import annotations

from ..dicts.codes import length_of
from ..dicts.han import PRONOUNS, is_han
from ..dicts.lexicon import Word
from ..dicts.records import NamedTuple
from .entry import ANYWHERE, BLOCKED, EDGE, LEARNED, NEW_WORD_WEIGHT, Context, Evidence, Name, UserEntry
from .profile import Profile
from .storage.counts import Counts
from .user_model import UserModel, context_name

MARGIN = 0.25  # by which corrected text must come to win
# How much of a correction goes to the word anywhere, and how much to it beside either neighbour.
# The rest goes to the word between both, where it can harm nothing else.
WORD_SHARE = 0.6
CHARACTER_SHARE = 0.03
SIDE_SHARE = 0.2
MOST_ANYWHERE = 1.5
EXACT = 0.2  # more between both neighbours, so that later learning does not soon undo the correction
CONTRADICTED = 0.5  # what is left of an entry that a correction went against
PASSED_OVER = 0.7  # and of one that an uncorrected commit went against
SHIFT, SHIFT_DOWN, MOST_SHIFT = 0.2, 0.1, 0.3  # for the right character and the wrong one
PREFERRED = 1.4  # for a spelling: enough, with those, to beat the usual one by more than the composer doubts


class Placed(NamedTuple):
    """A word between its neighbours."""

    word: Word
    left: str
    right: str


def placed(words: list[Word], left: str, right: str = EDGE) -> list[Placed]:
    names = [left, *map(context_name, words), right]
    return [Placed(word, names[at], names[at + 2]) for at, word in enumerate(words)]


def sightings(text: list[Placed]) -> list[tuple[Word, list[Context]]]:
    """Where each word of a text counts as used. A pair goes to its rarer word, or 的 would collect them all."""
    found: list[tuple[Word, list[Context]]] = []
    for at, (word, left, right) in enumerate(text):
        if word.code:
            contexts = [ANYWHERE]
            if at and left != EDGE and text[at - 1].word.frequency > word.frequency:
                contexts.append((left, ""))
            if at + 1 < len(text) and right != EDGE and text[at + 1].word.frequency >= word.frequency:
                contexts.append(("", right))
            found.append((word, contexts))
    return found


class Adapter:
    """One commit's learning, which `undo` takes back."""

    def __init__(self, profile: Profile, user_model: UserModel) -> None:
        self._profile, self._user_model = profile, user_model
        self._words: list[Word] = []
        self._changes: dict[Name, tuple[UserEntry | None, UserEntry]] = {}
        self._counts: list[tuple[Counts, str, float]] = []

    def count(self, counts: Counts, name: str, amount: float) -> None:
        """Add to one of the profile's counters."""
        counts.set(name, round(counts.all().get(name, 0) + amount, 3) or None)
        self._counts.append((counts, name, amount))

    def observe(self, text: list[Placed]) -> None:
        """Weak evidence: the typist let these words stand, but may not have read them."""
        self._words = [word for word, _, _ in text if word.code]
        self._user_model.add_recent(self._words)
        self.count(self._profile.totals, "clock", sum([len(word.text) for word, _, _ in text]))
        for word, contexts in sightings(text):
            self._add(word, dict.fromkeys(contexts, 0.0), 1.0)
        for word in self._words:  # it stood where a homophone that a correction once favoured did not
            for rival in self._profile.find(word.code) if length_of(word.code) > 1 else ():
                if rival.text != word.text and rival.evidence.get(ANYWHERE, Evidence()).weight > 0.05:
                    self._weaken(rival, [ANYWHERE], PASSED_OVER)

    def coin(self, word: Word) -> bool:
        """A word that the typist spelled out. Returns whether it is one now."""
        entry = self._profile.get(word.code, word.text)
        if entry is None:
            self._add(word, {ANYWHERE: NEW_WORD_WEIGHT})
        return entry is None or entry.state != BLOCKED

    def contradict(self, wrong: list[Placed], right: list[Placed]) -> None:
        """Weaken the entries that favoured a guess which was corrected, and shift the odds of its characters."""
        respelt = _tokens(wrong) == _tokens(right)
        self._shift_characters(_spelling(right), _spelling(wrong))
        if respelt:
            self._prefer(_spelling(right), _spelling(wrong), _tokens(right))
        for word, left, after in wrong:
            if word.code and (entry := self._profile.get(word.code, word.text)):
                if respelt:  # 臺 for 台 is a matter of taste, not of context
                    self._weaken(entry, list(entry.evidence), 0.0)
                else:
                    contexts = [(left, ""), ("", after), (left, after)]
                    self._weaken(entry, [ANYWHERE, *contexts] if len(word.text) > 1 else contexts, CONTRADICTED)

    def correct(self, right: list[Placed], wrong: list[Placed], shortfall: float) -> None:
        """Strong evidence: make some words win, which scored `shortfall` less than others for the same codes."""
        respelt = _tokens(wrong) == _tokens(right)
        right = [placed for placed in right if placed.word.code]
        for word, left, after in right:
            need = (max(shortfall, 0.0) + MARGIN) / len(right)
            share = WORD_SHARE if _is_topical(word) else CHARACTER_SHARE
            weights = {ANYWHERE: need + MARGIN if respelt else min(share * need, MOST_ANYWHERE)}
            sides = [side for side in [(left, ""), ("", after)] if EDGE not in side]
            weights |= dict.fromkeys(sides, SIDE_SHARE * max(0.0, need - weights[ANYWHERE]))
            weights[left, after] = max(0.0, need - sum(weights.values())) + EXACT
            self._add(word, weights)

    def undo(self) -> None:
        for (code, text), (before, after) in self._changes.items():
            if self._profile.get(code, text) == after:  # else something else has built on it since
                if before:
                    self._profile.put(before)
                else:
                    self._profile.delete(code, text)
        self._user_model.remove_recent(self._words)
        for counts, name, amount in self._counts[:]:
            self.count(counts, name, -amount)
        self._changes, self._counts = {}, []

    def _shift_characters(self, right: str, wrong: str) -> None:
        shifts = self._profile.biases.all()
        for ours, theirs in zip(right, wrong, strict=False):
            if ours != theirs and is_han(ours) and is_han(theirs) and ours not in PRONOUNS:
                self.count(self._profile.biases, ours, round(SHIFT * (1 - shifts.get(ours, 0) / MOST_SHIFT), 3))
                self.count(
                    self._profile.biases, theirs, round(-SHIFT_DOWN * (1 + shifts.get(theirs, 0) / MOST_SHIFT), 3)
                )

    def _prefer(self, right: str, wrong: str, usual: str) -> None:
        """Carry a choice between two spellings of a word over to the longer words that hold it."""
        shifts = self._profile.biases.all()
        for at in range(len(right) - 1 if len(right) == len(wrong) == len(usual) else 0):
            ours, theirs = right[at : at + 2], wrong[at : at + 2]
            if ours != theirs and theirs in shifts:
                self.count(self._profile.biases, theirs, -shifts[theirs])
            if ours != theirs and ours != usual[at : at + 2]:
                self.count(self._profile.biases, ours, PREFERRED - shifts.get(ours, 0))

    def _add(self, word: Word, weights: dict[Context, float], uses: float = 0.0) -> None:
        entry = self._profile.get(word.code, word.text) or UserEntry(word.code, word.text, LEARNED, {})
        if entry.state != BLOCKED:
            self._put(entry.plus({context: (weight, uses) for context, weight in weights.items()}, self._profile.clock))

    def _weaken(self, entry: UserEntry, contexts: list[Context], kept: float) -> None:
        weaker = {
            context: Evidence(round(found.weight * kept, 3), round(found.uses * kept, 3), found.clock)
            for context in contexts
            if (found := entry.evidence.get(context))
        }
        self._put(entry._replace(evidence=entry.evidence | weaker))

    def _put(self, entry: UserEntry) -> None:
        name = entry.code, entry.text
        self._changes[name] = (self._changes[name][0] if name in self._changes else self._profile.get(*name), entry)
        self._profile.put(entry)


def _is_topical(word: Word) -> bool:
    """Whether a word that was wanted once is likely to be wanted elsewhere. 市 and 她的 depend on their context."""
    return len(word.text) > 1 and word.text[0] not in PRONOUNS


def _spelling(text: list[Placed]) -> str:
    return "".join([word.text for word, _, _ in text])


def _tokens(text: list[Placed]) -> str:
    return "".join([word.token for word, _, _ in text])
