"""Clusters words that have the same neighbours, by the exchange algorithm in batches."""

import numpy as np

from ..scorer import AFFINITIES, AFFINITY_STEP, BOUNDARY, UNSEEN
from .arrays import Floats, Ints, sums
from .corpus import Corpus
from .counts import Level
from .vocabulary import RESERVED

_ROUNDS = 8
_BATCHES = 4  # moving every word at once would make classes swap members for ever
_BLOCK = 8192
_SMOOTHING = 3.0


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


def affinities(corpus: Corpus, class_of: Ints, classes: int) -> bytes:
    """[class, distance, earlier class]: how much more often than by chance the two stand so far apart."""
    groups, weights = class_of[corpus.symbols], corpus.weight_at()
    tables: list[Floats] = []
    earlier = groups
    for distance in range(1, len(AFFINITIES) + 1):
        before = np.roll(groups, distance)
        earlier = before if distance == 1 else np.where(earlier == BOUNDARY, earlier, before)
        seen = sums(groups * classes + earlier, weights, classes**2).reshape(classes, classes)
        expected = np.outer(seen.sum(1), seen.sum(0)) / seen.sum()
        tables.append(np.log10((seen + _SMOOTHING) / (expected + _SMOOTHING)))
    steps = np.stack(tables, axis=1) / AFFINITY_STEP
    steps[UNSEEN] = steps[:, :, UNSEEN] = 0
    return np.clip(np.rint(steps) + 128, 0, 255).astype(np.uint8).tobytes()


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
