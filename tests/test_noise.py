from random import Random

import pytest
from shunshou.benchmarks import noise, read_clauses

TEXTS = """我們明天早上一起去吃早餐 這個問題已經解決了 請問附近有沒有便利商店 今天的會議改到下午三點
謝謝你幫我這麼多忙 週末想去山上走一走 老師說下星期要考試 這家餐廳的牛肉麵很好吃 記得出門之前把窗戶關好
公司最近正在招募工程師 颱風過後蔬菜價格上漲 我覺得這部電影非常精彩"""


@pytest.fixture
def clauses(engine):
    return [(text, engine.read(text).split()) for text in TEXTS.split()]


def test_slips_are_seeded_and_come_at_their_rate():
    typed = [noise.with_slips(["ㄕㄥˋ"], random) for random in [Random(1)] for _ in range(4000)]
    assert 160 < sum(keys != "g/4" for keys in typed) < 240
    assert {"n/4", "gp4", "g/3", "/g4", "h/4"} <= set(typed)
    assert noise.with_slips(["ㄕㄥˋ"] * 99, Random(1)) == noise.with_slips(["ㄕㄥˋ"] * 99, Random(1))


def test_scoring():
    assert [len(noise.wrong_places(guess, "台灣人")) for guess in ("臺灣人", "台彎人", "ㄊㄞ灣人", "")] == [0, 1, 1, 3]


def test_fuzzy_removes_most_of_what_slips_add(engine, clauses):
    report = noise.measure_fuzzy(engine, clauses * 3, rate=0.15)
    assert report.noisy > report.clean + 20
    assert report.removed >= 0.7
    assert report.harm <= 0


@pytest.mark.parametrize("layout", ["daqian", "hsu"])
def test_mixed_leaves_numbers_and_english_as_typed(engine, clauses, layout):
    report = noise.measure_mixed(engine, clauses, layout=layout, count=25)
    assert sum(report.right.values()) / len(report.right) >= 0.93, report
    assert report.harm <= 0


def test_clauses_from_a_file_are_measured_as_their_text(engine):
    clauses = read_clauses(first=10)
    pairs = [(clause.text, clause.syllables) for clause in clauses]
    assert noise.measure_fuzzy(engine, clauses) == noise.measure_fuzzy(engine, pairs)


def test_a_habit_makes_its_slip_cheaper_but_exact_input_still_wins(engine, clauses):
    def slip_score():
        session = engine.session(fuzzy=True)
        for key in "ru/ wu0 ":
            session.press(key)
        buffer = session._editor.lattice
        cost = sum(step.prefix.cost for step in buffer.best_path())
        assert session.commit() == "今天"
        return cost

    costs = [slip_score() for _ in range(40)]
    assert costs[0] < costs[-1] < 0
    assert noise.preedits(engine, ["ru/ ru4", "vu/4ek6"], fuzzy=True) == ["經濟", "性格"]
    keys = [noise.keys_for(syllables) for _, syllables in clauses]
    assert noise.preedits(engine, keys, fuzzy=True) == noise.preedits(engine, keys)
