"""How likely a run of letters is as an English word in a Chinese text.

The table has a line for each log10 probability: that number, a tab, and its entries between spaces. An entry is a word,
or "+" and a trigram of letters, by which unlisted words are scored. To build it again from SCOWL's lists and some text:

    python -m shunshou.dicts.english /usr/share/dict/scowl corpus/*.txt.xz
"""

from __future__ import annotations

import os
import sys
from functools import cache, lru_cache
from math import log10

_PATH = os.path.join(os.path.dirname(__file__), "data", "english.txt")
_UNLISTED = -1.3  # one word in twenty is not in the table
_UNSEEN_TRIGRAM = -3.2
# The share of all words that each of SCOWL's sizes stands for. The rest goes by the counts in the texts.
_SCOWL_SHARES = {"10": 0.25, "20": 0.15, "35": 0.08, "40": 0.01}


@lru_cache(20_000)
def word_score(letters: str) -> float:
    """For lowercase letters; log10."""
    table = _table()
    if letters in table:
        return table[letters]
    return _UNLISTED + sum([table.get("+" + trigram, _UNSEEN_TRIGRAM) for trigram in _trigrams(letters)])


@cache
def _table() -> dict[str, float]:
    table: dict[str, float] = {}
    with open(_PATH, encoding="ascii") as file:
        for line in file:
            score, _, entries = line.partition("\t")
            table |= dict.fromkeys(entries.split(), float(score))
    return table


def _trigrams(letters: str) -> list[str]:
    padded = f"^^{letters}$"
    return [padded[at : at + 3] for at in range(len(letters) + 1)]


def _build(scowl: str, texts: list[str]) -> None:
    import lzma
    import re
    from collections import Counter, defaultdict
    from pathlib import Path

    shares = defaultdict[str, float](float)
    for size, share in _SCOWL_SHARES.items():
        lists = [path for kind in ("english", "american") for path in Path(scowl).glob(f"{kind}-*.{size}")]
        words = {word.lower() for path in lists for word in re.findall("(?m)^[A-Za-z]+$", path.read_text("utf-8"))}
        for word in words:
            shares[word] += share / len(words)

    # A word must stand beside Chinese in two sources. Square roots keep one source's jargon from taking over.
    weights, sources = defaultdict[str, float](float), Counter[str]()
    beside_chinese = re.compile(r"(?<=[一-鿿]) ?([A-Za-z]{1,20})(?![A-Za-z])")
    for path in texts:
        with lzma.open(path, "rt", encoding="utf-8") as file:
            for word, count in Counter(map(str.lower, beside_chinese.findall(file.read()))).items():
                weights[word] += count**0.5
                sources[word] += 1
    counted = {word: weight for word, weight in weights.items() if sources[word] > 1}
    scale = (1 - sum(_SCOWL_SHARES.values())) / sum(counted.values())
    for word, weight in counted.items():
        shares[word] += scale * weight

    trigrams = Counter(trigram for word in shares for trigram in _trigrams(word))
    pairs = Counter(trigram[:2] for trigram in trigrams.elements())
    shares |= {"+" + trigram: count / (pairs[trigram[:2]] + 5) for trigram, count in trigrams.items()}
    lines = defaultdict[float, list[str]](list)
    for entry, share in shares.items():
        lines[round(log10(share), 1)].append(entry)
    with open(_PATH, "w", encoding="ascii", newline="\n") as file:
        file.writelines(f"{score}\t{' '.join(sorted(lines[score]))}\n" for score in sorted(lines, reverse=True))


if __name__ == "__main__":
    _build(sys.argv[1], sys.argv[2:])
