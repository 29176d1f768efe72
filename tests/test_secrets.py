from random import Random

import pytest
from shunshou.dicts.secrets import replaced, secret_spans
from shunshou.lm.model import load_model


def masked(text):
    return replaced(text, secret_spans(text, load_model(None).lexicon), "□")


@pytest.mark.parametrize(
    "secret",
    [
        "582913",
        "4821",
        "0912/345/678",
        "02) 2345 6789",
        "5 8 2 9",
        "58，29",
        "０９１２－３４５",
        "五八二九一三",
        "五八、二九",
        "伍捌貳玖",
        "五8二9",
        "么洞拐兩",
        "⑤⑧②⑨",
        "58之29",
        "Tiger88x",
        "Ｔｉｇｅｒ８８",
        "x9!k",
        "tiger!",
        "p@ss",
        "pässw0rd",
        "pass\u200b1",
        "amy@example.com",
        "https://example.com/?key=abc",
        "A123456789",
        "A1 2345",
    ],
)
def test_a_secret_is_found_whatever_stands_around_it(secret):
    assert masked(f"記得{secret}喔") == "記得□喔"
    assert masked(secret) == "□"


@pytest.mark.parametrize(
    "text",
    [
        "他一五一十地說了",
        "差了十萬八千里",
        "一共350元，打8折",
        "漲了3.5%",
        "我用 Python, 也用 (Rust)",
        "12\n34",
        "\ud800",
        "",
    ],
)
def test_ordinary_text_is_left_alone(text):
    assert masked(text) == text


def test_a_word_does_not_excuse_the_numerals_beside_it():
    assert masked("是一五一十五八喔") == "是□喔"


def test_masking_leaves_nothing_to_mask():
    random = Random(0)
    for _ in range(500):
        once = masked("".join(random.choices("5八a-. 的!(", k=14)))
        assert "□" not in masked(once.replace("□", "的"))
