"""From a key to its reply, as an application sees it: through the host, our front end and back."""

from __future__ import annotations

import shutil
import sys
from collections.abc import Iterator
from time import perf_counter_ns

from ...dicts.errors import ShunshouError
from ..drivers.driver import keys_for
from .figures import Figure, single, spread, timed
from .workbench import Workbench

_ENTER = 0xFF0D  # its keysym


def desktops(bench: Workbench) -> Iterator[Figure]:
    """A host that is not installed is left out, with a line that says so."""
    from ..desktops import Pime, Sandbox

    keysyms = [keysym for clause in bench.clauses for keysym in (*map(ord, keys_for(clause.syllables)), _ENTER)]
    linux_hosts = ()
    if sys.platform == "linux":
        from ..desktops.fcitx5 import Fcitx5
        from ..desktops.ibus import IBus

        linux_hosts = ("IBus", IBus, "ibus-daemon"), ("fcitx5", Fcitx5, "fcitx5")
    for name, host, program in (*linux_hosts, ("PIME", Pime, None)):
        try:
            if program and not shutil.which(program):
                raise ShunshouError(f"{program} is not installed")
            with Sandbox(bench.path("")) as sandbox:
                began = perf_counter_ns()
                field = host(sandbox)
                if host is Pime:
                    yield single("PIME, start to first replies", perf_counter_ns() - began, "ms")
                field.press(_ENTER)  # the host may still be starting us
                yield spread(f"key to reply, {name}", [timed(field.press, keysym) for keysym in keysyms])
        except (ShunshouError, OSError) as error:
            print(f"shunshou: {name} is not timed: {error}", file=sys.stderr)
