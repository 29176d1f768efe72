"""The Traditional Chinese catalogue, and the choice of language."""

import gettext
import locale
import re
import sys
from string import Formatter

import pytest
from messages import CATALOGUE, catalogue, messages
from shunshou.engine import ShunshouError
from shunshou.frontends.i18n import language, translate


@pytest.fixture
def chinese(monkeypatch):
    monkeypatch.setenv("LANGUAGE", "zh_TW")


def fields(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name is not None}


def test_every_message_is_translated_and_none_is_left_over():
    (needed, in_source), known = messages(), catalogue()
    assert [text for text in needed if not known.get(text)] == [], "run tests/messages.py; see docs/setup.md"
    assert known.keys() - in_source == set()


def test_translations_keep_their_fields_and_are_compiled():
    with CATALOGUE.with_suffix(".mo").open("rb") as file:
        compiled = gettext.GNUTranslations(file)
    for english, chinese in catalogue().items():
        assert fields(chinese) == fields(english)
        assert compiled.gettext(english) == chinese, "compile the catalogue; see docs/setup.md"


def test_each_finished_message_finds_its_own_template(chinese):
    values = "甲乙丙丁戊己"
    for english, translation in catalogue().items():
        if all(map(str.isdigit, fields(english))):
            assert translate(english.format(*values)) == translation.format(*values)


@pytest.mark.parametrize(
    ("variables", "expected"),
    [
        ({"LANG": "zh_TW.UTF-8"}, "zh_TW"),
        ({"LANG": "zh_HK.Big5"}, "zh_TW"),
        ({"LANG": "zh_CN.UTF-8"}, "en"),
        ({"LANG": "zh_TW.UTF-8", "LC_ALL": "C"}, "en"),
        ({"LANG": "en_US.UTF-8", "LANGUAGE": "ja:zh_TW:en"}, "zh_TW"),
        ({"LANG": "zh_TW.UTF-8", "LANGUAGE": "en:zh_TW"}, "en"),
    ],
)
def test_the_locale_decides(variables, expected, monkeypatch):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.setenv(name, variables.get(name, ""))
    assert language() == expected


def test_with_no_variable_the_systems_language_decides(monkeypatch):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.delenv(name, raising=False)
    is_taiwanese_windows = sys.platform == "win32" and locale.getencoding() == "cp950"
    assert language() == ("zh_TW" if is_taiwanese_windows else "en")


def test_the_library_stays_english_and_front_ends_translate_it(chinese, engine, tmp_path):
    (path := tmp_path / "{0}詞.json").write_text('{"userphrase": 1}', "utf-8")
    with pytest.raises(ShunshouError, match="cannot be imported") as caught:
        engine.import_phrases(path)
    shown = translate(str(caught.value))
    assert shown.startswith(str(path)) and not re.search("cannot|without", shown)
    assert translate("a.toml: fuzzy must be true or false, not 3") == "a.toml: fuzzy 必須是 true 或 false，不能是 3"
    assert translate("nobody has seen this") == "nobody has seen this"
