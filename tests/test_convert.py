import pytest
from shunshou.engine import ShunshouError


@pytest.mark.parametrize("zhuyin", ["ㄋㄧˇ ㄏㄠˇ", "ㄋㄧˇㄏㄠˇ", " ㄋㄧˇ-ㄏㄠˇ\r\n", "ㄋㄧˇ\u3000ㄏㄠˇ", "ㄋ一ˇ ㄏㄠˇ"])
@pytest.mark.parametrize("options", [{}, {"toneless": True}, {"fuzzy": True}])
def test_zhuyin_as_people_write_it(engine, zhuyin, options):
    assert engine.convert(zhuyin, **options) == "你好"


@pytest.mark.parametrize(
    "text",
    [
        "我用iPhone 15打電話",
        "2027-03-15開會，10:30出發",
        "漲了3.5%",
        "他說“OK, fine”😀",
        "台灣-日本·美國",
        "α和β",
        "COVID-19",
    ],
)
@pytest.mark.parametrize("options", [{}, {"toneless": True}, {"fuzzy": True}])
def test_other_text_passes_through(engine, text, options):
    assert engine.convert(engine.read(text), **options) == text


def test_context_steers_the_text_and_is_no_part_of_it(engine):
    assert engine.convert("ㄕˋ", context="明天要考") == "試"
    assert engine.convert("ㄕˋ", context="很久以前的事就不提了。" * 50 + "我住在台北") == "市"
    assert engine.rank("ㄕˋ", context="明天要考")[0].text == "試"
    assert engine.convert("ㄊㄚ ㄕㄨㄛ", context="她笑了。") == "她說"


@pytest.mark.parametrize("options", [{}, {"toneless": True}, {"fuzzy": True}, {"simplified": True}])
@pytest.mark.parametrize("limit", [1, 5, 40])
def test_rank_gives_different_sentences_best_first(engine, options, limit):
    for text in ["是", "這個公式很難", "他在2027年買了iPhone，很貴。"]:
        zhuyin = engine.read(text)
        sentences = engine.rank(zhuyin, limit=limit, **options)
        assert sentences[0].text == engine.convert(zhuyin, **options)
        assert len({sentence.text for sentence in sentences}) == len(sentences) == limit
        assert [s.score for s in sentences] == sorted([s.score for s in sentences], reverse=True)
        assert all("".join(sentence.words) == sentence.text for sentence in sentences)
    assert {"2027", "iPhone"} <= set(sentences[0].words)


def test_rank_follows_the_profile(engine):
    engine.add_phrase("宮室", "ㄍㄨㄥ ㄕˋ")
    engine.forget("公式")
    texts = [sentence.text for sentence in engine.rank("ㄍㄨㄥ ㄕˋ")]
    assert texts[0] == "宮室" and "公式" not in texts


def test_rank_at_its_limits(engine):
    assert [sentence.text for sentence in engine.rank("")] == [""]
    for limit in (0, -1, 201, 2.5, True):
        with pytest.raises(ShunshouError, match="limit must be"):
            engine.rank("ㄕˋ", limit=limit)
    with pytest.raises(ShunshouError, match="longer than the limit"):
        engine.rank("ㄕˋ " * 2000)


def test_marks_tones_and_nothing(engine):
    assert engine.convert("「ㄏㄠˇ˙ㄉㄜ」，ㄐㄧㄣˉㄊㄧㄢ。") == "「好的」，今天。"
    assert engine.convert("ㄅㄏㄧㄙ", toneless=True) == "不好意思"
    assert engine.convert(" ") == engine.convert_keys("") == ""


@pytest.mark.parametrize(
    ("zhuyin", "options", "cause"),
    [
        ("ㄋㄧˇ \x1b[2J", {}, "x1b' is not Zhuyin"),
        ("你好", {"toneless": True}, "'你' is not Zhuyin"),
        ("\ud800", {}, "ud800"),
        ("ㄅㄩˇ", {}, "ㄅㄩˇ is not a syllable"),
        ("ㄋ", {}, "ㄋ is not a syllable"),
        ("ˇ", {}, "ˇ is not a syllable"),
        ("ㄋㄧˇ ˇ", {"toneless": True}, "'ˇ' belongs to no syllable"),
        ("ㄖㄨㄚˇ", {}, "no character is read ㄖㄨㄚˇ"),
    ],
)
def test_bad_zhuyin_is_named(engine, zhuyin, options, cause):
    with pytest.raises(ShunshouError, match=cause):
        engine.convert(zhuyin, **options)


@pytest.mark.parametrize(
    ("keys", "options", "text"),
    [
        ("su3 cl3\n", {}, "你好"),
        ("rup wu0", {}, "今天"),
        ("rup wu0", {"fuzzy": True}, "今天"),
        ("su3 cl3", {"space_opens": False}, "你 好"),
        ("ji3m/4 python 1l4", {"mixed": True}, "我用 python "),
        ("ne", {"layout": "hsu", "toneless": True}, "你"),
    ],
)
def test_keys(engine, keys, options, text):
    converted = engine.convert_keys(keys, **options)
    assert converted[:-1] == text if "mixed" in options else converted == text


@pytest.mark.parametrize(
    ("keys", "options", "cause"),
    [
        ("su3好", {}, "key 4, '好'"),
        ("su3\ud800", {}, "key 4"),
        ("3", {}, "key 1, '3'"),
        ("1m3", {}, "ㄅㄩˇ is not a syllable"),
        ("su3c", {}, "end in ㄏ"),
        ("sucl3", {}, "key 3: ㄋㄧㄏ is not a syllable"),
        ("nih", {"layout": "pinyin"}, "nih is not a syllable"),
        ("3333" + "su3cl3" * 40, {"fuzzy": True}, "belongs to no syllable"),
        ("su3", {"layout": "dvorak"}, "layout must be"),
    ],
)
def test_bad_keys_are_named(engine, keys, options, cause):
    with pytest.raises(ShunshouError, match=cause):
        engine.convert_keys(keys, **options)


@pytest.mark.parametrize("toneless", [False, True])
def test_a_long_text_is_whole_and_takes_no_more_memory_than_a_short_one(watched_engine, toneless):
    engine, work = watched_engine
    calls, peaks = [], []
    for times in (100, 100, 300):  # the first fills the caches
        work.start()
        assert engine.convert("ㄐㄧㄣ ㄊㄧㄢ ㄏㄣˇ ㄖㄜˋ，" * times, toneless=toneless) == "今天很熱，" * times
        calls.append(work.calls)
        peaks.append(work.peak)
    assert calls[2] < 3.3 * calls[1]
    assert peaks[2] < 2 * peaks[1]


def test_keys_past_the_buffer_limit(engine):
    assert engine.convert_keys("su3cl3<" * 50) == "你好，" * 50


def test_any_kind_of_str_serves(engine):
    class Text(str):
        pass

    session = engine.session()
    assert [session.press(Text(key)).preedit for key in "su3"][-1] == engine.convert(Text("ㄋㄧˇ")) == "你"
    assert session.candidates(10**30) == session.candidates(-1) == []
    engine.add_phrase(Text("宮室"), Text("ㄍㄨㄥ ㄕˋ"))
    assert engine.convert(engine.read(Text("宮室"))) == "宮室"
