"""What only a new process shows: start-up, memory and the commands."""

from __future__ import annotations

import os
import subprocess
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from select import select
from statistics import median
from time import perf_counter_ns

from ...dicts.errors import ShunshouError
from ..clauses import Clause
from ..drivers.driver import keys_for
from .figures import Figure, single, spread, timed
from .keys import commit_clauses
from .workbench import Workbench

_COMMAND = "from shunshou.frontends.cli import main; main()"
_FIRST_CHARACTER = """
import sys
from shunshou.engine import Engine
session = Engine(sys.argv[1] or None).session()
for key in "su3":
    session.press(key)
"""
# Types each line of keys, and prints its resident memory in KB at each empty line.
_RESIDENT = """
import sys
from shunshou.engine import Engine
session = Engine().session()
for line in sys.stdin:
    for key in line[:-1]:
        session.press(key)
    session.reset()
    if line == "\\n":
        print(open("/proc/self/status").read().split("VmRSS:")[1].split()[0])
"""
_PATIENCE, _QUIET = 30, 0.02  # seconds


def start(bench: Workbench) -> Iterator[Figure]:
    used = bench.path()
    with bench.engine(used) as engine:
        commit_clauses(engine.session(), bench.clauses[:300])
    bare, *times = start_times(bench, ["", used])
    yield single("python -c pass", bare, "ms")
    for name, time in zip(("no profile", "a used profile"), times, strict=True):
        yield single(f"first character, {name}", time, "ms")
        yield Figure(f"first character, {name}, over python -c pass", "×", time / bare)
    for megabytes in _resident([bench.clauses]):
        yield Figure("resident memory after the text", "MB", megabytes)


def start_times(bench: Workbench, profiles: Sequence[str | Path]) -> list[float]:
    """The median life of a bare Python, then of one that types a character with each profile, run in turns."""
    programs = [["pass"], *[[_FIRST_CHARACTER, str(profile)] for profile in profiles]]
    rounds = [[timed(_python, program) for program in programs] for _ in range(min(7, bench.size(7)))]
    return [median(times) for times in zip(*rounds, strict=True)]


def memory(bench: Workbench) -> Iterator[Figure]:
    parts, keys = [list(bench.drawn(bench.size(85_000))) for _ in range(4)], 0
    for part, megabytes in zip(parts, _resident(parts), strict=False):
        keys += sum([len(keys_for(clause.syllables)) for clause in part])
        yield Figure(f"resident after {keys:,} keys", "MB", megabytes)


def commands(bench: Workbench) -> Iterator[Figure]:
    apart = _apart(bench)
    convert = [_COMMAND, "convert", *apart]
    yield spread("convert, one word", [timed(_python, [*convert, "su3cl3"]) for _ in range(bench.size(5))], "ms")
    size = bench.size(300_000)
    lines = "".join([" ".join(clause.syllables) + "\n" for clause in bench.drawn(size)])
    for cores, flags in (("one core", ["--jobs", "1"]), ("every core", [])):
        yield single(f"convert, a file of {size:,} syllables, {cores}", timed(_python, convert + flags, lines), "s")
    if os.name == "posix":
        keys = "".join([keys_for(clause.syllables) + "\r" for clause in bench.clauses])
        yield from _repl(apart, keys[: bench.size(300)])


def _apart(bench: Workbench) -> list[str]:
    """The flags that keep a command from the user's own profile and settings."""
    profile = bench.path()
    with bench.engine(profile) as engine:  # creating one takes a fifth of a second, but only once
        engine.add_phrase("拾穗烘豆坊")
    return ["--profile", str(profile), "--settings", str(bench.file(""))]


def _repl(flags: list[str], keys: str) -> Iterator[Figure]:
    """On a pseudo-terminal, from writing a key to the first bytes of the redrawn screen."""
    screen, terminal = os.openpty()

    def await_screen(showing: bytes = b"") -> int:
        drawn = b""
        while not drawn or showing not in drawn:
            if not select([screen], [], [], _PATIENCE)[0]:
                raise ShunshouError("the REPL drew nothing")
            drawn += os.read(screen, 1 << 16)
        arrived = perf_counter_ns()
        while select([screen], [], [], _QUIET)[0]:
            os.read(screen, 1 << 16)
        return arrived

    began, times = perf_counter_ns(), list[int]()
    process = subprocess.Popen(
        [sys.executable, "-c", _COMMAND, *flags],
        stdin=terminal,
        stdout=terminal,
        stderr=terminal,
        env=os.environ | {"TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1", "PYTHONUTF8": "1"},
    )
    try:
        yield single("REPL, start to screen", await_screen("ㄅ".encode()) - began, "ms")
        for key in keys:
            began = perf_counter_ns()
            os.write(screen, key.encode())
            times.append(await_screen() - began)
        yield spread("REPL, key to screen", times, "ms")
    finally:
        process.kill()
        process.wait()
        os.close(screen)
        os.close(terminal)


def _resident(parts: Sequence[Sequence[Clause]]) -> list[float]:
    """MB after typing each part. Only Linux tells."""
    if sys.platform != "linux":
        return []
    lines = "".join(["".join([keys_for(clause.syllables) + "\n" for clause in part]) + "\n" for part in parts])
    return [int(kilobytes) / 1024 for kilobytes in _python([_RESIDENT], lines).split()]


def _python(program: Sequence[str], given: str = "") -> str:
    done = subprocess.run([sys.executable, "-c", *program], input=given.encode(), capture_output=True)
    if done.returncode:
        reason = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise ShunshouError(f"a timed process failed: {reason}")
    return done.stdout.decode(errors="replace")
