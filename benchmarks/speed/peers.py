"""The installed peers beside us. Engines take turns, so that a busy machine slows all alike."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import ExitStack

from ..drivers import OURS, installed_peers, open_driver
from ..drivers.ours import ShunshouOnDisk
from ..typist import BUFFER
from .figures import Figure, spread, timed
from .workbench import Workbench

_TURN = 20  # clauses


def side_by_side(bench: Workbench) -> Iterator[Figure]:
    names = [OURS, *installed_peers()[0]]
    for toneless in (False, True):
        keys: dict[str, list[int]] = {name: [] for name in names}
        lists: dict[str, list[int]] = {name: [] for name in names}
        with ExitStack() as stack:
            drivers = {n: stack.enter_context(open_driver(ShunshouOnDisk if n == OURS else n, toneless)) for n in names}
            for driver in drivers.values():  # engines load lazily, and that is start-up
                driver.type(["ㄋㄧˇ"])
                driver.reset()
            for first in range(0, len(bench.clauses), _TURN):
                for name, driver in drivers.items():
                    for clause in bench.clauses[first : first + _TURN]:
                        keys[name] += [timed(driver.press, key) for key in driver.keys(clause.syllables[:BUFFER])]
                        if not toneless:
                            lists[name].append(timed(driver.words, 0))
                        driver.reset()
        yield from _compared("toneless key" if toneless else "key", keys)
        if not toneless:
            yield from _compared("candidate list", lists)


def _compared(what: str, times: dict[str, list[int]]) -> Iterator[Figure]:
    ours, *theirs = figures = [spread(f"{what}, {name}", samples) for name, samples in times.items()]
    yield from figures
    for peer in theirs:
        mean, p50, p99 = [(a or 0) / (b or 1) for a, b in zip(peer[2:5], ours[2:5], strict=True)]
        yield Figure(f"{peer.name} over ours", "×", mean, p50, p99, peer.samples)
