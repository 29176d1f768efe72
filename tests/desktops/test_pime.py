"""What is particular to PIME: its framing, its filters, its many clients, and registering."""

import json

import pytest
from applications import SHIFT, PimeApplication
from shunshou.engine import ShunshouError

OTHERS = [{"name": "python", "command": "python\\python3\\python.exe", "workingDir": "python", "params": "server.py"}]
KEY_S = {"keyCode": 0x53, "charCode": ord("s"), "keyStates": [0] * 256}


@pytest.fixture
def app(application):
    return application("pime")


@pytest.fixture
def root(sandbox):
    sandbox.write(sandbox.home / "PIME/backends.json", "\ufeff" + json.dumps(OTHERS))
    return sandbox.home / "PIME"


def test_a_filter_types_nothing(app):
    assert all(app.request("filterKeyDown", **KEY_S).handled for _ in range(3))
    assert app.type("ji3").preedit == "我"


def test_a_shift_that_repeats_is_still_one_tap(app):
    for _ in range(3):
        app.event("Shift", SHIFT, released=False)
    assert app.event("Shift", 0, released=True).language == "英"


def test_clients_are_apart_and_need_no_init(app):
    app.type("su3")
    assert app.event("c", 0, False, client="2").preedit == "ㄏ"
    app.host.send('2|{"method": "close"}')
    assert app.type("cl3").preedit == "你好"


def test_a_marked_range_is_shown_in_a_message(app):
    app.type("ji3su3cl3")
    app.key("Left", SHIFT)
    assert "你好" in app.key("Left", SHIFT).message


def test_bad_requests_do_not_end_the_back_end(app):
    app.type("su3")
    for line in ("", "no bar", "1|{", "1|[]", "1|\x00"):
        app.host.send(line)
    assert not app.host.request("onKeyDown", keyCode=65)["success"]
    assert not app.host.request("onSomethingNew")["success"]
    assert app.type("cl3").preedit == "你好"


def test_a_broken_settings_file_at_the_start_lets_nothing_be_saved(sandbox):
    sandbox.write(sandbox.settings, "learn = flase")
    app = PimeApplication(sandbox)
    app.correct("g4ru04")
    assert "settings.toml" in app.type("su3").message
    app.host.process.stdin.close()
    assert app.host.process.wait() == 0 and not sandbox.profile.exists()


def test_install_registers_a_back_end_that_runs_and_uninstall_leaves_the_others(sandbox, root):
    for _ in range(2):
        sandbox.shunshou("pime", "install", f"--root={root}")
    *others, ours = json.loads((root / "backends.json").read_bytes())
    assert others == OTHERS and " " not in ours["params"]
    description = next((root / ours["name"]).glob("input_methods/*/ime.json"))
    assert (description.parent / json.loads(description.read_bytes())["icon"]).is_file()
    app = PimeApplication(sandbox, f"{root}/{ours['command']}", ours["params"], cwd=root / ours["workingDir"])
    assert app.type("su3cl3").preedit == "你好"
    app.host.process.stdin.close()
    assert app.host.process.wait() == 0
    assert "Removed" in sandbox.shunshou("pime", "uninstall", f"--root={root}")
    assert json.loads((root / "backends.json").read_bytes()) == OTHERS
    assert [path.name for path in root.iterdir()] == ["backends.json"]


@pytest.mark.parametrize(("content", "reason"), [("[{", "not valid JSON"), ("{}", "not a list"), (None, "not in")])
def test_install_changes_nothing_unless_it_finds_a_sound_pime(sandbox, root, content, reason):
    (root / "backends.json").unlink()
    if content:
        sandbox.write(root / "backends.json", content)
    with pytest.raises(ShunshouError, match=reason):
        sandbox.shunshou("pime", "install", f"--root={root}")
    assert not (root / "shunshou").exists()
