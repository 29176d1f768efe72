"""Clusters words that have the same neighbours, by the exchange algorithm in batches."""

from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np

from ..scorer import UNSEEN
from .arrays import Floats, Ints, sums
from .counts import Level
from .vocabulary import RESERVED

_ROUNDS = 8
_BATCHES = 4  # moving every word at once would make classes swap members for ever
_BLOCK = 8192
_FEW = 20  # a word seen less often is like the words never seen


def cluster(bigrams: Level, counts: Floats, classes: int) -> Ints:
    """A class for each word. The first few words have the reserved classes, and words never seen share UNSEEN."""
    left, right, weight = bigrams.prefix, bigrams.word, np.sqrt(bigrams.weight)
    ranking = np.argsort(-counts[RESERVED:], kind="stable") + RESERVED
    ranking = ranking[counts[ranking] > 0]
    class_of = np.full(len(counts), UNSEEN, np.int32)
    class_of[:RESERVED] = np.arange(RESERVED)
    class_of[ranking[: classes - RESERVED]] = np.arange(RESERVED, classes)[: len(ranking)]
    random = np.random.default_rng(0)
    for turn in range(_ROUNDS):
        # Frequent words settle first, and rare ones join the classes that they have made.
        movers = ranking[: classes * 3 * 2**turn] if turn < _ROUNDS - 1 else ranking
        for batch in np.array_split(random.permutation(movers), _BATCHES):
            pairs = sums(class_of[left] * classes + class_of[right], weight, classes**2).reshape(classes, classes)
            class_of[batch] = _best_classes(batch, class_of, pairs, left, right, weight)
    return class_of


def guess_classes(words: Sequence[str], counts: Floats, class_of: Ints) -> None:
    """Give each word that was never seen the usual class of the rare words that end as it does, such as …路."""
    alike = defaultdict[str, Counter[int]](Counter)
    for number in np.flatnonzero((counts > 0) & (counts < _FEW)).tolist():
        if len(words[number]) > 1 and number >= RESERVED:
            alike[words[number][-1]][int(class_of[number])] += 1
    usual = {end: group for end, found in alike.items() for group, count in found.most_common(1) if count > 2}
    for number in np.flatnonzero(class_of == UNSEEN).tolist():
        if len(words[number]) > 1 and number >= RESERVED:
            class_of[number] = usual.get(words[number][-1], UNSEEN)


def _best_classes(words: Ints, class_of: Ints, pairs: Floats, left: Ints, right: Ints, weight: Floats) -> Ints:
    """The class whose neighbours best explain each word's neighbours."""
    classes = len(pairs)
    pairs = pairs + 0.1
    profile = np.concatenate([pairs / pairs.sum(1, keepdims=True), pairs.T / pairs.T.sum(1, keepdims=True)], axis=1)
    profile = np.log(profile[RESERVED:].T).astype(np.float32)
    slot = np.full(len(class_of), -1)
    slot[words] = np.arange(len(words))
    as_left, as_right = slot[left] >= 0, slot[right] >= 0
    cells = np.concatenate([
        slot[left[as_left]] * 2 * classes + class_of[right[as_left]],
        slot[right[as_right]] * 2 * classes + classes + class_of[left[as_right]],
    ])  # fmt: skip
    weight = np.concatenate([weight[as_left], weight[as_right]])
    best = np.empty(len(words), np.int32)
    for start in range(0, len(words), _BLOCK):
        rows = min(_BLOCK, len(words) - start)
        inside = cells // (2 * classes * _BLOCK) == start // _BLOCK
        neighbours = sums(cells[inside] - start * 2 * classes, weight[inside], rows * 2 * classes)
        best[start : start + rows] = (neighbours.astype(np.float32).reshape(rows, -1) @ profile).argmax(1) + RESERVED
    return best
