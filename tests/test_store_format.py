"""What the profile's file holds: format 1's contents, no order of typing, and no more than a bounded amount."""

import os
import random
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from shunshou.dicts.codes import code_of, prefixes_of
from shunshou.engine import Engine
from shunshou.profiles.entry import ANYWHERE, BLOCKED, IMPORTED, LEARNED, SAVED, Evidence, UserEntry
from shunshou.profiles.forgetting import Tombstones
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
    many,
    stored,
    use,
)

DATA = Path(__file__).parent / "data/profiles"
ONCE = {ANYWHERE: Evidence(0.0, 1.0, 0)}


@pytest.fixture
def old(path):
    return shutil.copyfile(DATA / "format-1.sqlite3", path)


def kill_after(path, script):
    """As release 0.2 was killed: its last commits are only in the -wal file."""
    die_after(path, script)
    assert os.path.getsize(f"{path}-wal")


def assert_whole(engine, migrated=True):
    assert [engine.convert(NAME_READING), engine.convert(FARM_READING)] == [NAME, FARM]
    assert {entry.state for entry in engine.profile.named("垃圾")} == {BLOCKED}
    assert engine.profile.named("臺灣")[0].evidence["我在", "."].weight == (3.6 if migrated else 0.6)
    assert Tombstones(engine.profile.forgotten.all()).bar("柚見茶")
    assert engine.profile.biases.all() == {"霖": 0.2, "林": -0.1, "臺": 0.2, "台": -0.1}
    assert engine.sentences() == {"感謝您的來信。": 2}


@pytest.mark.parametrize("name", ["format-1.sqlite3", "format-2.sqlite3"])
def test_every_format_opens_whole(path, name):
    shutil.copyfile(DATA / name, path)
    for _ in range(2):
        with Engine(path) as engine:
            assert_whole(engine, migrated=name == "format-1.sqlite3")
            assert (engine.warning, os.listdir(path.parent)) == (None, [path.name])
    with closing(sqlite3.connect(path)) as database:
        assert database.execute("SELECT * FROM pragma_user_version, pragma_journal_mode").fetchall() == [(2, "delete")]


@pytest.mark.parametrize("read_only", [False, True])
@pytest.mark.parametrize("killed", [False, True])
def test_format_1_after_a_kill_or_read_only(old, killed, read_only):
    if killed:
        kill_after(old, f"INSERT INTO phrases VALUES ('{CODE}', '螞螞', 'saved', '[]')")
    old.chmod(0o400 if read_only else 0o600)
    before = old.read_bytes()
    with Engine(old) as engine:
        assert_whole(engine)
        assert bool(engine.profile.named("螞螞")) == killed
        assert bool(engine.warning) == (old.read_bytes() == before) == read_only
        use(engine.profile)
        old.chmod(0o600)
    assert {entry.text for entry in stored(old)[0]} >= {NAME, "媽媽", *["螞螞"][:killed]}
    assert os.listdir(old.parent) == [old.name]


def test_format_1_waits_for_a_running_engine_of_the_old_release(old):
    with closing(sqlite3.connect(old)) as running:
        running.execute("SELECT * FROM phrases").fetchall()
        profile = Profile(old, BRIEF)
        use(profile)
        assert "locked" in profile.warning
        assert profile.named(NAME)
        running.executescript(f"INSERT INTO phrases VALUES ('{CODE}', '螞螞', 'saved', '[]')")
    profile.close()
    assert {entry.text for entry in stored(old)[0]} >= {NAME, "媽媽", "螞螞"}


def test_a_damaged_format_1_is_read_as_far_as_it_can_be_and_not_migrated(old):
    with closing(sqlite3.connect(old)) as database:
        database.executescript("UPDATE phrases SET evidence = '[[' WHERE text = '我在'")
    with Engine(old) as engine:
        assert_whole(engine)
        assert "damaged" in engine.warning
    with closing(sqlite3.connect(old)) as database:
        assert database.execute("SELECT count(*) FROM phrases").fetchone() == (5,)


def test_the_migration_drops_the_log_and_makes_shortcuts_of_what_is_not_chinese(old):
    kill_after(
        old,
        f"""INSERT INTO phrases VALUES ('{CODE}', 'me@example.com', 'saved', '[]');
        INSERT INTO changes VALUES (999, 'taken back'); INSERT INTO notes VALUES ('sentence seen', 'salt', 'pepper')""",
    )
    with Engine(old) as engine:
        assert engine.shortcuts() == [("ㄇㄚ ㄇㄚ", "me@example.com")]
        assert not engine.profile.find(CODE)
    assert not [trace for trace in (b"taken back", b"pepper") if trace in all_bytes(old)]


def test_format_1s_journal_is_not_replayed_onto_a_newer_backup(old):
    kill_after(old, "DELETE FROM phrases")
    shutil.copyfile(DATA / "format-2.sqlite3", old)
    with Engine(old) as engine:
        assert_whole(engine, migrated=False)


def test_a_backup_in_format_1_is_restored(path, tmp_path):
    source = shutil.copyfile(DATA / "format-1.sqlite3", tmp_path / "backup")
    with Engine(path) as engine:
        engine.restore(source)
        assert_whole(engine)
    assert source.read_bytes() == (DATA / "format-1.sqlite3").read_bytes()


def test_the_file_does_not_show_in_which_order_words_were_typed(tmp_path):
    found = []
    for seed in range(2):
        changes = [(entry, context) for entry in many(12, LEARNED) for context in (ANYWHERE, ("甲", ""), ("", "乙"))]
        random.Random(seed).shuffle(changes)
        with closing(Profile(tmp_path / str(seed))) as profile:
            for entry, context in changes:
                with profile.changing():
                    profile.put((profile.get(entry.code, entry.text) or entry).plus({context: (0.0, 1.0)}, 0))
                    profile.biases.set(entry.text, 1)
        with closing(sqlite3.connect(tmp_path / str(seed))) as database:
            records = database.execute("SELECT * FROM records ORDER BY topic, name").fetchall()
        rest = (tmp_path / str(seed)).read_bytes()
        for *_, data in records:
            rest = rest.replace(data, b"")
        found.append((records, [rest.count(entry.text.encode()) for entry in many(12)]))
    assert found[0] == found[1]


def test_look_ups_find_what_a_scan_does():
    chance, profile, held = random.Random(2), Profile(), {}
    syllables = ["ㄅㄚ", "ㄅㄚˋ", "ㄅㄧㄢˇ", "ㄅㄧˇ", "ㄅㄨˋ", "ㄇㄚ˙"]
    codes = [code_of(tuple(chance.choices(syllables, k=chance.choice([1, 2, 3, 4, 5, 32])))) for _ in range(1500)]
    for size in (700, 1, 3, 400, 20):
        entries = [UserEntry(code, chance.choice("甲乙"), SAVED, ONCE) for code in chance.sample(codes, size)]
        held |= {entry[:2]: entry for entry in entries}
        with profile.changing():
            profile.put_all(entries)
            for name in chance.sample(sorted(held), 40):
                profile.delete(*name)
                del held[name]
    assert profile.entries() == sorted(held.values())
    prefixes = {prefix for code, _ in held for prefix in prefixes_of(code)}
    for code in codes[::7]:
        vague = "".join("*" if at > len(code) // 3 and chance.random() < 0.5 else char for at, char in enumerate(code))
        matching = [name for name in sorted(held) if len(name[0]) == len(code)]
        matching = [name for name in matching if all(a in ("*", b) for a, b in zip(vague, name[0], strict=True))]
        assert profile.find(vague) == [held[name] for name in matching]
        assert profile.get(code, "甲") == held.get((code, "甲"))
        assert profile.table.look_up(code)[1] == (code in prefixes)


def type_rare_words(profile, first, count):
    """Each is new and is typed once, among 64 characters."""
    for entry in many(count, LEARNED, first=first):
        with profile.changing():
            profile.totals.set("clock", profile.clock + 64)
            profile.put(entry.plus({ANYWHERE: (0.0, 0.02)}, profile.clock))


def test_a_profile_levels_off_and_keeps_what_matters():
    profile = Profile()
    kept = [
        UserEntry(CODE, text, state, ONCE) for text, state in zip("存擋匯", (SAVED, BLOCKED, IMPORTED), strict=True)
    ]
    kept += [UserEntry(CODE, "常", LEARNED, {ANYWHERE: Evidence(1.0, 9.0, 0)}), UserEntry(CODE, "音", LEARNED, {})]
    with profile.changing():
        profile.put_all(kept)
    type_rare_words(profile, 0, 2400)
    level = len(profile.entries())
    type_rare_words(profile, 2400, 2400)
    assert 1500 < len(profile.entries()) < level * 1.1
    assert profile.find(CODE) == sorted(kept)


@pytest.mark.parametrize("state", [IMPORTED, SAVED, BLOCKED, LEARNED])
def test_only_ones_own_phrases_crowd_each_other_out(state):
    """Here 200 learned entries would all stay, and of 5,200 none would."""
    profile, own = Profile(), many(200, LEARNED, {ANYWHERE: Evidence(0.0, 0.1, 0)})
    with profile.changing():
        profile.put_all(own + many(5000, state, first=200))
        profile.totals.set("clock", 200_000)
    for _ in range(2 * len(profile.table.blocks)):
        with profile.changing():
            profile.totals.set("clock", profile.clock + 64)
    assert len(contents(profile)[0]) == (5000 if state == LEARNED else 5200)
