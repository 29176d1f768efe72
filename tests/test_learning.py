"""Each fault of learning that other engines' users have reported, ruled out by kind."""

import random

import pytest
from shunshou.engine import Candidate, Engine, ShunshouError
from typist import correct, keys_of, type_reading

SENTENCES = [
    "這是我的房間",
    "明天早上要開會",
    "他把鑰匙放在桌上",
    "我們去市場買水果",
    "這件事情不是很急",
    "晚上記得倒垃圾",
    "你今天看起來很累",
    "下個月的預算還沒決定",
]


def offered(engine, reading, position=0):
    session = engine.session(learn=False)
    type_reading(session, reading)
    return [candidate.text for candidate in session.candidates(position)]


def spell(engine, reading, text):
    """Pick each character by itself, and commit."""
    session = engine.session()
    type_reading(session, reading)
    for at, char in enumerate(text):
        session.choose(Candidate(char, at, at + 1))
    assert session.commit() == text
    return session


def phrases(engine):
    return {entry.text for entry in engine.profile.entries()}


def test_a_correction_is_right_the_next_time_and_after_a_restart(tmp_path):
    """For any pick in any sentence, however unlikely."""
    rng, path, wanted = random.Random(1), tmp_path / "me.sqlite3", {}
    with Engine(profile=path) as engine:
        for sentence in SENTENCES:
            reading = engine.read(sentence)
            session = engine.session()
            type_reading(session, reading)
            options = [c for c in session.candidates(rng.randrange(len(sentence))) if c.text.isalpha()]
            session.choose(rng.choice(options))
            wanted[reading] = session.commit()
            assert engine.convert(reading) == wanted[reading]
            assert type_reading(session, reading).preedit == wanted[reading]  # now after itself
    assert set(wanted.values()) != set(SENTENCES)
    with Engine(profile=path) as engine:
        assert {reading: engine.convert(reading) for reading in wanted} == wanted


def test_a_correction_after_other_text_holds_without_it(engine):
    session = engine.session()
    type_reading(session, "ㄐㄧㄣ ㄊㄧㄢ")
    session.commit()
    type_reading(session, "ㄕˋ ㄐㄧㄝˋ")
    session.choose(Candidate("視界", 0, 2))
    session.commit()
    assert engine.convert("ㄕˋ ㄐㄧㄝˋ") == "視界"


def test_the_latest_correction_wins(engine):
    for wanted in ["公式", "攻勢", "公事", "公式", "攻勢"]:
        correct(engine, "ㄍㄨㄥ ㄕˋ", wanted)
        assert engine.convert("ㄍㄨㄥ ㄕˋ") == wanted


@pytest.mark.parametrize("times", [1, 5])
def test_one_pick_does_not_poison_a_common_word(engine, times):
    for _ in range(times):
        spell(engine, "ㄕˋ", "市")
    assert engine.convert("ㄕˋ") == "市"
    for text in ["這是我的", "是不是", "是我的", "他不是學生"]:
        assert engine.convert(engine.read(text)) == text


def test_one_entry_does_not_block_another(engine):
    correct(engine, "ㄐㄧ", "績")
    correct(engine, "ㄐㄧ ㄧㄡˊ", "機油")
    assert engine.convert("ㄐㄧ ㄧㄡˊ") == "機油"
    assert engine.convert("ㄐㄧ") == "績"


def test_entry_does_not_cross_tones(engine):
    before = engine.convert("ㄕㄥ")
    correct(engine, "ㄕㄥˋ", "聖")
    assert engine.convert("ㄕㄥ") == before != "聖"


def test_what_one_sentence_taught_carries_to_others(tmp_path):
    other = "ㄨㄛˇ ㄏㄣˇ ㄒㄧˇ ㄏㄨㄢ ㄐㄧㄚ ㄏㄠˊ ㄉㄜ˙ ㄕㄨ"
    with Engine(profile=tmp_path / "me") as engine:
        assert "珈濠" not in engine.convert(other)
        correct(engine, "ㄐㄧㄚ ㄏㄠˊ ㄌㄞˊ ㄌㄜ˙", "珈濠來了")
    with Engine(profile=tmp_path / "me") as engine:
        assert engine.convert(other) == "我很喜歡珈濠的書"


def test_a_corrected_word_carries_to_other_sentences(engine):
    assert "城式" not in engine.convert("ㄔㄥˊ ㄕˋ")
    assert engine.convert("ㄓㄜˋ ㄍㄜˋ ㄔㄥˊ ㄕˋ") == "這個城市"
    correct(engine, "ㄨㄛˇ ㄒㄧˇ ㄏㄨㄢ ㄓㄜˋ ㄗㄨㄛˋ ㄔㄥˊ ㄕˋ", "我喜歡這座程式")
    assert engine.convert("ㄔㄥˊ ㄕˋ ㄏㄣˇ ㄏㄠˇ") == "程式很好"


def test_a_spelled_word_becomes_one_candidate(engine):
    assert "鉍桉" not in offered(engine, "ㄅㄧˋ ㄢ")
    spell(engine, "ㄅㄧˋ ㄢ", "鉍桉")
    assert offered(engine, "ㄅㄧˋ ㄢ")[0] == "鉍桉"


def test_a_preference_beats_a_frequent_word_everywhere_by_the_second_pick(engine):
    for _ in range(5):
        correct(engine, "ㄊㄞˊ ㄨㄢ ㄉㄜ˙ ㄊㄧㄢ ㄑㄧˋ", "台灣的天氣")
    for _ in range(2):
        correct(engine, "ㄊㄞˊ ㄨㄢ", "臺灣")
    for text in ["臺灣的天氣", "我住在臺灣", "臺灣很熱", "臺灣人", "臺灣大學", "舞台很大"]:
        assert engine.convert(engine.read(text)) == text
    correct(engine, "ㄊㄞˊ ㄨㄢ", "台灣")
    assert engine.convert(engine.read("台灣人")) == "台灣人"


@pytest.mark.parametrize("phrase", ["詞彙", "慈惠", "辭卉"])
def test_a_saved_phrase_wins_inside_a_sentence(engine, phrase):
    engine.add_phrase(phrase, "ㄘˊ ㄏㄨㄟˋ")
    assert engine.convert("ㄘˊ ㄏㄨㄟˋ ㄉㄜ˙ ㄓㄨㄤˋ ㄎㄨㄤˋ") == phrase + "的狀況"


def test_a_saved_character_does_not_displace_a_common_one(engine):
    engine.add_phrase("市")
    assert engine.convert("ㄓㄜˋ ㄕˋ ㄨㄛˇ ㄉㄜ˙") == "這是我的"
    assert engine.convert("ㄊㄚ ㄕˋ ㄌㄠˇ ㄕ")[1:] == "是老師"


def test_a_saved_phrase_beats_the_commonest_words(engine):
    engine.add_phrase("妳郝", "ㄋㄧˇ ㄏㄠˇ")
    assert engine.convert_keys("su3cl3") == "妳郝"
    engine.add_phrase("沃門", "ㄨㄛˇ ㄇㄣ˙")
    engine.add_phrase("師仟", "ㄕˊ ㄐㄧㄢ")
    assert engine.convert("ㄨㄛˇ ㄇㄣ˙") == "沃門"
    assert engine.convert("ㄕˊ ㄐㄧㄢ") == "師仟"


def test_a_saved_phrase_takes_sandhi_and_needs_no_reading(engine):
    engine.add_phrase("一鉍桉")
    assert engine.convert("ㄧˊ ㄅㄧˋ ㄢ") == engine.convert("ㄧ ㄅㄧˋ ㄢ") == "一鉍桉"


def test_ones_own_reading_is_typeable(engine):
    engine.add_phrase("麼", "ㄇㄛˋ")
    engine.add_phrase("夯", "ㄅㄧㄤˇ")
    engine.add_phrase("很夯的", "ㄏㄣˇ ㄉㄧㄚˋ ㄉㄜ˙")  # no character has the middle syllable
    assert "麼" in offered(engine, "ㄇㄛˋ")
    assert engine.convert("ㄅㄧㄤˇ") == "夯"
    assert engine.convert_keys(keys_of("ㄏㄣˇ ㄉㄧㄚˋ ㄉㄜ˙")) == "很夯的"


@pytest.mark.parametrize(
    ("text", "reading"),
    [("", None), ("abc", None), ("幣安", "ㄅㄧˋ"), ("幣安", "bi an"), ("幣\n安", "ㄅㄧˋ ㄢ"), ("好" * 33, None)],
)
def test_a_bad_phrase_is_refused(engine, text, reading):
    with pytest.raises(ShunshouError):
        engine.add_phrase(text, reading)
    assert not phrases(engine)


def test_no_fragments_are_learned(engine):
    correct(engine, "ㄑㄧㄥˇ ㄨㄣˋ ㄧˊ ㄒㄧㄚˋ", "請問一下")
    spell(engine, "ㄊㄚ ㄗㄞˋ ㄕㄨㄛ", "她再說")
    assert not {"問一", "她再", "她再說"} & phrases(engine)


def test_a_blocked_word_is_never_offered_until_it_is_unblocked(engine):
    engine.forget("市場")
    assert "市場" not in offered(engine, "ㄕˋ ㄔㄤˇ")
    assert "市場" not in engine.convert("ㄑㄩˋ ㄕˋ ㄔㄤˇ")  # not even out of 市 and 場
    assert engine.unblock("市場")
    assert engine.convert("ㄕˋ ㄔㄤˇ") == "市場"


def test_a_forgotten_word_leaves_the_guess_as_it_was(engine):
    before = engine.convert("ㄅㄧˋ ㄢ"), offered(engine, "ㄅㄧˋ ㄢ")
    spell(engine, "ㄅㄧˋ ㄢ", "鉍桉")
    engine.forget("鉍桉")
    assert engine.convert("ㄅㄧˋ ㄢ") == before[0]
    assert set(offered(engine, "ㄅㄧˋ ㄢ")) == set(before[1])


def test_pronouns_follow_the_recent_past(engine):
    for pronoun in "她他她":
        correct(engine, "ㄊㄚ ㄐㄧㄣ ㄊㄧㄢ ㄏㄣˇ ㄇㄤˊ", pronoun + "今天很忙")
        assert engine.convert("ㄊㄚ ㄇㄧㄥˊ ㄊㄧㄢ ㄏㄨㄟˋ ㄌㄞˊ") == pronoun + "明天會來"


def test_backspace_takes_back_what_the_deleted_characters_taught(engine):
    before = engine.convert("ㄅㄧˋ ㄢ")
    session = engine.session()
    type_reading(session, "ㄍㄨㄥ ㄕˋ ㄅㄧˋ ㄢ")
    for candidate in [Candidate("攻勢", 0, 2), Candidate("鉍", 2, 3), Candidate("桉", 3, 4)]:
        session.choose(candidate)
    session.commit()
    assert not any(session.press("Backspace").handled for _ in range(2))
    assert (engine.convert("ㄍㄨㄥ ㄕˋ"), engine.convert("ㄅㄧˋ ㄢ")) == ("攻勢", before)
    for _ in range(2):
        session.press("Backspace")
    assert not phrases(engine)
    assert not engine.profile.biases.all()


def test_what_is_not_to_be_learned_leaves_no_trace(tmp_path):
    path = tmp_path / "me"
    with Engine(profile=path) as engine:
        before = engine.convert("ㄅㄧˋ ㄢ")
        correct(engine, "ㄅㄧˋ ㄢ", "鉍桉", learn=False)
        session = engine.session()
        type_reading(session, "ㄅㄧˋ ㄢ")
        session.choose(Candidate("鉍", 0, 1))
        session.reset()
        engine.convert_keys("su3cl3")
        assert engine.convert("ㄅㄧˋ ㄢ") == before
    assert path.read_bytes() == b""


def test_an_uncorrected_commit_is_weaker_than_a_correction(engine):
    usual = engine.convert("ㄍㄨㄥ ㄕˋ")
    for _ in range(30):
        correct(engine, "ㄍㄨㄥ ㄕˋ", usual)
    correct(engine, "ㄍㄨㄥ ㄕˋ", "宮室")
    assert engine.convert("ㄍㄨㄥ ㄕˋ") == "宮室"


def test_unused_entries_fade(tmp_path):
    with Engine(profile=tmp_path / "me") as engine:
        usual = engine.convert("ㄍㄨㄥ ㄕˋ")
        correct(engine, "ㄍㄨㄥ ㄕˋ", "宮室")
        engine.add_phrase("鉍桉")
        with engine.profile.changing():
            engine.profile.totals.set("clock", 3_000_000)  # years of typing other things
    with Engine(profile=tmp_path / "me") as engine:
        assert engine.convert("ㄍㄨㄥ ㄕˋ") == usual
        assert engine.convert("ㄅㄧˋ ㄢ") == "鉍桉"


def test_documents_teach_their_vocabulary(engine):
    engine.learn_text(
        "林曜丞今天請假。我問林曜丞要不要喝茶。\n這份報告是林曜丞寫的，宮室的圖也是。宮室很大，宮室很美。"
    )
    assert engine.convert("ㄍㄟˇ ㄌㄧㄣˊ ㄧㄠˋ ㄔㄥˊ") == "給林曜丞"
    assert not {"林曜", "問林曜丞", "林曜丞寫"} & phrases(engine)
    assert offered(engine, "ㄍㄨㄥ ㄕˋ").index("宮室") < offered(Engine(), "ㄍㄨㄥ ㄕˋ").index("宮室")


def test_digits_and_letters_are_never_stored(engine):
    session = engine.session(mixed=True)
    for key in keys_of("ㄇㄧˋ ㄇㄚˇ") + "Hunter" + keys_of("ㄏㄠˇ"):
        session.press(key)
    assert session.commit() == "密碼Hunter好"
    assert "unter" not in repr([engine.profile.entries(), *[counts.all() for counts in engine.profile.counts.values()]])


def test_engines_do_not_share_what_they_learn(engine):
    other = Engine()
    before = other.convert("ㄅㄧˋ ㄢ")
    spell(engine, "ㄅㄧˋ ㄢ", "鉍桉")
    assert other.convert("ㄅㄧˋ ㄢ") == before


def test_a_closed_engine_refuses_rather_than_lose_anything(tmp_path):
    with Engine(profile=tmp_path / "me") as engine:
        engine.add_phrase("鉍桉")
        engine.export_phrases(tmp_path / "backup")
        session = engine.session()
    backup = (tmp_path / "backup").read_bytes()
    for call in [lambda: engine.export_phrases(tmp_path / "backup"), lambda: engine.add_phrase("宮室")]:
        with pytest.raises(ShunshouError, match="closed"):
            call()
    assert (tmp_path / "backup").read_bytes() == backup
    assert engine.warning is None
    type_reading(session, "ㄋㄧˇ ㄏㄠˇ")
    assert session.commit() == "你好"
    assert "closed" in engine.warning


def test_half_an_emoji_in_the_context_does_not_stop_typing(engine):
    for _ in range(2):
        engine.learn_text("今天天氣很好，我們去公園。")
    session = engine.session()
    session.set_context("今天\ud800")
    assert type_reading(session, "ㄊㄧㄢ ㄑㄧˋ").preedit == "天氣"
