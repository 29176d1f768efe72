"""The profile's file: sharing it, copying it, and trouble with it."""

import os
import random
import shutil
import signal
import stat
import subprocess
import sys
import tempfile
import threading
from contextlib import closing, suppress
from itertools import count

import pytest
from shunshou.engine import Engine, ProfileError
from shunshou.profiles.entry import ANYWHERE, SAVED, UserEntry
from shunshou.profiles.profile import Profile
from stores import (
    BRIEF,
    CODE,
    FARM,
    FARM_READING,
    NAME,
    NAME_READING,
    all_bytes,
    contents,
    die_after,
    exit_code,
    fork,
    kill_while_writing,
    locked,
    many,
    start,
    status_of,
    stored,
    use,
)
from typist import correct


@pytest.fixture
def saved(path):
    with Engine(path) as engine:
        engine.add_phrase(FARM, FARM_READING)
    return path


@pytest.fixture
def backup(saved, tmp_path):
    return shutil.copy(saved, tmp_path / "backup")


def uses(path, text="媽媽"):
    with closing(Profile(path)) as profile:
        return profile.get(CODE, text).evidence[ANYWHERE].uses, profile.clock


def types_on(engine):
    correct(engine, NAME_READING, NAME)
    return engine.convert(NAME_READING) == NAME


# One file


def correct_and_die(path, end):
    correct(Engine(path), NAME_READING, NAME)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    os.kill(os.getpid(), end)


@pytest.mark.parametrize("end", [pytest.param("SIGKILL", marks=pytest.mark.posix), "SIGTERM"])
def test_after_a_kill_the_file_alone_has_every_commit(path, end):
    assert abs(exit_code(start(correct_and_die, path, signal.Signals[end]))) == signal.Signals[end]
    assert os.listdir(path.parent) == [path.name]
    with Engine(path) as engine:
        assert (engine.convert(NAME_READING), engine.warning) == (NAME, None)


def test_a_copy_that_is_made_while_an_engine_runs_is_whole(saved, tmp_path):
    with Engine(saved) as engine:
        assert types_on(engine)
        assert stored(shutil.copy(saved, tmp_path / "copy")) == contents(engine.profile)


@pytest.mark.parametrize("wait", [False, True])
@pytest.mark.parametrize("limit", [None, 6000], ids=["in the file", "in the journal"])
def test_a_commit_that_a_kill_cuts_short_is_undone(saved, limit, wait):
    before = stored(saved)
    kill_while_writing(saved, limit, wait)
    assert stored(saved) == before
    assert os.listdir(saved.parent) == [saved.name]


@pytest.mark.parametrize("running", [False, True])
def test_a_killed_commits_journal_is_not_replayed_onto_a_backup(saved, backup, running):
    with Engine(saved) as engine:
        assert types_on(engine)
        kill_while_writing(saved)
        shutil.copyfile(backup, saved)
        assert (contents(engine.profile) if running else stored(saved)) == stored(backup)
    assert os.listdir(saved.parent) == [saved.name]


def test_nor_onto_a_copy_that_is_one_other_commit_ahead(saved, backup):
    with closing(Profile(backup)) as other:
        use(other)
    kill_while_writing(saved)
    shutil.copyfile(backup, saved)
    assert stored(saved) == stored(backup)


def test_a_deleted_profiles_journal_goes_at_the_next_start(saved):
    kill_while_writing(saved)
    saved.unlink()
    Engine(saved).close()
    assert all_bytes(saved) == b""


@pytest.mark.parametrize("put_back", [shutil.copyfile, shutil.copy2, os.replace])
def test_a_running_engine_follows_a_backup_that_is_put_back(saved, backup, put_back):
    wanted = stored(backup)
    with Engine(saved) as engine:
        assert types_on(engine)
        put_back(backup, saved)
        assert contents(engine.profile) == wanted
        engine.add_phrase("氯崖樁", FARM_READING)
        assert engine.warning is None
        assert contents(engine.profile) == stored(saved)
    assert NAME.encode() not in all_bytes(saved)


def test_even_a_copy_of_the_same_size_and_age(saved, backup):
    """SQLite's own check, a counter of commits, cannot tell these two apart."""
    with closing(Profile(saved)) as profile, closing(Profile(backup)) as other:
        use(other, "嬤嬤")
        use(profile)
        shutil.copyfile(backup, saved)
        use(profile, "螞螞")
    assert {entry.text for entry in stored(saved)[0]} == {FARM, "嬤嬤", "螞螞"}


def test_a_running_engine_does_not_bring_a_deleted_profile_back(saved):
    with Engine(saved) as engine:
        assert types_on(engine)
        saved.unlink()
        assert engine.phrases() == []
        assert os.listdir(saved.parent) == []
        correct(engine, "ㄋㄧˇ ㄏㄠˇ", "你好")
    assert [entry.text for entry in stored(saved)[0]] == ["你好"]
    assert not [text for text in (NAME, FARM) if text.encode() in all_bytes(saved)]


def test_back_up_and_restore(saved, tmp_path):
    with Engine(saved) as engine, Engine(saved) as other:
        engine.back_up(tmp_path / "backup")
        before = contents(engine.profile)
        assert types_on(other)
        engine.restore(tmp_path / "backup")
        assert contents(engine.profile) == contents(other.profile) == stored(saved) == before
    assert stat.S_IMODE((tmp_path / "backup").stat().st_mode) == 0o600 or sys.platform == "win32"
    assert NAME.encode() not in all_bytes(saved)


def test_a_backup_has_what_is_only_in_memory(engine, path):
    assert types_on(engine)
    engine.back_up(path)
    assert stored(path) == contents(engine.profile)


def test_restoring_mends_a_damaged_profile(saved, backup):
    saved.write_bytes(saved.read_bytes()[:5000])
    with Engine(saved) as engine:
        with pytest.raises(ProfileError, match="only part"):
            engine.back_up(backup)
        assert types_on(engine)
        engine.restore(backup)
        assert (contents(engine.profile), engine.warning) == (stored(backup), None)


@pytest.mark.parametrize("content", [None, b"", b"shopping list" * 50, "half"])
def test_what_is_no_whole_profile_is_not_restored(saved, tmp_path, content):
    before, source = saved.read_bytes(), tmp_path / "source"
    if content is not None:
        source.write_bytes(before[: len(before) // 2] if content == "half" else content)
    with Engine(saved) as engine, pytest.raises(ProfileError, match="source"):
        engine.restore(source)
    assert all_bytes(saved) == before


# Processes and threads


@pytest.mark.posix
def test_no_phrase_is_lost_across_a_fork(saved):
    engine, (ready, go) = Engine(saved), os.pipe()

    def child():
        os.read(ready, 1)
        engine.add_phrase(NAME, NAME_READING)

    waiting = fork(child)
    engine.close()
    third = fork(lambda: Engine(saved).add_phrase("柚見茶"))
    os.write(go, b"!")
    assert (status_of(waiting), status_of(third)) == (0, 0)
    assert {entry.text for entry in stored(saved)[0]} >= {FARM, NAME, "柚見茶"}


def use_often(path, shared):
    profile = shared or Profile(path)
    for _ in range(50):
        use(profile)
    profile.close()
    assert profile.warning is None


@pytest.mark.parametrize("inherited", [False, pytest.param(True, marks=pytest.mark.posix)])
def test_processes_share_a_profile_from_its_creation(path, inherited):
    shared = Profile(path) if inherited else None
    children = [start(use_often, path, shared) for _ in range(3)]
    use_often(path, shared)
    assert [exit_code(child) for child in children] == [0] * 3
    assert uses(path) == (200, 200)


@pytest.mark.posix
def test_a_fork_waits_for_another_threads_transaction(path):
    profile = Profile(path)
    thread = threading.Thread(target=lambda: [use(profile) for _ in range(200)])
    thread.start()
    children = [fork(lambda: (use(profile), profile.close())) for _ in range(5)]
    thread.join()
    assert [status_of(child) for child in children] == [0] * 5
    assert uses(path) == (205, 205)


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


def test_a_topic_is_read_again_only_if_it_changed(path):
    one, other = Profile(path), Profile(path)
    with one.changing():
        one.biases.set("早", 1)
    other.refresh()
    biases, revision = other.biases.all(), other.biases.revision
    use(one)
    other.refresh()
    assert other.biases.all() is biases
    assert other.biases.revision == revision
    odd = {"晚\t\n": -0.25, "\ud800": 2, "": 1e-9}
    with one.changing():
        one.biases.set("早", None)
        one.biases.add_all(odd)
    other.refresh()
    assert other.biases.revision > revision
    assert other.biases.all() == odd


def test_one_thread_may_learn_while_another_looks_for_associations(engine):
    with engine.profile.changing():
        engine.profile.put_all(many(5000))

    def learn():
        for entry in many(500, first=5000):
            with engine.profile.changing():
                engine.profile.put(entry)

    thread = threading.Thread(target=learn)
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    thread.start()
    try:
        while thread.is_alive():
            session = engine.session(associations=True)
            assert [session.press(key).commit for key in (*"su3", "Enter")][-1] == "你"
    finally:
        sys.setswitchinterval(interval)
        thread.join()


# All or nothing


def _import(profile):
    with profile.changing(wait=True):
        profile.put_all(many(5))
        profile.sentences.set("早安。", 2)
        profile.delete(CODE, "媽媽")


def interrupted(action, at):
    """Press Ctrl+C at one of the places where Python looks for it. Returns whether the action got that far."""
    events = count()

    def look(frame, event, _):
        if event in ("call", "c_return") and "shunshou" in frame.f_globals["__name__"] and next(events) == at:
            raise KeyboardInterrupt

    sys.setprofile(look)
    try:
        action()
    except KeyboardInterrupt:
        return True
    finally:
        sys.setprofile(None)
    return False


@pytest.mark.parametrize("change", [_import, Profile.clear, use])
def test_ctrl_c_at_any_moment_leaves_all_or_nothing(path, tmp_path, change):
    with closing(Profile(path)) as profile:
        use(profile)
        before = contents(profile)
        shutil.copy(path, tmp_path / "before")
        change(profile)
        after = contents(profile)
    outcomes = []
    for at in count(0, 11):
        shutil.copyfile(tmp_path / "before", path)
        with closing(Profile(path)) as profile:
            revision = profile.revision
            if not interrupted(lambda: change(profile), at):
                break
            outcomes.append(profile.revision > revision)
            assert contents(profile) == stored(path) == (after if outcomes[-1] else before)
            use(profile)
            assert contents(profile) == stored(path)
    assert set(outcomes) == {False, True}


@pytest.mark.parametrize("in_memory", [False, True])
def test_a_change_that_raises_takes_back_only_itself(path, in_memory):
    profile = Profile(None if in_memory else path)
    with profile.changing():
        use(profile)
        profile.index.set("row", b"kept")
        before = contents(profile)
        with suppress(ZeroDivisionError), profile.changing():
            use(profile)
            profile.clear()
            profile.index.set("row", b"undone")
            profile.put_all(many(1000))
            raise ZeroDivisionError
    assert contents(profile) == before
    assert in_memory or stored(path) == before
    assert profile.index.get("row") == b"kept"
    assert len(profile.table.blocks) == 1


# Trouble


@pytest.mark.parametrize("script", ["BEGIN IMMEDIATE", "BEGIN EXCLUSIVE", "BEGIN; SELECT * FROM stamps"])
def test_a_locked_profile_warns_and_saves_later(saved, script):
    with locked(saved, script):
        profile = Profile(saved, BRIEF)
        use(profile)
        assert "locked" in profile.warning
        assert profile.named("媽媽")
    profile.refresh()
    assert profile.warning is None
    assert {entry.text for entry in stored(saved)[0]} == {FARM, "媽媽"}
    assert contents(profile) == stored(saved)


def test_a_long_wait_for_a_lock_does_not_put_off_the_next_save(saved, monkeypatch):
    monkeypatch.setattr("shunshou.profiles.storage.store.thread_time", count().__next__)  # a second for each attempt
    profile = Profile(saved, BRIEF)
    with locked(saved):
        use(profile)
    use(profile)
    assert profile.warning is None
    assert contents(profile) == stored(saved)


def test_learning_held_back_is_added_to_what_others_learned(path):
    held, other = Profile(path, BRIEF), Profile(path)
    use(held)
    with locked(path):
        for text in ("媽媽", "媽媽", "嬤嬤"):
            use(held, text)
        with held.changing():
            held.put(UserEntry(CODE, "螞螞", SAVED, {}))
        assert held.warning
    use(other)
    use(other, "螞螞")
    held.close()
    assert held.warning is None
    assert (uses(path), uses(path, "嬤嬤"), uses(path, "螞螞")) == ((4, 6), (1, 6), (1, 6))
    assert Profile(path).get(CODE, "螞螞").state == SAVED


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


@pytest.mark.posix
def test_a_folder_that_the_system_will_not_let_us_write(saved):
    def work():
        if os.geteuid() == 0:
            os.seteuid(65534)
        for name, entries in (("me.sqlite3", 1), ("new.sqlite3", 0)):
            profile = Profile(f"{folder}/{name}")
            assert profile.warning
            assert len(profile.entries()) == entries
            use(profile)
            assert profile.clock == 1

    with tempfile.TemporaryDirectory() as folder:
        os.chmod(shutil.copy(saved, folder), 0o644)
        os.chmod(folder, 0o555)
        assert status_of(fork(work)) == 0
        assert os.listdir(folder) == ["me.sqlite3"]


@pytest.mark.posix
@pytest.mark.parametrize("while_open", [False, True])
def test_a_full_disk(saved, while_open):
    import resource

    def work():
        engine = Engine(saved) if while_open else None
        usual = resource.getrlimit(resource.RLIMIT_FSIZE)
        resource.setrlimit(resource.RLIMIT_FSIZE, (0, usual[1]))
        engine = engine or Engine(saved)
        assert types_on(engine)
        assert engine.warning
        assert engine.convert(FARM_READING) == FARM
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)
        engine.close()
        assert engine.warning is None

    assert status_of(fork(work)) == 0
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
    "one letter": lambda data: data.replace(b"saved", b"raved"),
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
    for attempt in range(30):
        data = bytearray(sound)
        for at in chance.sample(places, 3):
            data[at] = chance.randrange(256)
        (copy := saved.with_name(f"{attempt}")).write_bytes(data)
        with Engine(copy) as engine:
            assert types_on(engine)
            assert len(engine.convert("ㄌㄩㄧㄚㄓㄨㄤ", toneless=True)) >= 1


def test_the_rest_of_a_large_damaged_profile_can_be_read(path):
    with closing(Profile(path)) as profile, profile.changing():
        profile.put_all(many(5000))
    data = path.read_bytes()
    at = data.index(b"saved", len(data) // 3) // 4096 * 4096
    path.write_bytes(data[:at] + noise(4096) + data[at + 4096 :])
    profile = Profile(path)
    assert not profile.is_whole
    assert 4700 < len(profile.entries()) < 5000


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
    script = {"newer": "PRAGMA user_version = 3", "database": "CREATE TABLE notes (a)"}
    script["database with a journal"] = "PRAGMA journal_mode = WAL; CREATE TABLE notes (a)"
    if kind in script:
        die_after(saved, script[kind])
    saved.chmod(0o644)

    def state():
        return {f.name: (f.read_bytes(), f.stat().st_mode) for f in saved.parent.iterdir() if "-shm" not in f.name}

    before = state()
    with pytest.raises(ProfileError, match="newer release" if kind == "newer" else "not a Shunshou profile"):
        Engine(saved)
    assert state() == before


def test_a_profile_that_was_replaced_by_a_strangers_file_is_left_alone(saved):
    with Engine(saved) as engine:
        saved.unlink()
        saved.write_text("購物清單" * 50, "utf-8")
        assert types_on(engine)
        assert "not a Shunshou profile" in engine.warning
    assert saved.read_text("utf-8") == "購物清單" * 50


@pytest.mark.posix
@pytest.mark.parametrize("touched", [False, True])
def test_the_file_is_its_owners_alone(path, touched):
    if touched:
        path.touch(0o644)
    with Engine(path) as engine:
        engine.add_phrase(FARM)
        assert [stat.S_IMODE(file.stat().st_mode) for file in path.parent.iterdir()] == [0o600]


def test_a_path_may_hold_what_a_uri_cannot(tmp_path):
    path = tmp_path / ("順手 100%25#" if sys.platform == "win32" else "順手 100%25?#") / "me"
    use(Profile(path))
    assert uses(path) == (1, 1)
    assert os.listdir(tmp_path) == [path.parent.name]


def test_only_a_profile_with_content_imports_sqlite(path):
    code = """
import sys
from shunshou.engine import Engine
engine = Engine(sys.argv[1])
engine.convert("ㄇㄚ")
assert "sqlite3" not in sys.modules
engine.add_phrase("媽媽")
Engine(sys.argv[1]).convert("ㄇㄚ")
assert "sqlite3" in sys.modules and "sqlite_utils" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", code, path], check=True, cwd=path.parent)
