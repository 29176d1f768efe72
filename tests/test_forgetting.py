"""Erasing takes only what was asked for, and all of it."""

from contextlib import closing

import pytest
from shunshou.dicts.codes import code_of
from shunshou.engine import Engine
from shunshou.lm.model import load_model
from shunshou.profiles.entry import ANYWHERE, BLOCKED, LEARNED, Evidence, UserEntry
from shunshou.profiles.forgetting import forget
from shunshou.profiles.profile import Profile
from stores import BRIEF, CODE, NAME, NAME_READING, all_bytes, contents, locked, many, stored, use
from typist import correct, type_reading

MEETING = "我們明天在台北市見面。"


@pytest.fixture
def lexicon():
    return load_model(None).lexicon


def keep(profile, *sentences):
    with profile.changing():
        profile.sentences.add_all(dict.fromkeys(sentences, 2))


@pytest.mark.parametrize(
    ("phrase", "erased", "spared"),
    [
        ("市", [], [MEETING, "這個市很大。"]),
        ("大學", ["我在大學教書。", "大學生說：大學真好。"], ["我是大學生。", "請擴大學習的範圍。"]),
        ("電話", ["請給我您的電話。"], ["請給我您的電話號碼。"]),
        (NAME, [f"我找{NAME}吃飯。", f"陳{NAME}來了。"], ["我想吃飯。"]),
    ],
)
def test_forgetting_takes_the_sentences_that_hold_a_phrase_as_such(engine, phrase, erased, spared):
    keep(engine.profile, *erased, *spared)
    assert engine.forget(phrase) == len(erased)
    assert set(engine.sentences()) == set(spared)


@pytest.mark.parametrize(("reading", "word"), [("ㄕˋ", "市"), ("ㄨㄛˇ ㄇㄣ˙", "我們"), ("ㄇㄧㄥˊ ㄊㄧㄢ", "明天")])
def test_one_key_on_a_built_in_word_costs_no_sentence(engine, reading, word):
    engine.learn_text(MEETING)
    session = engine.session()
    type_reading(session, reading)
    view = session.press("Down")
    while view.page.items[view.page.highlight] != word:
        view = session.press("Down")
    assert word in session.press("Ctrl+Delete").notice
    assert {entry.state for entry in engine.profile.named(word)} == {BLOCKED}
    engine.learn_text("我們明天去台中市玩。")
    assert set(engine.sentences()) == {MEETING, "我們明天去台中市玩。"}


def test_forgetting_spares_unrelated_learning(lexicon):
    profile, strong = Profile(), Evidence(1.0, 5.0, 0)
    contexts = {
        "我": [ANYWHERE, ("", "們"), ("", "想"), ("給", "")],
        "們": [ANYWHERE, ("我", "")],
        "我們家": [ANYWHERE],
        "走": [ANYWHERE, ("我們", ""), ("他", "")],
    }
    with profile.changing():
        profile.put_all([UserEntry(CODE, text, LEARNED, dict.fromkeys(at, strong)) for text, at in contexts.items()])
    forget(profile, "我們", lexicon)
    assert {entry.text: list(entry.evidence) for entry in profile.find(CODE)} == {
        "我": [ANYWHERE, ("", "想"), ("給", "")],
        "我們家": [ANYWHERE],
        "走": [ANYWHERE, ("他", "")],
    }


def test_a_forgotten_phrase_leaves_no_bytes(path):
    with Engine(path) as engine, Engine(path) as other:
        correct(engine, NAME_READING, NAME)
        correct(other, f"ㄨㄛˇ ㄓㄠˇ {NAME_READING} ㄔ ㄈㄢˋ", f"我找{NAME}吃飯")
        keep(engine.profile, f"我找{NAME}吃飯。", "我想吃飯。")
        engine.add_shortcut(f"陳{NAME} 敬上", "sig")
        for first in range(0, 2000, 100):  # so that SQLite moves the rows about
            with engine.profile.changing():
                engine.profile.put_all(many(100, first=first))
        assert NAME.encode() in all_bytes(path)
        engine.forget(NAME)
        remains = all_bytes(path)
        assert not [trace for trace in (*NAME, code_of(tuple(NAME_READING.split()))) if trace.encode() in remains]
        assert other.convert(NAME_READING) != NAME
        assert other.sentences() == {"我想吃飯。": 2}
        assert other.profile.named("吃飯")


def _erase_sentences(profile, _):
    with profile.changing(wait=True):
        profile.sentences.clear()
        profile.scrub()


ERASURES = {
    "clear": lambda profile, _: profile.clear(),
    "forget": lambda profile, lexicon: forget(profile, NAME, lexicon),
    "all sentences": _erase_sentences,
}


@pytest.mark.parametrize("erasure", ERASURES)
@pytest.mark.parametrize("retried", [False, True])
@pytest.mark.parametrize("script", ["BEGIN; SELECT * FROM stamps", "BEGIN EXCLUSIVE"])
def test_an_erasure_that_failed_is_whole_once_it_succeeds(path, lexicon, erasure, retried, script):
    with Engine(path) as running:
        keep(running.profile, f"我找{NAME}吃飯。")
        with locked(path, script):
            profile = Profile(path, BRIEF)
            ERASURES[erasure](profile, lexicon)
            assert "locked" in profile.warning
            if retried:
                profile.close()
        if retried:
            ERASURES[erasure](profile := Profile(path), lexicon)
        profile.close()
        assert profile.warning is None
        assert running.sentences() == {}
        assert NAME.encode() not in all_bytes(path)


@pytest.mark.parametrize("erasure", ["clear", "forget", "delete"])
def test_what_an_engine_could_not_save_does_not_bring_erased_text_back(path, lexicon, erasure):
    use(Profile(path))
    held = Profile(path, BRIEF)
    with locked(path):
        use(held, NAME)
        keep(held, f"我找{NAME}吃飯。")
        with held.changing():
            held.put(held.get(CODE, "媽媽").plus({(NAME, ""): (1.0, 1.0)}, 0))
    erasures = held.erasures
    if erasure == "delete":
        path.unlink()
    else:
        with closing(Profile(path)) as other:
            ERASURES[erasure](other, lexicon)
    use(held)
    assert held.erasures != erasures
    assert contents(held) == stored(path)
    assert NAME.encode() not in all_bytes(path)


def test_clearing_gives_the_space_back(path):
    with closing(Profile(path)) as profile:
        use(profile)
        size = path.stat().st_size
        with profile.changing():
            profile.put_all(many(10_000))
        profile.clear()
    assert path.stat().st_size == size


@pytest.mark.parametrize("erasure", ["forget", "clear", "delete"])
def test_a_text_field_does_not_bring_erased_text_back(path, erasure):
    """Backspace learns the rest of a commit again, and the next commit may finish its sentence."""
    with Engine(path) as engine, Engine(path) as other:
        engine.add_phrase(NAME, NAME_READING)
        session = engine.session()
        for _ in range(2):
            type_reading(session, f"。 ㄨㄛˇ ㄓㄠˇ {NAME_READING} ㄔ ㄈㄢˋ")
            assert NAME in session.commit()
        {"forget": lambda: other.forget(NAME), "clear": other.clear, "delete": path.unlink}[erasure]()
        session.press("Backspace")
        type_reading(session, "ㄇㄧㄢˋ 。")
        session.commit()
        assert engine.convert(NAME_READING) != NAME
    assert not [char for char in NAME if char.encode() in all_bytes(path)]
