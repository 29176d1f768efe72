"""Gives each word a row of the network: a common word its own, and a rare one that of its class."""

from typing import NamedTuple

import numpy as np

from ...dicts.syllables import Reading, split_tone
from .arrays import Floats, Ints
from .recipe import Recipe
from .vocabulary import RESERVED, Vocabulary

_LEAST_COUNT = 5  # of a word with a row of its own
_SELF_SUFFICIENT = 1500  # words so common that they need share nothing with others


class Rows(NamedTuple):
    """The first rows are the classes' own, in order."""

    of_word: Ints
    parts: Ints  # [row, part]: it is the sum of these vectors, which rare words share with others. 0 is none
    sounds: Ints  # [kind, row]: rows with the same number are homophones, with tones and without


def rows_for(vocabulary: Vocabulary, frequency: Floats, counts: Floats, class_of: Ints, recipe: Recipe) -> Rows:
    classes = recipe.classes
    ranking = np.argsort(-frequency[RESERVED:], kind="stable") + RESERVED
    ranking = ranking[counts[ranking] >= _LEAST_COUNT][: recipe.network_words]
    of_word = class_of.copy()
    of_word[ranking] = classes + np.arange(len(ranking))
    size = classes + len(ranking)
    parts = np.zeros((size, 4), np.int32)
    parts[:, 0] = 1 + np.arange(size)
    sounds = np.tile(np.arange(size), (2, 1))
    shared: dict[str, int] = {}
    toned: dict[Reading, int] = {}
    toneless: dict[Reading, int] = {}
    for row, number in enumerate(ranking.tolist(), classes):
        word = vocabulary.words[int(number)]
        reading = vocabulary.readings.standard(word)[0]
        if row >= classes + _SELF_SUFFICIENT:
            ends = [shared.setdefault(end, 1 + size + len(shared)) for end in (word[0] + "…", "…" + word[-1])]
            parts[row, 1:] = 1 + class_of[number], *ends
        sounds[0, row] = toned.setdefault(reading, row)
        sounds[1, row] = toneless.setdefault(tuple(split_tone(syllable)[0] for syllable in reading), row)
    return Rows(of_word, parts, sounds)
