"""What the tests of the profile's file share."""

import multiprocessing
import os
import signal
import sqlite3
import sys
import traceback
from contextlib import closing, contextmanager

from shunshou.dicts.codes import code_of
from shunshou.profiles.entry import ANYWHERE, LEARNED, SAVED, UserEntry
from shunshou.profiles.profile import Profile
from shunshou.profiles.storage.database import Database

NAME, NAME_READING = "霖軒", "ㄌㄧㄣˊ ㄒㄩㄢ"
FARM, FARM_READING = "綠芽莊", "ㄌㄩˋ ㄧㄚˊ ㄓㄨㄤ"
CODE = code_of(("ㄇㄚ", "ㄇㄚ"))
BRIEF = 0.01  # seconds of patience, for tests in which a lock is never released
_SYLLABLES = [sound + tone for sound in "ㄓㄔㄕㄖㄗㄘㄙㄧㄨㄩㄚㄛㄜㄞ" for tone in ("", "ˊ", "ˇ", "ˋ")]


def use(profile, text="媽媽"):
    """Count one more use, as a commit does."""
    with profile.changing():
        profile.totals.set("clock", profile.clock + 1)
        entry = profile.get(CODE, text) or UserEntry(CODE, text, LEARNED, {})
        profile.put(entry.plus({ANYWHERE: (0.0, 1.0)}, 0))


def many(count, state=SAVED, evidence=None, first=0):
    """Made-up entries of three syllables, all different."""
    entries = []
    for number in range(first, first + count):
        digits = [number // len(_SYLLABLES) ** place % len(_SYLLABLES) for place in range(3)]
        text = "".join(chr(0x5000 + digit) for digit in digits)
        entries.append(UserEntry(code_of(tuple(_SYLLABLES[digit] for digit in digits)), text, state, evidence or {}))
    return entries


def contents(profile):
    profile.refresh()
    return profile.entries(), {topic: dict(counts.all()) for topic, counts in profile.counts.items()}


def stored(path):
    """What a new process would find in a file, which must be sound."""
    with closing(Profile(path)) as profile:
        found = contents(profile)
        assert profile.warning is None
    with closing(sqlite3.connect(path)) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    return found


def all_bytes(path):
    return b"".join(file.read_bytes() for file in path.parent.iterdir())


@contextmanager
def locked(path, script="BEGIN IMMEDIATE"):
    with closing(sqlite3.connect(path, isolation_level=None)) as other:
        other.executescript(script)
        yield


def fork(work):
    """Start `work` in a child, which ends without closing anything. Returns its id."""
    child = os.fork()
    if not child:
        try:
            work()
        except BaseException:
            traceback.print_exc()
            os._exit(1)
        os._exit(0)
    return child


def status_of(child):
    return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])


def start(function, *arguments):
    """Call a module's function in another process. Unlike `fork`, this works on Windows."""
    process = multiprocessing.get_context("spawn" if sys.platform == "win32" else "fork").Process(
        target=function, args=arguments
    )
    process.start()
    return process


def exit_code(process):
    process.join()
    return process.exitcode


def die_after(path, script):
    """Run some SQL in a process that then ends without closing the file."""
    assert exit_code(start(_die_after, path, script)) == 0


def _die_after(path, script):
    database = sqlite3.connect(path)
    database.executescript(script)
    os._exit(0)


def kill_while_writing(path, limit=None, wait=False):
    """Leave the file half written, with its journal. With a small `limit`, in bytes, only the journal is."""
    number = signal.SIGTERM if sys.platform == "win32" else -signal.SIGXFSZ
    assert exit_code(start(_write_until_killed, path, limit, wait)) == number
    assert os.path.exists(f"{path}-journal")


def _write_until_killed(path, limit, wait):
    profile = Profile(path)
    if sys.platform == "win32":  # it has no limits, so SQLite is made to write early, and never gets to COMMIT
        spill = "PRAGMA cache_size = 1", f"PRAGMA cache_spill = {'OFF' if limit else 'ON'}"
        begin = Database.begin
        Database.begin = lambda database, **how: ([*map(database.run, spill)], begin(database, **how))
        Database.commit = lambda _: os.kill(os.getpid(), signal.SIGTERM)
    else:  # the system kills a process whose file outgrows a limit
        import resource

        signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_FSIZE, (limit or path.stat().st_size + 40_000,) * 2)
    with profile.changing(wait=wait):
        profile.totals.set("clock", 10**6)
        profile.put_all(many(3000, first=100_000))
