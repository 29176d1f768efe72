"""What the rows of a list become: their readings, their rank, and shortcuts."""

import pytest
from shunshou.engine import Engine, FileError, ReadingError
from typist import keys_of

GOOD = "綠芽莊 ㄌㄩˋ-ㄧㄚˊ-ㄓㄨㄤ\n"
SNAPSHOT = "# Rime user dictionary\n"
VCHEWING = "# 𝙵𝙾𝚁𝙼𝙰𝚃\n"
YAML = "# Rime dictionary\n---\nname: demo\nversion: '1'\nsort: by_weight\n...\n"


@pytest.fixture
def load(engine, tmp_path):
    def load(content):
        (file := tmp_path / "words.txt").write_bytes(content.encode() if isinstance(content, str) else content)
        return engine.import_phrases(file)

    return load


def readings(engine, text):
    return {" ".join(phrase.reading) for phrase in engine.phrases(text) if phrase.text == text}


def offered(engine, reading):
    session = engine.session(learn=False)
    for key in keys_of(reading):
        session.press(key)
    return [candidate.text for candidate in session.candidates(0)]


@pytest.mark.parametrize(
    "content",
    [
        "曾雅蒨\n芷昀工作室\n",
        "曾雅蒨,0912-000-111,ya@example.com\n芷昀工作室,02-2000-1111,\n",
        "曾雅蒨\t0912000111\n芷昀工作室\t0220001111\n",
        "First Name,Last Name,Phone\n雅蒨,曾,0912000111\n芷昀工作室,,\nAmy,Lee,\nBo,Wu,\nCy,Ho,\n",
        "姓名\t暱稱\t注音\n曾雅蒨\tyaya\t\n芷昀工作室\tstudio\t\n",
        "通訊錄\n姓名;電話\n曾 雅蒨;0912000111\n芷昀工作室;\n",
        "BEGIN:VCARD\nN:曾;雅蒨;;;\nFN:雅蒨 曾\nTEL:0912000111\nEND:VCARD\nBEGIN:VCARD\nVERSION:2.1\n"
        "FN;CHARSET=UTF-8;ENCODING=QUOTED-PRINTABLE:=E8=8A=B7=E6=98=80=E5=B7=A5=\n=E4=BD=9C=E5=AE=A4\nEND:VCARD\n",
    ],
    ids=["words", "contacts", "tabs", "two name columns", "empty readings", "title and heading", "vCard"],
)
def test_words_and_contacts_need_no_readings(engine, load, content):
    assert load(content).counts == {"imported": 2}
    assert readings(engine, "曾雅蒨") == {"ㄗㄥ ㄧㄚˇ ㄑㄧㄢˋ"}
    assert engine.convert("ㄓˇ ㄩㄣˊ ㄍㄨㄥ ㄗㄨㄛˋ ㄕˋ") == "芷昀工作室"
    assert not engine.shortcuts()


@pytest.mark.parametrize(
    ("text", "reading"),
    [("單芷昀", "ㄕㄢˋ ㄓˇ ㄩㄣˊ"), ("尉遲霖軒", "ㄩˋ ㄔˊ ㄌㄧㄣˊ ㄒㄩㄢ"), ("查帳單", "ㄔㄚˊ ㄓㄤˋ ㄉㄢ")],
)
def test_a_surname_is_read_as_one_only_in_what_may_be_a_name(engine, load, text, reading):
    load(text)
    assert reading in readings(engine, text)


@pytest.mark.parametrize(
    ("text", "reading", "sentence"),
    [
        ("大佳", "ㄉㄚˋ ㄐㄧㄚ", "大家晚安"),
        ("個位", "ㄍㄜˋ ㄨㄟˋ", "各位早安"),
        ("金添", "ㄐㄧㄣ ㄊㄧㄢ", "今天天氣很好"),
        ("石堅", "ㄕˊ ㄐㄧㄢ", "時間不夠"),
    ],
)
def test_a_homophone_of_a_common_word_is_offered_but_does_not_take_over(engine, load, text, reading, sentence):
    load(f"{text} {reading}")
    assert engine.convert(engine.read(sentence)) == sentence
    assert engine.convert(reading) == sentence[:2]
    assert text in offered(engine, reading)[:9]
    engine.add_phrase(text, reading)
    load(f"{text} {reading}")
    assert engine.convert(reading) == text


def test_rimes_vocabulary_counts_by_its_weights(engine, load):
    rows = "灊水\tqian2 shui3\n䒳\tduo3\t0%\n霖軒\tlin2 xuan1\t5\n琳瑄\tlin2 xuan1\t9000\n芷昀工作室\n綠芽莊\t\t100\n"
    result = load(YAML + rows)
    assert not result.skipped + result.repaired
    for reading, first, other in [("ㄑㄧㄢˊ ㄕㄨㄟˇ", "潛水", "灊水"), ("ㄌㄧㄣˊ ㄒㄩㄢ", "琳瑄", "霖軒")]:
        assert engine.convert(reading) == first
        assert other in offered(engine, reading)
    assert engine.convert("ㄉㄨㄛˇ") != "䒳"
    assert engine.convert("ㄌㄩˋ ㄧㄚˊ ㄓㄨㄤ") == "綠芽莊"


@pytest.mark.parametrize(
    ("text", "written", "typed"),
    [
        ("咕噥", "ㄍㄨ-ㄋㄨㄥ", "ㄍㄨ ㄋㄨㄥ"),  # no word has these syllables
        ("阿莎布魯", "ㄚ-ㄙㄚ˙-ㄅㄨˋ-ㄌㄨ˙", "ㄚ ㄙㄚ˙ ㄅㄨˋ ㄌㄨ˙"),
        ("很夯的", "ㄏㄣˇ ㄉㄧㄚˋ ㄉㄜ˙", "ㄏㄣˇ ㄉㄧㄚˋ ㄉㄜ˙"),
        ("陳霖軒", "ㄔㄣ ㄌㄧㄣ ㄒㄩㄢ", "ㄔㄣˊ ㄌㄧㄣˊ ㄒㄩㄢ"),  # no tone is marked
        ("綠芽莊", "ㄌㄩ-ㄧㄚ-ㄓㄨㄤ", "ㄌㄩˋ ㄧㄚˊ ㄓㄨㄤ"),
        ("曾芷昀", "ㄗㄥㄓ ㄩㄣ", "ㄗㄥ ㄓˇ ㄩㄣˊ"),
        ("霖軒", "ㄌㄧㄣˉ ㄒㄩㄢˉ", "ㄌㄧㄣ ㄒㄩㄢ"),
        ("思安", "ㄙㄢ", "ㄙ ㄢ"),  # only the characters divide it
        ("曦恩", "ㄒㄧㄣ", "ㄒㄧ ㄣ"),
        ("詩傲莊", "ㄕㄠˋㄓㄨㄤ", "ㄕ ㄠˋ ㄓㄨㄤ"),
        ("霖軒", "lin2-xuan1", "ㄌㄧㄣˊ ㄒㄩㄢ"),
        ("綠芽莊", "lv4-ya2-zhuang1", "ㄌㄩˋ ㄧㄚˊ ㄓㄨㄤ"),
        ("芷昀", "ㄓ3 ㄩㄣ2", "ㄓˇ ㄩㄣˊ"),
    ],
)
def test_a_list_and_add_phrase_read_a_row_alike(engine, load, text, written, typed):
    assert not load(f"{text},{written}").skipped
    with Engine() as other:
        other.add_phrase(text, written)
        assert readings(other, text) == readings(engine, text)
        assert other.convert_keys(keys_of(typed)) == text
    assert text in offered(engine, typed)[:9]
    assert len(readings(engine, text)) == 1 or text == "咕噥"
    assert engine.convert("ㄙㄢ") == "三"


@pytest.mark.parametrize(
    ("text", "code", "reading"),
    [("書法", "Su1 fa3", "ㄕㄨ ㄈㄚˇ"), ("豬排", "Zu1 pA2", "ㄓㄨ ㄆㄞˊ"), ("茶几", "ca2 ji1", "ㄔㄚˊ ㄐㄧ")],
)
def test_a_code_that_the_characters_cannot_have_is_reported(engine, load, text, code, reading):
    (remark,) = load(f"{SNAPSHOT}{code} \t{text}\tc=1 d=1 t=1\n").repaired
    assert remark.startswith("line 2") and text in remark
    assert readings(engine, text) == {reading}


def test_ones_own_zhuyin_is_kept_and_reported(engine, load):
    assert "do not have: 書法" in load("書法 ㄙㄨ-ㄈㄚˇ").repaired[0]
    assert readings(engine, "書法") == {"ㄙㄨ ㄈㄚˇ"}
    assert "do not have: 豬排" in engine.add_phrase("豬排", "ㄗㄨ ㄆㄞˊ").remark


def test_himes_1_is_the_neutral_tone(engine, load):
    assert load("軒窗 ㄒㄩㄢ ㄔㄨㄤ 0\n霖軒的 ㄌㄧㄣ2 ㄒㄩㄢ ㄉㄜ1 3\n山莊 ㄕㄢ ㄓㄨㄤ 0\n").format == "hime"
    assert readings(engine, "霖軒的") == {"ㄌㄧㄣˊ ㄒㄩㄢ ㄉㄜ˙"}


@pytest.mark.parametrize("bad", ["壞字 ㄅㄩ-ㄗˋ\n", "今天天氣很好，我們去散步。\n", "1,霖軒,ㄌㄧㄣˊ-ㄒㄩㄢ\n"])
def test_a_file_that_is_mostly_skipped_is_refused(engine, load, bad):
    with pytest.raises(FileError, match=r"20 of its 22 rows.*line 3"):
        load(GOOD * 2 + bad * 20)
    assert not engine.phrases()


@pytest.mark.parametrize(
    ("content", "trigger", "text"),
    [
        ("# Rime table\nme@example.com\tmail\t1\n", "mail", "me@example.com"),
        ("https://example.com/\tsite\n", "site", "https://example.com/"),
        ("謝謝您的來信\txx\n", "xx", "謝謝您的來信"),
        ("me@example.com\tvup4vu;\n", "ㄒㄧㄣˋ ㄒㄧㄤ", "me@example.com"),
        ("me@example.com ㄒㄧㄣˋ-ㄒㄧㄤ\n", "ㄒㄧㄣˋ ㄒㄧㄤ", "me@example.com"),
        ("宜蘭縣綠芽莊 ㄉㄧˋ-ㄓˇ\n", "ㄉㄧˋ ㄓˇ", "宜蘭縣綠芽莊"),
        ("# Gboard Dictionary version:1\nbrb\t馬上回來\tzh-TW\n", "brb", "馬上回來"),
    ],
)
def test_text_that_is_not_read_aloud_becomes_a_shortcut(engine, load, content, trigger, text):
    assert load(content).counts == {"shortcuts": 1}
    assert engine.shortcuts() == [(trigger, text)]
    assert not engine.phrases()


@pytest.mark.parametrize("text", ["me@example.com", "宜蘭縣綠芽莊", "OK"])
def test_an_added_shortcut_is_only_a_candidate(engine, text):
    assert engine.add_phrase(text, "ㄒㄧㄣˋ ㄒㄧㄤ").is_shortcut
    assert engine.convert("ㄨㄛˇ ㄉㄜ˙ ㄒㄧㄣˋ ㄒㄧㄤ") == "我的信箱"
    assert text in offered(engine, "ㄒㄧㄣˋ ㄒㄧㄤ")


@pytest.mark.parametrize(
    "row", ["游錫?,ㄧㄡˊ ㄒㄧˊ ㄎㄨㄣ", "??,ㄧㄡˊ ㄎㄨㄣ", "王??明 ㄨㄤˊ-ㄓㄜˊ-ㄇㄧㄥˊ", "游錫?,you2 xi2 kun1"]
)
def test_a_character_that_big5_lacked_is_named(engine, load, row):
    (remark,) = load((GOOD + row).encode("cp950")).skipped
    assert remark.startswith("line 2") and row[:2] in remark
    assert [phrase.text for phrase in engine.phrases()] == ["綠芽莊"]
    assert not engine.shortcuts()


def test_a_lost_character_is_not_added_by_hand_either(engine):
    with pytest.raises(ReadingError, match="lost"):
        engine.add_phrase("游錫?", "ㄧㄡˊ ㄒㄧˊ ㄎㄨㄣ")


@pytest.mark.parametrize(
    "row", ["MACRO@DATE_TODAY_SHORT ㄐㄧㄣ-ㄊㄧㄢ", "MACRO@THIS_YEAR_ROC ㄐㄧㄣ-ㄋㄧㄢˊ", "《 _punctuation_Standard_<"]
)
def test_macros_and_remapped_keys_are_never_text(engine, load, row):
    assert len(load(GOOD + (row + "\n") * 9).skipped) == 9
    assert [phrase.text for phrase in engine.phrases()] == ["綠芽莊"]
    assert not engine.shortcuts()


@pytest.mark.parametrize("erased", ["\0" * 24 + "\n", "\0" * 25, ("\0" * 9 + "\r\n") * 3])
def test_a_row_that_vchewing_erased_is_ignored(load, erased):
    result = load(VCHEWING + GOOD + erased + "霖軒 lin2-xuan1\n")
    assert (result.counts, result.skipped) == ({"imported": 2}, [])


@pytest.mark.parametrize(("text", "reading"), [("它", "ㄊㄚ"), ("是", "ㄕˋ"), ("事實", "ㄕˋ ㄕˊ")])
def test_a_weight_below_the_words_own_demotes_it(engine, load, text, reading):
    before = offered(engine, reading).index(text)
    assert load(f"{VCHEWING}{text} {reading.replace(' ', '-')} -6.1\n").counts == {"demoted": 1}
    assert offered(engine, reading).index(text) > before


def der(tag, *parts):
    return bytes([tag, len(body := b"".join(parts))]) + body


def chewing_dat(usage):
    """策略 alone, in the layout of libchewing 0.11."""
    phrase = der(0x30, der(0x0C, "策略".encode()), der(0x02, b"\1"))
    records = [(1, 1, 0), (2, 1, 10268), (3, 1, 8 << 9 | 3 << 7 | 4 << 3 | 4), (0, len(phrase), 0)]
    index = b"".join(start.to_bytes(4) + size.to_bytes(2) + code.to_bytes(2) for start, size, code in records)
    info = der(0x30, der(0x0C) * 5, der(0xA0, der(0x02, bytes([usage]))))
    return der(0x30, der(0x0C, b"CHEW"), der(0x02, b"\0"), info, der(0x04, index), der(0x30, phrase))


@pytest.mark.parametrize(
    ("content", "state"),
    [
        ("# dc:type exclude-list\n策略 0 ㄘㄜˋ ㄌㄩㄝˋ\n", "blocked"),
        ("# dc:title,排除,\n# dc:type,exclude-list,\n策略,0,ㄘㄜˋ　ㄌㄩㄝˋ\n", "blocked"),
        (chewing_dat(5), "blocked"),
        ("# dc:type user\n策略 0 ㄘㄜˋ ㄌㄩㄝˋ\n", "imported"),
        (chewing_dat(4), "imported"),
    ],
    ids=["dump", "CSV", "dat", "user's dump", "user's dat"],
)
def test_libchewings_exclusion_lists_are_known_by_their_content(engine, load, content, state):
    assert load(content).counts == {state: 1}
    assert ("策略" in offered(engine, "ㄘㄜˋ ㄌㄩㄝˋ")) == (state != "blocked")
