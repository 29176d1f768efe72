"""Scores a word after a history, as a weighted sum of log10 probabilities.

The word's frequency and its `affinity` to the history, which the network gives, make a cheap estimate. The composer
asks for the full score, which adds KenLM's n-grams, only where the estimate leaves a word a chance.

A word's `word_class` is its row of the network: a common word has its own, and rare words share one with their like.
"""

from __future__ import annotations

from math import log10

from ..dicts.han import is_han
from ..dicts.lexicon import Word
from .network import Network
from .ngrams import Ngrams, State
from .tables import ClassTables
from .weights import Weights

PRUNED = -1e9
RARE = -5.52  # log10 frequency below which a word model knows a word only as <unk>
NEW_WORD = -6.6  # the frequency assumed for a word that the lexicon lacks
BOUNDARY, UNSEEN, NUMBER, LATIN, PERSON = range(5)  # the classes that the trainer reserves; format 2 lacks PERSON
NUMBER_TOKEN, LATIN_TOKEN, SPACE_TOKEN = "0", "a", "_"
_RARE, _BOUNDARY, _NUMBER, _LATIN = RARE, BOUNDARY, NUMBER, LATIN  # as C numbers, which other modules cannot import


class History:
    """What the scorer remembers of the text so far."""

    __slots__ = ("char_state", "end_weight", "far", "middle", "near", "units", "word_state")

    word_state: State | None
    char_state: State
    units: bytearray  # the network's state
    near: int  # the classes of the last three words
    middle: int
    far: int
    end_weight: float  # how surely the end of the text is the end of its clause


class Scorer:
    def __init__(
        self, weights: Weights, characters: Ngrams, words: Ngrams | None, network: Network, tables: ClassTables | None
    ) -> None:
        """A model of format 2 has tables, and a network of no units."""
        self._score_char, self._new_state = characters.score, characters.new_state
        self._char_start, self._no_context = characters.start, characters.no_context
        self._unused = self._new_state()  # for a state that nothing reads
        self._score_word, self._word_start = (words.score, words.start) if words else (None, None)
        self._unknown = words.score(words.no_context, "<unk>", self._unused) if words else 0.0
        self._network, self._tables = network, tables
        self._person = PERSON if tables is None else -1
        self._frequency, self._reading, self._per_word = weights.frequency, weights.reading, weights.per_word
        self._characters, self._words = weights.characters, weights.words if words else 0.0
        self._lift, self._end_lift, self._lone_word = weights.network, weights.end_network, weights.lone_word
        self._end_characters = weights.end_characters

    def begin(self, into: History) -> None:
        """Make `into` the start of a clause."""
        into.word_state, into.char_state, into.units = self._word_start, self._char_start, self._network.start
        into.near = into.middle = into.far = _BOUNDARY
        into.end_weight = 1.0

    def context_free(self, word: Word) -> float:
        """The part of a word's score that no history changes."""
        score = self._frequency * word.frequency + self._reading * word.share + self._per_word
        return score + self._words * (word.frequency - self._unknown) if word.frequency < _RARE else score

    def estimate(self, word: Word) -> float:
        """`context_free`, plus what `advance` usually adds."""
        frequency = (self._frequency + self._words + self._characters) * word.frequency
        return frequency + self._reading * word.share + self._per_word

    def spelling_penalty(self, word: Word) -> float:
        """What `advance` takes from a word because it is spelt less likely than its frequency says."""
        spelling, state = 0.0, self._no_context
        for char in word.token:
            after = self._new_state()
            spelling += self._score_char(state, char, after)
            state = after
        return 0.0 if word.word_class == self._person else self._characters * max(0.0, word.frequency - spelling)

    def affinity(self, history: History, word_class: int) -> float:
        """How much likelier than usual a word of some class is after a history."""
        if self._tables is not None:
            return self._tables.affinity(word_class, history.near, history.middle, history.far)
        return self._lift * self._network.lift(history.units, word_class)

    def advance(self, history: History, word: Word, into: History, least: float) -> float:
        """The n-gram models' part of a word's score. `into` becomes the history after it.

        A score that is sure to be below `least` comes as PRUNED, and then `into` is of no use.
        """
        word_class = word.word_class
        if word_class == _BOUNDARY:
            self.begin(into)
            return self._clause_end(history)
        characters, state = 0.0, history.char_state
        if not (word_class == _NUMBER and history.near == _NUMBER):
            for char in word.token:
                after = self._new_state()
                score: float = self._score_char(state, char, after)
                characters += score
                state = after
        if word_class == self._person:  # the texts have too few names to say how they are spelt
            characters = log10(10.0**characters + 10.0**word.frequency)
        score = self._characters * characters
        into.char_state, into.word_state, into.end_weight = state, history.word_state, history.end_weight
        if _NUMBER <= word_class <= _LATIN and history.near == word_class:  # a run of digits or letters is one word
            into.units, into.near, into.middle, into.far = history.units, word_class, history.middle, history.far
            return score - self.affinity(history, word_class)
        if score < least:
            return PRUNED
        into.units = self._network.after(history.units, word_class)
        into.near, into.middle, into.far = word_class, history.near, history.middle
        if self._score_word is None or history.word_state is None:
            return score
        into.word_state = after = self._new_state()
        words: float = self._score_word(history.word_state, LATIN_TOKEN if word_class == _LATIN else word.token, after)
        return score + self._words * words

    def preview(self, history: History, char: str, word_class: int) -> float:
        """Roughly how well a word of some class, starting with some character, would follow."""
        characters: float = self._score_char(history.char_state, char, self._unused)
        return self._characters * characters + self.affinity(history, word_class)

    def end_score(self, history: History) -> float:
        """The score of ending the text here."""
        score = history.end_weight * self._clause_end(history)
        return score + self._lone_word if history.middle == _BOUNDARY and history.near != _BOUNDARY else score

    def _clause_end(self, history: History) -> float:
        if history.near == _BOUNDARY:
            return 0.0
        characters: float = self._score_char(history.char_state, "</s>", self._unused)
        if self._tables is not None:
            return self._end_characters * characters + self._tables.ending(history.near, history.middle)
        return self._end_characters * characters + self._end_lift * self._network.lift(history.units, _BOUNDARY)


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
