import random
import subprocess
import sys
import time

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from shunshou.engine import Engine
from shunshou.engine.completion import phonetic, store
from shunshou.engine.completion.clustering import clusters
from shunshou.engine.completion.collection import Collection
from shunshou.engine.completion.cues import cue_lengths
from shunshou.engine.completion.fm_index import DEPTH, Index
from shunshou.engine.completion.retrieval import Retriever
from typist import keys_of, type_reading

THANKS = "感謝您的來信，我們會盡快處理。"
LETTERS = (THANKS + "您的訂單將於星期一出貨。您的訂單將於星期二出貨。您的訂單將於星期五出貨。\n") * 5
quick = settings(max_examples=150, deadline=None, derandomize=True, database=None)


def stored(engine):
    return dict(engine.profile.sentences.all())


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


@pytest.mark.parametrize(
    "secret",
    [
        "0912-345-678",
        "(02) 2345 6789",
        "A123456789",
        "０９１２３４５６７８",
        "amy@example.com",
        "密碼：x9!k",
        "零九一二三四五六七八",
    ],
)
def test_documents_lose_sentences_with_identifiers(engine, secret):
    learned = engine.learn_text(f"請記下{secret}這個資料。會議在2024-03-05的09:30-12:00舉行。")
    assert learned == (1, 1 + secret.count("!"))
    assert list(stored(engine)) == ["會議在2024-03-05的09:30-12:00舉行。"]


def test_control_characters_are_never_proposed(engine):
    engine.learn_text("感謝您的來信\x1b[2J請再等候\n" * 5)
    assert engine.complete("感謝您的")[0].text == "來信"


@pytest.mark.parametrize(
    "commits", [[THANKS], ["感謝您的來信，", "我們會盡快處理。"], ["感謝您的來信，我們會盡快處理"]]
)
def test_a_typed_sentence_is_stored_the_second_time(engine, commits):
    enter(engine.session(), *commits)
    assert stored(engine) == {}
    assert all(name.isascii() for name in engine.profile.seen.all())
    enter(engine.session(), *commits)
    assert stored(engine) == {"".join(commits): 2}


def test_a_sentence_committed_word_by_word_is_stored_whole(engine):
    for _ in range(2):
        enter(engine.session(), "我們", "會", "盡快", "處理。")
    assert stored(engine) == {"我們會盡快處理。": 2}


@pytest.mark.parametrize("commits", [["驗證碼是4821請輸入。"], ["我的代號是", "ab", "請記住。"]])
def test_typed_digits_and_letters_are_never_stored(engine, commits):
    for _ in range(3):
        enter(engine.session(), *commits)
    assert stored(engine) == {}


@pytest.mark.parametrize("option", ["learn", "complete"])
def test_storing_can_be_switched_off(engine, option):
    enter(engine.session(**{option: False}), THANKS, THANKS)
    assert stored(engine) == {}


def test_backspace_takes_a_sentence_back(engine):
    session = engine.session()
    enter(session, THANKS, THANKS)
    session.press("Backspace")
    assert stored(engine) == {}


def test_the_applications_text_is_never_stored(engine):
    for _ in range(2):
        session = engine.session()
        session.set_context("病歷上寫著，")
        enter(session, "請按時回診。")
    assert stored(engine) == {"請按時回診。": 2}


def test_forgetting_reaches_other_engines_and_lasts(tmp_path):
    with Engine(tmp_path / "me") as one, Engine(tmp_path / "me") as other:
        one.learn_text(LETTERS)
        assert other.complete("感謝您的")
        one.forget("盡快處理")
        one.learn_text(LETTERS)
        assert other.complete("感謝您的來信，我們") == []


def test_the_least_repeated_go_at_the_limit(engine, monkeypatch):
    monkeypatch.setattr(store, "MAX_SENTENCES", 10)
    engine.learn_text(THANKS * 2 + "".join(f"這是第{number}句話。" for number in range(20)))
    assert THANKS in stored(engine)
    assert len(stored(engine)) == 9


def test_a_large_store_is_indexed_in_the_background_and_added_to(engine):
    chance = random.Random(0)
    engine.learn_text(LETTERS + "。".join("".join(chance.choices("山水花鳥風雲雨雪", k=20)) for _ in range(400)))
    deadline = time.monotonic() + 30
    while not (shown := type_reading(engine.session(), "ㄍㄢˇ ㄒㄧㄝˋ ㄋㄧㄣˊ ㄉㄜ˙ ㄌㄞˊ").completion):
        assert time.monotonic() < deadline
    assert shown.startswith("信，")
    engine.learn_text("祝您有美好的一天。" * 5)
    assert engine.complete("祝您有")[0].text.startswith("美好")
    assert engine.complete("感謝您的來")[0].text.startswith("信，")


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


def test_only_a_cue_starts_a_search_and_only_once(taught, monkeypatch):
    searched, leads = [], phonetic.leads
    monkeypatch.setattr(phonetic, "leads", lambda *given: searched.append(given[2]) or leads(*given))
    type_reading(taught.session(), "ㄐㄧㄣ ㄊㄧㄢ ㄊㄧㄢ ㄑㄧˋ ㄏㄣˇ ㄏㄠˇ")
    assert searched == []
    assert type_reading(taught.session(), "ㄍㄢˇ ㄒㄧㄝˋ ㄋㄧㄣˊ ㄉㄜ˙").completion
    assert len(searched) <= 4


def test_a_sentence_forgotten_inside_a_syllable_is_not_proposed(taught):
    session = taught.session()
    assert type_reading(session, "ㄍㄢˇ ㄒㄧㄝˋ ㄋㄧㄣˊ ㄉㄜ˙").completion
    taught.forget("盡快處理")
    assert session.press("x").completion == ""


def test_a_long_proposal_is_cut(engine):
    sentence = "感謝您的來信，我們已經收到您寄來的表格與照片，會在三個工作天之內請專人回覆，請耐心等候通知。"
    engine.learn_text(sentence * 50)
    best, longest = engine.complete(sentence[:4])
    assert 8 <= len(best.text) <= 16 < len(longest.text)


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


def test_nothing_slow_is_imported_without_sentences():
    code = "import sys, shunshou.engine as e; e.Engine().convert_keys('su3cl3'); sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


@quick
@given(st.lists(st.text("甲乙𠀀", min_size=1, max_size=30), min_size=1, max_size=8), st.data())
def test_the_index_counts_as_a_scan_does(sentences, data):
    run = data.draw(st.sampled_from(sentences))[data.draw(st.integers(0, 5)) :][:DEPTH] or "丙"
    index = Index(sentences, np.arange(1, len(sentences) + 1)[:, None])
    expected = sum(n for n, text in enumerate(sentences, 1) for at in range(len(text)) if text.startswith(run, at))
    assert index.weigh(index.ranges(run))[-1, len(run), 0] == expected


@quick
@given(st.dictionaries(st.text("甲乙丙𠀀a ，", min_size=1, max_size=30), st.integers(1, 4), min_size=1, max_size=8))
def test_the_filter_misses_no_cue(counts):
    found = Collection(counts)
    assert all(found.written.end(found.text * 2 + found.text[: at + 1]) for at in np.flatnonzero(cue_lengths(found)))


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


def test_clusters_gather_like_sentences():
    orders = {(*"您的訂單將於本週出貨請留意", day): 4 for day in "一二三"} | {tuple("您的訂單將於本週出貨請留意"): 9}
    found = clusters(orders | {tuple(THANKS): 10, tuple("祝好"): 1})
    assert [("".join(c.sentence), c.size) for c in found][:1] == [("您的訂單將於本週出貨請留意", 21)]
    assert "".join(found[1].sentence) == THANKS
    assert sum(c.size for c in found) == 32


def test_a_sentence_may_have_the_name_of_a_note(tmp_path):
    for _ in range(2):
        with Engine(tmp_path / "profile") as engine:
            engine.learn_text("salt\npepper")
            assert engine.warning is None
    with Engine(tmp_path / "profile") as engine:
        assert store.counts_in(engine.profile) == {"salt": 2, "pepper": 2}
