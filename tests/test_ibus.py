"""Round trips through a real, headless ibus-daemon, from an application written on libibus."""

import json
import os
import shutil
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path
from types import SimpleNamespace

import pytest
from shunshou.engine import Engine

SHUNSHOU = [sys.executable, "-m", "shunshou.frontends"]
SYSTEM_PYTHON = "/usr/bin/python3"
SHIFT, LOCK, CONTROL, ALT = 1, 2, 4, 8
PASSWORD, PIN, PRIVATE = 8, 9, 1 << 11


def has_ibus():
    probe = [SYSTEM_PYTHON, "-c", "import gi; gi.require_version('IBus', '1.0')"]
    programs = all(map(shutil.which, ("ibus-daemon", SYSTEM_PYTHON)))
    return programs and subprocess.run(probe, capture_output=True).returncode == 0


pytestmark = pytest.mark.skipif(not has_ibus(), reason="needs ibus, gir1.2-ibus-1.0 and python3-gi")


class Application:
    def __init__(self, process, home):
        self.process, self.profile = process, home / "data/shunshou/profile.sqlite3"

    def __call__(self, *call):
        print(json.dumps(call), file=self.process.stdin, flush=True)
        return SimpleNamespace(**json.loads(self.process.stdout.readline()))

    def type(self, keys):
        return [self("key", key) for key in keys][-1]

    def correct(self, keys):
        """Commit a candidate other than the guess, and return the guess and the text."""
        guess = self.type(keys).preedit
        table = self("key", "Down").table
        self("key", str(next(at for at, text in enumerate(table, 1) if not guess.endswith(text))))
        return guess, self("key", "Return").text

    def stored(self):
        with Engine(self.profile) as engine:
            return engine.profile.entries()


def environment(home):
    """Nothing of the desktop that runs the tests is reachable."""
    kept = {name: value for name, value in os.environ.items() if name in ("PATH", "PYTHONPATH", "LD_LIBRARY_PATH")}
    return kept | {
        "HOME": str(home),
        "LANG": "C.UTF-8",
        "XDG_DATA_HOME": str(home / "data"),
        "IBUS_COMPONENT_PATH": str(home / "components"),
        "IBUS_ADDRESS": f"unix:path={home}/bus",
        "DBUS_SESSION_BUS_ADDRESS": f"unix:path={home}/no-session-bus",
        "GIO_USE_VFS": "local",
    }


@contextmanager
def desktop(home, *flags):
    """With flags the engine is started by hand; without, it is installed and the daemon starts it."""
    env = environment(home)
    with ExitStack() as stack:

        def start(command, **pipes):
            process = stack.enter_context(subprocess.Popen(command, env=env, text=True, **pipes))
            stack.callback(process.terminate)
            return process

        if not flags:
            subprocess.run([*SHUNSHOU, "ibus", "install"], env=env, check=True, capture_output=True)
        daemon = start(["ibus-daemon", "--single", "--cache=none", "--address", env["IBUS_ADDRESS"]])
        while not (home / "bus").exists():
            assert daemon.poll() is None
            time.sleep(0.02)
        if flags:
            start([*SHUNSHOU, "ibus", *flags])
        client = ["timeout", "120", SYSTEM_PYTHON, Path(__file__).with_name("ibus_client.py")]
        app = Application(start(client, stdin=subprocess.PIPE, stdout=subprocess.PIPE), home)
        assert app("select", "shunshou").result
        yield app


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    with desktop(tmp_path_factory.mktemp("ibus")) as app:
        yield app


@pytest.fixture
def app(installed):
    installed("reset")
    installed("focus_out")
    installed("set_content_type", 0, 0)
    installed("focus_in")
    return installed


def test_typing_and_committing(app):
    assert app.type("su3c").preedit == "你ㄏ"
    assert app.type("l3").cursor == 2
    app("key", ",", CONTROL)
    shown = app("key", "Return")
    assert (shown.result, shown.text, shown.preedit) == (True, "你好，", "")
    assert not app("key", "Return").result


def test_mouse_pages_and_picks(app):
    app.type("u4")
    first = app("key", "Down").table
    second = app("click", "page_down").table
    assert len(first) == len(second) == 9 and not set(first) & set(second)
    shown = app("click", "candidate_clicked", 2, 1, 0)
    assert (shown.preedit, shown.table) == (second[2], [])


def test_shift_tap_caps_lock_and_the_button_switch_language(app):
    assert app("key", "Shift_L").buttons["InputMode"] == "英"
    assert not app("key", "s").result
    assert app("property_activate", "InputMode", 0).buttons["InputMode"] == "中"
    app("process_key_event", 0xFFE1, 0, 0)
    app("key", "A", SHIFT)
    shown = app("process_key_event", 0xFFE1, 0, SHIFT | 1 << 30)
    assert (shown.buttons["InputMode"], shown.preedit) == ("中", "A")
    assert app("key", "Caps_Lock").buttons["InputMode"] == "英"
    assert app("key", "Caps_Lock", LOCK).buttons["InputMode"] == "中"


@pytest.mark.parametrize("call", ["focus_out", "reset"])
def test_losing_focus_commits_the_text_once(app, call):
    app.type("su3cl3")
    shown = app(call)
    assert (shown.text, shown.preedit) == ("你好", "")
    assert app("focus_in").text == ""
    assert app.type("ji3").preedit == "我"


@pytest.mark.parametrize("key", [("s", CONTROL), ("f", ALT), ("KP_5", 0), ("eacute", 0)])
def test_text_reaches_the_application_before_its_own_keys(app, key):
    app.type("su3cl3")
    shown = app("key", *key)
    assert (shown.result, shown.text, shown.preedit) == (False, "你好", "")


def test_in_english_ctrl_with_a_mark_is_the_applications_shortcut(app):
    app("key", "Shift_L")
    shown = [app("key", mark, CONTROL) for mark in "/[,"]
    app("key", "Shift_L")
    assert not any(one.result or one.text or one.preedit for one in shown)
    assert app("key", "/", CONTROL).preedit == "？"


@pytest.mark.parametrize("purpose", [PASSWORD, PIN])
def test_secret_fields_get_every_key(app, purpose):
    app("set_content_type", purpose, 0)
    for key in [*"su3A<`", "Shift_L", "Return"]:
        shown = app("key", key)
        assert (shown.result, shown.text, shown.preedit, shown.table) == (False, "", "", [])
    app("set_content_type", 0, 0)
    assert app.type("su3").preedit == "你"


def test_learning_is_shared_but_not_from_private_fields(app):
    before = app.stored()
    app("set_content_type", 0, PRIVATE)
    guess, text = app.correct("g4ru04")
    assert guess != text and app.stored() == before
    app("set_content_type", 0, 0)
    _, text = app.correct("g4ru04")
    with Engine(app.profile) as engine:
        assert engine.convert_keys("g4ru04") == text


def test_surrounding_text_steers_and_is_not_stored(app):
    guesses = set()
    for text in ("鱷魚的眼", "鱷魚很安"):
        app("surround", text)
        guesses.add(app.type("ru/4").preedit)
        app("key", "Return")
    assert guesses == {"鏡", "靜"}
    stored = b"".join(path.read_bytes() for path in app.profile.parent.iterdir())
    assert not any(word.encode() in stored for word in ("鱷魚", "眼", "很安"))


def test_a_completion_stays_out_of_the_preedit_until_tab(app):
    keys = [*"e03vu,4sup62k7vu,65j4>", "Return", "Return"] * 12
    shown = next(shown for key in keys if (shown := app("key", key)).message.endswith("⇥"))
    completion = shown.message.split()[0]
    assert completion not in shown.preedit
    assert completion in app("key", "Tab").text + app("key", "Return").text


def test_started_by_hand_with_flags(tmp_path):
    with desktop(tmp_path, "--no-profile", "--layout", "pinyin", "--associations") as app:
        app.type("ni3hao3")
        shown = app("key", "Return")
        assert shown.text == "你好"
        assert app("click", "candidate_clicked", 1, 1, 0).text == shown.table[1]


def test_uninstall_and_what_is_missing(tmp_path):
    def run(*arguments, **changes):
        return subprocess.run(
            [*SHUNSHOU, "ibus", *arguments], env=environment(tmp_path) | changes, capture_output=True, text=True
        )

    assert "apt install ibus" in run("install", PATH=str(tmp_path)).stderr
    assert "IBus is not running" in run().stderr
    run("install")
    assert "Removed" in run("uninstall").stdout
    assert not list((tmp_path / "components").iterdir())
