"""The index is stored in the profile, and follows every change to the sentences."""

import shutil
from random import Random

import pytest
from shunshou.engine import Engine
from shunshou.engine.completion.index import Index
from shunshou.engine.completion.predictor import best_length, wrong_cost
from shunshou.engine.completion.sentences import EDGE
from shunshou.engine.completion.store import Limits, SentenceStore
from shunshou.lm.model import load_model
from shunshou.profiles.profile import Profile
from test_completion import LETTERS, THANKS, enter


def filler(sentences, seed=0):
    random = Random(seed)
    return "".join("".join(random.choices("山水花鳥風雲雨雪", k=20)) + "。" for _ in range(sentences))


def store_with(limits):
    profile = Profile()
    index = Index(profile, load_model(None).lexicon)
    return profile, index, SentenceStore(profile, index, limits)


def test_a_copy_of_the_file_completes_without_writing(tmp_path):
    with Engine(tmp_path / "me") as engine:
        engine.learn_text(LETTERS + filler(300))
        shutil.copy(tmp_path / "me", tmp_path / "copy")
    before = (tmp_path / "copy").read_bytes()
    with Engine(tmp_path / "copy") as engine:
        assert engine.complete("感謝您的來")[0].text.startswith("信，")
    assert (tmp_path / "copy").read_bytes() == before


def test_a_sentence_typed_in_one_engine_is_proposed_in_another(tmp_path):
    with Engine(tmp_path / "me") as one, Engine(tmp_path / "me") as other:
        one.learn_text(filler(300))
        assert other.complete("感謝您的來信") == []
        for _ in range(4):
            enter(one.session(), THANKS)
        assert other.complete("感謝您的來信")[0].text.startswith("，我")


@pytest.mark.parametrize(
    "erase", [lambda engine: engine.forget("盡快處理"), lambda engine: engine.forget_sentence(THANKS)]
)
def test_erasing_leaves_the_index_as_if_the_sentence_had_never_been(tmp_path, erase):
    with Engine(tmp_path / "me") as engine, Engine() as innocent:
        engine.learn_text(filler(100) + THANKS * 3 + filler(100, 1))
        innocent.learn_text(filler(100) + filler(100, 1))
        erase(engine)
        names = ["header", *[f"cues {n}" for n in range(128)], *[f"sentence {n}" for n in range(201)]]
        assert engine.profile.index.get_many(names) == innocent.profile.index.get_many(names)
    assert "您的來信".encode() not in (tmp_path / "me").read_bytes()


@pytest.mark.parametrize(
    "rows", [{"header": None}, {"header": b"0 1"}, {"header": b"1 1 1 1 1 1 128"}, {"header": b"2 1 1 1 1 0 1 0"}]
)
def test_a_missing_or_foreign_index_is_built_again(engine, rows):
    engine.learn_text(LETTERS)
    with engine.profile.changing():
        engine.profile.index.set_many(rows)
    assert engine.complete("感謝您的")[0].text.startswith("來信")


def test_the_least_repeated_go_at_the_limit():
    profile, _, store = store_with(Limits(sentences=10))
    store.add_document(THANKS * 2 + filler(20))
    assert THANKS in profile.sentences.all()
    assert len(profile.sentences.all()) == 9


def test_typing_at_the_limit_drops_one_sentence_for_each_new_one():
    profile, index, store = store_with(Limits(sentences=20))
    store.add_document(filler(20))
    for sentence in [f"明天{name}會來開會" for name in "你我他" for _ in range(2)]:
        with profile.changing():
            store.add_typed(sentence)
    assert len(profile.sentences.all()) == index.header.sentences == 20
    assert sorted(profile.sentences.all().values())[-3:] == [2, 2, 2]


def test_the_index_holds_what_the_profile_does_after_any_changes():
    random = Random(0)
    profile, index, store = store_with(Limits())
    store.add_document(filler(200))
    texts = ["".join(random.choices("是市事𠀀，", k=random.randrange(4, 9))) for _ in range(30)]
    for _ in range(120):
        with profile.changing():
            for text in random.sample(texts, 3):
                profile.sentences.set(text, random.choice([None, 1, 2]))
    counts = profile.sentences.all()
    stored = index.stored(range(index.header.next_number))
    assert sorted(stored.values()) == sorted(counts.items())
    assert index.header.characters == sum(map(len, counts))
    for text in texts:
        for run in (EDGE + text[:2], text[1:4]):
            holders = {number for number, (sentence, _) in stored.items() if run in EDGE + sentence}
            assert holders <= set(index.with_text(run)) <= set(index.with_text(run, by_sound=True)) <= stored.keys()


def test_cues_are_where_the_sentences_agree():
    _, index, store = store_with(Limits())
    store.add_document(LETTERS)

    def is_cue(text):
        return index.cues().ends_in_cue(text, len(text))

    assert is_cue("請問訂單")
    assert is_cue("請問您的定丹")  # by its sounds
    assert not is_cue("訂單將於星期")
    assert not any(is_cue(text) for text in filler(100).split("。"))


def test_a_typed_sentence_is_a_cue_sooner_if_its_characters_are_rare():
    profile, index, store = store_with(Limits())
    store.add_document(filler(200))
    for sentence in ["我們在這個地方等你", "菌絲需要潮濕陰暗的環境"] * 2:
        with profile.changing():
            store.add_typed(sentence)
    assert index.cues().ends_in_cue(EDGE + "菌絲需", 4)
    assert not index.cues().ends_in_cue(EDGE + "我們在", 4)
    assert index.cues().ends_in_cue(EDGE + "我們在這個地", 7)


def test_a_close_call_is_proposed_only_to_a_writer_who_copies_sentences():
    def proposed(text):
        _, index, store = store_with(Limits())
        store.add_document(text)
        return [best_length(sure, wrong_cost(index.header)) for sure in ([0.8, 0.75], [0.99, 0.98])]

    assert proposed(filler(500)) == proposed(filler(500) + "如下圖所示。" * 200) == [0, 2]
    assert proposed(filler(500) + THANKS * 100) == proposed(filler(5)) == [2, 2]
