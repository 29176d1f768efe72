"""What `shunshou convert` and `shunshou read` print with their own flags."""

import json

from click.testing import CliRunner
from shunshou.frontends.cli import shunshou


def run(*arguments, data=None):
    result = CliRunner().invoke(shunshou, arguments, input=data, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def test_top_lists_sentences_for_zhuyin_and_for_keys(engine):
    expected = [f"{sentence.text}\t{sentence.score:.2f}" for sentence in engine.rank("ㄍㄨㄥ ㄕˋ", limit=3)]
    assert run("convert", "--top", "3", "ㄍㄨㄥ ㄕˋ").splitlines() == expected
    assert run("convert", "--top", "3", "ej/ g4").splitlines() == expected
    assert run("convert", "--top", "3", data="ej/ g4\nej/ g4\n").splitlines() == [*expected, ""] * 2


def test_json_is_a_list_for_each_line():
    first, second = map(json.loads, run("convert", "--top", "2", "--json", data='ㄋㄧˇ ㄏㄠˇ "a\\\nㄕˋ\n').splitlines())
    assert first[0]["text"] == "".join(first[0]["words"]) == '你好"a\\'
    assert len(second) == 2 and second[0]["score"] >= second[1]["score"]


def test_context_steers_keys_and_zhuyin():
    assert run("convert", "--context", "明天要考", data="g4\nㄕˋ\n") == "試\n試\n"


def test_prose_comes_back_through_a_pipe():
    prose = "我用Python 3寫程式。\nHello, world\n\n2027\n"
    assert run("convert", "--zhuyin", data=run("read", data=prose)) == prose


def test_html_has_ruby_text_and_no_markup_of_the_users():
    assert run("read", "--html", "<b>&的") == ('<p lang="zh-Hant-TW">&lt;b&gt;&amp;<ruby>的<rt>˙ㄉㄜ</rt></ruby></p>\n')
