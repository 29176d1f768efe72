"""Trains the scorer's recurrent network, which `lm.network` defines, by noise-contrastive estimation.

Each word is told apart from words drawn by frequency, and from one of its own homophones, which is the choice that the
composer has to make.
"""

from collections.abc import Iterator

import numpy as np

from ..network import UNIT
from ..scorer import UNSEEN
from .arrays import Floats, Ints
from .corpus import Corpus
from .rows import Rows

_BATCH = 4096  # words
_NOISE = 192  # words drawn for one batch
_RATE = 0.07
_FLATTENING = 0.6  # noise and rivals are drawn by frequency to this power, so that rare words get their turn
_WEIGHT_POWER = 0.8  # of a text's weight; in full, a few small texts would be learnt by heart
_MOST_READ = 3.5  # times in one pass that a clause may be read, or the network would overfit
_LARGEST = 127 / UNIT


class _Vectors:
    """Parameters under AdaGrad, with one step size for each vector."""

    def __init__(self, parts: Ints, width: int, spread: float, random: np.random.Generator) -> None:
        self._parts = parts
        self._values = spread * random.standard_normal((parts.max() + 1, width), np.float32)
        self._values[0] = 0
        self._squares = np.full(len(self._values), 1e-2, np.float32)

    def of(self, rows: Ints) -> Floats:
        parts = self._parts[rows]
        values = self._values[parts[:, 0]]
        for column in parts.T[1:]:
            values += self._values[column]
        return np.clip(values, -_LARGEST, _LARGEST, out=values)

    def descend(self, rows: Ints, gradients: Floats, rate: float) -> None:
        parts = self._parts[rows]
        at, column = np.nonzero(parts)
        vectors, inverse = np.unique(parts[at, column], return_inverse=True)
        total = _sum_rows(inverse, at, gradients)
        self._squares[vectors] += np.einsum("ij,ij->i", total, total) / total.shape[1]
        total *= (rate / np.sqrt(self._squares[vectors]))[:, None]
        self._values[vectors] -= total


def train_network(corpus: Corpus, rows: Rows, width: int, passes: float) -> bytes:
    """The contents of the model's network file, given a corpus of rows."""
    random = np.random.default_rng(0)
    frequency = np.bincount(corpus.symbols, corpus.weight_at(), len(rows.parts)) + 1e-3
    frequency /= frequency.sum()
    flat = frequency**_FLATTENING
    drawn = np.minimum(1, _NOISE * flat / flat.sum())  # the chance of each row to be among a batch's noise
    odds, lift = np.log(frequency / drawn).astype(np.float32), np.log(frequency / flat).astype(np.float32)
    rivals = [_Rivals(sounds, flat) for sounds in rows.sounds]
    reading, writing = _Vectors(rows.parts, 2 * width, 0.03, random), _Vectors(rows.parts, width, 0.03, random)
    gates = np.linspace(0, 0.9, width, dtype=np.float32)  # at first, some units forget at once and some remember long
    batches = list(_batches(corpus, passes, random))
    order: list[int] = random.permutation(len(batches)).tolist()
    for done, (starts, length) in enumerate(batches[number] for number in order):
        clauses = corpus.symbols[starts + np.arange(length + 1)[:, None]]  # [place, clause], a boundary at each end
        before, targets = clauses[:-1], clauses[1:].ravel()
        read, read_at = np.unique(before.ravel(), return_inverse=True)
        inputs = reading.of(read)
        inputs[:, :width] += gates
        inputs = inputs[read_at].reshape(*before.shape, 2 * width)
        states = _forward(inputs)
        noise = np.flatnonzero(random.random(len(drawn), np.float32) < drawn)
        rival = rivals[done % len(rivals)].draw(targets, random)
        written, written_at = np.unique(np.concatenate([targets, rival, noise]), return_inverse=True)
        outputs = writing.of(written)[written_at]
        margins = np.where(rival == targets, -np.inf, lift[rival] - lift[targets]).astype(np.float32)
        by_state, by_output = _gradients(states[1:].reshape(-1, width), outputs, odds[targets], margins, odds[noise])
        by_input = _backward(inputs, states, by_state.reshape(*before.shape, width)).reshape(-1, 2 * width)
        rate = _RATE * min(1, 2 * (1 - done / len(batches)))
        writing.descend(written, _sum_rows(written_at, np.arange(len(written_at)), by_output), rate)
        reading.descend(read, _sum_rows(read_at, np.arange(len(read_at)), by_input), rate)
    every = np.arange(len(rows.parts))
    table = np.hstack([reading.of(every), writing.of(every)])
    table[:, :width] += gates
    table[UNSEEN, 2 * width :] = 0  # a word that the texts lack, such as a user's own, is as likely anywhere
    table = np.clip(np.rint(table * UNIT), -127, 127).astype(np.int8)
    return table.tobytes() + width.to_bytes(2, "little")


def _batches(corpus: Corpus, passes: float, random: np.random.Generator) -> Iterator[tuple[Ints, int]]:
    """Where the clauses of each batch start, and their one length. A clause is read about as often as it weighs."""
    bounds = np.flatnonzero(corpus.symbols == 0).astype(np.int32)
    lengths = np.diff(bounds)
    words, most = passes * len(corpus.symbols), _MOST_READ * passes
    often = corpus.weights**_WEIGHT_POWER
    times = (np.minimum(often * (words / float(often @ lengths)), most) + random.random(len(often))).astype(np.int32)
    for length in np.unique(lengths).tolist():
        chosen = lengths == length
        starts = random.permutation(np.repeat(bounds[:-1][chosen], times[chosen]))
        size = max(1, _BATCH // length)
        for at in range(0, len(starts), size):
            yield starts[at : at + size], length


class _Rivals:
    def __init__(self, sounds: Ints, weights: Floats) -> None:
        self._order = np.argsort(sounds, kind="stable")
        self._ends = np.cumsum(weights[self._order])
        totals = np.bincount(sounds, weights)
        self._size, self._start = totals[sounds], (np.cumsum(totals) - totals)[sounds]

    def draw(self, rows: Ints, random: np.random.Generator) -> Ints:
        """A homophone of each row, which may be the row itself."""
        points = self._start[rows] + self._size[rows] * random.random(len(rows))
        return self._order[np.minimum(np.searchsorted(self._ends, points), len(self._order) - 1)]


def _forward(inputs: Floats) -> Floats:
    """The states before the first place and after each."""
    gates, added = np.split(inputs, 2, axis=2)
    states = np.zeros((len(gates) + 1, *gates.shape[1:]), np.float32)
    for place in range(len(gates)):
        np.clip(gates[place] * states[place] + added[place], -1, 1, out=states[place + 1])
    return states


def _backward(inputs: Floats, states: Floats, by_state: Floats) -> Floats:
    by_input, width = np.empty_like(inputs), states.shape[2]
    carried = np.zeros_like(states[0])
    for place in reversed(range(len(inputs))):
        carried += by_state[place]
        carried *= np.abs(states[place + 1]) < 1
        by_input[place, :, width:] = carried
        np.multiply(carried, states[place], out=by_input[place, :, :width])
        carried *= inputs[place, :, :width]
    return by_input


def _gradients(
    states: Floats, outputs: Floats, odds: Floats, margins: Floats, noise_odds: Floats
) -> tuple[Floats, Floats]:
    """Of the loss, by each state and by each output: those of the targets, then of their rivals, then of the noise."""
    targets, rivals, noise = np.split(outputs, [len(states), 2 * len(states)])
    scores = np.einsum("ij,ij->i", states, targets)
    by_noise = _sigmoid(states @ noise.T + noise_odds)
    by_rival = _sigmoid(np.einsum("ij,ij->i", states, rivals) - scores + margins)[:, None]
    by_target = _sigmoid(scores + odds)[:, None] - 1 - by_rival
    by_state = by_noise @ noise + by_target * targets + by_rival * rivals
    return by_state, np.concatenate([by_target * states, by_rival * states, by_noise.T @ states])


def _sigmoid(values: Floats) -> Floats:
    return 0.5 + 0.5 * np.tanh(0.5 * values)


def _sum_rows(groups: Ints, rows: Ints, values: Floats) -> Floats:
    """For each group from 0 up, the sum of some rows of `values`."""
    order = np.argsort(groups, kind="stable")
    return np.add.reduceat(values[rows[order]], np.flatnonzero(np.diff(groups[order], prepend=-1)))
