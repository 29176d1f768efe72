"""The profile's file: durability, sharing, trouble, privacy and growth."""

import os
import random
import shutil
import signal
import sqlite3
import stat
import subprocess
import sys
import tempfile
import threading
from contextlib import closing, contextmanager
from pathlib import Path

import pytest
from shunshou.dicts.codes import code_of
from shunshou.engine import Engine, ProfileError
from shunshou.profiles.entry import ANYWHERE, BLOCKED, LEARNED, SAVED, Evidence, UserEntry
from shunshou.profiles.forgetting import Tombstones, forget
from shunshou.profiles.profile import Profile
from shunshou.profiles.storage import entry_cache, recovery
from typist import correct

NAME, NAME_READING = "霖軒", "ㄌㄧㄣˊ ㄒㄩㄢ"
FARM, FARM_READING = "綠芽莊", "ㄌㄩˋ ㄧㄚˊ ㄓㄨㄤ"
KEY = code_of(("ㄇㄚ", "ㄇㄚ"))
posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX modes and signals")


@pytest.fixture
def path(tmp_path):
    (tmp_path / "data").mkdir()
    return tmp_path / "data" / "me.sqlite3"


@pytest.fixture
def saved(path):
    with Engine(path) as engine:
        engine.add_phrase(FARM, FARM_READING)
    return path


@pytest.fixture
def impatient(monkeypatch):
    for name in ("_AT_START", "_WHEN_TYPING", "_WHEN_ASKED"):
        monkeypatch.setattr(recovery, name, 0.01)


def python(code, *arguments):
    command = [sys.executable, "-c", code, *map(str, arguments)]
    return subprocess.Popen(
        command, cwd=Path(__file__).parent, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    )


def use(profile, text="媽媽"):
    """Count one more use, as a commit does."""
    with profile.changing():
        profile.totals.set("clock", profile.clock + 1)
        entry = profile.get(KEY, text) or UserEntry(KEY, text, LEARNED, {})
        profile.put(entry.plus({ANYWHERE: (0.0, 1.0)}, 0))


def uses(path, text="媽媽"):
    with closing(Profile(path)) as profile:
        return profile.get(KEY, text).evidence[ANYWHERE].uses, profile.clock


def all_bytes(path):
    """Read by another process: closing a file here would drop SQLite's locks on it."""
    code = "import sys, pathlib; print(b''.join(f.read_bytes() for f in pathlib.Path(sys.argv[1]).iterdir()).hex())"
    return bytes.fromhex(python(code, path.parent).communicate()[0])


@contextmanager
def locked(path, how="IMMEDIATE"):
    with closing(sqlite3.connect(path, isolation_level=None)) as other:
        if how == "EXCLUSIVE":
            other.execute("PRAGMA locking_mode = EXCLUSIVE")
        other.execute(f"BEGIN {how}")
        yield


def types_on(engine):
    correct(engine, NAME_READING, NAME)
    return engine.convert(NAME_READING) == NAME


@posix
def test_a_commit_that_has_returned_survives_kill(path):
    code = f"""
import sys, itertools, typist
from shunshou.engine import Engine
engine = Engine(sys.argv[1])
for count in itertools.count(1):
    typist.correct(engine, {NAME_READING!r}, {NAME!r})
    print(count, flush=True)
"""
    with python(code, path) as child:
        for _ in range(30):
            child.stdout.readline()
        child.send_signal(signal.SIGKILL)
        commits = 30 + len(child.stdout.readlines())
    with Engine(path) as engine:
        assert engine.warning is None
        assert engine.convert(NAME_READING) == NAME
        assert engine.profile.clock >= commits * len(NAME)


def test_processes_share_a_profile_from_its_creation(path):
    code = """
import sys
from shunshou.profiles.profile import Profile
import sqlite_utils
print(flush=True)
sys.stdin.read()
profile = Profile(sys.argv[1])
for _ in range(100):
    with profile.changing():
        profile.totals.set("clock", profile.clock + 1)
profile.close()
print(profile.warning)
"""
    children = [python(code, path) for _ in range(4)]
    for child in children:
        child.stdout.readline()
    for child in children:  # all start at once
        child.stdin.close()
    assert [(child.stdout.read(), child.wait()) for child in children] == [("None\n", 0)] * 4
    assert Profile(path).clock == 400


@pytest.mark.parametrize("one_each", [False, True])
def test_threads_share_a_profile_from_its_creation(path, one_each):
    shared = None if one_each else Profile(path)

    def work():
        profile = shared or Profile(path)
        for _ in range(50):
            use(profile)
        if one_each:
            profile.close()

    threads = [threading.Thread(target=work) for _ in range(4)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert uses(path) == (200, 200)


def test_engines_see_each_others_learning(path):
    with Engine(path) as one, Engine(path) as other:
        assert other.convert(FARM_READING) != "氯崖樁"
        one.add_phrase("氯崖樁", FARM_READING)
        assert other.convert(FARM_READING) == "氯崖樁"
        correct(other, NAME_READING, NAME)
        assert one.convert(NAME_READING) == NAME
        one.forget(NAME)
        assert other.convert(NAME_READING) != NAME


def test_one_that_slept_past_the_log_catches_up(path):
    busy, asleep = Profile(path), Profile(path)
    use(asleep)
    use(busy, "嬤嬤")
    for _ in range(600):
        use(busy)
    asleep.refresh()
    assert asleep.find(KEY) == busy.find(KEY)
    assert asleep.clock == 602


def test_a_topic_is_read_again_only_if_it_changed(path):
    one, other = Profile(path), Profile(path)
    with one.changing():
        one.sentences.set("早安", 1)
    other.refresh()
    sentences, revision = other.sentences.all(), other.sentences.revision
    use(one)
    other.refresh()
    assert other.sentences.all() is sentences
    assert other.sentences.revision == revision
    with one.changing():
        one.sentences.set("早安", None)
        one.sentences.set("晚安", 2)
        one.sentences.set("\ud800", 2)
    other.refresh()
    assert other.sentences.revision > revision
    assert other.sentences.all() == {"晚安": 2}
    assert (other.sentences.get("晚安"), one.warning) == (2, None)


@pytest.mark.parametrize("how", ["IMMEDIATE", "EXCLUSIVE"])
def test_a_locked_profile_warns_and_saves_later(saved, impatient, how):
    with locked(saved, how):
        engine = Engine(saved)
        assert "locked" in engine.warning
        assert types_on(engine)
    assert engine.convert(FARM_READING) == FARM
    assert engine.warning is None
    assert Engine(saved).convert(NAME_READING) == NAME


def test_learning_held_back_is_added_to_what_others_learned(path, impatient):
    held, other = Profile(path), Profile(path)
    use(held)
    use(held, "嬤嬤")
    with locked(path):
        for text in ("媽媽", "媽媽", "嬤嬤"):
            use(held, text)
        assert held.warning
    use(other)
    forget(other, "嬤嬤", [])
    held.close()
    assert held.warning is None
    assert uses(path) == (4, 6)
    assert not Profile(path).named("嬤嬤")


@posix
def test_a_read_only_profile_is_used_and_left_alone(saved):
    saved.chmod(0o400)
    before = saved.read_bytes()
    with Engine(saved) as engine:
        assert "read-only" in engine.warning
        assert engine.convert(FARM_READING) == FARM
        assert types_on(engine)
        assert all_bytes(saved) == before
        saved.chmod(0o600)
    assert engine.warning is None
    assert Engine(saved).convert(NAME_READING) == NAME


@posix
def test_a_folder_that_the_system_will_not_let_us_write(saved):
    code = f"""
import os, sys, typist
from shunshou.engine import Engine
with Engine(sys.argv[2]) as engine:  # import everything while we still may
    typist.correct(engine, {NAME_READING!r}, {NAME!r})
if os.geteuid() == 0:
    os.seteuid(65534)
from shunshou.profiles.profile import Profile
for name in ("me.sqlite3", "new.sqlite3"):
    profile = Profile(sys.argv[1] + "/" + name)
    warned = bool(profile.warning)
    with profile.changing():
        profile.totals.set("clock", 7)
    print(warned, len(profile.entries()), profile.clock)
"""
    with tempfile.TemporaryDirectory() as folder:
        os.chmod(shutil.copy(saved, folder), 0o644)
        os.chmod(folder, 0o555)
        assert python(code, folder, saved).communicate()[0] == "True 1 7\nTrue 0 7\n"
        assert os.listdir(folder) == ["me.sqlite3"]


@posix
@pytest.mark.parametrize("when", ["before opening", "while open"])
def test_a_full_disk(saved, when):
    code = f"""
import resource, sys, typist
from shunshou.engine import Engine
engine = Engine(sys.argv[1]) if sys.argv[2] == "while open" else None
usual = resource.getrlimit(resource.RLIMIT_FSIZE)
resource.setrlimit(resource.RLIMIT_FSIZE, (0, usual[1]))
engine = engine or Engine(sys.argv[1])
typist.correct(engine, {NAME_READING!r}, {NAME!r})
print(bool(engine.warning), engine.convert({NAME_READING!r}) == {NAME!r}, engine.convert({FARM_READING!r}) == {FARM!r})
resource.setrlimit(resource.RLIMIT_FSIZE, usual)
engine.close()
print(engine.warning)
"""
    assert python(code, saved, when).communicate()[0] == "True True True\nNone\n"
    assert Engine(saved).convert(NAME_READING) == NAME


def noise(size):
    return random.Random(size).randbytes(size)


DAMAGE = {
    "half": lambda data: data[: len(data) // 2],
    "a page and a bit": lambda data: data[:5000],
    "the header alone": lambda data: data[:100],
    "ten bytes": lambda data: data[:10],
    "one byte": lambda data: data[:1],
    "garbage pages": lambda data: data[:4096] + noise(len(data) - 4096),
    "one garbage page": lambda data: data[:8192] + noise(4096) + data[12288:],
    "header lost": lambda data: bytes(100) + data[100:],
    "first page lost": lambda data: noise(4096) + data[4096:],
    "id lost": lambda data: data[:68] + bytes(4) + data[72:],
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_profile_warns_and_is_kept(saved, damage):
    saved.write_bytes(damaged := DAMAGE[damage](saved.read_bytes()))
    with Engine(saved) as engine:
        assert "damaged" in engine.warning
        assert types_on(engine)
    assert "damaged" in engine.warning
    assert saved.read_bytes() == damaged


def test_random_damage_never_stops_typing(saved):
    with Engine(saved) as engine:
        correct(engine, NAME_READING, NAME)
    sound, chance = saved.read_bytes(), random.Random(1)
    places = [at for at, byte in enumerate(sound) if byte and at >= 100]
    for attempt in range(60):
        data = bytearray(sound)
        for at in chance.sample(places, 3):
            data[at] = chance.randrange(256)
        (copy := saved.with_name(f"{attempt}")).write_bytes(data)
        with Engine(copy) as engine:
            assert types_on(engine)
            assert len(engine.convert("ㄌㄩㄧㄚㄓㄨㄤ", toneless=True)) >= 1


def test_moving_a_damaged_profile_away_lets_learning_be_saved(saved):
    saved.write_bytes(saved.read_bytes()[:5000])
    with Engine(saved) as engine:
        assert types_on(engine)
        saved.rename(saved.with_name("kept"))
    assert engine.warning is None
    assert Engine(saved).convert(NAME_READING) == NAME


@pytest.mark.parametrize("kind", ["newer", "database", "database with a journal", "text", "one byte"])
def test_what_is_not_ours_is_refused_untouched(saved, kind):
    if kind != "newer":
        saved.write_text({"text": "購物清單\n" * 50, "one byte": "\n"}.get(kind, ""), "utf-8")
    script = {"newer": "PRAGMA user_version = 2", "database": "CREATE TABLE notes (a)"}
    script["database with a journal"] = "PRAGMA journal_mode = WAL; CREATE TABLE notes (a)"
    if kind in script:
        code = "import os, sqlite3, sys; (c := sqlite3.connect(sys.argv[1])).executescript(sys.argv[2]); os._exit(0)"
        python(code, saved, script[kind]).communicate()
    saved.chmod(0o644)

    def state():
        return {f.name: (f.read_bytes(), f.stat().st_mode) for f in saved.parent.iterdir() if "-shm" not in f.name}

    before = state()
    with pytest.raises(ProfileError, match="newer release" if kind == "newer" else "not a Shunshou profile"):
        Engine(saved)
    assert state() == before


@posix
@pytest.mark.parametrize("touched", [False, True])
def test_the_files_are_their_owners_alone(path, touched):
    if touched:
        path.touch(0o644)
    with Engine(path) as engine:
        engine.add_phrase(FARM)
        assert [stat.S_IMODE(file.stat().st_mode) for file in path.parent.iterdir()] == [0o600] * 3


def test_a_forgotten_phrase_leaves_no_bytes(path):
    with Engine(path) as engine, Engine(path) as other:
        correct(engine, NAME_READING, NAME)
        correct(other, f"ㄨㄛˇ ㄓㄠˇ {NAME_READING} ㄔ ㄈㄢˋ", f"我找{NAME}吃飯")
        with engine.profile.changing():
            engine.profile.sentences.set(f"我找{NAME}吃飯。", 2)
            engine.profile.sentences.set("我想吃飯。", 2)
        assert NAME.encode() in all_bytes(path)
        engine.forget(NAME)
        remains = all_bytes(path)
        assert not [trace for trace in (*NAME, code_of(tuple(NAME_READING.split()))) if trace.encode() in remains]
        assert other.convert(NAME_READING) != NAME
        assert other.profile.sentences.all() == {"我想吃飯。": 2}
        assert other.profile.named("吃飯")


def test_forgetting_warns_until_a_reader_lets_the_journal_be_emptied(saved, impatient):
    with Engine(saved) as engine, closing(sqlite3.connect(saved, isolation_level=None)) as reader:
        reader.executescript("BEGIN; SELECT * FROM phrases")
        engine.forget(FARM)
        assert "still in its files" in engine.warning
    assert engine.warning is None
    assert FARM.encode() not in all_bytes(saved)


def test_forgetting_spares_unrelated_learning():
    profile, strong = Profile(), Evidence(1.0, 5.0, 0)
    contexts = {
        "我": [ANYWHERE, ("", "們"), ("", "想"), ("給", "")],
        "們": [ANYWHERE, ("我", "")],
        "我們家": [ANYWHERE],
        "走": [ANYWHERE, ("我們", ""), ("他", "")],
    }
    with profile.changing():
        profile.put_all(
            [UserEntry(KEY, text, LEARNED, dict.fromkeys(found, strong)) for text, found in contexts.items()]
        )
    forget(profile, "我們", [KEY])
    assert {entry.text: list(entry.evidence) for entry in profile.entries()} == {
        "我": [ANYWHERE, ("", "想"), ("給", "")],
        "我們": [],
        "我們家": [ANYWHERE],
        "走": [ANYWHERE, ("他", "")],
    }


def test_a_store_that_was_replaced_by_a_strangers_file_is_left_alone(saved):
    with Engine(saved) as engine:
        saved.unlink()
        saved.write_text("購物清單" * 50, "utf-8")
        assert types_on(engine)
        assert "not a Shunshou profile" in engine.warning
    assert saved.read_text("utf-8") == "購物清單" * 50


def test_growth_is_bounded_and_spares_what_matters(path, monkeypatch):
    monkeypatch.setattr(entry_cache, "MAX_LEARNED", 50)
    profile = Profile(path)
    keys = [code_of((a, b, "ㄇㄚ")) for a in "ㄓㄔㄕㄖㄗㄘㄙㄧㄨㄩㄚㄛㄜㄞ" for b in "ㄓㄔㄕㄖㄗㄘㄙㄧㄨㄩㄚㄛㄜㄞ"]
    with profile.changing():
        profile.put(UserEntry(KEY, "存", SAVED, {}))
        profile.put(UserEntry(KEY, "常", LEARNED, {ANYWHERE: Evidence(1.0, 9.0, 0)}))
    for key in keys:
        with profile.changing():
            profile.put(UserEntry(key, "偶", LEARNED, {ANYWHERE: Evidence(0.0, 1.0, 0)}))
    stored = Profile(path)
    assert 45 <= len(stored.entries()) <= 56
    assert {entry.text for entry in stored.find(KEY)} == {"存", "常"}
    assert stored.entries() == profile.entries()


def test_format_1_still_opens(path):
    shutil.copy(Path(__file__).parent / "data/profiles/format-1.sqlite3", path)
    path.chmod(0o600)
    with Engine(path) as engine:
        assert engine.warning is None
        assert [engine.convert(NAME_READING), engine.convert(FARM_READING)] == [NAME, FARM]
        assert {entry.state for entry in engine.profile.named("垃圾")} == {BLOCKED}
        assert Tombstones(engine.profile.forgotten.all()).bar("柚見茶")
        assert engine.profile.sentences.all() == {"感謝您的來信。": 2}


def test_only_creating_a_profile_imports_sqlite_utils(saved):
    code = """
import sys
from shunshou.engine import Engine
Engine(sys.argv[1] + "-new").convert("ㄇㄚ")
print("sqlite3" in sys.modules)
Engine(sys.argv[1]).add_phrase("媽媽")
print("sqlite_utils" in sys.modules)
"""
    assert python(code, saved).communicate()[0] == "False\nFalse\n"
