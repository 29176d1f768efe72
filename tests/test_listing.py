"""Searching the phrase book."""

import pytest
from shunshou.engine import Engine, OptionError


@pytest.fixture
def book(engine):
    engine.add_phrase("苡安", "ㄧˇ ㄢ")
    engine.add_phrase("秉叡", "ㄅㄧㄥˇ ㄖㄨㄟˋ")
    engine.forget("今天")
    return engine


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("叡", ["秉叡"]),
        ("ㄅㄧㄥˇ ㄖㄨㄟˋ", ["秉叡"]),
        ("ㄅㄧㄥㄖㄨ", ["秉叡"]),
        ("ㄅㄖ", ["秉叡"]),
        ("ㄖ", ["秉叡"]),
        ("ㄢˉ", ["苡安"]),
        ("ㄅㄧㄥˊ", []),
        ("ㄖㄅ", []),
        ("ㄅ飯", []),
        ("ㄅ ˇ", []),
    ],
)
def test_by_text_or_by_the_start_of_each_syllable(book, query, found):
    assert [phrase.text for phrase in book.find_phrases(query, "saved")] == found


def test_a_result_is_a_sequence_with_blocked_words_last(book):
    found = book.find_phrases()
    assert found[-1][::2] == ("今天", "blocked") and found[1:] == book.phrases()[1:] and len(found) == len(list(found))
    with pytest.raises(OptionError, match="saved, imported"):
        book.find_phrases(state="liked")


def test_a_search_sees_what_another_engine_has_saved(tmp_path):
    with Engine(tmp_path / "profile") as one, Engine(tmp_path / "profile") as other:
        assert not one.find_phrases("苡安")
        other.add_phrase("苡安")
        assert one.find_phrases("苡安")
