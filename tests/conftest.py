import signal
import sys

import pytest
from shunshou.engine import Engine
from shunshou.lm.model import load_model

# A background job ignores Ctrl+C, and the commands that the tests interrupt would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)

NOT_ON_WINDOWS = {
    "posix": "is about fork, signals, file modes, resource limits, tzset or a pty",
    "linux_program": "runs the Linux build of Chromium or of another engine",
}


def pytest_configure(config):
    for marker, meaning in NOT_ON_WINDOWS.items():
        config.addinivalue_line("markers", f"{marker}: {meaning}, and so is left out on Windows")


def pytest_collection_modifyitems(config, items):
    if sys.platform == "win32":
        left_out = [item for item in items if any(map(item.get_closest_marker, NOT_ON_WINDOWS))]
        config.hook.pytest_deselected(items=left_out)
        items[:] = [item for item in items if item not in left_out]


@pytest.fixture(autouse=True)
def private_home(tmp_path, monkeypatch):
    """No test may touch the real profile or settings of whoever runs it."""
    for name in ("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME"):
        monkeypatch.setenv(name, str(tmp_path / name.lower()))
    monkeypatch.setenv("USERPROFILE", str(tmp_path / "home"))  # Windows's HOME
    monkeypatch.setenv("WIN_PD_OVERRIDE_LOCAL_APPDATA", str(tmp_path / "appdata"))  # platformdirs reads this there
    monkeypatch.setenv("LANGUAGE", "en")
    if sys.platform == "win32":  # the tests read commands' output as UTF-8, where a pipe would get the code page
        monkeypatch.setenv("PYTHONIOENCODING", "utf-8")


@pytest.fixture
def engine():
    with Engine() as engine:
        yield engine


@pytest.fixture
def path(tmp_path):
    """For a profile, alone in its folder."""
    (tmp_path / "data").mkdir()
    return tmp_path / "data" / "me.sqlite3"


class Work:
    """KenLM's calls since `start`, and the most memory blocks that had been added at any of them."""

    def start(self):
        self.calls = self.peak = 0
        self._blocks = sys.getallocatedblocks()

    def note_call(self):
        self.calls += 1
        if self.calls % 200 == 0:  # counting the blocks is slow
            self.peak = max(self.peak, sys.getallocatedblocks() - self._blocks)


@pytest.fixture
def watched_engine(monkeypatch):
    model, work = load_model(), Work()
    score = model._characters.score
    monkeypatch.setattr(model._characters, "score", lambda *arguments: work.note_call() or score(*arguments))
    monkeypatch.setattr(model, "scorer", model.scorer_with(model.weights))
    work.start()
    with Engine() as engine:
        yield engine, work
