"""Turns what a commit shows into changes of the profile: a use for every word, and weights for a correction.

`engine.learning` calls this inside one transaction. Only a correction stores a word's neighbours.
"""

from __future__ import annotations

from ..dicts.han import PRONOUNS, is_han
from ..dicts.lexicon import Word
from ..dicts.records import NamedTuple
from .entry import ANYWHERE, BLOCKED, EDGE, LEARNED, LEAST_HABIT, Context, Evidence, Name, UserEntry
from .profile import Profile
from .storage.counts import Counts
from .user_model import WORD_START, Weights, context_name

HEADROOM = 0.4  # by which corrected text must come to win, so that later learning does not soon undo the correction
CONTRADICTED = 0.5  # what is left of the evidence that a correction went against
BIAS_STEP = 0.5  # of the way to its limit, that one correction moves a character's bias
BIAS_KEPT = 0.9  # at the end of each epoch, since a bias follows the topic
# A picked spelling gains this and the other loses it. A larger gain alone would also beat other words: 臺風 for 颱風.
HABIT = 1.4
# The lexicon knows most spellings of one word. These are a matter of taste too: the first everywhere, and the others
# only within some words, such as 紀錄 and 計劃.
_SAME_WORD = str.maketrans("妳", "你")
_SAME_IN_WORDS = str.maketrans("紀劃份佈污週瞭", "記畫分布汙周了")


class Placed(NamedTuple):
    """A word between its neighbours."""

    word: Word
    left: str
    right: str


def placed(words: list[Word], left: str) -> list[Placed]:
    names = [left, *map(context_name, words), EDGE]
    return [Placed(word, names[at], names[at + 2]) for at, word in enumerate(words)]


class Adapter:
    """One commit's learning, which `undo` takes back."""

    def __init__(self, profile: Profile, weights: Weights) -> None:
        self._profile, self._weights = profile, weights
        self._changes: dict[Name, tuple[UserEntry | None, UserEntry]] = {}
        self._counts: list[tuple[Counts, str, float]] = []

    def count(self, counts: Counts, name: str, amount: float) -> None:
        """Add to one of the profile's numbers."""
        counts.set(name, round(counts.all().get(name, 0) + amount, 3) or None)
        self._counts.append((counts, name, amount))

    def add(self, word: Word, weights: dict[Context, float], uses: float = 0.0) -> None:
        """More weight, and more uses, in some contexts."""
        entry = self._profile.get(word.code, word.text) or UserEntry(word.code, word.text, LEARNED, {})
        if entry.state != BLOCKED:
            self._put(entry.plus({context: (weight, uses) for context, weight in weights.items()}, self._profile.clock))

    def correct(self, right: list[Placed], wrong: list[Placed]) -> None:
        """The typist wanted some words in place of others. This part generalises."""
        habit = 0.0 if any(self._was_used(word) for word, _, _ in wrong) else HABIT  # some write both 記錄 and 紀錄
        for word, left, after in wrong:
            self._weaken(word, left, after)
        right_text, wrong_text = _spelling(right), _spelling(wrong)
        if len(right_text) == len(wrong_text):
            self._shift_biases(right_text, wrong_text, _tokens(right) if _is_respelling(right, wrong) else "", habit)
        right = [place for place in right if place.word.code]
        for word, left, after in right:
            sides = [side for side in [(left, ""), ("", after)] if EDGE not in side]
            weights = dict.fromkeys(sides, self._weights.pair_step / len(right))
            if len(word.text) > 1 and word.text[0] not in PRONOUNS:  # 市 and 她的 depend too much on their context
                weights[ANYWHERE] = self._weights.word_step / len(right)
            self.add(word, weights)

    def insist(self, right: list[Placed], shortfall: float) -> None:
        """Make up a shortfall between the words' own neighbours, where it can harm nothing else."""
        right = [place for place in right if place.word.code]
        for word, left, after in right:
            self.add(word, {(left, after): (max(0.0, shortfall) + HEADROOM) / len(right)})

    def fade_biases(self) -> None:
        for name, bias in list(self._profile.biases.all().items()):
            if abs(bias) < LEAST_HABIT:
                self._move(name, 0.0, 1 - BIAS_KEPT if abs(bias) > 0.05 else 1.0)

    def undo(self) -> None:
        for (code, text), (before, after) in self._changes.items():
            if self._profile.get(code, text) == after:  # else something else has built on it since
                if before:
                    self._profile.put(before)
                else:
                    self._profile.delete(code, text)
        for counts, name, amount in self._counts[:]:
            self.count(counts, name, -amount)
        self._changes, self._counts = {}, []

    def _shift_biases(self, right: str, wrong: str, usual: str, habit: float) -> None:
        """`usual` is how most people spell the text, if the two are only spellings of it."""
        limit, biases = self._weights.bias_limit, self._profile.biases
        for at, (ours, theirs) in enumerate(zip(right, wrong, strict=True)):
            if ours == theirs or ours in PRONOUNS or not (is_han(ours) and is_han(theirs)):  # 它 is no habit
                continue
            if usual:
                self._respell(ours, theirs, usual[at], starts_word=at == 0 and len(right) > 1)
                continue
            for char, target in ((ours, limit), (theirs, -limit)):
                if abs(biases.all().get(char, 0)) < LEAST_HABIT:
                    self._move(char, target, BIAS_STEP)
            if ours.translate(_SAME_IN_WORDS) == theirs.translate(_SAME_IN_WORDS):
                for start in range(max(0, at - 1), min(at + 1, len(right) - 1)):
                    self._prefer(right[start : start + 2], wrong[start : start + 2], habit)

    def _respell(self, ours: str, theirs: str, usual: str, starts_word: bool) -> None:
        """One spelling of a character was picked over another."""
        if ours == usual:
            self._prefer(ours, theirs, 0.0)
            self._prefer(ours + WORD_START, theirs + WORD_START, 0.0)
        elif ord(ours) in _SAME_WORD:  # the base model finds 你 a thousand times likelier
            self._prefer(ours, theirs, 1.5 * HABIT)
        else:  # most people who write 臺灣 also write 臺北, but 舞台
            place = WORD_START if starts_word else ""
            self._prefer(ours + place, theirs + place, HABIT)

    def _prefer(self, spelling: str, other: str, bias: float) -> None:
        self._move(spelling, bias, 1.0)
        self._move(other, -bias, 1.0)

    def _move(self, name: str, target: float, step: float) -> None:
        if change := round(step * (target - self._profile.biases.all().get(name, 0)), 2):
            self.count(self._profile.biases, name, change)

    def _was_used(self, word: Word) -> bool:
        entry = self._profile.get(word.code, word.text) if word.code and len(word.text) > 1 else None
        return entry is not None and entry.evidence.get(ANYWHERE, Evidence()).uses > CONTRADICTED

    def _weaken(self, word: Word, left: str, right: str) -> None:
        """Whatever favoured a word that was wrong here. What it had between these very neighbours goes."""
        if entry := self._profile.get(word.code, word.text) if word.code else None:
            shared = [(left, ""), ("", right), ANYWHERE] if len(word.text) > 1 else [(left, ""), ("", right)]
            evidence = {context: found for context, found in entry.evidence.items() if context != (left, right)}
            for context in evidence.keys() & shared:
                weight, uses, clock = evidence[context]
                evidence[context] = Evidence(round(weight * CONTRADICTED, 2), round(uses * CONTRADICTED, 2), clock)
            self._put(entry._replace(evidence=evidence))

    def _put(self, entry: UserEntry) -> None:
        name = entry.code, entry.text
        self._changes[name] = (self._changes[name][0] if name in self._changes else self._profile.get(*name), entry)
        self._profile.put(entry)


def _is_respelling(right: list[Placed], wrong: list[Placed]) -> bool:
    """臺 for 台 is a matter of taste, not of context."""
    return _tokens(right) == _tokens(wrong) and len(_tokens(right)) == len(_spelling(right))


def _spelling(text: list[Placed]) -> str:
    return "".join([word.text for word, _, _ in text])


def _tokens(text: list[Placed]) -> str:
    return "".join([word.token for word, _, _ in text]).translate(_SAME_WORD)
