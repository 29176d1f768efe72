"""What is particular to fcitx5: the addon's care of its child, and installing."""

import os
import shutil
import signal
from pathlib import Path

import pytest
from shunshou.benchmarks.desktops.sandbox import wait_for
from shunshou.engine import ShunshouError


@pytest.fixture
def app(application):
    return application("fcitx5")


def child_of(app):
    def is_child(status):
        try:
            return f"PPid:\t{app.host.process.pid}\n" in (text := status.read_text()) and "zombie" not in text
        except OSError:
            return False

    return int(next(filter(is_child, Path("/proc").glob("[0-9]*/status"))).parent.name)


@pytest.mark.parametrize("number", [signal.SIGKILL, signal.SIGTERM])
def test_when_the_child_dies_its_text_is_committed_and_another_takes_over(app, number):
    app.type("su3cl3")
    os.kill(child_of(app), number)
    assert wait_for(lambda: app.poll().text) == "你好"
    wait_for(lambda: app.key("j").handled)
    assert app.type("i3").preedit == "我"


def test_when_the_child_stalls_the_key_reaches_the_application_after_the_text(app):
    app.type("su3cl3")
    os.kill(stalled := child_of(app), signal.SIGSTOP)
    shown = app.event("j", 0, released=False)
    assert (shown.handled, shown.text, shown.preedit) == (False, "你好", "")
    wait_for(lambda: app.key("j").handled)
    assert app.type("i3").preedit == "我" and child_of(app) != stalled


def test_an_application_that_draws_no_preedit_still_gets_its_text(app):
    app.set_kind("no preedit")
    assert app.type("su3cl3").panel_preedit == "你好"
    assert app.blur().text == "你好"


def test_an_application_that_commits_its_own_preedit_is_left_with_it(app):
    app.set_kind("commits")
    app.type("su3cl3")
    shown = app.blur()
    assert (shown.text, shown.preedit) == ("", "你好")
    app.focus()
    assert app.type("ji3").preedit == "我"


def test_a_click_in_the_preedit_commits_it_once(app):
    app.type("su3cl3")
    assert app.call("InvokeAction", "ui", 0, 1).text + app.reset().text == "你好"


def test_nothing_typed_is_logged(app):
    app.type("su3cl3")
    app.key("Enter")
    assert "你" not in (app.sandbox.home / "log").read_text("utf-8")


def test_uninstall_removes_every_file(app, sandbox):
    data = sandbox.home / ".local/share"
    shutil.copytree(app.sandbox.home / ".local/share", data, ignore=lambda _, names: {"shunshou"} & set(names))
    assert "Removed" in sandbox.shunshou("fcitx5", "uninstall")
    assert [path for path in data.rglob("*") if path.is_file()] == []
    assert "not registered" in sandbox.shunshou("fcitx5", "uninstall")


def test_install_names_what_is_missing(sandbox):
    sandbox.environment |= {"PKG_CONFIG_LIBDIR": str(sandbox.home), "CXX": "no-such-compiler"}
    with pytest.raises(ShunshouError, match=r"C\+\+ compiler .*development files.*apt install"):
        sandbox.shunshou("fcitx5", "install")
