"""What may be a secret reaches neither the profile's file nor the screen."""

import pytest
from shunshou.engine import Engine
from test_completion import enter
from typist import type_reading

# A sentence, and the parts of it that must not be kept.
SECRETS = [
    ("我把公司信箱的密碼改成 Tiger88x 了。", ["Tiger", "88"]),
    ("提款卡的密碼還是 582913。", ["582", "913"]),
    ("這是我新的手機 0912/345/678", ["091", "345", "678"]),
    ("提款卡密碼是五八二九一三", ["五八", "二九", "一三"]),
    ("保險箱要轉到伍捌、貳玖才會開。", ["伍捌", "貳玖"]),
    ("樓下大門請按＃４８２１再推。", ["４８", "２１"]),
    ("家裡的無線網路是sun!shine喔。", ["sun", "shine"]),
    ("筆電開機要輸入 correcthorse 才行。", ["correct", "horse"]),
    ("有事請寫信到amy@example.com找我。", ["amy", "example"]),
]


def proposals(engine, sentence):
    methods = ("partial", "retrieval", "clustering")
    found = [
        each.text for at in range(len(sentence)) for how in methods for each in engine.complete(sentence[:at], how)
    ]
    return " ".join(found + [cluster.sentence for cluster in engine.clusters()])


@pytest.mark.parametrize("source", ["document", "typing"])
@pytest.mark.parametrize(("sentence", "parts"), SECRETS)
def test_a_secret_is_neither_stored_nor_proposed(tmp_path, source, sentence, parts):
    with Engine(tmp_path / "me") as engine:
        for _ in range(4):
            engine.learn_text(sentence) if source == "document" else enter(engine.session(), sentence)
        assert list(engine.sentences().values()) == [4]
        seen = proposals(engine, sentence) + "".join(engine.sentences())
    assert sentence[4:6] in seen
    assert not [part for part in parts if part in seen]
    # A short run of digits may stand in any file by chance.
    assert not [part for part in parts if not part.isdigit() and part.encode() in (tmp_path / "me").read_bytes()]


@pytest.mark.parametrize(("sentence", "parts"), SECRETS)
def test_a_sentence_from_an_older_profile_stays_and_its_secret_is_not_shown(engine, sentence, parts):
    with engine.profile.changing():
        engine.profile.sentences.set(sentence, 9)
    seen = proposals(engine, sentence)
    assert sentence[4:6] in seen
    assert not [part for part in parts if part in seen]
    assert engine.sentences() == {sentence: 9}


def test_the_sounds_of_an_older_secret_do_not_bring_it_back(engine):
    with engine.profile.changing():
        engine.profile.sentences.set("五八二九一三是提款卡的密碼", 9)
    assert type_reading(engine.session(), "ㄨˇ ㄅㄚ ㄦˋ ㄐㄧㄡˇ").completion == ""
    session = engine.session(toneless=True)
    assert not [key for key in "j1-r" if session.press(key).completion]


def test_a_proposal_stops_before_a_gap_and_goes_on_after_it(engine):
    engine.learn_text("有問題請撥打專線2345-6789，我們會盡快處理。" * 5)
    assert engine.complete("有問題請")[0].text == "撥打專線"
    assert engine.complete("有問題請撥打專線2345-6789，我們會")[0].text == "盡快處理。"


def test_a_number_typed_across_commits_is_one_run(engine):
    for _ in range(3):
        enter(engine.session(), "提款卡密碼是五八二", "九一三請記下來")
    assert set(engine.sentences()) == {"提款卡密碼是□", "□請記下來"}


def test_a_key_that_goes_to_the_application_does_not_end_a_run(engine):
    for _ in range(3):
        session = engine.session()
        enter(session, "提款卡密碼是五八二")
        assert not session.press(" ").handled
        enter(session, "九一三請記下來")
    assert set(engine.sentences()) == {"提款卡密碼是□", "□請記下來"}


def test_a_word_made_of_numerals_is_kept(engine):
    assert engine.learn_text("請你一五一十地告訴我。一共350元。") == (2, 0)
    assert set(engine.sentences()) == {"請你一五一十地告訴我。", "一共350元。"}


def test_a_latin_word_is_kept_from_its_third_sentence_on(engine):
    sentences = ["我平常都用Python寫程式。", "他也用Python寫程式。", "大家都用Python寫程式。"]
    for sentence in [sentences[0]] * 5 + [sentences[1]]:
        engine.learn_text(sentence)
    assert "Py" not in "".join(engine.sentences()) + proposals(engine, sentences[0])
    engine.learn_text(sentences[2])
    assert engine.sentences() == dict(zip(sentences, [5, 1, 1], strict=True))
    assert engine.complete("我平常都用")[0].text.startswith("Python")


def test_the_parts_of_a_typed_sentence_are_not_other_sentences(engine):
    for _ in range(3):
        enter(engine.session(), "開機要打sunshine才行", "記得是sunshine沒錯。")
    assert "sun" not in "".join(engine.sentences())


def test_an_erased_sentence_does_not_come_back_with_its_word(engine):
    engine.learn_text("我平常都用Python寫程式。")
    engine.forget_sentences()
    engine.learn_text("他也用Python寫程式。大家都用Python寫程式。")
    assert set(engine.sentences()) == {"他也用□寫程式。", "大家都用□寫程式。"}


def test_a_sentence_typed_once_leaves_twenty_bits_and_no_clock(engine):
    enter(engine.session(), "陳怡君上週確診愛滋病")
    first = dict(engine.profile.seen.all())
    assert [(int(slot) < 2**14, value < 2**20) for slot, value in first.items()] == [(True, True)]
    with engine.profile.changing():
        engine.profile.seen.clear()
        engine.profile.totals.set("clock", 123_456)
    enter(engine.session(), "陳怡君上週確診愛滋病")
    assert engine.profile.seen.all() == first
