"""The scorer's weights. `lm.training.fitting` fits them, so that 10 ** score is about a probability."""

from __future__ import annotations

from ..dicts.records import NamedTuple


class Weights(NamedTuple):
    """Of log10 probabilities and ratios. The defaults are the shipped model's."""

    frequency: float = 0.61  # of the word anywhere
    reading: float = 1.8  # of its reading, relative to its likeliest
    per_word: float = 0.13
    characters: float = 0.3  # of the character n-grams
    words: float = 0.03  # of the word n-grams, if the model has them
    network: float = 0.42  # of how much likelier the network finds it
    end_characters: float = 0.52  # the same, for the end of a clause
    end_network: float = 0.3
    lone_word: float = 0.6  # people type one word by itself far more often than a clause of the corpus is one


# A model of format 2 has no network, and stores no weights.
FORMAT_2 = Weights(0.39, 1.5, 0.12, 0.39, 0.10, 0.0, 0.52, 0.0, 0.6)


def read_weights(path: str) -> Weights:
    with open(path, encoding="utf-8") as file:
        return Weights(**{name: float(value) for name, value in map(str.split, file)})


def write_weights(path: str, weights: Weights) -> None:
    with open(path, "w", encoding="utf-8", newline="\n") as file:
        file.writelines(f"{name} {value:.2f}\n" for name, value in weights._asdict().items())
