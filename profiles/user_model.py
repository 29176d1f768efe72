"""All personal scoring: what the profile adds to the base model's score of a word, in log10.

The composer calls `UserModel.score`, a word's `Preference`, `agreement` and `beats`. None of them changes anything.
"""

from __future__ import annotations

from collections import deque
from math import log10

from ..dicts.lexicon import Word
from ..lm.model import Model
from ..lm.scorer import LATIN, LATIN_TOKEN, NUMBER, NUMBER_TOKEN
from .entry import EDGE, HALF_LIFE, SAVED, UserEntry, decay
from .profile import Profile

OVERRIDE_MARGIN = 0.75  # the profile overrules the base model only by more than this: near ties are where it does harm

SAVED_BONUS = 2.0
SAVED_CHARACTER_BONUS = 0.5  # more would let a saved 市 displace every 是
USE_WEIGHT = 0.55
USE_SCALE = 30_000.0  # words of typing that a new profile is taken to have seen, so that its first uses count modestly
USE_PRIOR = 0.3
MOST_USE = 4.0  # times what is expected; more would only overrule the context
PAIR_WEIGHT = 1.0
ODD = -6.2  # log10 frequency below which the character model has hardly seen a word

RECENT_LENGTH = 4000  # characters
RECENT_CHARACTER, RECENT_WORD, RECENT_SINGLE = 0.15, 0.75, 0.6  # for a recent character, word and one-character word
# A word's recent count is compared with this many times what the model expects, and with at least the floor.
RECENT_SCALE, RECENT_FLOOR = 5.0, 0.05
MOST_COUNTED = 2  # past this a word is plainly current, and more would only overrule its context

PRONOUN_CHANGE = -1.0  # 她 after 他
PRONOUN_TEXTS = 8  # texts after which the last pronoun no longer counts


class Preference:
    """What one entry of the profile adds to its word."""

    __slots__ = ("_after", "_before", "_between", "_most_before", "anywhere", "context_free", "entry", "upper_bound")

    def __init__(self, entry: UserEntry, word: Word, model: Model, clock: int) -> None:
        self.entry = entry
        self.anywhere = 0.0
        self.upper_bound = 0.0  # about the most that a context adds
        self._after: dict[str, float] = {}
        self._before: dict[str, float] = {}
        self._between: dict[str, dict[str, float]] = {}
        self._most_before = 0.0
        if entry.state == SAVED:
            self.anywhere = SAVED_BONUS if len(entry.text) > 1 else SAVED_CHARACTER_BONUS
        self._weigh(word.frequency, clock)
        if entry.state == SAVED and len(word.text) > 1:  # it starts level with the best of its homophones
            for rival in model.lexicon.find(word.code).words(1):
                self.anywhere += max(0.0, model.scorer.estimate(rival) - model.scorer.estimate(word))
        # A rare word that the typist has used is a word, however odd it looks to the character model.
        self.context_free = self.anywhere + (model.scorer.spelling_penalty(word) if word.frequency < ODD else 0.0)

    def after(self, left: str) -> float:
        """What the word gains as soon as it follows `left`."""
        return self._after.get(left, 0.0)

    def before(self, left: str, right: str) -> float:
        """What it gains once `right` follows too."""
        between = self._between.get(left)
        return self._before.get(right, 0.0) + (between.get(right, 0.0) if between else 0.0)

    def was_picked(self, left: str, right: str) -> bool:
        """Whether the typist has picked the word between these neighbours."""
        return right in self._between.get(left, ())

    def lookahead(self, left: str) -> float:
        """The most that `before` can give. The search must keep the word until the next one is known."""
        between = self._between.get(left)
        return self._most_before + max(0.0, *between.values()) if between else self._most_before

    def _weigh(self, frequency: float, clock: float) -> None:
        for context, found in self.entry.evidence.items():
            left, right = context
            kept = decay(clock - found[2])
            weight, uses = found[0] * kept, found[1] * kept
            if not left and not right:
                # Uses count by how far they pass what the model expects, so common words gain nothing.
                expected = 10.0**frequency * (USE_SCALE + min(clock, HALF_LIFE) / 1.5)
                self.anywhere += weight + USE_WEIGHT * log10(
                    min(MOST_USE, max(1.0, (uses + USE_PRIOR) / (expected + USE_PRIOR)))
                )
                continue
            weight += PAIR_WEIGHT * log10(1 + uses)
            self.upper_bound = max(self.upper_bound, weight)
            if not right:
                self._after[left] = weight
            elif left:
                self._between.setdefault(left, {})[right] = weight
            else:
                self._before[right] = weight
                self._most_before = max(self._most_before, weight)


class UserModel:
    """Scores by the profile's entries and biases, and by what was committed lately, which is kept in memory only."""

    def __init__(self, profile: Profile, model: Model) -> None:
        self._profile, self._model = profile, model
        self._biases = profile.biases.all()
        self._commits: deque[list[Word]] = deque()
        self._length = 0
        self._words: dict[str, int] = {}
        self._characters: dict[str, int] = {}
        self.pronoun = ""  # the last 他, 她 or 它 that was committed
        self._pronoun_age = 0

    def preference(self, entry: UserEntry, word: Word) -> Preference:
        return Preference(entry, word, self._model, self._profile.clock)

    def score(self, word: Word) -> float:
        """What any word gains, with or without an entry."""
        score = 0.0
        if self._biases or self._length:
            for char in word.text:
                score += self._biases.get(char, 0.0)
                count = self._characters.get(char, 0)
                if count:
                    score += RECENT_CHARACTER * log10(1 + min(count, MOST_COUNTED))
            if word.token != word.text:  # it is the less usual spelling of a word
                for at in range(len(word.text) - 1):
                    score += self._biases.get(word.text[at : at + 2], 0.0)
            count = self._words.get(word.text, 0)
            if count:
                expected = RECENT_SCALE * RECENT_LENGTH * 10.0**word.frequency + RECENT_FLOOR
                weight = RECENT_WORD if len(word.text) > 1 else RECENT_SINGLE
                score += weight * log10(1 + min(count, MOST_COUNTED) / expected)
        return score

    def next_pronoun(self) -> str:
        """The pronoun that the next text should agree with."""
        return self.pronoun if self._pronoun_age < PRONOUN_TEXTS else ""

    def restarted(self) -> UserModel:
        """This model as it would be after a restart."""
        return UserModel(self._profile, self._model)

    # The rest is for learning.

    def refresh(self) -> None:
        """Call when the profile may have taken in another process's changes."""
        self._biases = self._profile.biases.all()

    def begin_text(self) -> None:
        self.pronoun = self.next_pronoun()
        self._pronoun_age += 1

    def set_pronoun(self, pronoun: str) -> None:
        self.pronoun, self._pronoun_age = pronoun, 0

    def add_recent(self, words: list[Word]) -> None:
        if words:
            self._commits.append(words)
            self._count(words, 1)
        while self._length > RECENT_LENGTH:
            self._count(self._commits.popleft(), -1)

    def remove_recent(self, words: list[Word]) -> None:
        """Take back a commit, if it is still recent."""
        for at, commit in enumerate(self._commits):
            if commit is words:
                del self._commits[at]
                self._count(words, -1)
                return

    def clear_recent(self) -> None:
        self._commits, self._length, self._words, self._characters = deque(), 0, {}, {}

    def _count(self, words: list[Word], step: int) -> None:
        for word in words:
            self._length += step * len(word.text)
            _step(self._words, word.text, step)
            for char in word.text:
                _step(self._characters, char, step)


def context_name(word: Word) -> str:
    """What a word counts as beside another. All digits are alike, and so are all letters, so none is ever stored."""
    if word.code:
        return word.text
    return NUMBER_TOKEN if word.word_class == NUMBER else LATIN_TOKEN if word.word_class == LATIN else EDGE


def agreement(earlier: str, pronoun: str) -> float:
    """The score of a pronoun after an earlier one. Either may be empty."""
    return PRONOUN_CHANGE if earlier and pronoun and pronoun != earlier else 0.0


def beats(lead: float, base_lead: float) -> bool:
    """Whether one sentence beats another, given its lead with the user model and without."""
    return lead > (-OVERRIDE_MARGIN if base_lead > 0 else OVERRIDE_MARGIN)


def _step(counts: dict[str, int], name: str, step: int) -> None:
    count = counts.get(name, 0) + step
    if count:
        counts[name] = count
    else:
        del counts[name]
