"""What the user model learns beyond single corrections, and what it must never store."""

import random
import re

import pytest
from shunshou.benchmarks import read_clauses
from shunshou.benchmarks.user_model_fitting import START, Writer
from shunshou.engine import Engine
from shunshou.lm.model import load_model
from shunshou.profiles.entry import ANYWHERE, EPOCH, LEARNED, Evidence, UserEntry, migrated
from typist import correct, keys_of, type_reading

CLAUSES = [(" ".join(clause.syllables), clause.text) for clause in read_clauses(first=60)]


def texts(engine):
    return {phrase.text for phrase in engine.phrases()}


def offered(engine, reading):
    session = engine.session(learn=False)
    type_reading(session, reading)
    return [candidate.text for candidate in session.candidates(0)]


@pytest.mark.parametrize(
    ("name", "reading"),
    [("蔡芯妤", "ㄘㄞˋ ㄒㄧㄣ ㄩˊ"), ("林珈濠", "ㄌㄧㄣˊ ㄐㄧㄚ ㄏㄠˊ"), ("歐陽璟霈", "ㄡ ㄧㄤˊ ㄐㄧㄥˇ ㄆㄟˋ")],
)
def test_a_full_name_teaches_the_given_name(tmp_path, name, reading):
    given = " ".join(reading.split()[-2:])
    with Engine(tmp_path / "me") as engine:
        assert engine.convert(given) != name[-2:]
        correct(engine, reading, name)
    with Engine(tmp_path / "me") as engine:
        assert engine.convert(given) == name[-2:]
        assert engine.convert(given + " ㄋㄧˇ ㄏㄠˇ") == name[-2:] + "你好"
        assert engine.convert("ㄨㄛˇ ㄨㄣˋ " + given + " ㄧㄠˋ ㄅㄨˊ ㄧㄠˋ") == f"我問{name[-2:]}要不要"


def test_a_full_name_teaches_the_surname_before_a_title(engine):
    correct(engine, "ㄓㄤ ㄒㄧㄣ ㄩˊ", "章芯妤")
    assert engine.convert("ㄓㄤ ㄒㄧㄠˇ ㄐㄧㄝˇ") == "章小姐"
    assert engine.convert("ㄧˋ ㄓㄤ ㄓˇ") == "一張紙"


def test_a_given_name_leaves_a_common_word_alone(engine):
    correct(engine, "ㄔㄣˊ ㄕˊ ㄐㄧㄢ", "陳實堅")
    assert engine.convert("ㄨㄛˇ ㄇㄟˊ ㄧㄡˇ ㄕˊ ㄐㄧㄢ") == "我沒有時間"
    assert "實堅" in offered(engine, "ㄕˊ ㄐㄧㄢ")[:9]


def test_words_often_typed_together_become_one_candidate_that_initials_find(tmp_path):
    reading = "ㄐㄧㄣ ㄨㄢˇ ㄔ ㄏㄨㄛˇ ㄍㄨㄛ"
    with Engine(tmp_path / "me") as engine:
        for _ in range(3):
            assert "今晚吃火鍋" not in texts(engine)
            correct(engine, reading, "今晚吃火鍋", complete=False)
    with Engine(tmp_path / "me") as engine:
        assert offered(engine, reading)[0] == "今晚吃火鍋"
        assert engine.convert("ㄐㄨㄔㄏㄍ", toneless=True) == "今晚吃火鍋"


def test_a_forgotten_phrase_is_not_put_together_again(engine):
    engine.forget("今晚吃火鍋")
    for _ in range(4):
        correct(engine, "ㄐㄧㄣ ㄨㄢˇ ㄔ ㄏㄨㄛˇ ㄍㄨㄛ", "今晚吃火鍋")
    assert "今晚吃火鍋" not in texts(engine)


@pytest.mark.parametrize(
    ("picked", "carried"),
    [
        (["臺灣", "臺中"], ["臺北", "我住在臺南"]),
        (["妳好", "妳在哪裡"], ["我很想妳", "妳們要去嗎"]),
        (["記錄片", "會議記錄"], ["通話記錄"]),
        (["紀錄下來", "我會紀錄"], ["請幫我紀錄"]),
    ],
)
def test_a_spelling_habit_carries_over(tmp_path, picked, carried):
    with Engine(tmp_path / "me") as engine:
        for text in picked:
            correct(engine, engine.read(text), text)
    with Engine(tmp_path / "me") as engine:
        assert [engine.convert(engine.read(text)) for text in carried] == carried


def test_one_pick_makes_no_habit_for_someone_who_writes_both_spellings(engine):
    for text in ["請幫我記錄", "先記錄下來"]:
        correct(engine, engine.read(text), text)
    correct(engine, engine.read("我會紀錄"), "我會紀錄")
    assert engine.convert(engine.read("我會紀錄")) == "我會紀錄"
    assert engine.convert(engine.read("用手機記錄生活")) == "用手機記錄生活"


def test_a_much_used_word_does_not_hide_one_that_fits_far_better(engine):
    for text in ["工作經驗", "經驗很重要", "我沒有經驗", "分享經驗"] * 2:
        correct(engine, engine.read(text), text)
    assert engine.convert(engine.read("令人驚艷的表現")) in ("令人驚艷的表現", "令人驚豔的表現")


def test_what_is_recent_survives_a_restart(tmp_path):
    with Engine(tmp_path / "me") as engine:
        correct(engine, "ㄔㄥˊ ㄕˋ ㄇㄚˇ", "程式碼")
        correct(engine, "ㄒㄧㄝˇ ㄔㄥˊ ㄕˋ", "寫程式")
        before = engine.explain("ㄒㄧㄝˇ"), engine.explain("程式碼")
    with Engine(tmp_path / "me") as engine:
        gains = [[(word.text, word.profile) for word in found[0].homophones if word.state] for found in before]
        for query, earlier in zip(["ㄒㄧㄝˇ", "程式碼"], gains, strict=True):
            now = {word.text: word.profile for word in engine.explain(query)[0].homophones}
            assert all(0 < now[text] <= gain for text, gain in earlier)
        assert any(gains)


def test_a_sentence_typed_once_leaves_no_neighbours_and_no_date_of_its_own(engine):
    session = engine.session()
    for reading, _ in CLAUSES:
        type_reading(session, reading)
        session.commit()
    entries = engine.profile.entries()
    assert len(entries) > 100
    assert {context for entry in entries for context in entry.evidence if context[0] or not context[1]} == {ANYWHERE}
    assert {found.clock for entry in entries for found in entry.evidence.values()} == {0}


def test_no_number_can_be_read_from_what_is_learned(engine):
    rng = random.Random(3)
    for _ in range(5):
        number = "".join(rng.choices("一二三四五六七八九零", k=6))
        for text in [f"密碼是{number}", number[:3], number[3:]] * 3:
            correct(engine, engine.read(text), text)
    stored = [left + entry.text + right for entry in engine.profile.entries() for left, right in entry.evidence]
    assert stored
    assert not [
        text for text in [*stored, *engine.profile.biases.all()] if re.search("[一二三四五六七八九零]{4}", text)
    ]


def test_an_entry_of_the_first_format_keeps_its_corrections_and_loses_its_order():
    old = {
        ANYWHERE: Evidence(0.5, 3.0, EPOCH + 17),
        ("上週", ""): Evidence(0.0, 1.0, 17),
        ("五八", "."): Evidence(1.2, 1.0, 9),
    }
    assert migrated(UserEntry("code", "確診", LEARNED, old)).evidence == {
        ANYWHERE: Evidence(0.5, 3.0, EPOCH),
        ("0", "."): Evidence(4.2, 0.0, 0),
    }


def test_the_history_holds_totals(engine):
    correct(engine, "ㄋㄧˇ ㄏㄠˇ", "你好")
    correct(engine, "ㄍㄨㄥ ㄕˋ", "宮室")
    assert (sum(week.characters for week in engine.history()), sum(week.corrections for week in engine.history())) == (
        4,
        1,
    )


def test_reading_changes_nothing(engine):
    correct(engine, "ㄊㄚ", "她")
    reading = "ㄊㄚ ㄇㄧㄥˊ ㄊㄧㄢ ㄏㄨㄟˋ ㄌㄞˊ"
    assert {text for _ in range(30) for text in (engine.convert(reading), engine.convert_keys(keys_of(reading)))} == {
        "她明天會來"
    }


def test_the_fitting_code_counts_what_learning_mends():
    clause = read_clauses(first=1)[0]._replace(words=("宮室",), syllables=("ㄍㄨㄥ", "ㄕˋ"))
    outcome = Writer(load_model(), [clause] * 3).outcome(START)
    assert outcome.broken == 0 < outcome.mended == outcome.wrong * 2 / 3
