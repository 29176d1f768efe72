"""A command that runs until it is stopped closes cleanly when the user logs out."""

import signal
import sys

import pytest
from shunshou.engine import Engine

pytestmark = pytest.mark.posix

# Each command, what to send it, and what it prints once it is running.
COMMANDS = {
    "repl": ([], "su3cl3\rji3", "我"),
    "convert": (["convert"], "su3cl3\n", "你好"),
    "pime": (["pime"], '1|{"method": "init"}\n', "PIME_MSG"),
}


@pytest.mark.parametrize(("name", "number"), [*[(name, "SIGTERM") for name in COMMANDS], ("repl", "SIGHUP")])
def test_a_signal_closes_the_command(name, number, tmp_path, monkeypatch):
    import pexpect

    monkeypatch.setenv("TERM", "xterm")
    profile, (arguments, keys, sign) = tmp_path / "data/profile", COMMANDS[name]
    with Engine(profile) as engine:
        engine.add_phrase("拾穗烘豆坊")
    command = ["-m", "shunshou.frontends", f"--profile={profile}", *arguments]
    with pexpect.spawn(sys.executable, command, encoding="utf-8", timeout=60) as child:
        if name == "repl":
            child.expect("ㄅ")
        child.send(keys)
        child.expect(sign)
        child.kill(signal.Signals[number])
        child.expect(pexpect.EOF)
        assert "Traceback" not in child.before
        assert child.wait() == (0 if name == "repl" else 128 + signal.Signals[number])  # the REPL prints its text
    assert [path.name for path in profile.parent.iterdir()] == ["profile"]
