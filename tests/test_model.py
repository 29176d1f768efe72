"""The shipped model: what it converts unaided, and what a damaged one does."""

import shutil

import pytest
from shunshou.dicts.codes import code_of, reading_of
from shunshou.engine import Engine, ModelError
from shunshou.lm import model
from typist import type_reading


@pytest.mark.parametrize(
    ("reading", "text"),
    [
        ("ㄨㄛˇ ㄇㄣ˙ ㄇㄧㄥˊ ㄊㄧㄢ ㄗㄞˋ ㄐㄧㄢˋ", "我們明天再見"),
        ("ㄨㄛˇ ㄗㄞˋ ㄐㄧㄚ ㄌㄧˇ", "我在家裡"),
        ("ㄆㄠˇ ㄉㄜ˙ ㄏㄣˇ ㄎㄨㄞˋ", "跑得很快"),
        ("ㄏㄨㄚ", "花"),  # not 化, whose count belongs to another reading
        ("ㄧˋ ㄑㄧˇ", "一起"),
        ("ㄧ ㄑㄧˇ", "一起"),
        ("ㄅㄨˊ ㄕˋ", "不是"),
        ("ㄅㄨˋ ㄕˋ", "不是"),
        ("ㄋㄚˋ ㄍㄜˋ ㄨㄟˋ ㄓˋ", "那個位置"),
        ("ㄋㄚˋ ㄍㄜ˙ ㄨㄟˋ ㄓˋ", "那個位置"),
        ("ㄕㄣˊ ㄇㄛ˙", "什麼"),
        ("ㄨㄛˇ ㄇㄣˊ", "我們"),
        ("ㄋㄧˇ ㄏㄢˋ ㄨㄛˇ", "你和我"),
        ("ㄧˋ ㄙ˙", "意思"),
        ("ㄍㄨㄥ ㄈㄨ˙", "功夫"),
        ("ㄏㄞˊ ㄗˇ", "孩子"),
        ("ㄒㄩㄝˇ ㄧㄚ", "血壓"),
        ("ㄊㄞˊ ㄨㄢ", "台灣"),
        ("ㄨㄟˋ ㄕㄣˊ ㄇㄜ˙", "為什麼"),
        ("ㄍㄤ ㄘㄞˊ", "剛才"),
        ("ㄌㄨˋ ㄒㄧㄢˋ", "路線"),
        ("ㄋㄧㄤˊ ㄐㄧㄚ", "娘家"),
    ],
)
def test_readings_that_people_type_give_taiwans_forms(engine, reading, text):
    assert engine.convert(reading) == text


@pytest.mark.parametrize(
    ("reading", "text"),
    [
        ("ㄔㄨˋ ㄌㄧˇ", "處理"),
        ("ㄐㄧㄠˋ ㄕˇ", "教室"),
        ("ㄅㄢˋ ㄍㄨㄥ ㄕˇ", "辦公室"),
        ("ㄚ ㄇㄚˋ", "阿嬤"),
        ("ㄣˇ ㄣˇ", "嗯嗯"),
        ("ㄊㄨˊ ㄕㄨˋ ㄍㄨㄢˇ", "圖書館"),  # no habit: a slip of one tone
        ("ㄉㄧㄢˋ ㄋㄠˊ", "電腦"),
        ("ㄙˋ ㄕˊ ㄅㄚ ㄒㄧㄤˋ ㄙㄢ ㄏㄠˋ", "四十八巷三號"),
    ],
)
def test_words_as_people_say_them(engine, reading, text):
    assert engine.convert(reading) == text


def test_the_surname_is_right_in_names_that_the_lexicon_lacks(engine):
    surnames = {"蔡": "ㄘㄞˋ", "曾": "ㄗㄥ", "廖": "ㄌㄧㄠˋ", "鄭": "ㄓㄥˋ", "邱": "ㄑㄧㄡ", "謝": "ㄒㄧㄝˋ"}
    right = [
        engine.convert(f"{before} {reading} {given}")[-3] == surname
        for surname, reading in surnames.items()
        for given in ("ㄒㄧㄣ ㄩˊ", "ㄆㄧㄣˇ ㄖㄨㄥˊ", "ㄅㄛˊ ㄒㄩㄣ", "ㄩˇ ㄊㄨㄥˊ")
        for before in ("", "ㄑㄧㄥˇ ㄓㄨㄢˇ ㄍㄠˋ")
    ]
    assert sum(right) >= 0.9 * len(right)


def test_the_lexicon_marks_standard_readings_rare_forms_and_surnames():
    lexicon = model.load_model().lexicon
    for text, standard in [
        ("怎麼", "ㄗㄣˇ ㄇㄜ˙"),
        ("不是", "ㄅㄨˋ ㄕˋ"),
        ("一起", "ㄧ ㄑㄧˇ"),
        ("教室", "ㄐㄧㄠˋ ㄕˋ"),
    ]:
        first, *others = lexicon.readings(text)
        assert first.standard and " ".join(reading_of(first.code)) == standard
        assert others and not any(word.standard for word in others)
    words = lexicon.find(code_of(("ㄨㄟˊ",))).words(-1)
    assert [word.rare for word in words] == sorted(word.rare for word in words)
    assert {word.text for word in words if word.rare} & {*"為圍爲围"} == {*"爲围"}
    assert [reading_of(word.code) for word in lexicon.surnames("曾")] == [("ㄗㄥ",)]
    assert lexicon.surnames("歐陽") and not lexicon.surnames("很")
    assert lexicon.readings("咖啡")[0].frequency > lexicon.common_floor > lexicon.readings("饕餮")[0].frequency


def test_official_spellings_are_on_offer(engine):
    session = engine.session()
    type_reading(session, "ㄊㄞˊ ㄨㄢ")
    assert [candidate.text for candidate in session.candidates(0)[:2]] == ["台灣", "臺灣"]


def test_every_character_of_big5_is_a_candidate_under_each_of_its_readings(engine):
    pairs = (bytes([lead, trail]) for lead in range(0xA4, 0xFA) for trail in [*range(0x40, 0x7F), *range(0xA1, 0xFF)])
    characters = {char for pair in pairs if len(char := pair.decode("big5", "ignore")) == 1 and "一" <= char <= "鿿"}
    assert len(characters) > 13_000
    lexicon, wanted = model.load_model().lexicon, {}
    for char in characters:
        assert lexicon.readings(char), char
        for word in lexicon.readings(char):
            wanted.setdefault(reading_of(word.code)[0], set()).add(char)
    session = engine.session()
    for syllable, chars in wanted.items():
        type_reading(session, syllable)
        assert chars <= {candidate.text for candidate in session.candidates(0)}, syllable
        session.reset()


def test_committed_text_is_the_context_of_the_next(engine):
    session = engine.session(learn=False)
    for before, wanted in [("ㄨㄛˇ ㄇㄣ˙", "是"), ("ㄇㄟˊ ㄕㄣˊ ㄇㄜ˙ ㄉㄚˋ", "事")]:
        type_reading(session, before)
        session.commit()
        assert type_reading(session, "ㄕˋ").preedit == wanted
        session.reset()


def test_readings_are_chosen_in_context(engine):
    assert engine.read("銀行") == "ㄧㄣˊ ㄏㄤˊ"
    assert engine.read("行人 OK，長大") == "ㄒㄧㄥˊ ㄖㄣˊ OK， ㄓㄤˇ ㄉㄚˋ"
    assert engine.read("\ud800好") == "\ud800 ㄏㄠˇ"


@pytest.mark.parametrize("name", [*model.FILES, model.MANIFEST])
def test_a_damaged_or_missing_model_file_is_named(tmp_path, name):
    for file in [*model.FILES, model.MANIFEST]:
        shutil.copy(model.path_in(model.SHIPPED, file), tmp_path)
    with (tmp_path / name).open("r+b") as file:
        file.seek(3 if name.endswith(".txt") else 100_000)
        file.write(b"damage")
    with pytest.raises(ModelError, match=name):
        Engine(model=tmp_path)
    (tmp_path / name).unlink()
    with pytest.raises(ModelError, match=name):
        Engine(model=tmp_path)


def test_forms_that_taiwan_does_not_write_come_late(engine):
    assert "着" not in engine.convert("ㄊㄧㄝ ㄓㄨˋ ㄅㄧㄠ ㄩˇ")
    session = engine.session()
    for key in "jo6":
        session.press(key)
    assert [candidate.text for candidate in session.candidates(0)].index("爲") > 5


def test_a_model_of_format_1_is_refused_with_the_way_out(tmp_path):
    (tmp_path / model.MANIFEST).write_text("shunshou model 1\n")
    with pytest.raises(ModelError, match="train the model again"):
        Engine(model=tmp_path)
