"""All personal scoring: what the profile adds to the base model's score of a word, in log10.

docs/learning.md gives the formula. The composer calls `UserModel.score`, `UserModel.beats`, `agreement` and a word's
`Preference`. None of those changes anything.
"""

from __future__ import annotations

from math import log10

from ..dicts.han import PRONOUNS
from ..dicts.lexicon import Word
from ..dicts.records import NamedTuple
from ..dicts.secrets import CHINESE_NUMERALS
from ..lm.model import Model
from ..lm.scorer import LATIN, LATIN_TOKEN, NUMBER, NUMBER_TOKEN
from .entry import EDGE, EPOCH, HALF_LIFE, IMPORTED, LEARNED, LEAST_HABIT, SAVED, UserEntry, decay, epoch_of, masked
from .profile import Profile


class Weights(NamedTuple):
    """The defaults are what benchmarks/user_model_fitting.py finds."""

    use: float = 0.3  # for a word that is used more than the base model expects
    recent: float = 0.23  # for a word that was used sooner than it expects
    nearby: float = 0.54  # for a character that has only just been committed
    word_step: float = 0.15  # what a correction adds to its word anywhere
    pair_step: float = 0.38  # and beside either neighbour
    bias_limit: float = 0.2  # the most that corrections shift a character's odds
    margin: float = 0.45  # by which the profile must lead to overrule the base model: near ties are where it does harm


FITTED = Weights()
WORD_START = "-"  # ends the name of a bias that counts only at the start of a word

NEARBY_SPAN = 50  # characters after which `nearby` counts half
NEARBY_REACH = 1_000  # and after which it is dropped
WORDS_PER_CHARACTER = 0.62
HEAD_START = 10_000  # characters that a new profile is taken to have seen, so that its first uses count modestly
LEAST_EXPECTED = 0.1  # uses; so one use of a very rare word counts for no more than one of a fairly rare word
LEAST_EXPECTED_SOON = 0.02  # the same for the time since its last use
RARE = -6.2  # log10 frequency below which the character model has hardly seen a word

SAVED_BONUS = 2.0
SAVED_CHARACTER_BONUS = 0.5  # more would let a saved 市 displace every 是
# The share of all words typed that are imported phrases. 100 contacts then win in sentences, and 100,000 rare words
# do no harm to them.
IMPORTED_SHARE = 0.003
IMPORTED_ALONE = 8.0  # typed by itself, an imported phrase beats even two very common characters

MOST_RUNS = 10_000  # counted in memory, and as many older ones: some hours of typing

_CODE_POINTS = 0x10000  # the characters beyond are so rare that their words' own entries do enough for them
_NO_SCORES = memoryview(bytearray(4 * _CODE_POINTS)).cast("f")

PRONOUN_CHANGE = -1.0  # 她 after 他
PRONOUN_SPAN = 80  # characters after which the last pronoun no longer counts


class Preference:
    """What one entry of the profile adds to its word. `UserModel.preference` makes them."""

    __slots__ = ("anywhere", "between", "context_free", "left", "most_right", "right", "state", "upper_bound")

    state: str  # the entry's
    anywhere: float
    context_free: float  # that, plus what the base model takes for an odd spelling
    upper_bound: float  # about the most that a context adds
    # Weights by neighbour. Most entries have none.
    left: dict[str, float] | None
    right: dict[str, float] | None
    between: dict[str, dict[str, float]] | None
    most_right: float

    def has_neighbours(self) -> bool:
        return self.left is not None or self.right is not None or self.between is not None

    def after(self, left: str) -> float:
        """What the word gains as soon as it follows `left`."""
        return 0.0 if self.left is None else self.left.get(left, 0.0)

    def before(self, left: str, right: str) -> float:
        """What it gains once `right` follows too."""
        score = 0.0 if self.right is None else self.right.get(right, 0.0)
        if self.between is not None and left in self.between:
            score += self.between[left].get(right, 0.0)
        return score

    def lookahead(self, left: str) -> float:
        """The most that `before` can give. The search must keep the word until the next one is known."""
        if self.between is not None and left in self.between:
            return self.most_right + self.between[left][""]
        return self.most_right

    def was_picked(self, left: str, right: str) -> bool:
        """Whether the typist has picked the word between these neighbours. An empty `left` is any word."""
        for known, rights in (self.between or {}).items():
            if left in ("", known) and rights.get(right, 0.0) > 0:
                return True
        return False

    def add(self, left: str, right: str, weight: float) -> None:
        """A weight for the word beside a neighbour, or between two."""
        self.upper_bound = max(self.upper_bound, weight)
        if left and right:
            self.between = self.between or {}
            rights = self.between.setdefault(left, {"": 0.0})  # "" holds the largest
            rights[right], rights[""] = weight, max(weight, rights[""])
        elif left:
            self.left = self.left or {}
            self.left[left] = weight
        else:
            self.right = self.right or {}
            self.right[right] = weight
            self.most_right = max(self.most_right, weight)


class UserModel:
    """Scores by the profile's entries and biases, and by the last characters committed, which are never stored."""

    def __init__(self, profile: Profile, model: Model, weights: Weights = FITTED) -> None:
        self._profile, self._model, self.weights = profile, model, weights
        self._lexicon, self._scorer = model.lexicon, model.scorer
        self._use, self._recent = weights.use, weights.recent
        self._nearby, self._margin = weights.nearby, weights.margin
        self._characters = _NO_SCORES  # by code point: each one's bias, and what it gains from being nearby
        self._has_scores = False
        self._biases: dict[str, float] = {}  # the small ones, of characters
        self._habits: dict[str, float] = {}  # the large ones, of spellings
        self._habit_starts = ""  # their first characters
        self._epoch = self._imported = 0.0
        self._erasures, self._bias_revision = profile.erasures, -1
        self._committed = 0  # characters, since this model was made
        self._last_seen: dict[str, int] = {}  # where each was last committed
        self._pronouns: dict[str, int] = {}  # the same for each pronoun
        self._runs: dict[int, int] = {}  # how often each run of words was committed lately, by its hash
        self._older_runs: dict[int, int] = {}
        self.refresh()

    def score(self, word: Word) -> float:
        """What any word gains from its characters, with or without an entry."""
        score = 0.0
        if self._has_scores:
            for char in word.text:
                if ord(char) < _CODE_POINTS:
                    score += self._characters[ord(char)]
        return score

    def beats(self, lead: float, base_lead: float) -> bool:
        """Whether one sentence beats another, given its lead with the user model and without."""
        return lead > (-self._margin if base_lead > 0 else self._margin)

    def preference(self, entry: UserEntry, word: Word, unrivalled: bool = False) -> Preference:
        """`unrivalled` says that the whole reading was typed, and that it has no phrase of the user's own."""
        preference = Preference.__new__(Preference)
        preference.state, preference.left, preference.right, preference.between = entry[2], None, None, None
        preference.anywhere = preference.upper_bound = preference.most_right = 0.0
        state, is_used = entry[2], False
        for context, evidence in entry[3].items():
            left, right = context
            weight, uses, clock = evidence[0], evidence[1], evidence[2]
            age = max(0.0, self._epoch - clock)
            kept = decay(age)
            if left or right:
                preference.add(left, right, weight * kept)
            else:
                preference.anywhere = weight * kept + self._use_score(word, uses * kept, age)
                is_used = True
        habit = self._habit_score(word)
        # A learned phrase such as 台灣的天氣 has no twin with 臺, so it loses what that would have gained as well.
        preference.anywhere += 2 * habit if habit < 0 and state == LEARNED and word.frequency < RARE else habit
        if state == SAVED:
            preference.anywhere += self._saved_bonus(word)
        # A rare word that the typist has used is a word, however odd it looks to the character model.
        forgiven = self._scorer.spelling_penalty(word) if word.frequency < RARE and (is_used or state == SAVED) else 0.0
        preference.context_free = preference.anywhere + forgiven
        if state == IMPORTED:
            self._weigh_imported(preference, word, unrivalled, forgiven)
        return preference

    def habitual(self, word: Word) -> Preference | None:
        """The preference for a word with no entry, if a spelling habit bears on it."""
        return self.preference(UserEntry(word.code, word.text, LEARNED, {}), word) if self._habit_score(word) else None

    def next_pronoun(self) -> str:
        """The 他, 她 or 它 that the next text should agree with, if any."""
        pronoun, latest = "", self._committed - PRONOUN_SPAN
        for char, seen in self._pronouns.items():
            if seen > latest:
                pronoun, latest = char, seen
        return pronoun

    def restarted(self) -> UserModel:
        """This model as it would be after a restart."""
        return UserModel(self._profile, self._model, self.weights)

    # The rest is for learning.

    def refresh(self) -> bool:
        """Follow the profile. Returns whether the preferences made so far are out of date."""
        if self._erasures != self._profile.erasures:
            self._erasures = self._profile.erasures
            self._clear_recent()
        before = self._epoch, self._imported, self._habits
        if self._bias_revision != self._profile.biases.revision:
            self._bias_revision, biases = self._profile.biases.revision, self._profile.biases.all()
            self._biases = {name: bias for name, bias in biases.items() if -LEAST_HABIT < bias < LEAST_HABIT}
            self._habits = {name: bias for name, bias in biases.items() if name not in self._biases}
            self._habit_starts = "".join({name[:1] for name in self._habits})
            self._score_characters()
        self._epoch, self._imported = epoch_of(self._profile.clock), self._profile.totals.all().get("imported", 0)
        return before != (self._epoch, self._imported, self._habits)

    def note_commit(self, words: list[Word]) -> None:
        for word in words:
            self._committed += len(word.text)
            if word.code:
                for char in word.text:
                    self._last_seen[char] = self._committed
                if word.text[0] in PRONOUNS:
                    self._pronouns = self._pronouns | {word.text[0]: self._committed}  # other threads read the old one
        self._score_characters()

    def count_run(self, text: str, step: int) -> int:
        """Returns how often some words have now been committed together lately."""
        if len(self._runs) > MOST_RUNS:
            self._runs, self._older_runs = {}, self._runs
        name = hash(text)
        self._runs[name] = self._runs.get(name, self._older_runs.get(name, 0)) + step
        return self._runs[name]

    def forget_characters(self, text: str) -> None:
        """They no longer count as just committed."""
        for char in text:
            self._last_seen.pop(char, None)
        self._pronouns = {char: seen for char, seen in self._pronouns.items() if char in self._last_seen}
        self._score_characters()

    def _clear_recent(self) -> None:
        self._last_seen, self._pronouns, self._runs, self._older_runs = {}, {}, {}, {}
        self._score_characters()

    def _score_characters(self) -> None:
        """A table, since the composer asks about every word that it considers."""
        oldest = self._committed - NEARBY_REACH
        self._last_seen = {char: seen for char, seen in self._last_seen.items() if seen > oldest}
        self._has_scores = len(self._last_seen) + len(self._biases) > 0
        scores = memoryview(bytearray(4 * _CODE_POINTS)).cast("f") if self._has_scores else _NO_SCORES
        for char, seen in self._last_seen.items():
            if ord(char) < _CODE_POINTS:
                scores[ord(char)] = self._nearby / (1 + (self._committed - seen) / NEARBY_SPAN)
        for char, bias in self._biases.items():
            if len(char) == 1 and ord(char) < _CODE_POINTS:
                scores[ord(char)] += bias
        self._characters = scores

    def _habit_score(self, word: Word) -> float:
        """Habits are too large to leave to `score`: the search would drop the word before asking."""
        score, text = 0.0, word.text
        for at, char in enumerate(text):
            if char in self._habit_starts:
                score += self._habits.get(char, 0.0)
                if at + 1 < len(text):
                    score += self._habits.get(text[at : at + 2], 0.0)  # such as 紀錄, which holds in 紀錄片 too
                    if at == 0 and char not in self._habits:
                        score += self._habits.get(text[:1] + WORD_START, 0.0)
        return score

    def _use_score(self, word: Word, uses: float, age: float) -> float:
        """Uses count against what the base model expects of so much text, so common words gain little."""
        rate = WORDS_PER_CHARACTER * 10.0**word.frequency
        expected = rate * (min(self._epoch, HALF_LIFE) + HEAD_START) + LEAST_EXPECTED
        expected_since = rate * (age + EPOCH / 2) + LEAST_EXPECTED_SOON
        often, soon = log10(1 + uses / expected), log10(1 + min(1.0, uses) / expected_since)
        return self._use * often + self._recent * soon

    def _saved_bonus(self, word: Word) -> float:
        """A saved phrase starts level with the best of its homophones."""
        if len(word.text) == 1:
            return SAVED_CHARACTER_BONUS
        rivals = [self._scorer.estimate(rival) for rival in self._lexicon.find(word.code).words(1)]
        return SAVED_BONUS + max(0.0, max(rivals, default=-99.0) - self._scorer.estimate(word))

    def _weigh_imported(self, preference: Preference, word: Word, unrivalled: bool, forgiven: float) -> None:
        """It is as frequent as its share of the imported phrases makes it, but stays behind any common word."""
        floor = self._lexicon.common_floor
        rivals = [rival for rival in self._lexicon.find(word.code).words(2) if rival.text != word.text]
        contested = len(rivals) > 0 and rivals[0].frequency + rivals[0].share >= floor
        frequency = min(log10(IMPORTED_SHARE / max(1, self._imported)), floor - 1 if contested else floor + 1)
        lift = self._estimate_at(word, frequency) - self._scorer.estimate(word)
        preference.anywhere += max(0.0, lift)
        preference.context_free += max(0.0, lift + self._scorer.spelling_penalty(word) - forgiven)
        # The candidate list ranks by upper bound, so this puts it on the first page.
        preference.upper_bound = max(
            preference.upper_bound, self._estimate_at(word, floor) - self._scorer.estimate(word)
        )
        if unrivalled and not contested and len(word.text) > 1:
            preference.add(EDGE, EDGE, IMPORTED_ALONE + preference.before(EDGE, EDGE))

    def _estimate_at(self, word: Word, frequency: float) -> float:
        return self._scorer.estimate(Word(word.text, word.code, frequency, 0.0, word.word_class, word.token))


def context_name(word: Word) -> str:
    """What a word counts as beside another. All numbers are alike, and so are all letters, so none is ever stored."""
    if word.code:
        first = word.text[0]
        return masked(word.text) if first in CHINESE_NUMERALS else word.text  # the test saves most calls
    return NUMBER_TOKEN if word.word_class == NUMBER else LATIN_TOKEN if word.word_class == LATIN else EDGE


def agreement(earlier: str, pronoun: str) -> float:
    """The score of a pronoun after an earlier one. Either may be empty."""
    return PRONOUN_CHANGE if earlier and pronoun and pronoun != earlier else 0.0
