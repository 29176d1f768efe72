import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from shunshou.dicts.polyphones import table
from shunshou.dicts.syllables import parse_reading
from shunshou.engine import Engine, Token

SENTENCES = (Path(__file__).parent / "data" / "polyphones.txt").read_text("utf-8").splitlines()[1:]


def misread(engine, marked):
    parts = re.split(r"\((.+?)\)", marked)
    tokens = engine.annotate("".join(parts[::2]))
    syllables = [syllable for token in tokens for syllable in token.reading or [""] * len(token.text)]
    return [syllables[len("".join(parts[:at:2])) - 1] for at in range(1, len(parts), 2)] != parts[1::2]


def test_polyphones_are_read_in_context(engine):
    assert [marked for marked in SENTENCES if misread(engine, marked)] == []


def test_every_rule_is_well_formed():
    for word, rules in table().rules.items():
        assert len(rules.reading_at(word, 0, len(word))) in (0, len(word))
        for reading in filter(None, [rules.usual, *[row[0] for row in rules.rows + rules.senses]]):
            assert len(parse_reading(" ".join(reading))) == len(word)
    for char, corrections in table().corrections.items():
        assert all(parse_reading(syllable) == (syllable,) for syllable, _ in corrections)
        assert table().corrections_of(char).keys() <= {0}


def test_every_stand_in_is_a_word(engine):
    texts = [text for rules in table().rules.values() for _, _, stand_ins in rules.senses for text in stand_ins]
    assert [text for text in texts if not engine.readings(text)] == []


def test_tokens_have_readings_and_offsets(engine):
    assert engine.annotate("ATM在銀行。") == [
        Token("ATM", (), 0),
        Token("在", ("ㄗㄞˋ",), 3),
        Token("銀行", ("ㄧㄣˊ", "ㄏㄤˊ"), 4),
        Token("。", (), 6),
    ]


@pytest.mark.parametrize(
    "whole",
    ["iPhone", "2027", "3.14", "2,400", "10:30", "don't", "COVID-19", "café", "２０２７", "a@b.tw", "👩🏽\u200d💻"],
)
def test_latin_words_numbers_and_emoji_stay_whole(engine, whole):
    assert engine.segment(f"買{whole}.") == ["買", whole, "."]


@pytest.mark.parametrize("cut", ["這間/教室", "他/挑著/擔子", "把/衣服/晒乾", "安達曼海/的/風"])
def test_a_phrase_that_only_helps_typing_gives_way_to_words(engine, cut):
    text = cut.replace("/", "")
    assert engine.segment(text) == [token.text for token in engine.annotate(text)] == cut.split("/")


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.text(st.sampled_from("我得走了長行銀為 a1.-\n，ㄅ\ud800😀𠮷"), max_size=20))
def test_tokens_join_to_any_text(text):
    with Engine() as engine:
        tokens = engine.annotate(text)
    assert "".join(token.text for token in tokens) == text
    assert all(text.startswith(token.text, token.start) for token in tokens)
    assert all(len(token.reading) in (0, len(token.text)) for token in tokens)


def test_a_saved_reading_overrules_the_rules(engine):
    engine.add_phrase("都會", "ㄉㄨ ㄎㄨㄞˋ")
    assert engine.read("都會") == "ㄉㄨ ㄎㄨㄞˋ"


def test_a_phrase_is_saved_under_its_reading_in_context(engine):
    engine.add_phrase("曾先生豆花")
    assert engine.convert("ㄗㄥ ㄒㄧㄢ ㄕㄥ ㄉㄡˋ ㄏㄨㄚ") == "曾先生豆花"


def test_tokens_follow_the_profile_as_it_changes(engine):
    def words():
        return [token.text for token in engine.annotate("去拾穗烘豆坊找蕭芷昀")]

    assert "拾穗烘豆坊" not in words()
    for phrase in ("拾穗烘豆坊", "蕭芷昀"):
        engine.add_phrase(phrase)
        assert phrase in words()
    engine.forget("拾穗烘豆坊")
    assert "拾穗烘豆坊" not in words() and "蕭芷昀" in words()
    engine.clear()
    assert "蕭芷昀" not in words()


def test_a_document_teaches_each_word_under_the_readings_that_it_has_there(engine):
    engine.learn_text("但是這座大城是國際都會，人人都會騎車。")
    assert {phrase.reading for phrase in engine.phrases("但是")} == {("ㄉㄢˋ", "ㄕˋ")}
    assert {phrase.reading for phrase in engine.phrases("都會")} == {("ㄉㄨ", "ㄏㄨㄟˋ"), ("ㄉㄡ", "ㄏㄨㄟˋ")}


def test_a_phrase_is_saved_as_it_is_typed_too(engine):
    assert ("ㄇㄧㄥˊ", "ㄗˋ", "ㄆㄞˊ", "ㄉㄧㄢˋ") in engine.add_phrase("名字牌店").readings
