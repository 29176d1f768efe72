import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from shunshou.engine import Engine, OptionError
from shunshou.engine.completion.retrieval import Retriever
from typist import keys_of, type_reading

THANKS = "感謝您的來信，我們會盡快處理。"
LETTERS = (THANKS + "您的訂單將於星期一出貨。您的訂單將於星期二出貨。您的訂單將於星期五出貨。\n") * 5
quick = settings(max_examples=60, deadline=None, derandomize=True, database=None)


def enter(session, *commits):
    for text in commits:
        session.reconvert(text)
        assert session.commit() == text


@pytest.fixture
def taught(engine):
    engine.learn_text(LETTERS)
    return engine


def test_completes_from_the_start_and_from_the_middle(taught):
    assert taught.complete("感謝您的")[0].text == "來信，我們會盡快處理。"
    assert taught.complete("前一句。不好意思，我們會盡")[0].text.startswith("快處")
    assert (
        taught.complete("今天天氣") == taught.complete("") == taught.complete(THANKS) == taught.complete("\ud800") == []
    )


def test_stops_where_the_sentences_part(taught):
    text, confidence = taught.complete("您的訂單")[0]
    assert text == "將於星期"
    assert 0.6 < confidence < 1


def test_control_characters_are_never_proposed(engine):
    engine.learn_text("感謝您的來信\x1b[2J請再等候\n" * 5)
    assert engine.complete("感謝您的")[0].text == "來信"


@pytest.mark.parametrize(
    "commits", [[THANKS], ["感謝您的來信，", "我們會盡快處理。"], ["感謝您的來信，我們會盡快處理"]]
)
def test_a_typed_sentence_is_stored_the_second_time(engine, commits):
    enter(engine.session(), *commits)
    assert engine.sentences() == {}
    enter(engine.session(), *commits)
    assert engine.sentences() == {"".join(commits): 2}


def test_a_sentence_committed_word_by_word_is_stored_whole(engine):
    for _ in range(2):
        enter(engine.session(), "我們", "會", "盡快", "處理。")
    assert engine.sentences() == {"我們會盡快處理。": 2}


@pytest.mark.parametrize("option", ["learn", "complete"])
def test_storing_can_be_switched_off(engine, option):
    enter(engine.session(**{option: False}), THANKS, THANKS)
    assert engine.sentences() == {}


def test_backspace_takes_a_sentence_back(engine):
    session = engine.session()
    enter(session, THANKS, THANKS)
    session.press("Backspace")
    assert engine.sentences() == {}


def test_the_applications_text_is_never_stored(engine):
    for _ in range(2):
        session = engine.session()
        session.set_context("病歷上寫著，")
        enter(session, "請按時回診。")
    assert engine.sentences() == {"請按時回診。": 2}


def test_forgetting_reaches_other_engines_and_lasts(tmp_path):
    with Engine(tmp_path / "me") as one, Engine(tmp_path / "me") as other:
        one.learn_text(LETTERS)
        assert other.complete("感謝您的")
        one.forget("盡快處理")
        one.learn_text(LETTERS)
        assert other.complete("感謝您的來信，我們") == []


@pytest.mark.parametrize(
    ("keys", "options"),
    [
        (keys_of("ㄍㄢˇ ㄒㄧㄝˋ ㄋㄧㄣˊ ㄉㄜ˙"), {}),
        (keys_of("ㄍㄢˇ ㄒㄧㄝˋ ㄋㄧㄣˊ ㄉㄜ˙") + "x", {}),  # an unfinished syllable
        ("evs2x", {"toneless": True}),  # ㄍㄒㄋㄉㄌ
    ],
)
def test_tab_accepts(taught, keys, options):
    session = taught.session(**options)
    for key in keys:
        view = session.press(key)
    assert view.completion
    session.press("Tab")
    assert session.commit() == THANKS


def test_a_syllable_that_disagrees_hides_the_proposal(taught):
    session = taught.session()
    type_reading(session, "ㄍㄢˇ ㄒㄧㄝˋ ㄋㄧㄣˊ ㄉㄜ˙")
    assert session.press("1").completion == ""


def test_a_wrong_homophone_finds_the_sentence(taught):
    session = taught.session()
    type_reading(session, "ㄍㄢˇ ㄒㄧㄝˋ")
    session.choose(next(c for c in session.candidates(0) if len(c.text) == 1 and c.text != "感"))
    assert type_reading(session, "ㄋㄧㄣˊ ㄉㄜ˙").completion
    session.press("Tab")
    assert session.commit() == THANKS


def test_sounds_find_the_middle_of_a_sentence(engine):
    engine.learn_text("請通知陳宜均小姐到櫃檯領取包裹。" * 5)
    session = engine.session()
    type_reading(session, "ㄊㄧㄥ ㄕㄨㄛ ㄔㄣˊ ㄧˊ ㄐㄩㄣ")
    session.choose(next(c for c in session.candidates(4) if c.text == "軍"))
    type_reading(session, "ㄒㄧㄠˇ")
    session.press("Tab")
    assert session.commit().startswith("聽說陳宜均小姐到")


def test_ignored_proposals_back_off_and_return(taught):
    session, shown = taught.session(learn=False), []
    for _ in range(12):
        shown.append(bool(type_reading(session, "ㄍㄢˇ ㄒㄧㄝˋ ㄋㄧㄣˊ ㄉㄜ˙").completion))
        type_reading(session, "。")
        session.commit()
    assert "".join("x" if each else "." for each in shown) == "xxxx.x..x..."


def test_a_sentence_forgotten_inside_a_syllable_is_not_proposed(taught):
    session = taught.session()
    assert type_reading(session, "ㄍㄢˇ ㄒㄧㄝˋ ㄋㄧㄣˊ ㄉㄜ˙").completion
    taught.forget("盡快處理")
    assert session.press("x").completion == ""


def test_a_long_proposal_is_cut(engine):
    sentence = "感謝您的來信，我們已經收到您寄來的表格與照片，會在三個工作天之內請專人回覆，請耐心等候通知。"
    engine.learn_text(sentence * 50)
    best, longest = engine.complete(sentence[:4])
    assert 8 <= len(best.text) <= 24 < len(longest.text)


def test_a_program_that_types_at_once_gets_its_proposal():
    keys = keys_of("ㄍㄢˇ ㄒㄧㄝˋ ㄋㄧㄣˊ ㄉㄜ˙")
    code = f"""
from shunshou.engine import Engine
session = Engine().session()
for _ in range(3):
    session.reconvert({THANKS!r}), session.commit()
assert [session.press(key) for key in {keys!r}][-1].completion
"""
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


terms = st.lists(st.sampled_from("abcdefg"), min_size=1, max_size=7).map(tuple)


@quick
@given(st.dictionaries(terms, st.integers(1, 3), max_size=25), terms)
def test_retrieval_equals_the_exhaustive_scan(counts, fragment):
    retriever = Retriever(counts)
    assert retriever.best(fragment) == retriever.scan(fragment)


def test_retrieval_stops_early_at_the_commonest_match():
    retriever = Retriever({("今天", "天氣", str(number)): number for number in range(1, 500)})
    assert retriever.complete(("今天", "天氣")) == ("499", 1.0)
    assert retriever.compared == 1


def test_clusters_gather_like_sentences(engine):
    order = "您的訂單將於本週出貨請留意"
    engine.learn_text("\n".join([order + day for day in "甲乙丙" * 4] + [order] * 9 + [THANKS] * 10 + ["祝您順心"]))
    assert engine.clusters()[0].sentence == order
    assert engine.clusters()[0].size > 9
    assert engine.clusters()[1].sentence == THANKS
    assert sum(cluster.size for cluster in engine.clusters()) == 32


def test_an_unknown_method_is_refused(taught):
    with pytest.raises(OptionError, match="retrieval"):
        taught.complete("感謝您的", "guess")


def test_a_sentence_typed_once_is_known_after_a_restart(tmp_path):
    for expected in ({}, {THANKS: 2}):
        with Engine(tmp_path / "me") as engine:
            enter(engine.session(), THANKS)
            assert engine.sentences() == expected


def test_a_sentence_typed_three_times_comes_first_by_its_initials(engine):
    for _ in range(3):
        enter(engine.session(), "今晚吃火鍋")
    assert engine.convert_keys("rjtce", toneless=True) == "今晚吃火鍋"


def test_completing_loads_no_numpy_and_starts_no_thread(tmp_path):
    with Engine(tmp_path / "me") as engine:
        engine.learn_text(LETTERS)
    code = f"""
import sys, threading
from shunshou.engine import Engine
session = Engine(sys.argv[1]).session()
assert [session.press(key) for key in {keys_of("ㄍㄢˇ ㄒㄧㄝˋ ㄋㄧㄣˊ ㄉㄜ˙")!r}][-1].completion
assert "numpy" not in sys.modules and threading.active_count() == 1
"""
    assert subprocess.run([sys.executable, "-c", code, tmp_path / "me"], check=False).returncode == 0
