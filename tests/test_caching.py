"""What is kept for speed never changes an answer, and goes when its engine does."""

import gc
import random
import weakref
from concurrent.futures import ThreadPoolExecutor

import pytest
from shunshou.benchmarks import read_clauses
from shunshou.engine import Engine
from typist import correct, keys_of, type_reading

READINGS = [" ".join(clause.syllables) for clause in read_clauses(first=40)]


def answers(engine, **options):
    session, found = engine.session(learn=False, complete=False, **options), []
    for reading in READINGS:
        for key in keys_of(reading):
            if key not in " 6347" or not options.get("toneless"):
                text = session.press(key).preedit
        found.append((text, session.candidates(0)))
        session.reset()
    return found


@pytest.mark.parametrize("options", [{}, {"toneless": True}, {"fuzzy": True}])
def test_an_engine_in_use_follows_the_profile_as_a_new_one_does(tmp_path, options):
    choices = random.Random(1)
    with Engine(tmp_path / "profile") as engine:
        before = answers(engine, **options)
        for reading, (_, candidates) in zip(READINGS[:12], answers(engine), strict=False):
            word = choices.choice(candidates[:4]).text
            if choices.random() < 0.3:
                engine.forget(word)
            else:
                engine.add_phrase(word[:-1] + "犇犇", " ".join(reading.split()[: len(word) + 1]))
                engine.add_phrase(word)
            type_reading(engine.session(**options), reading)
        with Engine(tmp_path / "profile") as new:
            assert before != answers(engine, **options) == answers(new, **options)


@pytest.mark.parametrize("toneless", [False, True])
def test_a_cache_that_has_overflowed_still_follows_the_profile(tmp_path, toneless):
    choices = random.Random(2)
    syllables = sorted({syllable for reading in READINGS for syllable in reading.split()})
    with Engine(tmp_path / "profile") as engine:
        answers(engine, toneless=toneless)
        flood = " ".join(choices.choices(syllables, k=5000))
        engine.convert(flood.translate(dict.fromkeys(map(ord, "ˊˇˋ˙"))) if toneless else flood, toneless=toneless)
        before = answers(engine, toneless=toneless)
        for reading in READINGS[:12]:
            engine.add_phrase("犇犇", " ".join(reading.split()[:2]))
        with Engine(tmp_path / "profile") as new:
            assert before != answers(engine, toneless=toneless) == answers(new, toneless=toneless)


def test_sessions_in_threads_type_as_one_alone_does():
    with Engine() as engine, Engine() as other, ThreadPoolExecutor(4) as pool:
        modes = [{}, {"toneless": True}, {"fuzzy": True}, {}]
        assert list(pool.map(lambda options: answers(engine, **options), modes)) == [answers(other, **m) for m in modes]


def test_an_engine_is_in_no_cycle(tmp_path):
    """Compiled objects are hidden from the garbage collector, so a cycle through one would never be freed."""
    gc.disable()
    try:
        with Engine(tmp_path / "profile") as engine:
            engine.learn_text("今天下午三點在二樓會議室開會。" * 3)
            correct(engine, "ㄍㄨㄥ ㄕˋ", "宮室")
            session = engine.session(associations=True)
            for key in [*keys_of("ㄐㄧㄣ ㄊㄧㄢ ㄒㄧㄚˋ ㄨˇ"), "Down", "2", "Enter"]:
                session.press(key)
        profile = weakref.ref(engine.profile)
        del engine, session
        assert profile() is None
    finally:
        gc.enable()


def test_calls_in_several_threads_leave_the_collector_running(engine, monkeypatch):
    """Another thread's call ends just after this one has found the collector paused."""
    isenabled = gc.isenabled
    monkeypatch.setattr(gc, "isenabled", lambda: (isenabled(), gc.enable())[0])
    gc.disable()
    try:
        engine.annotate("銀行")
        assert isenabled()
    finally:
        gc.enable()
