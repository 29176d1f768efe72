"""What holds on every desktop: through a real ibus-daemon, a real fcitx5, and PIME's protocol."""

import shutil
import sys
import time

import pytest
from applications import ALT, CONTROL, LOCK, SHIFT
from shunshou.benchmarks.desktops.sandbox import wait_for
from shunshou.engine import Engine
from shunshou.frontends.desktop import PAUSE
from shunshou.lm.neural import installation
from test_neural import write_checkpoint


def test_typing_and_committing(app):
    assert app.type("su3c").preedit == "你ㄏ"
    assert app.type("l3").cursor == 2
    assert app.key("Left").cursor == 1
    shown = app.key("Enter")
    assert (shown.handled, shown.text, shown.preedit) == (True, "你好", "")


@pytest.mark.parametrize("key", ["Enter", "Backspace", "Left", "Escape", " ", "F5"])
def test_with_nothing_typed_editing_keys_are_the_applications(app, key):
    shown = app.key(key)
    assert (shown.handled, shown.text, shown.preedit) == (False, "", "")


def test_paging_and_picking_by_key(app):
    app.type("u4")
    first, second = app.key("Down").candidates, app.key("PageDown").candidates
    assert len(first) == len(second) == 9 and not set(first) & set(second)
    shown = app.key("3")
    assert (shown.preedit, shown.candidates) == (second[2], [])


def test_a_tap_on_shift_switches_language_but_a_capital_does_not(app):
    assert app.key("Shift").language == "英"
    assert not app.key("s").handled
    assert app.key("Shift").language == "中"
    app.event("Shift", 0, released=False)
    app.key("A", SHIFT)
    shown = app.event("Shift", SHIFT, released=True)
    assert (shown.language, shown.preedit) == ("中", "A")


def test_caps_lock_is_english(app):
    assert app.key("CapsLock").language == "英"
    assert not app.key("S", LOCK).handled
    assert app.key("CapsLock", LOCK).language == "中"
    assert app.type("su3").preedit == "你"


@pytest.mark.parametrize("action", ["blur", "reset"])
def test_losing_focus_commits_the_text_once(app, action):
    app.type("su3cl3")
    assert getattr(app, action)().text == "你好"
    shown = app.focus()
    assert (shown.text, shown.preedit) == ("", "")
    assert app.type("ji3").preedit == "我"


@pytest.mark.parametrize("key", [("s", CONTROL), ("f", ALT), ("F5", 0), ("é", 0)])
def test_text_reaches_the_application_before_its_own_keys(app, key):
    app.type("su3cl3")
    shown = app.key(*key)
    assert (shown.handled, shown.text, shown.preedit) == (False, "你好", "")


def test_keypad_digits_join_the_preedit(app):
    app.type("su3")
    assert app.key("Keypad5").preedit == "你5"


def test_in_english_ctrl_with_a_mark_is_the_applications_shortcut(app):
    app.key("Shift")
    shown = [app.key(mark, CONTROL) for mark in "/[,"]
    app.key("Shift")
    assert not any(one.handled or one.text or one.preedit for one in shown)
    assert app.key("/", CONTROL).preedit == "？"


def test_a_long_text_loses_nothing(app):
    shown = [app.key(key) for key in "su3cl3" * 22]
    assert "".join(one.text for one in shown) + app.key("Enter").text == "你好" * 22


def test_a_correction_is_saved_at_once(app):
    _, text = app.correct("g4ru04")
    with Engine(app.sandbox.profile) as engine:
        assert engine.convert_keys("g4ru04") == text


def test_a_completion_stays_out_of_the_preedit_until_tab(app):
    keys = [*"e03vu,4sup62k7vu,65j4>", "Enter", "Enter"] * 12
    shown = next(shown for key in keys if (shown := app.key(key)).message.endswith("⇥"))
    completion = shown.message.split()[0]
    assert completion not in shown.preedit
    assert completion in app.key("Tab").text + app.key("Enter").text


def test_the_menu_switches_the_language(app):
    assert app.choose("InputMode").language == "英"
    assert not app.key("s").handled


def test_the_menu_changes_and_saves_options_and_keeps_the_text(app):
    app.configure("# mine\n")
    app.type("su3")
    app.choose("layout=hsu")
    app.choose("toneless")
    shown = app.type("hwf")
    assert shown.preedit == "你好"
    assert app.sandbox.settings.read_text("utf-8").split("\n")[:3] == ["# mine", 'layout = "hsu"', "toneless = true"]


def test_a_change_in_the_settings_file_applies_at_the_next_key(app):
    app.type("u4")
    app.configure("page_size = 4\nselection_keys = 'asdf'")
    candidates = app.key("Down").candidates
    assert len(candidates) == 4 and app.key("d").preedit == candidates[2]


def test_a_mistake_in_the_settings_keeps_the_last_good_ones_and_is_shown(app):
    app.configure("layout = 'pinyin'")
    app.type("ni3")
    app.configure("layout = 'qwertz'\n")
    shown = app.type("hao3")
    assert shown.preedit == "你好" and "qwertz" in shown.message


def test_a_model_that_is_missing_does_not_stop_typing(app):
    app.type("su3")
    app.configure("model = 'nowhere'")
    shown = [app.key(key) for key in "cl3"]
    assert "".join(one.text for one in shown) + shown[-1].preedit == "你好" and "nowhere" in shown[-1].message


def test_associations_follow_a_commit(app):
    app.configure("associations = true")
    app.type("su3")
    offered = app.key("Enter").candidates
    assert app.key("@", SHIFT).text == offered[1]


@pytest.fixture(scope="module")
def reranker(tmp_path_factory):
    """The folder of a tiny installed model that prefers 攻勢."""
    folder = tmp_path_factory.mktemp("neural")
    with pytest.MonkeyPatch.context() as patch:
        for name in ("XDG_CACHE_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"):
            patch.setenv(name, str(folder))
        installation.install(write_checkpoint(folder / "bert", "攻勢"))
        return installation.installed_folder()


def test_the_reranker_refines_the_preedit_after_the_last_key(app, reranker):
    cache = "shunshou/Cache" if sys.platform == "win32" else ".cache/shunshou"
    shutil.copytree(reranker, app.sandbox.home / cache / "neural")
    assert app.guess("ej/ g4") != "攻勢"
    app.configure("neural = true")

    def refined():
        app.type("ej/ g4")
        time.sleep(2 * PAUSE)
        preedit = app.event("F5", 0, released=True).preedit
        app.type(["Backspace"] * 2)
        return preedit == "攻勢"

    wait_for(refined)  # the model loads in the background
