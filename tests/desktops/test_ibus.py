"""What is particular to IBus."""

from pathlib import Path

import pytest
from applications import CONTROL, SHIFT, IBusApplication
from shunshou.benchmarks.desktops.sandbox import wait_for
from shunshou.engine import ShunshouError


@pytest.fixture
def app(application):
    return application("ibus")


@pytest.fixture
def on_sway(app):
    """IBus's Wayland client, which drops the preedit with the focus."""
    app.blur()
    app.call("open_context", "wayland")
    app.focus()
    yield app
    app.blur()
    app.call("open_context", "test")


def test_a_marked_range_has_the_only_colours_that_ibus_does_not_log(app):
    app.type("su3cl3")
    assert app.key("Left", SHIFT).styles[1:] == [[2, 0x000000, 1], [3, 0xC8C8F0, 1]]


def test_a_field_for_a_date_starts_in_english(app):
    app.set_kind("date")
    assert not any(app.key(key).handled for key in "2027")


def test_the_menu_shows_what_is_set(app):
    app.configure("layout = 'eten'\nfuzzy = true")
    menu = app.key("F5").menu
    assert [menu[item] for item in ("layout=eten", "layout=daqian", "fuzzy", "mixed")] == [True, False, True, False]
    assert app.call("property_activate", "layout=hsu", 0).menu["layout=eten"]  # 0: it was unchecked


def test_the_description_has_an_icon_and_opens_the_setup_page(app):
    description = app.call("description").result
    assert Path(description["icon"]).is_file() and description["setup"].endswith(" setup")


def test_one_fields_text_does_not_steer_another(app):
    app.surround("明天要考")
    app.blur()
    app.call("open_context", "test")
    app.focus()
    assert app.guess("g4") != "試"


def test_text_that_could_not_be_delivered_is_offered_and_not_learned(on_sway):
    app, before = on_sway, on_sway.stored()
    app.surround("甲")
    app.type("vu4vu4")
    app.key("Down")
    text = app.key("5").preedit
    assert app.blur().text == "" and app.stored() == before
    app.focus()
    assert app.surround("another field").candidates == []
    shown = app.surround("甲")
    assert (shown.candidates, shown.preedit) == ([text], "")
    assert app.key("F5").candidates == []
    app.blur()
    app.focus()
    assert app.key("Tab").text == text
    app.blur()
    assert app.focus().candidates == []


def test_a_field_that_reports_nothing_is_offered_the_text_until_escape(on_sway):
    on_sway.surround("丙")
    on_sway.type("su3")
    on_sway.blur()
    on_sway.call("open_context", "wayland")
    assert on_sway.focus().candidates == ["你"]
    assert on_sway.key("Escape").handled
    on_sway.blur()
    assert on_sway.focus().candidates == []


def test_text_that_the_application_kept_is_not_offered(on_sway):
    on_sway.surround("乙")
    on_sway.type("su3")
    on_sway.blur()
    on_sway.focus()
    on_sway.surround("乙你")
    assert on_sway.surround("乙").candidates == []


def test_started_by_hand_with_flags_hotkeys_and_sigterm(sandbox):
    app = IBusApplication(sandbox, "--layout", "pinyin")
    app.call("register_hotkey", "unicode", ord("u"), CONTROL | SHIFT)
    wait_for(lambda: app.key("U", CONTROL | SHIFT).handled)
    assert app.key("F5").extension is True
    assert app.type("ni3").preedit == ""  # those keys are the extension's
    app.key("U", CONTROL | SHIFT)
    app.correct("shi4jian4")
    app.type("ni3hao3")
    app.engine.terminate()
    assert app.engine.wait() == 143
    assert wait_for(lambda: app.key("F5").text) == "你好"
    assert [path.name for path in sandbox.profile.parent.iterdir()] == ["profile.sqlite3"]


def test_uninstall_and_what_is_missing(sandbox):
    with pytest.raises(ShunshouError, match="IBus is not running"):
        sandbox.shunshou("ibus")
    sandbox.shunshou("ibus", "install")
    assert "Removed" in sandbox.shunshou("ibus", "uninstall")
    assert not list((sandbox.home / "components").iterdir())
    sandbox.environment["PATH"] = str(sandbox.home)
    with pytest.raises(ShunshouError, match="apt install ibus"):
        sandbox.shunshou("ibus", "install")
