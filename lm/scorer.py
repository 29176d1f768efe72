"""Scores a word after a history, as a weighted sum of log10 probabilities.

Table look-ups (the word's frequency, and how its class goes with those of the three words before)
give a cheap estimate. The composer asks for the full score, which adds a word n-gram and a
character n-gram from KenLM, only where the estimate leaves a word a chance.
"""

from __future__ import annotations

import kenlm

from ..dicts.han import is_han
from ..dicts.lexicon import Word

# Fitted by logistic regression on the tuning text, so that 10 ** score is about a probability.
CHARACTERS = 0.39
WORDS = 0.10
FREQUENCY = 0.39
READING = 1.5
PER_WORD = 0.12
ENDING = 0.52  # of the character model, for the end of a clause
ENDING_NEAR, ENDING_MIDDLE = 0.3, 1.0  # and of the classes of the last two words
LONE_WORD = 0.6  # people type one word by itself far more often than a clause of the corpus is one
AFFINITIES = (0.29, 0.30, 0.35)  # of a word's class with that of the word one, two and three places back

PRUNED = -1e9
_MOST_PAIR_LIFT = 2.5  # the word before seldom makes a word more likely than this
AFFINITY_STEP = 0.02  # a stored affinity is a byte: log10 of observed over expected, in steps from 128
RARE = -5.52  # log10 frequency below which the word model knows a word only as <unk>
NEW_WORD = -6.6  # the frequency assumed for a word that the lexicon lacks
BOUNDARY, UNSEEN, NUMBER, LATIN = range(4)  # the classes that the trainer reserves
NUMBER_TOKEN, LATIN_TOKEN, SPACE_TOKEN = "0", "a", "_"


class History:
    """What the scorer remembers of the text so far."""

    __slots__ = ("char_state", "end_weight", "far", "middle", "near", "word_state")

    word_state: kenlm.State
    char_state: kenlm.State
    near: int  # the classes of the last three words
    middle: int
    far: int
    end_weight: float  # how surely the end of the text is the end of its clause


class Scorer:
    def __init__(self, words_path: str, characters_path: str, affinities: bytes) -> None:
        config = kenlm.Config()
        config.show_progress = False
        config.arpa_complain = kenlm.ARPALoadComplain.NONE
        words, characters = kenlm.Model(words_path, config), kenlm.Model(characters_path, config)
        self._score_word, self._score_char, self._new_state = words.BaseScore, characters.BaseScore, kenlm.State
        self._word_start, self._char_start, self._no_context = kenlm.State(), kenlm.State(), kenlm.State()
        words.BeginSentenceWrite(self._word_start)
        characters.BeginSentenceWrite(self._char_start)
        words.NullContextWrite(self._no_context)
        self._unknown = words.BaseScore(self._no_context, "<unk>", kenlm.State())
        self._unused = kenlm.State()  # for a state that nothing reads
        self._affinities = affinities
        self._classes: int = round((len(affinities) / 3) ** 0.5)
        self._near, self._middle, self._far = (weight * AFFINITY_STEP for weight in AFFINITIES)
        self._neutral = 128 * (self._near + self._middle + self._far)

    def begin(self, into: History) -> None:
        """Make `into` the start of a clause."""
        into.word_state, into.char_state = self._word_start, self._char_start
        into.near = into.middle = into.far = BOUNDARY
        into.end_weight = 1.0

    def context_free(self, word: Word) -> float:
        """The part of a word's score that no history changes."""
        score = FREQUENCY * word.frequency + READING * word.share + PER_WORD
        return score + WORDS * (word.frequency - self._unknown) if word.frequency < RARE else score

    def estimate(self, word: Word) -> float:
        """`context_free`, plus what `advance` usually adds."""
        frequency = (FREQUENCY + WORDS + CHARACTERS) * word.frequency
        return frequency + READING * word.share + PER_WORD

    def spelling_penalty(self, word: Word) -> float:
        """What `advance` takes from a word because it is spelt less likely than its frequency says."""
        spelling, state = 0.0, self._no_context
        for char in word.token:
            after = self._new_state()
            spelling += self._score_char(state, char, after)
            state = after
        return CHARACTERS * max(0.0, word.frequency - spelling)

    def affinity(self, history: History, word_class: int) -> float:
        table, classes = self._affinities, self._classes
        row = 3 * classes * word_class
        return (
            self._near * table[row + history.near]
            + self._middle * table[row + classes + history.middle]
            + self._far * table[row + 2 * classes + history.far]
            - self._neutral
        )

    def advance(self, history: History, word: Word, into: History, least: float) -> float:
        """The n-gram models' part of a word's score. `into` becomes the history after it.

        A score that is sure to be below `least` comes as PRUNED, and then `into` is of no use.
        """
        word_class = word.word_class
        if word_class == BOUNDARY:
            self.begin(into)
            return self._clause_end(history)
        characters, state = 0.0, history.char_state
        if not (word_class == NUMBER and history.near == NUMBER):
            for char in word.token:
                after = self._new_state()
                score: float = self._score_char(state, char, after)
                characters += score
                state = after
        into.char_state, into.end_weight = state, history.end_weight
        if NUMBER <= word_class <= LATIN and history.near == word_class:  # a run of digits or letters is one word
            into.word_state, into.near, into.middle, into.far = (
                history.word_state,
                word_class,
                history.middle,
                history.far,
            )
            return CHARACTERS * characters - self.affinity(history, word_class)
        if CHARACTERS * characters + WORDS * min(0.0, word.frequency + _MOST_PAIR_LIFT) < least:
            return PRUNED
        into.word_state = after = self._new_state()
        into.near, into.middle, into.far = word_class, history.near, history.middle
        words: float = self._score_word(history.word_state, LATIN_TOKEN if word_class == LATIN else word.token, after)
        return CHARACTERS * characters + WORDS * words

    def preview(self, history: History, char: str, word_class: int) -> float:
        """Roughly how well a word of some class, starting with some character, would follow."""
        characters: float = self._score_char(history.char_state, char, self._unused)
        return CHARACTERS * characters + self.affinity(history, word_class)

    def end_score(self, history: History) -> float:
        """The score of ending the text here."""
        score = history.end_weight * self._clause_end(history)
        return score + LONE_WORD if history.middle == BOUNDARY and history.near != BOUNDARY else score

    def _clause_end(self, history: History) -> float:
        if history.near == BOUNDARY:
            return 0.0
        characters: float = self._score_char(history.char_state, "</s>", self._unused)
        table = self._affinities  # whose first row is the boundary's
        near, middle = table[history.near] - 128, table[self._classes + history.middle] - 128
        return ENDING * characters + AFFINITY_STEP * (ENDING_NEAR * near + ENDING_MIDDLE * middle)


def literal(text: str) -> Word:
    """Text that was not converted from Zhuyin, as the models see it."""
    if text.isascii() and text[-1].isdigit():  # 2,400 and v1.3 too
        word_class, token = NUMBER, NUMBER_TOKEN
    elif (
        text.isascii() and len(text) > 1 and text[0].isalnum()
    ):  # a whole word or address, which the decoder has scored
        word_class, token = LATIN, LATIN_TOKEN
    elif text.isascii() and (text.isalpha() or text == " "):
        word_class, token = LATIN, text.lower().replace(" ", SPACE_TOKEN)
    elif is_han(text[0]) and text.isalpha():
        word_class, token = UNSEEN, text
    else:
        word_class, token = BOUNDARY, ""
    return Word(text, "", 0.0, 0.0, word_class, token)


def unlisted(text: str, code: str) -> Word:
    """A word of the user's that the lexicon lacks."""
    return Word(text, code, NEW_WORD, 0.0, UNSEEN, text)
