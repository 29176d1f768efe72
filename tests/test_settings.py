"""The settings file, and the flags over it."""

import os
from pathlib import Path

import pytest
from click.testing import CliRunner
from shunshou.engine import OptionError, Options, ShunshouError
from shunshou.frontends.cli import shunshou
from shunshou.frontends.settings import default_settings, read_settings, update_settings


def save(text, encoding="utf-8"):
    path = Path(default_settings())
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode(encoding))
    return path


def output(*arguments):
    return CliRunner().invoke(shunshou, arguments, catch_exceptions=False).stdout.strip()


def test_flags_override_the_file_before_or_after_the_command():
    save('layout = "pinyin"\nsimplified = true')
    assert output("convert", "tai2wan1") == "台湾"
    assert output("--no-simplified", "convert", "tai2wan1") == "台灣"
    assert output("--layout", "hsu", "convert", "--layout", "daqian", "w96j0") == "台湾"


def test_another_file_takes_the_usual_ones_place(tmp_path):
    save("simplified = true")
    (tmp_path / "other.toml").write_text('layout = "pinyin"')
    assert output("--settings", str(tmp_path / "other.toml"), "convert", "tai2wan1") == "台灣"
    with pytest.raises(ShunshouError, match=r"absent\.toml"):
        read_settings(str(tmp_path / "absent.toml"))


def test_every_option_is_a_setting_and_a_flag():
    defaults = Options()._asdict()
    del defaults["symbols"]
    save("\n".join(f"{name} = {value!r}".lower() for name, value in defaults.items()))
    assert read_settings() == defaults
    assert {flag.name for flag in shunshou.params} >= set(defaults)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp950"])
def test_files_as_editors_save_them(encoding):
    path = save("# 我的設定\r\npage-size = 5\r\n\r\nprofile = '詞庫.sqlite3'\r\n", encoding)
    assert read_settings() == {"page_size": 5, "profile": str(path.parent / "詞庫.sqlite3")}


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("tonless = true", "unknown setting 'tonless'"),
        ('"toneless" = "yes"', "toneless must be true or false"),
        ('layout = "dvorak"', "dvorak"),
        ("page_size = 11", "1 to 10"),
        ("profile = 3", "must be a path"),
        ("[typing]", "unknown setting 'typing'"),
        ("layout = hsu", "line 3"),
    ],
)
def test_a_mistake_is_named_with_its_file(line, cause):
    path = save(f"# layout = 1\nfuzzy = true\n{line}\n")
    with pytest.raises(ShunshouError) as caught:
        read_settings()
    assert all(part in str(caught.value) for part in (str(path), cause))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp950"])
def test_an_update_keeps_comments_and_spellings(encoding):
    path = save("# 我的設定\r\npage-size = 5  # 小螢幕\r\nfuzzy = true  # 常按錯\r\nmixed = true", encoding)
    update_settings({"page_size": 7, "fuzzy": None, "neural": True, "toneless": None})
    assert read_settings() == {"page_size": 7, "mixed": True, "neural": True}
    text = path.read_text("utf-8")
    assert text.startswith("# 我的設定\npage-size = 7  # 小螢幕\n") and "# 常按錯" in text


def test_an_update_makes_a_private_file_and_refuses_a_bad_value():
    update_settings({"layout": "hsu"})
    assert Path(default_settings()).stat().st_mode & 0o077 == 0 or os.name == "nt"
    with pytest.raises(OptionError, match="neural must be true or false"):
        update_settings({"layout": "eten", "neural": "yes"})
    assert read_settings() == {"layout": "hsu"}


def test_a_setting_goes_above_the_table_of_symbols():
    save("[symbols]  # 我的\n'箭頭' = '← →'\n")
    update_settings({"fuzzy": True})
    assert read_settings() == {"symbols": {"箭頭": "← →"}, "fuzzy": True}
    update_settings({"symbols": {"星": ["★", "☆"]}, "mixed": True})
    assert read_settings() == {"symbols": {"星": ["★", "☆"]}, "fuzzy": True, "mixed": True}


def test_an_update_leaves_a_file_that_it_cannot_parse():
    path = save("layout = hsu")
    with pytest.raises(ShunshouError, match="not valid TOML"):
        update_settings({"fuzzy": True})
    assert path.read_text() == "layout = hsu"
