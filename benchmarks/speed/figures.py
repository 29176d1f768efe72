"""What a benchmark reports."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from statistics import fmean
from time import perf_counter_ns
from typing import Any, NamedTuple

_NANOSECONDS = {"µs": 1e3, "ms": 1e6, "s": 1e9}


class Figure(NamedTuple):
    name: str
    unit: str
    value: float  # the mean, if there are many samples
    p50: float | None = None
    p99: float | None = None
    samples: int = 1

    def plain(self) -> dict[str, object]:
        if self.p50 is None:
            return {"unit": self.unit, "value": self.value}
        return {"unit": self.unit, "mean": self.value, "p50": self.p50, "p99": self.p99, "samples": self.samples}


def timed(call: Callable[..., object], *arguments: Any) -> int:
    """Nanoseconds."""
    began = perf_counter_ns()
    call(*arguments)
    return perf_counter_ns() - began


def spread(name: str, times: Sequence[int], unit: str = "µs") -> Figure:
    ordered = sorted([time / _NANOSECONDS[unit] for time in times])
    count = len(ordered)
    return Figure(name, unit, fmean(ordered), ordered[count // 2], ordered[int(0.99 * count)], count)


def single(name: str, nanoseconds: float, unit: str) -> Figure:
    return Figure(name, unit, nanoseconds / _NANOSECONDS[unit])
