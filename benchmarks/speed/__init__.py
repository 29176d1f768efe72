"""Times everything that users call. Each row has a new engine, and text that it has not met."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from ...dicts.errors import OptionError
from ..clauses import Clause, read_clauses
from . import bulk, desktops, floor, keys, peers, processes
from .figures import Figure
from .workbench import Workbench

GROUPS: dict[str, Callable[[Workbench], Iterable[Figure]]] = {
    "ranking": keys.ranking,
    "start": processes.start,
    "modes": keys.modes,
    "layouts": keys.layouts,
    "editing": keys.editing,
    "commits": keys.commits,
    "convert": bulk.convert,
    "library": bulk.library,
    "commands": processes.commands,
    "desktops": desktops.desktops,
    "documents": bulk.documents,
    "profile": bulk.large_profile,
    "memory": processes.memory,
    "floor": floor.floor,
    "peers": peers.side_by_side,
}
QUICK = ("ranking", "start")


def measure_speed(
    groups: Sequence[str] = QUICK, clauses: Sequence[Clause] | None = None, scale: float = 1.0
) -> Iterator[tuple[str, list[Figure]]]:
    """Each group's figures, as it finishes. `scale` multiplies the sizes of the large inputs."""
    for name in groups:
        if name not in GROUPS:
            raise OptionError(f"unknown group {name!r}; the groups are {', '.join(GROUPS)}")
    with TemporaryDirectory(prefix="shunshou-") as folder:
        bench = Workbench(clauses or read_clauses(), Path(folder), scale)
        for name in groups:
            yield name, list(GROUPS[name](bench))
